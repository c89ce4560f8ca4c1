"""The captioner's special words."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

SPECIAL = ["endseq", "startseq", "unknown word"]
END, START, UNKNOWN = range(len(SPECIAL))


def sentence(tokens: Iterable[float], words: Sequence[str]) -> str:
    return " ".join(words[token] for token in takewhile(END.__ne__, map(round, tokens)))
