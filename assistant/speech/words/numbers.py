"""Numbers as words."""

import re
import unicodedata
from fractions import Fraction
from functools import cache
from typing import Any

VULGAR = "[¼-¾⅐-⅞]"
_SLASH = "[/\N{FRACTION SLASH}]"
# Only these are taken for fractions. 1/5 and 11/2 are as likely to be dates.
_SIMPLE = (
    rf"(?:1{_SLASH}[2348]|2{_SLASH}3|3{_SLASH}[48]|[57]{_SLASH}8|\d\N{{FRACTION SLASH}}[1-9]\d?)"
)
FRACTION = rf"(?:(?:\d{{1,3}}[ -]?)?{VULGAR}|(?:\d{{1,3}}[ -])?{_SIMPLE}(?!\d|/\d))"
_THIN = "\N{NO-BREAK SPACE}\N{THIN SPACE}\N{NARROW NO-BREAK SPACE}"
_WHOLE = "|".join(
    (
        r"[1-9]\d{0,2}(?:,\d\d){0,3}(?:,\d{3}){1,4}",
        r"[1-9]\d{0,2}(?:\.\d{3}){1,4}(?=,\d)",
        rf"[1-9]\d{{0,2}}(?:[{_THIN}]\d{{3}}){{1,4}}",
        # A plain space groups thousands only where it cannot be "2 500 mg tablets".
        r"[1-9]\d{0,2}(?=(?: \d{3}){0,3} 0\d\d(?!\d)| \d{3},\d)(?: \d{3}){1,4}",
        r"\d+",
    )
)
_DECIMAL = re.compile(rf"((?:{_WHOLE})(?!\d))?(?:[.,](\d+))?")
NUMBER = rf"(?:{FRACTION}|(?:{_WHOLE})(?!\d)(?:[.,]\d+(?!\d|[.,]\d))?|(?<![\w.])\.\d+(?!\d))"
LONGEST_CARDINAL = 15  # digits


def cardinal(number: int) -> str:
    return _spelt(number, "spellout-cardinal")


def ordinal(number: int) -> str:
    return _spelt(number, "spellout-ordinal")


def year(digits: str) -> str:
    return _spelt(int(digits), "spellout-numbering-year") if len(digits) == 4 else pair(digits)


def pair(digits: str) -> str:
    """A part of a date or a time: 05 is "oh five"."""
    if len(digits) == 2 and int(digits) < 10:
        return f"oh {cardinal(int(digits)) if int(digits) else 'oh'}"
    return cardinal(int(digits))


def one_by_one(digits: str) -> str:
    return " ".join(cardinal(int(digit)) for digit in digits if digit.isdecimal())


def parts(printed: str) -> tuple[str, str]:
    """The digits before the decimal mark, and those after it."""
    found = _DECIMAL.fullmatch(printed)
    assert found, printed
    return re.sub(r"\D", "", found[1] or ""), found[2] or ""


def is_fraction(printed: str) -> bool:
    return bool(re.search(f"{VULGAR}|{_SLASH}", printed))


def value(printed: str) -> Fraction:
    if not is_fraction(printed):
        whole, decimals = parts(printed)
        return Fraction(f"0{whole[:LONGEST_CARDINAL]}.{decimals[:LONGEST_CARDINAL]}0")
    if re.search(VULGAR, printed):
        share = Fraction(unicodedata.numeric(printed[-1])).limit_denominator(10)
        return int(printed[:-1].rstrip(" -") or 0) + share
    *whole_part, above, below = map(int, re.findall(r"\d+", printed))
    return sum(whole_part) + Fraction(above, below)


def number(printed: str) -> str:
    """The words for anything that NUMBER matches."""
    if is_fraction(printed):
        units, share = divmod(value(printed), 1)
        return " and ".join([cardinal(units)] * bool(units or not share) + _share(share))
    whole, decimals = parts(printed)
    is_code = len(whole) > LONGEST_CARDINAL or (len(whole) > 1 and whole[0] == "0")
    words = one_by_one(whole) if is_code else cardinal(int(whole or 0))
    if decimals:
        return f"{words if whole.strip('0') else 'nought'} point {one_by_one(decimals)}"
    return words


def _share(share: Fraction) -> list[str]:
    if not share:
        return []
    name = {2: "half", 4: "quarter"}.get(share.denominator) or ordinal(share.denominator)
    if share.numerator > 1:
        return [f"{cardinal(share.numerator)} {name}s"]
    return [f"{'an' if name[0] == 'e' else 'a'} {name}"]


def _spelt(number: int, rules: str) -> str:
    return _engine().format_number(number, ruleset_names=[rules]).text


@cache
def _engine() -> Any:
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language("en")
