"""Lays out flat a label that is seen a part at a time, as its tin or bottle turns."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from statistics import median

import numpy as np

from assistant.notation import UNCLEAR
from assistant.scene.print.cells import Cell, rows_of, text_of
from assistant.scene.print.joining import RowPiece, Seam, differ_in_a_figure, joined, seam_of
from assistant.scene.print.line import DIGIT

RECENT = 4  # the frames whose print shows how wide the tin is; over more, the camera drifts
SLACK = 3.0  # in heights: how far the curve may put a piece from where it is expected
ROUND_AGAIN = 10  # the letters that two pieces must share to be joined after a whole turn


class UnrolledLabel:
    def __init__(self) -> None:
        self._rows: list[RowPiece] = []
        self._reaches: list[tuple[float, float]] = []
        self.has_moved = False

    @property
    def paragraphs(self) -> list[str]:
        return _laid_out([(row, row.words) for row in self._rows if self._is_worth_telling(row)])

    def add(self, cells: Sequence[Cell], is_same_thing: bool = True) -> bool:
        """Takes one frame's print, and returns whether any of it was known.

        Unless it is surely on the same thing, only the known rows grow.
        """
        if not cells:
            return False
        self._reaches.append((min(cell.left for cell in cells), max(cell.right for cell in cells)))
        left, right = np.min(self._reaches[-RECENT:]), np.max(self._reaches[-RECENT:])
        pieces = [
            RowPiece.of(c, len(self._reaches), left, right) for c in cells if _has_print([c.text])
        ]
        if not pieces:
            return False
        along, down = self._shift(pieces) if self._rows else (0.0, 0.0)
        self.has_moved |= abs(along) > pieces[0].height
        return sum(self._take(piece.moved(along, down), is_same_thing) for piece in pieces) > 0

    def count_as_said(self) -> None:
        self._rows = [replace(row, said=tuple(row.text.split())) for row in self._rows]

    def news(self, unfinished_too: bool = True) -> list[str]:
        """The paragraphs of what has come into view since it was last asked for, or said."""
        parts = []
        for index, row in enumerate(self._rows):
            words = _unsaid(row.said, row.words) if self._is_worth_telling(row) else []
            if words and (unfinished_too or UNCLEAR not in (words[0], words[-1])):
                parts.append((row, words))
                self._rows[index] = replace(row, said=tuple(row.words))
        return _laid_out(parts)

    def _is_worth_telling(self, row: RowPiece) -> bool:
        return _has_print(row.words) and not any(_is_echo(row, other) for other in self._rows)

    def _shift(self, pieces: Sequence[RowPiece]) -> tuple[float, float]:
        """The move that lays the most of this frame's print on what is known."""
        votes = [
            (len(seam.stitches), seam.shift, row.middle - piece.middle)
            for row in self._rows
            for piece in pieces
            if (seam := seam_of(row, piece))
        ]
        if not votes:  # it is another panel, which goes after the rest
            end = max(row.right + 2 * SLACK * row.height for row in self._rows)
            return end - min(piece.left for piece in pieces), 0.0
        # Rows can be alike in all but a figure, so no single pair says which is which.
        near = median(piece.height for piece in pieces) / 2
        camps = [[vote for vote in votes if abs(vote[2] - down) < near] for *_, down in votes]
        camp = max(camps, key=lambda camp: (sum(vote[0] for vote in camp), -abs(camp[0][2])))
        return max(camp)[1], median(vote[2] for vote in camp)

    def _take(self, piece: RowPiece, may_be_new: bool) -> bool:
        level = [row for row in self._rows if _is_level(row, piece)]
        is_known = False
        for row in sorted(level, key=lambda row: -_shared(row, piece)):
            if merged := _merged(*sorted((row, piece), key=lambda each: each.look)):
                self._rows.remove(row)
                piece, is_known = merged, True
        if is_known or may_be_new:
            self._rows.append(piece)
        return is_known


