"""Finds amounts, dates and phone numbers in passages of print, each with its label."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.notation import CURRENCY, MONTH, UNCLEAR

_DOUBT = re.escape(UNCLEAR)
_DAY, _YEAR = r"(?:3[01]|[12]\d|0?[1-9])", r"(?:(?:19|20)\d\d|\d\d)"
_START, _END = r"(?<!\d)(?<!\d[-/.:,])", r"(?!\d|[-/.:,]\d)"
AMOUNT = (
    rf"(?:(?<![\w.])-)?(?:{CURRENCY} ?-?(?:\d+(?:[,.]\d{{3}})*(?:[.,] ?\d\d)?|\.\d\d)(?!\d)"
    rf"|{_START}\d+(?:[,.]\d{{3}})*[.,]\d\d(?!\d|[-/.,]\d| ?%)(?: ?[€£](?! ?\d))?"
    r"|(?<!\S)\.\d\d(?!\d)|\d+ ?€|\b\d+p\b)"
)
DATE = (
    rf"{_START}(?:{_DAY}(?P<mark>[-/.]| [-/] |[/.] ){_DAY}(?P=mark){_YEAR}"
    r"(?:(?=\d\d?:\d\d)|(?![\d/]))"
    rf"|(?:19|20)\d\d[-/.]{_DAY}[-/.]{_DAY}(?!\d)"
    rf"|{_DAY}(?:st|nd|rd|th)?[-/ .]?{MONTH}(?:[.,'’]? ?[-/'’]?{_YEAR}(?!\d|:))?"  # noqa: RUF001
    rf"|(?:0[1-9]|1[0-2])[-/. ]20\d\d{_END})"
    rf"|(?<![a-z]){MONTH}[./-]? ?"
    rf"(?:{_DAY}(?:st|nd|rd|th)?(?: ?[-,./'’] ?| ){_YEAR}(?!\d|:)|20\d\d\b|{_DAY}\b)"  # noqa: RUF001
)
DOUBTFUL_DATE = rf"(?:(?:\d\d?|{_DOUBT})[-/.]){{1,2}}(?:\d{{2,4}}|{_DOUBT})(?!\d)"
# These forms count as dates only after a label, since alone they could be anything.
SHORT_DATE = rf"{_START}(?:(?:0?[1-9]|1[0-2])[-/. ]\d\d|\d{{6}}|20\d\d(?:[-/.]\d\d)?){_END}"
PHONE = (
    r"(?<![\d/])(?:\+\d{1,3}[ .-]?)?(?:\(\d{2,5}\) ?|\d{2,5}[ .-]){1,3}\d{3,4}[ .-]?\d{3,4}(?!\d)"
)
LONG_NUMBER = r"\+?\d[\d ()-]{1,18}\d"
REACH = 32  # the most letters between a label and its value
_LABEL_BEFORE = re.compile(r"(?:[^\W\d][^\W\d'.]*['.-]?[:#]? ?){1,4}$")


@dataclass(frozen=True)
class Labelled:
    label: str  # all the words before the value, as far back as another figure
    value: str
    quote: str

    @property
    def digits(self) -> str:
        """The value without punctuation or leading zeros, so that two printings compare equal."""
        return re.sub(r"\W", "", self.value).lstrip("0")


def after(label: str, value: str, passages: Sequence[str]) -> Iterator[Labelled]:
    """Each value that follows such a label: in its passage, or as the start of the next one."""
    # A blot between a label and its value is not the value.
    doubtful = rf"[-/.\d$£€]*{_DOUBT}(?:[-/.]\d+)*(?!,? (?:[A-Z]{{2,3}} )?{AMOUNT}$)"
    for passage, following in zip(passages, [*passages[1:], ""], strict=False):
        for lead in re.finditer(label, passage, re.I):
            start = _LABEL_BEFORE.search(passage[max(lead.start() - REACH, 0) : lead.start()])
            words = (start[0] if start else "") + lead[0]
            rest = passage[lead.end() :]
            found = re.match(rf"(.{{0,{REACH}}}?)({doubtful}|{value})", rest, re.I)
            if not found and len(rest) < REACH and not re.search(value, passage, re.I):
                found = re.match(rf"({re.escape(rest)} )({value})", f"{rest} {following}", re.I)
            if found:
                yield Labelled(words + found[1], found[2], words + found[0])


def anywhere(value: str, passages: Sequence[str]) -> Iterator[Labelled]:
    """Each value, with the few words that come just before it."""
    for passage in passages:
        for found in re.finditer(value, passage, re.I):
            start = _LABEL_BEFORE.search(passage[max(found.start() - REACH, 0) : found.start()])
            label = start[0] if start else ""
            yield Labelled(label, found[0], label + found[0])


def distinct(values: Sequence[Labelled]) -> list[str]:
    """The quotations, each value once. One that is unclear adds nothing to one that was read."""
    read = [each for each in values if UNCLEAR not in each.value] or values[:1]
    firsts = {each.digits: each.quote.strip() for each in reversed(read)}
    return [firsts[digits] for digits in dict.fromkeys(each.digits for each in read)]
