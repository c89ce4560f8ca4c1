"""Dates and times. The parts of a date always keep their printed order."""

import re

from assistant.notation import MONTH, MONTHS
from assistant.speech.words.numbers import cardinal, ordinal, pair, year
from assistant.speech.words.quantities import DASH
from assistant.speech.words.units import UNIT

_YEAR, _DAY, _TH = r"(?:19|20)\d\d", r"(?:3[01]|[12]\d|0?[1-9])", "(?:st|nd|rd|th)"
_END = rf"(?!\d|[.,:/]\d| ?{UNIT})"
IN_FIGURES = rf"(?P<a>{_YEAR}|\d\d?)(?P<mark>[-/.])(?P<b>{_DAY})(?P=mark)(?P<c>{_YEAR}|\d\d){_END}"
MONTH_AND_YEAR = rf"(?P<month>0[1-9]|1[0-2]|[1-9](?=/))[-/.](?P<year>{_YEAR}){_END}"
DAY_FIRST = (
    rf"(?P<day>{_DAY})(?P<th>{_TH})?(?: of |[-/ .]?)(?P<month>{MONTH})"
    rf"(?:\.?(?:, |[-/ ]?)(?P<year>{_YEAR}|\d\d){_END})?"
)
MONTH_FIRST = (
    rf"\b(?P<month>(?!(?-i:may|mar)\b){MONTH})\.?[-/ ]?"
    rf"(?:(?P<day>{_DAY})(?P<th>{_TH})?(?:, ?|[-/ .])(?P<year>{_YEAR})"
    rf"|(?P<alone>{_YEAR}|\d\d?(?!\d|{_TH}))){_END}"
)
_CLOCK = r"\d\d?:[0-5]\d(?::[0-5]\d)?(?!\d)"
_NOON = r" ?[ap](?:m\b|\.m\b\.?)"
_TIME = rf"(?:(?:{_CLOCK}|\d\d?(?:\.[0-5]\d)?(?={_NOON}))(?:{_NOON})?)"
TIMES = rf"(?P<start>{_TIME})(?: ?{DASH} ?(?P<end>{_TIME}))?"
A_YEAR = rf"\b(?P<lead>in|since|until|year) (?P<year>{_YEAR}){_END}"


def in_figures(found: re.Match[str]) -> str:
    """A month is named only where the date can mean nothing else."""
    a, b, c = found["a"], found["b"], found["c"]
    if len(a) == 4 and int(b) <= 12 < int(c) <= 31:
        return f"{year(a)}, {MONTHS[int(b) - 1]} the {ordinal(int(c))}"
    if len(c) == 4 and int(b) <= 12 < int(a) <= 31:
        return f"the {ordinal(int(a))} of {MONTHS[int(b) - 1]} {year(c)}"
    if len(c) == 4 and 0 < int(a) <= 12 < int(b):
        return f"{MONTHS[int(a) - 1]} the {ordinal(int(b))}, {year(c)}"
    return ", ".join(map(year, (a, b, c)))


def month_and_year(found: re.Match[str]) -> str:
    return f"{MONTHS[int(found['month']) - 1]} {year(found['year'])}"


def day_first(found: re.Match[str]) -> str:
    month, printed_year = _month(found), found["year"] or ""
    if not (found["th"] or len(printed_year) == 4):  # in 03 MAR 27, either end may be the year
        return (
            f"{cardinal(int(found['day']))} {month} {printed_year and year(printed_year)}".strip()
        )
    article = "" if found.string[: found.start()].lower().endswith("the ") else "the "
    day = f"{article}{ordinal(int(found['day']))} of {month}"
    return f"{day} {year(printed_year)}" if printed_year else day


def month_first(found: re.Match[str]) -> str:
    if found["alone"]:
        return f"{_month(found)} {year(found['alone'])}"
    return f"{_month(found)} {ordinal(int(found['day']))}, {year(found['year'])}"


def times(found: re.Match[str]) -> str:
    return " to ".join(_time(time) for time in (found["start"], found["end"]) if time)


def a_year(found: re.Match[str]) -> str:
    return f"{found['lead']} {year(found['year'])}"


def _month(found: re.Match[str]) -> str:
    return next(month for month in MONTHS if month[:3].lower() == found["month"][:3].lower())


def _time(printed: str) -> str:
    hours, *rest = re.findall(r"\d+", printed)
    noon = re.search("[ap]", printed.lower())
    if rest == ["00"]:
        later = [] if noon else ["o'clock" if 0 < int(hours) <= 12 else "hundred"]
    else:
        later = list(map(pair, rest))
    words = " ".join([cardinal(int(hours)), ", ".join(later)]).strip()
    return f"{words} {noon[0].upper()}.M." if noon else words