def _merged(row: RowPiece, piece: RowPiece) -> RowPiece | None:
    """The two as one, if they are the same print. It lies where the first does."""
    seam, shared = seam_of(row, piece), _shared(row, piece)
    if seam and (abs(seam.shift) < SLACK * row.height or _is_round_again(row, piece, seam)):
        return joined(row, piece, seam)
    if shared > -row.height and row.text == piece.text:
        return joined(row, piece, Seam((), row.left - piece.left))
    if shared < 0.5 * min(row.right - row.left, piece.right - piece.left):
        return None
    # They lie in one place but cannot be joined, so one is kept just as it was read.
    return replace(max(row, piece, key=_sure_length), said=row.said + piece.said)


def _is_round_again(row: RowPiece, piece: RowPiece, seam: Seam) -> bool:
    """Whether a whole turn has brought the same print back, and it is not just a like phrase."""
    letters = min(sum(map(str.isalpha, each.text)) for each in (row, piece))
    is_alike = len(seam.stitches) >= min(ROUND_AGAIN, 0.6 * letters)
    return is_alike and _shared(row, piece) < 0 and not differ_in_a_figure(row, piece, seam)


def _is_echo(row: RowPiece, other: RowPiece) -> bool:
    """Whether the row is a poorer glimpse of the other, which could not be joined to it."""
    if abs(row.middle - other.middle) > 1.5 * row.height or _sure_length(row) >= _sure_length(
        other
    ):
        return False
    sure = " ".join(row.words).replace(UNCLEAR, "").strip()
    runs = SequenceMatcher(None, sure, other.text, False).get_matching_blocks()
    is_within = sum(run.size for run in runs if run.size > 1) >= 0.8 * len(sure)
    figures = {word for word in row.words if re.search(DIGIT, word)}
    is_partial = UNCLEAR in row.words or _shared(row, other) > 0 or len(sure) >= ROUND_AGAIN
    return is_within and is_partial and figures <= set(other.words)


def _is_level(row: RowPiece, piece: RowPiece) -> bool:
    return abs(row.middle - piece.middle) < 0.5 * min(row.height, piece.height)


def _shared(row: RowPiece, piece: RowPiece) -> float:
    return min(row.right, piece.right) - max(row.left, piece.left)


def _sure_length(row: RowPiece) -> int:
    return len("".join(row.words).replace(UNCLEAR, ""))


def _has_print(words: Sequence[str]) -> bool:
    return any(map(str.isalnum, "".join(words).replace(UNCLEAR, "")))


def _unsaid(said: Sequence[str], words: list[str]) -> list[str]:
    """One stretch that holds all the new words, since a gap in it could change its meaning."""
    matcher = SequenceMatcher(None, [*map(_plain, said)], [*map(_plain, words)], False)
    new = [
        (start, end)
        for change, a, b, start, end in matcher.get_opcodes()
        if change != "equal" and _is_news(" ".join(said[a:b]), " ".join(words[start:end]))
    ]
    if not new:
        return []
    start, end = new[0][0], new[-1][1]
    if re.search(DIGIT, " ".join(words[start:end])):
        # A dose is told with its whole sentence, or the adults' could pass for the children's.
        stops = [index + 1 for index, word in enumerate(words) if word[-1] in ".;!?"]
        start = max((stop for stop in stops if stop <= start), default=0)
        end = min((stop for stop in stops if stop >= end), default=len(words))
    return words[start:end]


def _is_news(old: str, new: str) -> bool:
    is_respelt = not re.search(DIGIT, new) and SequenceMatcher(None, old, new).ratio() > 0.8
    return _has_print([new]) and not is_respelt


def _plain(word: str) -> str:
    return word.casefold().rstrip(".,:;")


def _laid_out(parts: Sequence[tuple[RowPiece, list[str]]]) -> list[str]:
    """Panel by panel, a paragraph for each row. A figure stays with the words to its left."""
    panels: list[list[Cell]] = []
    start = end = -math.inf
    for row, words in sorted(parts, key=lambda part: part[0].left):
        cell = Cell(" ".join(words), row.left, row.right, row.middle, row.height, np.zeros((4, 2)))
        is_value = cell.is_figure and not cell.text[0].isalpha()
        is_beyond = cell.left > (start + end) / 2 and (cell.left + cell.right) / 2 > end
        if not panels or (is_beyond and not is_value):
            panels.append([])
            start = cell.left
        panels[-1].append(cell)
        end = max(end, cell.right)
    return [text_of(row) for panel in panels for row in rows_of(panel)]
