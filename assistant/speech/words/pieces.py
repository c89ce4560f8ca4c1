"""Cuts speech into pieces, so that the first sound never waits for a long sentence."""

import re
from collections.abc import Iterator

from assistant.speech.words.rules import BOUND, bound

# The most letters in the first piece, and in any. Each is made while the last plays, so they grow.
FIRST, LATER = 44, 130
_STOPS = (
    r"(?<![A-Z]\.)(?<=[.!?]) ",
    r"(?<=[,;:)]) | (?=\()",
    r" (?=(?:and|or|but|with|if|that|for|in|to) )",
    " ",
    BOUND,
)


def pieces(text: str) -> Iterator[str]:
    """The spoken words of a text, cut at the most natural pause that is near enough."""
    rest, longest = bound(text), FIRST
    while len(rest) > longest:
        cut = _best_cut(rest[: longest + 1], longest // 3)
        yield rest[:cut].replace(BOUND, " ")
        rest, longest = rest[cut:].lstrip(), min(2 * longest, LATER)
    if rest:
        yield rest.replace(BOUND, " ")


def _best_cut(start: str, shortest: int) -> int:
    for stop in _STOPS:
        if cuts := [
            found.start() for found in re.finditer(stop, start) if found.start() > shortest
        ]:
            return cuts[-1]
    return len(start)
