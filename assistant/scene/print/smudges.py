"""Finds the place in a line where print is so smudged that the detector passed over it."""

from collections.abc import Iterator

import cv2
import numpy as np

from assistant.scene.print import boxes

ROWS = 16  # the height in pixels to which a line is scaled
REACH = 6  # in heights, to either side of a line
FARTHEST, NARROWEST = 0.6, 0.9  # in heights: a smudge's widest gap from its line, and least width
FAINTEST = 0.45  # a smudge has at least this share of the line's own mean ink


def beside(image: np.ndarray, line: np.ndarray, claimed: np.ndarray) -> list[np.ndarray]:
    """Boxes of ink that carry on the line at its own height, and lie in no `claimed` box."""
    wide = boxes.grown(line, REACH, 0)
    columns = round(ROWS * boxes.aspect(wide))
    corners = np.array([[0, 0], [columns, 0], [0, ROWS]], np.float32)
    matrix = cv2.getAffineTransform(wide[[0, 1, 3]].astype(np.float32), corners)
    strip = cv2.warpAffine(image, matrix, (columns, ROWS), borderMode=cv2.BORDER_REPLICATE)
    grey = strip.mean(2, dtype=np.float32)
    above, below, middle = grey[0], grey[-1], grey[ROWS // 3 : -ROWS // 3]
    start, end = ROWS * REACH, columns - ROWS * REACH
    paper = np.median(grey[[0, -1], start:end])
    own = float((middle[:, start:end] - paper).mean())
    if abs(own) < 6:
        return []
    # A rule or a row of dots leaves most of the middle blank, and a picture spills over the line.
    ink = np.median(cv2.blur(middle - paper, (ROWS // 2, 1)), 0) / own
    spilt = np.maximum(np.abs(above - paper), np.abs(below - paper)) / abs(own)
    is_smudge = (ink > FAINTEST) & (spilt < 0.6 * ink)
    taken = np.zeros((ROWS, columns), np.uint8)
    others = cv2.transform(claimed, matrix).astype(np.int32)
    for box in others[(others[..., 1].min(1) < ROWS) & (others[..., 1].max(1) > 0)]:
        cv2.fillConvexPoly(taken, box, 1)
    is_smudge &= ~taken[ROWS // 2].astype(bool)
    along = (wide[1] - wide[0]) / columns
    return [
        wide[[0, 0, 3, 3]] + np.outer([first, last, last, first], along)
        for first, last in _runs(is_smudge)
        if min(abs(first - end), abs(start - last)) < ROWS * FARTHEST
        and last - first >= ROWS * NARROWEST
    ]


def _runs(marks: np.ndarray) -> Iterator[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(marks, prepend=False, append=False)).tolist()
    return zip(edges[::2], edges[1::2], strict=True)
