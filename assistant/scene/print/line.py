"""A line of print, with how sure each of its characters is."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from statistics import fmean

import numpy as np

from assistant.notation import CURRENCY, FRACTIONS, UNCLEAR
from assistant.scene.print import boxes

# A figure is as sure as its least sure character. A word survives one wrong letter, so its mean
# is what counts.
SURE_OF_FIGURE, SURE_OF_UNIT, SURE_OF_WORD = 0.9, 0.6, 0.7
# Exponents on the odds of a fraction (strict: its digits are tiny, and a dose hangs on them) and
# of a letter that touches a figure (lenient).
FRACTION_CARE, NEIGHBOUR_CARE = 3, 0.3
DIGIT = rf"[\d{FRACTIONS}]"
# The parts of a date are figures of their own, but a decimal or a time is one.
_PART = re.compile(
    rf"(?P<figure>(?:(?<!\w)-)?[<>≤≥]?{CURRENCY}?(?:(?<!\w)[.,])?{DIGIT}+(?:[.,:]{DIGIT}+)*"
    r"(?P<misread>\.[SsOoIlBZ]{1,2}\b)?)"
    rf"|(?P<unit>(?:(?<={DIGIT})|(?<={DIGIT} ))[^\W\d{FRACTIONS}]{{1,3}}\b)"
    rf"|(?P<word>[^\W\d{FRACTIONS}]+)"
)


def _mean(first: float, second: float) -> float:
    return (first + second) / 2


@dataclass(frozen=True, eq=False)
class Line:
    letters: str  # the likeliest reading, however doubtful
    corners: np.ndarray  # as in `boxes`
    # For each letter, the probability that it is right and that no letter beside it was missed.
    odds: tuple[float, ...]
    on_display: bool = False  # it is a row of a seven-segment display

    @classmethod
    def certain(cls, letters: str, corners: np.ndarray) -> "Line":
        return cls(letters, corners, (1.0,) * len(letters))

    @property
    def height(self) -> float:
        return boxes.height(self.corners)

    @cached_property
    def sureness(self) -> float:
        """The odds of the line's least certain letter or digit."""
        pairs = zip(self.letters, self.odds, strict=True)
        return min((odds for letter, odds in pairs if letter.isalnum()), default=self.legibility)

    @cached_property
    def legibility(self) -> float:
        return fmean(self.odds) if self.odds else 0.0

    @cached_property
    def figures_sureness(self) -> float:
        figures = (part for part in _PART.finditer(self.letters) if part["figure"])
        return min((self._figure_odds(part) for part in figures), default=1.0)

    @cached_property
    def text(self) -> str:
        """What may be told: its letters, with UNCLEAR for each figure or word that is in doubt."""
        marked = _PART.sub(self._told, self.letters)
        unclear = re.escape(UNCLEAR)
        return re.sub(rf"{unclear}(?:\W?{unclear})+", UNCLEAR, marked) or UNCLEAR

    def checked_by(
        self, other: "Line", together: Callable[[float, float], float] = _mean
    ) -> "Line":
        """The surer of two readings of one line, its odds adjusted by whether the other agrees.

        `together` gives the odds of a letter on which they agree.
        """
        main, second = sorted((self, other), key=lambda line: -line._rank)
        ours, theirs = list(main._words()), list(second._words())
        odds = list(main.odds)
        matcher = SequenceMatcher(None, [w[0] for w in ours], [w[0] for w in theirs], False)
        for change, a, b, c, d in matcher.get_opcodes():
            if change == "equal":
                for word, twin in zip(ours[a:b], theirs[c:d], strict=True):
                    mine, its = slice(*word.span()), slice(*twin.span())
                    odds[mine] = map(together, odds[mine], second.odds[its])
            elif change == "replace":
                mine, its = (slice(w[0].start(), w[-1].end()) for w in (ours[a:b], theirs[c:d]))
                if re.search(DIGIT, main.letters[mine]):
                    rival = min(second.odds[its])
                    odds[mine] = (each * (1 - rival**2) for each in odds[mine])
        return replace(self, letters=main.letters, odds=tuple(odds))

    @property
    def _rank(self) -> float:
        """How good a reading is. Length counts, so that it cannot win by losing its figures."""
        return self.figures_sureness * sum(self.odds) ** 0.5

    def _words(self) -> Iterator[re.Match[str]]:
        return _PART.finditer(self.letters)

    def _told(self, part: re.Match[str]) -> str:
        if self._is_sure(part):
            return part[0]
        # Half of a number would mislead, unless it is all that comes before a sure point.
        whole = re.match(r"(\D*\d+\.)\d{1,2}$", part["figure"] or "")
        end = part.start() + whole.end(1) if whole else 0
        if whole and self._span_odds(part.start(), end, is_all=False) >= SURE_OF_FIGURE:
            return f"{whole[1]}{UNCLEAR}"
        return UNCLEAR

    def _is_sure(self, part: re.Match[str]) -> bool:
        if part["figure"]:
            return self._figure_odds(part) >= SURE_OF_FIGURE
        odds = self.odds[slice(*part.span())]
        return min(odds) >= SURE_OF_UNIT if part["unit"] else fmean(odds) >= SURE_OF_WORD

    def _figure_odds(self, part: re.Match[str]) -> float:
        """The odds of a figure, or 0 if it holds a misread digit, such as the S in "7.S"."""
        return 0.0 if part["misread"] else self._span_odds(*part.span())

    def _span_odds(self, start: int, end: int, is_all: bool = True) -> float:
        """The least odds in the span, counting any letter that touches it and may be a digit."""
        own = zip(self.letters[start:end], self.odds[start:end], strict=True)
        odds = [each**FRACTION_CARE if letter in FRACTIONS else each for letter, each in own]
        after = end + self.letters.startswith((".", ","), end)
        for place in (start - 1, after) if is_all else (start - 1,):
            if 0 <= place < len(self.letters) and self.letters[place].isalpha():
                odds.append(self.odds[place] ** NEIGHBOUR_CARE)
        return min(odds)
