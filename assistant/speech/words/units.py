"""The names of units and of money."""

import re
from typing import NamedTuple

# Spellings, then the singular, and then the plural unless it only adds an s.
# A spelling with a capital must be printed so. Any other is matched in either case.
_TABLE = """
mg mgs: milligram
mcg ug \N{MICRO SIGN}g \N{GREEK SMALL LETTER MU}g: microgram
\N{MICRO SIGN}l \N{GREEK SMALL LETTER MU}l: microlitre
ng: nanogram
g gm: gram
kg kgs: kilogram
ml mls: millilitre
cl: centilitre
dl: decilitre
l ltr: litre
oz: ounce
floz fl.oz: fluid ounce
lb lbs: pound
gal: gallon
tsp: teaspoon
tbsp tbs: tablespoon
iu: international unit
mmol: millimole
meq: milliequivalent
kcal: kilocalorie
cal: calorie
kj: kilojoule
mm: millimetre
cm: centimetre
m: metre
km: kilometre
ft: foot: feet
m²: square metre
m³: cubic metre
mph: mile an hour: miles an hour
h hr hrs: hour
min mins: minute
sec secs: second
yr yrs: year
wk wks: week
°c ºc ℃: degree Celsius: degrees Celsius
°f ºf ℉: degree Fahrenheit: degrees Fahrenheit
°: degree
%: percent: percent
mmhg: millimetre of mercury: millimetres of mercury
bpm: beat a minute: beats a minute
V: volt
W: watt
kw: kilowatt
kwh: kilowatt hour
mah: milliamp hour
hz: hertz: hertz
MB: megabyte
GB: gigabyte
p: penny: pence
¢: cent
"""
# These are units only in lower case: a capital is as often a flat, a size or a million.
_LOWER_CASE_ONLY = {"m", "p", "h"}


class Unit(NamedTuple):
    one: str
    many: str


def _read_table() -> dict[str, Unit]:
    units: dict[str, Unit] = {}
    for row in _TABLE.strip().splitlines():
        spellings, one, *many = row.split(": ")
        units |= dict.fromkeys(spellings.split(), Unit(one, many[0] if many else f"{one}s"))
    return units


def _pattern(spelling: str) -> str:
    exact = spelling in _LOWER_CASE_ONLY or spelling != spelling.lower()
    loose = re.sub("(?<=°)(?=.)|(?=oz)(?<=.)", " ?", re.escape(spelling))
    return f"(?-i:{loose})" if exact else loose


_UNITS = _read_table()
UNIT = rf"(?:{'|'.join(map(_pattern, sorted(_UNITS, key=len, reverse=True)))})(?![^\W\d]|['’]\w)"  # noqa: RUF001
# These are never words, and so are units even with no number before them.
LONE_UNIT = (
    r"(?<![^\W\d])(?:mg|mcg|[µμ]g|kg|ml|mmol|mmhg|kcal|kj|kwh|bpm|°[cf]|tbsp|tsp)(?![^\W\d])"
)
# Each currency's main unit, and its hundredth.
MONEY = {
    "$": (Unit("dollar", "dollars"), _UNITS["¢"]),
    "£": (Unit("pound", "pounds"), _UNITS["p"]),
    "€": (Unit("euro", "euros"), _UNITS["¢"]),
    "₹": (Unit("rupee", "rupees"), Unit("paisa", "paise")),
    "¥": (Unit("yen", "yen"), Unit("sen", "sen")),
}
CURRENCY_CODES = {"usd": "$", "gbp": "£", "eur": "€", "inr": "₹", "rs": "₹"}


def unit(printed: str) -> Unit:
    plain = printed.replace(" ", "")
    return next(
        _UNITS[spelling]
        for spelling in (plain, *(s for s in _UNITS if s.upper() == plain.upper()))
        if spelling in _UNITS
    )
