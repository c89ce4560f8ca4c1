"""The one step from print to spoken words. At each place, the first rule that fits is used."""

import re
from collections.abc import Callable
from functools import cache
from unicodedata import normalize

from assistant.notation import CURRENCY, UNCLEAR
from assistant.speech.words import dates, letters, quantities
from assistant.speech.words.numbers import FRACTION, number, one_by_one, ordinal, pair
from assistant.speech.words.quantities import DASH, MINUS
from assistant.speech.words.units import LONE_UNIT, MONEY, UNIT, unit

BOUND = "\N{NO-BREAK SPACE}"  # it joins the words of one figure, which no pause may part
_BEFORE_A_NUMBER = {"<": "under", ">": "over", "≤": "at most", "≥": "at least", "~": "about"}
_BEFORE_A_NUMBER |= {"<=": "at most", ">=": "at least", "#": "number", "+/-": "plus or minus"}
_SYMBOLS = {
    **{sign: names[0].many for sign, names in MONEY.items()},
    "<": "less than",
    ">": "greater than",
    "≤": "at most",
    "≥": "at least",
    "≈": "about",
    "±": "plus or minus",
    "+": "plus",
    "=": "equals",
    "\N{MULTIPLICATION SIGN}": "times",
    "÷": "divided by",
    "&": "and",
    "@": "at",
    "%": "percent",
    "°": "degrees",
}
_NO_AMOUNT = rf"(?!\d|[.,]\d| ?(?:{UNIT}|times?\b|days?\b))"
_GROUPS = r"\(?\d+\)?(?:[ .-]\(?\d+\)?){0,5}"
_PHONE = "|".join(
    (
        r"\+\d{1,3}(?:[ .-]?\(?\d{2,5}\)?){3,5}",
        r"\(?0\d{2,4}\)?(?:[ -]\d{3,8}){1,3}",
        r"(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}",
        r"\d{4}(?:[ -]\d{4}){2,4}",
        r"[2-9]\d\d-\d{3}[1-9]",
    )
)
_LEADS_A_CODE = (
    r"(?:call|dial|ring|tel|(?:tele)?phone|fax|pin|code|account|ref|rx|lot|batch|serial)"
)
_LED_CODE = (
    rf"\b(?P<lead>{_LEADS_A_CODE}(?: no\.?| number)?)\.?[:#]? #?"
    rf"(?P<code>(?=\S{{3}}){_GROUPS})(?![/:]){_NO_AMOUNT}"
)
_LED_PAIR = (
    r"\b(?P<lead>(?:page|step|exp|date|due|on|by|before)\.?:?)"
    rf" (?P<a>\d\d?)/(?P<b>\d\d?)(?!/| [a-z]){_NO_AMOUNT}"
)
# Figures that are joined, but make no one number: a version, a ratio, a list or a 1-0-1 dose.
_CHAIN = (
    rf"(?!{FRACTION}|\d{{1,3}}(?:\.\d{{3}})+,\d)"
    r"(?:\d+(?:\.\d+){2,}|\d+(?:[-/]\d+){2,}|\d+(?::\d+)+|\d\d?(?:,\d\d?(?!\d)){2,}(?!,\d))"
)
_FEET_AND_INCHES = r"""(\d)['\N{PRIME}] ?(\d\d?)["\N{DOUBLE PRIME}]"""
_A_NUMBER = rf"(?= ?(?:{CURRENCY} ?)?{MINUS}?(?:\.?\d|{FRACTION}))"

Rule = tuple[str, Callable[[re.Match[str]], str]]


def spoken(text: str) -> str:
    return bound(text).replace(BOUND, " ")


def bound(text: str) -> str:
    """The spoken words, with BOUND for the spaces within each figure."""
    text = re.sub(r"[ \t\r]+", " ", re.sub(r"(?<![\s.!?:;,])\n\s*", ". ", text)).replace("\n", " ")
    said, place = [], 0
    while place < len(text):
        words, end = _next_words(text, place)
        # Two figures side by side would be heard as one: "2 500 mg" as two thousand five hundred.
        follows_a_figure = re.fullmatch(r"\d ", text[max(place - 2, 0) : place])
        if follows_a_figure and re.match(rf"\d|{CURRENCY}|\.\d", text[place : place + 2]):
            said.append(",")
        said.append(words)
        place = end
    joined = re.sub(" +", " ", "".join(said).replace(f" {BOUND}", " "))
    return re.sub(r" (?=[,.;:!?](?: |$)|\))|(?<=\() |(?<=[A-Z]\.) ?\.", "", joined).strip()


def _next_words(text: str, place: int) -> tuple[str, int]:
    if text[place] != " ":
        for pattern, say in _rules():
            if found := pattern.match(text, place):
                words = say(found)
                padded = words if say is letters.word else f" {words.replace(' ', BOUND)} "
                return padded, found.end()
    return text[place].replace(BOUND, " "), place + 1


