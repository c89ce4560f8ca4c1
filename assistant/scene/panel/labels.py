"""What is printed on keys, and what a user calls them."""

import re
from collections.abc import Iterable

from assistant.speech.english import folded

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_CONTROLS = re.compile(
    r"start|stop|pause|cancel|clear|reset|enter|ok|power|off|menu|mode|select|set|timer?|clock"
    r"|delay|lock|light|auto|eco|quick|temp|temperature|speed|fan|level|program(me)?|options?"
    r"|defrost|reheat|cook|grill|bake|broil|roast|toast|steam|warm|heat|cool|boost"
    r"|wash|prewash|rinse|spin|drain|dry|cottons?|wool|delicates?|synthetics?"
    r"|vol|volume|mute|channel|source|input|play|back|exit|open|close|alarm"
)
# These are on a microwave's keys, but on packets too, and so they are no sign of a panel.
_DISHES = re.compile(r"popcorn|pizza|potato|beverage|vegetables?|rice|soup")
MOST_WORDS, MOST_LETTERS = 3, 22


def is_short(label: str) -> bool:
    return len(label.split()) <= MOST_WORDS and len(label) <= MOST_LETTERS


def is_control(label: str) -> bool:
    return is_short(label) and any(map(_CONTROLS.fullmatch, folded(label).split()))


def digit_on(label: str) -> int | None:
    """The digit of a number key, which may have a telephone's letters beside it."""
    found = re.fullmatch(r"([0-9])(?: ?[A-Z]{3,4})?", label)
    return int(found[1]) if found else None


def may_be_a_key(words: str) -> bool:
    """Whether a search for these words should look for a panel first."""
    return words.endswith(" button") or any(
        word.isdecimal() or _CONTROLS.fullmatch(word) or _DISHES.fullmatch(word)
        for word in _telling(words)
    )


def label_meant(words: str, labels: Iterable[str]) -> str | None:
    """The label that is these words, or else the only one that holds them all."""
    wanted = _telling(words)
    holders = {label for label in labels if wanted and wanted <= _telling(label)}
    if len(wanted) == 1 and (figure := min(wanted)).isdecimal() and len(figure) == 1:
        holders = {label for label in holders if digit_on(label) is not None}  # not "1 min"
    best = {label for label in holders if _telling(label) == wanted} or holders
    return min(best) if len(best) == 1 else None


def _telling(words: str) -> set[str]:
    return {
        str(_NUMBERS.index(word)) if word in _NUMBERS else word
        for word in folded(words).split()
        if word not in ("key", "button", "number")
    }
