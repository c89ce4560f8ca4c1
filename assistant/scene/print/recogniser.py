"""Reads one strip of print: PP-OCR's scores, corrected by our head, with doubt for each letter."""

import re
from functools import cache
from statistics import fmean

import cv2
import numpy as np

from assistant.paths import EXPORTS
from assistant.runtime import compile_model
from assistant.scene.print import boxes
from assistant.scene.print.line import Line
from assistant.scene.print.trunk import ALPHABET, BLANK, OTHER, SPACE, Trunk

# Mistaking the first letter of a group for one of the others changes nothing that is heard.
_ALIKE = ("0Oo", "Il|", "lI|", "-\N{EN DASH}", "\N{EN DASH}-", "xX\N{MULTIPLICATION SIGN}")
_DECIMAL_MARK = re.compile(r"(?<=\d)[.,](?=\d\d?(?!\d))")  # either mark gives the same value here
# If more than this share of the letters are outside our alphabet, PP-OCR's own odds are used.
FOREIGN = 0.4


class Recogniser:
    def __init__(self) -> None:
        self._trunk = Trunk()
        self._head = compile_model(EXPORTS / "figures.onnx", shapes_vary=True)

    def read(self, image: np.ndarray, box: np.ndarray) -> Line:
        ours, unaided, others = self._odds(boxes.strip(image, box))
        foreign, letters = (unaided[:, OTHER] > 0.9).sum(), (unaided.argmax(1) > SPACE).sum()
        return decoded(unaided if foreign > max(FOREIGN * letters, 1) else ours, others, box)

    def read_lone(self, image: np.ndarray, box: np.ndarray) -> Line:
        """One character is read better in a row of three, which shows its shape and its way up."""
        size = max(round(boxes.STRIP_HEIGHT * boxes.aspect(box)), 8), boxes.STRIP_HEIGHT
        row = np.hstack([cv2.resize(boxes.strip(image, box), size)] * 3)
        line = self.read(row, boxes.upright(0, 0, *row.shape[1::-1]))
        seen = [pair for pair in zip(line.letters, line.odds, strict=True) if pair[0] != " "]
        if len(seen) != 3 or len({letter for letter, _ in seen}) > 1:
            return Line("", box, ())
        return Line(seen[0][0], box, (fmean(odds for _, odds in seen),))

    def _odds(self, strip: np.ndarray) -> tuple[np.ndarray, np.ndarray, list[str]]:
        """Our head's odds, PP-OCR's own odds, and its likeliest letters outside our alphabet."""
        seen = self._trunk.see(strip)
        unaided = np.exp(seen.scores[0].T)
        ours = self._head.create_infer_request().infer(seen[:3])[0][0]
        return ours, unaided / unaided.sum(1, keepdims=True), seen.others

    def release_memory(self) -> None:
        self._trunk.release_memory()


def decoded(odds: np.ndarray, others: list[str], box: np.ndarray) -> Line:
    """Decodes CTC's odds, which have a row for each step along the line and a column per letter."""
    best = odds.argmax(1)
    named = np.where(best == OTHER, [-ord(letter[0]) for letter in others], best)
    starts = np.flatnonzero(np.diff(named, prepend=len(ALPHABET)))
    runs = [
        (a, b) for a, b in zip(starts, [*starts[1:], len(best)], strict=True) if best[a] != BLANK
    ]
    letters = "".join(others[a][0] if best[a] == OTHER else ALPHABET[best[a]] for a, _ in runs)
    marks = {mark.start() for mark in _DECIMAL_MARK.finditer(letters)}
    sureness = []
    for index, (start, end) in enumerate(runs):
        before = runs[index - 1] if index else (0, 0)
        after = runs[index + 1] if index + 1 < len(runs) else (len(best) - 1, len(best))
        own = _alike("," if index in marks else "", best[start])
        # A letter's odds may spill into the steps beside its own, unless another letter has those.
        near = slice(max(start - 1, before[1]), min(end + 1, max(after[0], end)))
        there = 1 - np.prod(1 - odds[near][:, own].sum(1).clip(max=1))
        # A letter that is lost leaves its trace in the gaps on either side.
        gaps = odds[[*range(before[1], start), *range(end, after[0])]]
        expected = {BLANK, *own, best[before[0]], best[after[0]]}
        if not re.fullmatch(r"\d\d/", letters[index : index + 3]):  # 1 1/2 is not 11/2
            expected.add(SPACE)
        unbroken = gaps[:, list(expected)].sum(1).min(initial=1)
        sureness.append(float(min(there, unbroken)))
    if letters.strip() in ("O", "o") and odds[:, ALPHABET.index("0")].max() > 0.1:
        return decoded(_as_zero(odds), others, box)
    kept = slice(len(letters) - len(letters.lstrip()), len(letters.rstrip()))
    return Line(letters[kept], box, tuple(sureness[kept]))


@cache
def _alike(mark: str, index: int) -> list[int]:
    letter = ALPHABET[index]
    twins = ".," if mark else next((group for group in _ALIKE if group[0] == letter), "")
    return sorted({ALPHABET.index(t) for t in {letter, letter.swapcase(), *twins} if t in ALPHABET})


def _as_zero(odds: np.ndarray) -> np.ndarray:
    """A ring that stands alone is far more often a nought than a letter."""
    zero, *rings = (ALPHABET.index(ring) for ring in "0Oo")
    merged = odds.copy()
    merged[:, zero] += odds[:, rings].sum(1)
    merged[:, rings] = 0
    return merged