def _in_groups(printed: str) -> str:
    groups = ", ".join(map(one_by_one, re.findall(r"\d+", printed)))
    return f"plus {groups}" if printed.startswith("+") else groups


def _led_code(found: re.Match[str]) -> str:
    return f"{found['lead'].lower()} {_in_groups(found['code'])}"


def _slashed(found: re.Match[str]) -> str:
    a, b = found["a"], found["b"]
    is_pressure = 70 <= int(a) <= 260 and 30 <= int(b) < int(a)
    return f"{pair(a)} {'over' if is_pressure else 'slash'} {pair(b)}"


def _led_pair(found: re.Match[str]) -> str:
    """Says the "1/2" after a word such as "page" or "due", where it is not a fraction."""
    lead = spoken(found["lead"])
    between = "of" if lead.lower().startswith(("page", "step")) else "slash"
    return f"{lead} {pair(found['a'])} {between} {pair(found['b'])}"


def _chain(found: re.Match[str]) -> str:
    marks = {".": " point ", "-": " dash ", "/": " slash ", ":": " to ", ",": ", "}
    return "".join(marks.get(part) or number(part) for part in re.findall(r"\d+|\D", found[0]))


def _after_a_letter(found: re.Match[str]) -> str:
    """B12 is a name, and A1234 a code."""
    digits = found[0]
    return number(digits) if len(digits) < 3 else one_by_one(digits)


def _power(found: re.Match[str]) -> str:
    digits = normalize("NFKC", found[0])
    return {"2": "squared", "3": "cubed"}.get(digits) or f"to the power {number(digits)}"


def _dash(found: re.Match[str]) -> str:
    """The word for a dash: "to" between measures or prices, and none in a name like COVID-19."""
    before = found.string[max(found.start() - 12, 0) : found.start()]
    if re.search(rf"\d ?{UNIT} ?$|{CURRENCY}[\d.,]+ ?$", before, re.I):
        return "to"
    return "dash" if before[-1].isdecimal() else "," if before[-1] == " " else ""


@cache
def _rules() -> list[tuple[re.Pattern[str], Callable[[re.Match[str]], str]]]:
    comparison = "|".join(map(re.escape, _BEFORE_A_NUMBER))
    rules: list[Rule] = [
        (re.escape(UNCLEAR), lambda _: "unclear"),
        (_LED_PAIR, _led_pair),
        (dates.IN_FIGURES, dates.in_figures),
        (dates.MONTH_AND_YEAR, dates.month_and_year),
        (dates.DAY_FIRST, dates.day_first),
        (dates.MONTH_FIRST, dates.month_first),
        (dates.A_YEAR, dates.a_year),
        (dates.TIMES, dates.times),
        (rf"(?:{_PHONE}){_NO_AMOUNT}", lambda found: _in_groups(found[0])),
        (_LED_CODE, _led_code),
        (rf"(?:{comparison}){_A_NUMBER}", lambda found: _BEFORE_A_NUMBER[found[0]]),
        (r"\bno\.(?= ?\d)", lambda _: "number"),
        (quantities.MONEY_BEFORE, quantities.money),
        (quantities.MONEY_AFTER, quantities.money),
        (r"(\d{1,6})(?:st|nd|rd|th)\b", lambda found: ordinal(int(found[1]))),
        (rf"(?!{FRACTION})(?P<a>\d{{1,4}})/(?P<b>\d{{1,4}})(?![\d/]|[.,]\d)", _slashed),
        (_CHAIN, _chain),
        (_FEET_AND_INCHES, lambda found: f"{number(found[1])} foot {number(found[2])}"),
        (r"\bq ?(\d\d?(?:-\d\d?)?) ?h\b", lambda found: spoken(f"every {found[1]} hours")),
        (rf"(?<=[^\W\dx])\d+(?!\d|[.,/]\d| ?{UNIT})", _after_a_letter),
        (quantities.QUANTITY, quantities.quantity),
        (quantities.PER, quantities.per),
        (LONE_UNIT, lambda found: unit(found[0]).many),
        (rf"(?:(?<=\d)|(?<=\d ))x(?![a-z])|\bx{_A_NUMBER}", lambda _: "times"),
        (rf"(?<=.){DASH}{_A_NUMBER}", _dash),
        (r"(?<=\d)-(?= |$)", lambda _: "minus"),
        (rf"\.(?=\d|{re.escape(UNCLEAR)})", lambda _: "point"),
        (r"(?<=[\w)])[⁰¹²³⁴-⁹]+", _power),
        (f"[{re.escape(''.join(_SYMBOLS))}]", lambda found: _SYMBOLS[found[0]]),
        (letters.WORD, letters.word),
    ]
    return [(re.compile(pattern, re.I), say) for pattern, say in rules]
