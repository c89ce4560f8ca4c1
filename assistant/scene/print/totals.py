"""Finds what a bill or a receipt comes to, among its subtotals, taxes and payments."""

import re
from collections.abc import Sequence

from assistant.notation import UNCLEAR
from assistant.scene.print.values import AMOUNT, Labelled, after, anywhere, distinct

# Labels for what is owed, from the most telling to the least.
_OWED = (
    r"(?:amount|amt|balance|total|payment)\.? ?(?:now )?(?:due|payable|owed|owing)"
    r"|to pay\b|please pay|you owe|grand ?total|rounded total|total rounded|nett? total",
    r"t[oa0]ta[l1i]|\bsumme|\bgesamt",
    r"\b(?:balance|bal|amount|due|tot|ttl|visa|master ?card|debit|credit)\b",
)
_NOT_OWED = (
    r"su[bh]|sav(?:ing|ed)|discount|disc\b|\bqty|quantity|items?\b|number|points|tender|\bexcl|before"
    r"|previous|original|regular|\blast|minimum|change|\btip|coupon"
    r"|eligible|^\W*(?:total )?(?:tax|vat|gst)(?:es)?\b(?: total| amount| amt)?(?: \(\w+\))?\W*$"
)
_COUNT = r"\d+ items?\b|(?:items?|qty)\W+\d+\b"  # as in "Total, 3 items, £9.00"
_ROUNDING = 5  # cents: the most by which a till rounds for cash


def quotes(passages: Sequence[str]) -> list[str]:
    """Each amount that may be the total, with its label."""
    doubtful: list[str] = []
    for label in _OWED:
        found = [each for each in after(label, AMOUNT, passages) if _is_owed(each.label)]
        # A paid receipt shows nothing due, which is not its total.
        owed = [each for each in found if each.digits] or found * (label == _OWED[1])
        if read := [each for each in owed if UNCLEAR not in each.value]:
            return [*doubtful, *distinct(_as_paid(read, passages))]
        doubtful = doubtful or distinct(owed)
    return doubtful


def _is_owed(label: str) -> bool:
    return not re.search(_NOT_OWED, re.sub(_COUNT, "", label, flags=re.I), re.I)


def _as_paid(totals: list[Labelled], passages: Sequence[str]) -> list[Labelled]:
    """The payment settles which of several totals is meant, and shows a total that was rounded."""

    def amounts(label: str) -> list[int]:
        return [
            _cents(each) for each in after(label, AMOUNT, passages) if UNCLEAR not in each.value
        ]

    changes = amounts(r"\bchange\b") or [0]
    given = amounts(r"\b(?:cash|visa|master ?card|card|debit|credit|tender\w*|paid)\b")
    paid = {amount - change for amount in given for change in changes}
    if settled := [each for each in totals if _cents(each) in paid]:
        return settled
    if not any(re.search(r"\brounding", passage, re.I) for passage in passages):
        return totals
    rounded = (
        each
        for each in anywhere(AMOUNT, passages)
        if _cents(each) % _ROUNDING == 0
        and any(0 < abs(_cents(each) - _cents(total)) < _ROUNDING for total in totals)
    )
    return [*totals, *rounded]


def _cents(amount: Labelled) -> int:
    has_cents = re.search(r"[.,] ?\d\d(?!\d)", amount.value)
    return int(re.sub(r"\D", "", amount.value)) * (1 if has_cents else 100)
