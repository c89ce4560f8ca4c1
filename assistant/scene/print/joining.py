"""Joins two pieces of one row of print by the letters that they share."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise
from statistics import fmean

import numpy as np

from assistant.notation import UNCLEAR
from assistant.scene.print.cells import Cell
from assistant.scene.print.line import DIGIT

DOUBT = "\N{REPLACEMENT CHARACTER}"  # stands for UNCLEAR, whose letters must not match anything
LEAST_RUN = 3  # characters in a row, since fewer agree by chance
LEAST_AGREEMENT = 0.55  # the share of their overlap on which two pieces must agree
# How near the rim a word and a figure may be read. Beyond, the curve squashes and hides print.
WORD_RIM, FIGURE_RIM = 0.85, 0.6
TRAVEL = 1.0  # in heights: print that moves this far and reads the same is not cut short by the rim


@dataclass(frozen=True)
class Glyph:
    letter: str
    place: float  # along the label
    seen_at: float  # across the frame in which it was read
    rim: float  # 0 in the middle of that frame's print, and 1 at either side of it


Glyphs = tuple[Glyph, ...]


@dataclass(frozen=True, eq=False)
class RowPiece:
    glyphs: Glyphs
    middle: float
    height: float
    look: int  # which frame first showed it
    said: tuple[str, ...] = ()  # its words, as they stood when it was last spoken

    @classmethod
    def of(cls, cell: Cell, look: int, left: float, right: float) -> "RowPiece":
        """`left` and `right` are the furthest that any print reaches across the frame."""
        text = cell.text.replace(UNCLEAR, DOUBT)
        places = np.linspace(cell.left, cell.right, len(text))
        rims = np.abs(2 * places - left - right) / max(right - left, 1)
        glyphs = map(Glyph, text, places.tolist(), places.tolist(), rims.tolist())
        return cls(tuple(glyphs), cell.middle, cell.height, look)

    @cached_property
    def text(self) -> str:
        return _text(self.glyphs)

    @property
    def left(self) -> float:
        return self.glyphs[0].place

    @property
    def right(self) -> float:
        return self.glyphs[-1].place

    @cached_property
    def words(self) -> list[str]:
        """Its words, with UNCLEAR for any that were seen only at the rim."""

        def told(word: re.Match[str]) -> str:
            limit = FIGURE_RIM if re.search(DIGIT, word[0]) else WORD_RIM
            return word[0] if _rim(self.glyphs[slice(*word.span())]) <= limit else DOUBT

        text = re.sub(rf"{DOUBT}(\W*{DOUBT})+", DOUBT, re.sub(r"\S+", told, self.text))
        return text.replace(DOUBT, UNCLEAR).split()

    def moved(self, right: float, down: float) -> "RowPiece":
        glyphs = tuple(replace(glyph, place=glyph.place + right) for glyph in self.glyphs)
        return replace(self, glyphs=glyphs, middle=self.middle + down)


@dataclass(frozen=True)
class Seam:
    """The letters that two pieces share. None touches a figure, so no figure is made of both."""

    stitches: tuple[tuple[int, int], ...]  # the index of each in the row, and in the piece
    shift: float  # what lays the piece on the row


def seam_of(row: RowPiece, piece: RowPiece) -> Seam | None:
    ours, theirs = row.text, piece.text
    a, b, size = SequenceMatcher(None, ours, theirs, False).find_longest_match()
    if size < LEAST_RUN:
        return None
    # Only what overlaps is compared, or a word that comes again further on would match as well.
    before, after = min(a, b), min(len(ours) - a, len(theirs) - b)
    i, j = max(a - before - LEAST_RUN, 0), max(b - before - LEAST_RUN, 0)
    parts = ours[i : a + after + LEAST_RUN], theirs[j : b + after + LEAST_RUN]
    runs = SequenceMatcher(None, *parts, False).get_matching_blocks()
    stitches = tuple(
        (i + run.a + step, j + run.b + step)
        for run in runs
        for step in range(run.size if run.size >= LEAST_RUN else 0)
        if _is_stitch(ours, i + run.a + step) and _is_stitch(theirs, j + run.b + step)
    )
    if len(stitches) < 2 or sum(run.size for run in runs) < LEAST_AGREEMENT * (before + after):
        return None
    pairs = [(row.glyphs[mine], piece.glyphs[its]) for mine, its in stitches]
    mine, its = min(pairs, key=_rim)
    return Seam(stitches, mine.place - its.place)


def differ_in_a_figure(row: RowPiece, piece: RowPiece, seam: Seam) -> bool:
    return any(_is_disputed(*parts) for parts in _stretches(row, piece, seam)[1:-1])


def joined(row: RowPiece, piece: RowPiece, seam: Seam) -> RowPiece:
    """One row, with each stretch between two stitches from the piece that saw it better."""
    stretches = _stretches(row, piece.moved(seam.shift, 0), seam)
    ends = 0, len(stretches) - 1
    chosen = (
        _better(ours, theirs, row.height, is_end=index in ends)
        for index, (ours, theirs) in enumerate(stretches)
    )
    glyphs = tuple(glyph for stretch in chosen for glyph in stretch)
    return replace(row, glyphs=glyphs, said=row.said + piece.said)


def _stretches(row: RowPiece, piece: RowPiece, seam: Seam) -> list[tuple[Glyphs, Glyphs]]:
    cuts = (0, 0), *seam.stitches, (len(row.glyphs), len(piece.glyphs))
    return [(row.glyphs[a:c], piece.glyphs[b:d]) for (a, b), (c, d) in pairwise(cuts)]


def _better(ours: Glyphs, theirs: Glyphs, height: float, is_end: bool) -> Glyphs:
    if not (ours and theirs):
        return ours or theirs
    nearer = min(ours, theirs, key=lambda glyphs: fmean(glyph.rim for glyph in glyphs))
    if _text(ours) == _text(theirs):
        has_moved = abs(ours[0].seen_at - theirs[0].seen_at) > TRAVEL * height
        return tuple(replace(glyph, rim=0.0) for glyph in nearer) if has_moved else nearer
    if _is_disputed(ours, theirs):
        return tuple(replace(g, rim=1.0) if re.match(DIGIT, g.letter) else g for g in nearer)
    if is_end and abs(len(ours) - len(theirs)) > LEAST_RUN:
        return max(ours, theirs, key=len)
    clear = [each for each in (ours, theirs) if DOUBT not in _text(each)]
    return clear[0] if len(clear) == 1 and _rim(clear[0]) <= FIGURE_RIM else nearer


def _is_disputed(ours: Glyphs, theirs: Glyphs) -> bool:
    """Whether both were well seen, and yet their figures differ."""
    first, second = (re.findall(rf"{DIGIT}+(?:[.,]{DIGIT}+)*", _text(g)) for g in (ours, theirs))
    is_clear = DOUBT not in _text(ours + theirs) and _rim(ours + theirs) <= FIGURE_RIM
    return is_clear and bool(first and second) and first != second


def _is_stitch(text: str, index: int) -> bool:
    return text[index].isalpha() and not re.search(DIGIT, text[max(index - 1, 0) : index + 2])


def _text(glyphs: Glyphs) -> str:
    return "".join(glyph.letter for glyph in glyphs)


def _rim(glyphs: Sequence[Glyph]) -> float:
    return max((glyph.rim for glyph in glyphs), default=0.0)
