"""Puts lines of print in reading order, and splits them into sentences."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import median
from typing import Any

import numpy as np

from assistant.scene.ocr import Line

ABBREVIATIONS = (
    "mr mrs ms dr prof st rd ave no tel vs approx e.g i.e inc ltd co dept oz lb fl qty exp"
)


@dataclass(frozen=True)
class _Piece:
    """A line's box, once the page is turned upright."""

    text: str
    left: float
    right: float
    middle: float
    height: float


Row = list[_Piece]


def paragraphs(lines: Sequence[Line]) -> list[str]:
    """Columns of prose are read down; tables, such as receipts, are read across."""
    lines = [line for line in lines if line.text]
    if not lines:
        return []
    along = np.sum([line.corners[1] - line.corners[0] for line in lines], 0)
    cos, sin = along / max(np.hypot(*along), 1e-6)
    pieces = []
    for line in lines:
        x, y = (line.corners @ np.array([[cos, -sin], [sin, cos]])).T
        pieces.append(_Piece(line.text, x.min(), x.max(), y.mean(), line.height))
    return [paragraph for block in _blocks(pieces) for paragraph in _join(block)]


def sentences(text: Sequence[str]) -> tuple[str, ...]:
    return tuple(sentence for paragraph in text for sentence in _splitter().tokenize(paragraph))


def edges_touched(lines: Sequence[Line], width: int, height: int) -> list[str]:
    touched = set()
    for line in lines:
        # A line's box has a margin round its letters, which has to be missing for them to be cut.
        (x0, y0), (x1, y1) = line.corners.min(0), line.corners.max(0)
        gaps = {"top": y0, "bottom": height - y1, "left": x0, "right": width - x1}
        touched |= {edge for edge, gap in gaps.items() if gap < 2 + 0.002 * max(width, height)}
    return [edge for edge in ("top", "bottom", "left", "right") if edge in touched]


def _rows(pieces: Sequence[_Piece]) -> list[Row]:
    rows: list[Row] = []
    for piece in sorted(pieces, key=lambda piece: piece.middle):
        if rows and piece.middle - rows[-1][0].middle < 0.5 * min(piece.height, rows[-1][0].height):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.left) for row in rows]


def _blocks(pieces: Sequence[_Piece]) -> Iterator[list[Row]]:
    rows, start = _rows(pieces), 0
    plain: list[Row] = []
    while start < len(rows):
        for end in range(len(rows), start + 2, -1):
            if columns := _columns([piece for row in rows[start:end] for piece in row]):
                yield plain
                for column in columns:
                    yield from _blocks(column)
                plain, start = [], end
                break
        else:
            plain.append(rows[start])
            start += 1
    yield plain


def _columns(pieces: list[_Piece]) -> tuple[Row, Row] | None:
    """The two sides of a gutter that has prose on both."""

    def is_prose(side: Row) -> bool:
        words = ([word for word in piece.text.split() if word[0].isalpha()] for piece in side)
        return len(side) >= 3 and median(map(len, words)) >= 3

    pieces, reach = sorted(pieces, key=lambda piece: piece.left), -np.inf
    for index, piece in enumerate(pieces):
        if index and piece.left > reach and is_prose(pieces[:index]) and is_prose(pieces[index:]):
            return pieces[:index], pieces[index:]
        reach = max(reach, piece.right)
    return None


def _join(rows: list[Row]) -> list[str]:
    """A row runs on into the next when it was broken only for lack of room."""
    joined: list[str] = []
    widest = max((row[-1].right - row[0].left for row in rows), default=0)
    for above, row in zip([None, *rows], rows, strict=False):
        text = " ".join(piece.text for piece in row)
        if above and len(above) == len(row) == 1 and _runs_on(above[0], row[0], widest):
            broken = joined[-1].endswith("-") and text[0].islower()
            joined[-1] = joined[-1][:-1] + text if broken else f"{joined[-1]} {text}"
        else:
            joined.append(text)
    return joined


def _runs_on(above: _Piece, below: _Piece, widest: float) -> bool:
    near = (
        below.middle - above.middle < 1.7 * above.height and 0.7 < below.height / above.height < 1.4
    )
    full = above.right - above.left > 0.75 * widest and above.text.count(" ") >= 2
    return near and (below.text[0].islower() or (full and not above.text.isupper()))


@cache
def _splitter() -> Any:
    # nltk takes in these whenever they are installed: a second and 100 MB, which Punkt never uses.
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
