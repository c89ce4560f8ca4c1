"""Decides which values may be spoken: those on which separate pieces of evidence agree."""

from collections.abc import Mapping

from assistant.findings import Money
from assistant.scene.money.looks import Look
from assistant.scene.money.markings import Markings

WITNESSES = 2
# The share of the namer's belief that makes it a witness, and that below which it objects.
LOOKS_LIKE, UNLIKE = 0.3, 0.02
# A fold or a thumb can make a 5 of a 50, so the note has to look this much more like the shorter.
NO_NOUGHT_HIDDEN = 6.0


def agreed(markings: Markings, looks: Mapping[int, Look]) -> Money:
    """`looks` lacks the values that no known note of the printed currency has."""
    values = [value for value in markings.values if _is_sure(value, markings, looks.get(value))]
    # Among notes of two currencies, we cannot tell which value belongs to which.
    is_known = len(markings.currencies) == 1 and all(value in looks for value in values)
    currency = markings.currencies[0].name if is_known else ""
    return Money(tuple(sorted(values, reverse=True)), currency)


def _is_sure(value: int, markings: Markings, look: Look | None) -> bool:
    witnesses = markings.witnesses(value)
    may_be_a_scrap = any(_begins(other, value) for other in markings.values)
    if look is None:  # only print can speak for it, and a lone digit is often an ornament
        return value >= 10 and witnesses >= WITNESSES and not may_be_a_scrap
    if markings.currencies and not may_be_a_scrap:
        witnesses += look[value] >= LOOKS_LIKE
    if witnesses < WITNESSES:
        return False
    return value in markings.spelt or (look[value] >= UNLIKE and _is_whole(value, markings, look))


def _is_whole(value: int, markings: Markings, look: Look) -> bool:
    """Whether the figure is all there, and not the start of a larger one."""
    rival = max((odds for other, odds in look.items() if _begins(other, value)), default=0)
    return look[value] >= rival * (1 if markings.is_before_a_word(value) else NO_NOUGHT_HIDDEN)


def _begins(longer: int, value: int) -> bool:
    return longer > value and str(longer).startswith(str(value))
