"""Tells what a code's contents mean: a product, a date of expiry, a link, or one of our labels."""

import calendar
import re
from datetime import date
from hashlib import sha256
from urllib.parse import parse_qs, urlsplit

from assistant.findings import Coded, Expiry
from assistant.scene.codes.decoding import Code
from assistant.scene.codes.numbers import has_right_check_digit
from assistant.shares import Point

LABEL_PREFIX = "handlens:"
GTIN_DIGITS = 14  # the longest form of a product's number, to which the others are padded
PRODUCT, USE_BY, BEST_BEFORE = "01", "17", "15"  # GS1's application identifiers


def contents(code: Code, today: date, outline: tuple[Point, ...] = ()) -> Coded:
    site = _site(code.value)
    fields = _gs1_fields(code, site)
    number = code.product_number or fields.get(PRODUCT, "")
    is_number = re.fullmatch(r"[0-9]{8,14}", number) and has_right_check_digit(number)
    number = number.zfill(GTIN_DIGITS) if is_number else ""
    network = re.match(r"WIFI:(?:.*?;)??S:((?:\\.|[^;])*)", code.value, re.I)
    return Coded(
        code.format,
        code.value,
        # Each box of a medicine has its own serial number, so a name belongs to the product. Other
        # codes may hold a password, which must not reach the profile.
        key=number or sha256(code.value.encode()).hexdigest()[:32],
        number=number,
        expiry=_expiry(fields, today),
        site=site,
        network=re.sub(r"\\(.)", r"\1", network[1]) if network else None,
        is_label=code.value.startswith(LABEL_PREFIX),
        outline=outline,
    )


def _site(value: str) -> str:
    """The host that a browser would go to. Foreign letters are encoded, as they can deceive."""
    if not re.match(r"https?://|www\.", value := value.strip(), re.I):
        return ""
    address = re.sub(r"^www\.", "//", value.split()[0].replace("\\", "/"), flags=re.I)
    try:
        host = (urlsplit(address).hostname or "").encode("idna").decode()
    except ValueError:
        return ""
    return host.removeprefix("www.") if re.fullmatch(r"[\w.:-]+", host) else ""


def _gs1_fields(code: Code, site: str) -> dict[str, str]:
    if code.is_gs1:
        # Free text, such as a batch, comes last and may hold brackets, so the first of each counts.
        return dict(reversed(re.findall(r"\(([0-9]{2,4})\)([^(]*)", code.value)))
    if site and (product := re.search(rf"/{PRODUCT}/([0-9]+)", code.value)):  # a GS1 Digital Link
        query = parse_qs(code.value.partition("?")[2])
        return {name: values[0] for name, values in query.items()} | {PRODUCT: product[1]}
    return {}


def _expiry(fields: dict[str, str], today: date) -> Expiry | None:
    field = USE_BY if USE_BY in fields else BEST_BEFORE
    if not (digits := re.fullmatch(r"([0-9]{2})" * 3, fields.get(field, ""))):
        return None
    year, month, day = map(int, digits.groups())
    # GS1 puts the year within 49 before the present one and 50 after it. Day 0 is the month's last.
    year = today.year - 49 + (year - today.year + 49) % 100
    try:
        last = date(year, month, day or calendar.monthrange(year, month)[1])
    except ValueError:
        return None
    return Expiry(last, is_best_before=field == BEST_BEFORE, is_past=last < today)
