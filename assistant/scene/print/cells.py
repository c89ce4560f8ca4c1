"""Lines of print as they lie on the page, once it is turned upright and its slant is undone."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.notation import UNCLEAR
from assistant.scene.print import boxes
from assistant.scene.print.line import DIGIT, Line

_OPEN_END = re.compile(
    r"(?:[,;-]|\b(?:a|an|and|are|as|at|be|by|for|from|if|in|is|of|on|or|that|the|to|with))$"
)


@dataclass(frozen=True, eq=False)
class Cell:
    text: str
    left: float
    right: float
    middle: float
    height: float
    corners: np.ndarray  # in the picture

    @property
    def is_figure(self) -> bool:
        """Whether it is a value with at most a unit, and not words with a number among them."""
        has_digits = re.search(DIGIT, self.text) or self.text == UNCLEAR
        return bool(has_digits) and len(re.findall(r"[^\W\d]{3,}", self.text)) <= 1

    def is_just_under(self, above: "Cell") -> bool:
        is_near = 0 < self.middle - above.middle < 1.7 * max(above.height, self.height)
        return is_near and 0.6 < self.height / above.height < 1.6

    def continues(self, above: "Cell") -> bool:
        """Whether its words show that it carries on a sentence."""
        is_open = self.text[0].islower() or bool(_OPEN_END.search(above.text))
        return is_open and self.is_just_under(above)


Row = list[Cell]


def cells_of(lines: Sequence[Line]) -> list[Cell]:
    corners = np.array([line.corners for line in lines])
    along = (corners[:, 1] - corners[:, 0]).sum(0)
    along /= max(np.hypot(*along), 1e-6)
    down = np.array([-along[1], along[0]])
    down *= np.sign((corners[:, 3] - corners[:, 0]).sum(0) @ down) or 1  # it is mirrored if not
    x, y = corners @ along, corners @ down
    middles = y.mean(1) - _slopes(x, y) * (x.mean(1) - x.mean())
    return [
        # A box has a margin round its letters, which can close a narrow gutter.
        Cell(
            line.text,
            xs.min() + inset,
            xs.max() - inset,
            middle,
            np.ptp(ys[[0, 3]]) or line.height,
            line.corners,
        )
        for line, xs, ys, middle in zip(lines, x, y, middles, strict=True)
        for inset in [min(0.25 * line.height, 0.3 * np.ptp(xs))]
    ]


def rows_of(cells: Iterable[Cell]) -> list[Row]:
    rows: list[Row] = []
    for cell in sorted(cells, key=lambda cell: cell.middle):
        if rows and _belongs(cell, rows[-1]):
            rows[-1].append(cell)
        else:
            rows.append([*_left_over(rows[-1], cell), cell] if rows else [cell])
    return [sorted(row, key=lambda cell: cell.left) for row in rows]


def text_of(row: Iterable[Cell]) -> str:
    """The row's text, with a comma between figures, or "2" and "500" could be taken for one."""
    text = ""
    for cell in row:
        meet = re.match(DIGIT, text[-1:]) and re.match(DIGIT, cell.text)
        text += f"{', ' if meet else ' '}{cell.text}"
    return text.lstrip()


def is_ruled(pixels: np.ndarray, above: Sequence[Cell], below: Sequence[Cell]) -> bool:
    """Whether a rule or a change of shade crosses the gutter between two pairs of cells."""
    (left, right), (lower_left, lower_right) = above, below
    start, end = left.corners[1:3].mean(0), right.corners[[0, 3]].mean(0)
    other_start, other_end = lower_left.corners[1:3].mean(0), lower_right.corners[[0, 3]].mean(0)
    corners = np.array([start, end, other_end, other_start], np.float32)
    matrix = cv2.getPerspectiveTransform(corners, boxes.upright(0, 0, 24, 48).astype(np.float32))
    gutter = cv2.warpPerspective(pixels, matrix, (24, 48))[4:-4, 1:-1, 1].astype(np.float32)
    # Every strip down it must meet an edge, which no stray letter could bring about.
    return bool(np.percentile(np.abs(gutter[3:] - gutter[:-3]).max(0), 15) > 18)


def _slopes(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The slope at each line. Under perspective or on curled paper, it varies down the page."""
    lengths, heights = (x[:, 1] - x[:, 0]).clip(1), np.abs(y[:, 3] - y[:, 0]).clip(1)
    slopes, levels = (y[:, 1] - y[:, 0]) / lengths, y.mean(1)
    weights = (lengths / heights - 2).clip(0, 12) ** 2 * (np.abs(slopes) < 0.3)
    reach = 5 * np.median(heights)
    knots = np.linspace(levels.min(), levels.max(), 32)
    near = np.exp(-(((knots[:, None] - levels) / reach) ** 2)) * weights
    return np.interp(levels, knots, near @ slopes / (near.sum(1) + 10))


def _left_over(row: Row, cell: Cell) -> Row:
    """Takes out the row's last cells if they lie closer to the next one than to the rest.

    That happens when the row began with a cell that spans two rows, and so lies between them.
    """
    gaps = np.diff([each.middle for each in (*row, cell)])
    moved = row[int(gaps.argmax()) + 1 :]
    if moved and _belongs(cell, moved):
        del row[-len(moved) :]
        return moved
    return []


def _belongs(cell: Cell, row: Row) -> bool:
    nearest = min(row[-8:], key=lambda other: abs(other.left - cell.left))
    shared = min(cell.right, nearest.right) - max(cell.left, nearest.left)
    is_under = shared > 0.5 * min(cell.right - cell.left, nearest.right - nearest.left)
    # A small label or unit lies anywhere beside large digits.
    small, large = sorted((cell.height, row[0].height))
    return not is_under and cell.middle - row[0].middle < 0.5 * (
        large if large > 2 * small else (small + large) / 2
    )
