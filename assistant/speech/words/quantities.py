"""Amounts, with their signs, ranges, money and units."""

import re

from assistant.notation import CURRENCY
from assistant.speech.words.numbers import NUMBER, cardinal, is_fraction, number, parts, value
from assistant.speech.words.units import CURRENCY_CODES, MONEY, UNIT, Unit, unit

MINUS = "[-\N{MINUS SIGN}\N{EN DASH}]"
DASH = "[-\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}]"
# A hyphen is a minus only where it touches the number, and nothing else.
_SIGN = rf"(?:(?<![^\s(\[:=<>≤≥~]){MINUS}|\N{{MINUS SIGN}} ?)"
_CODE = f"(?:{'|'.join(CURRENCY_CODES)})"
_SCALES = {"k": "thousand", "m": "million", "bn": "billion"}
_COUNTED = (
    r"(?:tablet|pill|capsule|cup|(?:tea|table)?spoon(?:ful)?|sachet|scoop|pint|inch|hour|mile)"
)
_LONGEST_AMOUNT = 5  # digits; with nothing to say that it is an amount, a longer one is a code

MONEY_BEFORE = (
    rf"(?P<sign>{_SIGN})?(?P<currency>{CURRENCY}|\b{_CODE}\.?) ?(?P<inner_sign>{MINUS})?"
    rf"(?P<amount>{NUMBER}|\.\d+)(?:{DASH}(?P<upper>{NUMBER}))?"
    r"(?:(?P<scale>k|m|bn| (?:thousand|[mb]illion))\b)?"
)
MONEY_AFTER = (
    rf"(?P<sign>{_SIGN})?(?P<amount>{NUMBER}) ?"
    rf"(?P<currency>{CURRENCY}(?! ?\.?\d)|{_CODE}\b(?! ?\d))"
)
QUANTITY = (
    rf"(?P<sign>{_SIGN})?(?P<amount>{NUMBER})"
    rf"(?:(?P<gap> ?){DASH}(?P=gap)(?P<upper>{NUMBER})(?!{DASH}\d))?"
    rf"(?: ?(?P<unit>{UNIT})| (?P<counted>{_COUNTED})\b)?"
)
PER = (
    rf"(?:(?<=[^\W\d])|(?<=\d)(?=/[a-z]))/(?:(?P<amount>{NUMBER}) ?)?"
    rf"(?P<unit>{UNIT}|(?:day|dose|week|month|year)\b)"
)


def money(found: re.Match[str]) -> str:
    fields = found.groupdict()
    sign = "minus " if fields["sign"] or fields.get("inner_sign") else ""
    symbol = found["currency"].lower().rstrip(".")
    main, hundredth = MONEY[CURRENCY_CODES.get(symbol, symbol)]
    amounts = [amount for amount in (found["amount"], fields.get("upper")) if amount]
    if scale := (fields.get("scale") or "").strip().lower():
        return f"{sign}{' to '.join(map(number, amounts))} {_SCALES.get(scale, scale)} {main.many}"
    return sign + " to ".join(_price(amount, main, hundredth) for amount in amounts)


def quantity(found: re.Match[str]) -> str:
    sign, amount, upper = "minus " if found["sign"] else "", found["amount"], found["upper"]
    counted = found["counted"] and found["counted"].lower()
    named = unit(found["unit"]) if found["unit"] else counted and Unit(counted, counted)
    if upper:
        is_range = value(amount) < value(upper) or bool(sign)
        ends = f"{sign}{_plain(amount)} {'to' if is_range else 'dash'} {_plain(upper)}"
        return f"{ends} {named.many}" if named else ends
    return sign + (_measure(amount, named) if named else _plain(amount))


def per(found: re.Match[str]) -> str:
    word = found["unit"]
    named = unit(word) if re.fullmatch(UNIT, word, re.I) else Unit(word.lower(), f"{word.lower()}s")
    return f"per {_measure(found['amount'], named) if found['amount'] else named.one}"


def _plain(amount: str) -> str:
    is_code = amount.isdecimal() and len(amount) > _LONGEST_AMOUNT and not amount.endswith("000")
    return " ".join(map(number, amount)) if is_code else number(amount)


def _measure(amount: str, named: Unit) -> str:
    if is_fraction(amount) and value(amount) < 1:
        share = "half" if number(amount) == "a half" else f"{number(amount)} of"
        return f"{share} {'an' if re.match('[aeio]|hour', named.one) else 'a'} {named.one}"
    return f"{number(amount)} {named.one if amount == '1' else named.many}"


def _price(amount: str, main: Unit, hundredth: Unit) -> str:
    if is_fraction(amount) or len(parts(amount)[1]) != 2:
        return _measure(amount, main)
    whole, cents = (digits.lstrip("0") for digits in parts(amount))
    if not cents:
        return _measure(whole or "0", main)
    if not whole:
        return _measure(cents, hundredth)
    # "Three pounds five" could be heard as three pounds fifty.
    rest = cardinal(int(cents)) if len(cents) == 2 else f"and {_measure(cents, hundredth)}"
    return f"{_measure(whole, main)} {rest}"
