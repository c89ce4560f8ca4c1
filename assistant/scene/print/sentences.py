"""Splits paragraphs into the sentences by which a reading pauses, repeats and skips."""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

ABBREVIATIONS = (
    "mr mrs ms dr prof st rd ave no tel vs approx e.g i.e inc ltd co dept oz lb fl qty exp"
)
LONGEST = 240  # letters: a longer sentence, such as a list of ingredients, is parted at its commas


def sentences(text: Sequence[str]) -> tuple[str, ...]:
    whole = (sentence for paragraph in text for sentence in _tokenised(paragraph))
    return tuple(part for sentence in whole for part in _parted(sentence))


def _tokenised(paragraph: str) -> list[str]:
    return _splitter().tokenize(paragraph) if re.search(r"[.!?]\S* ", paragraph) else [paragraph]


def _parted(sentence: str) -> Iterator[str]:
    while len(sentence) > LONGEST and (start := re.match(rf".{{80,{LONGEST}}}[,;] ", sentence)):
        yield start[0].rstrip()
        sentence = sentence[start.end() :]
    yield sentence


@cache
def _splitter() -> Any:
    # nltk imports these if installed, which costs a second and 100 MB. Punkt never uses them.
    unwanted = {"scipy", "sklearn"} - sys.modules.keys()
    sys.modules.update(dict.fromkeys(unwanted))  # type: ignore[arg-type]
    try:
        from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer
    finally:
        for name in unwanted:
            del sys.modules[name]

    parameters = PunktParameters()  # our own, because nltk's trained ones are a download
    parameters.abbrev_types = set(ABBREVIATIONS.split())
    return PunktSentenceTokenizer(parameters)
