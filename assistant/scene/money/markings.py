"""What the print on banknotes says of their values and their currency."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from assistant.notation import CURRENCY
from assistant.scene.money.currencies import CURRENCIES, Currency
from assistant.scene.picture import Picture
from assistant.scene.print import boxes
from assistant.scene.print.line import Line
from assistant.speech.english import folded
from assistant.speech.words.numbers import cardinal

SURE_OF_DIGIT = 0.8  # less than a quoted figure needs, since no value is spoken on one reading
NEXT_DIGIT = 0.15  # how far past a figure its next digit would begin, in heights
NEVER_ON_A_NOTE = frozenset({"voucher", "coupon", "gift", "cheque", "ticket", "souvenir"})
# A value is 1, 2 or 5 and some noughts. It begins its line or follows a sign, and then either ends
# the line or comes before a word. Years and serial numbers do not fit.
_FIGURE = re.compile(
    rf"(?:^[-*]?|(?P<sign>{CURRENCY}) ?)(?P<digits>[125]0*(?:[ .,]000)*)"
    r"(?:$|(?P<word> ?[^\W\d]{4}))"
)


@dataclass(frozen=True, eq=False)
class PrintedValue:
    value: int
    sign: str
    box: np.ndarray
    before_a_word: bool  # so none of its noughts is folded away


@dataclass(frozen=True)
class Markings:
    figures: tuple[PrintedValue, ...]
    spelt: frozenset[int]  # the values that are printed in words, such as "ten rupees"
    currencies: tuple[Currency, ...]
    is_disowned: bool  # it calls itself something else, such as a voucher

    @classmethod
    def of(cls, lines: Sequence[Line], picture: Picture) -> "Markings":
        """`lines` may hold several readings of the same print."""
        read = (figure for line in lines for figure in _figures(line))
        figures = tuple(figure for figure in read if _ends_in_view(figure, picture))
        texts, signs = [folded(line.text) for line in lines], {figure.sign for figure in figures}
        words = {word.removesuffix("s") for text in texts for word in text.split()}
        named = tuple(
            each
            for each in CURRENCIES
            if each.sign in signs or words & set(each.units) or _any_in(each.issuers, texts)
        )
        spelt = frozenset(value for each in CURRENCIES for value in _spelt(each, texts))
        return cls(figures, spelt, named, bool(words & NEVER_ON_A_NOTE))

    @property
    def values(self) -> set[int]:
        return {figure.value for figure in self.figures} | self.spelt

    def witnesses(self, value: int) -> int:
        """The places that show the value in figures, and one more if it is also in words."""
        places: list[np.ndarray] = []
        for box in (figure.box for figure in self.figures if figure.value == value):
            if not any(boxes.overlap(box, place) > 0 for place in places):
                places.append(box)
        return len(places) + (value in self.spelt)

    def middles(self, values: set[int]) -> list[np.ndarray]:
        return [figure.box.mean(0) for figure in self.figures if figure.value in values]

    def is_before_a_word(self, value: int) -> bool:
        return any(figure.before_a_word for figure in self.figures if figure.value == value)


def _figures(line: Line) -> Iterator[PrintedValue]:
    for found in _FIGURE.finditer(line.letters):
        start, end = found.span("digits")
        if min(line.odds[start:end]) >= SURE_OF_DIGIT:
            value = int(re.sub(r"\D", "", found["digits"]))
            box = _part_of(line, start, end)
            yield PrintedValue(value, found["sign"] or "", box, bool(found["word"]))


def _ends_in_view(figure: PrintedValue, picture: Picture) -> bool:
    """Whether a further nought would show, or lie outside the picture or under the hand."""
    after = boxes.grown(figure.box, NEXT_DIGIT, 0)[1:3].mean(0)
    return bool(
        ((after >= 0) & (after < picture.size)).all() and not picture.is_hidden(after[None])
    )


def _part_of(line: Line, start: int, end: int) -> np.ndarray:
    """Roughly where these letters of the line lie."""
    step = (line.corners[1] - line.corners[0]) / len(line.letters)
    return line.corners[[0, 0, 3, 3]] + np.outer([start, end, end, start], step)


def _spelt(currency: Currency, texts: Sequence[str]) -> Iterator[int]:
    """The unit has to follow, or "five" might be the start of "five hundred"."""
    for value in currency.colours:
        if _any_in((f"{cardinal(value)} {unit}" for unit in currency.units), texts):
            yield value


def _any_in(phrases: Iterable[str], texts: Sequence[str]) -> bool:
    """Spaces are ignored, since OCR often loses them in small print."""
    joined = "\n".join(texts).replace(" ", "")
    return any(phrase.replace(" ", "") in joined for phrase in phrases)
