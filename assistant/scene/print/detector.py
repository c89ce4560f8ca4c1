"""Finds lines of print at any angle, with PP-OCR's detector from rapidocr's package."""

from collections.abc import Iterator

import cv2
import numpy as np

from assistant.media import long_side_limit, shrink
from assistant.runtime import compile_model
from assistant.scene.print import boxes
from assistant.scene.print.trunk import as_blob, ppocr_file

TILE, SEAM = 1280, 128  # pixels: the most that the network sees at once, and the tiles' overlap
FAINTEST = 0.1  # the weakest output of the network that may be a lone digit


class LineDetector:
    def __init__(self) -> None:
        from rapidocr.ch_ppocr_det.utils import DBPostProcess

        self._model = compile_model(ppocr_file("det"), shapes_vary=True)
        self._to_boxes = DBPostProcess(
            box_thresh=0.5, max_candidates=5000, unclip_ratio=1.6, use_dilation=True
        )

    def lines(self, image: np.ndarray, longest: int, faint: bool = False) -> list[np.ndarray]:
        """The boxes of the lines, each with a long side first. `faint` seeks lone digits too."""
        longest = long_side_limit(image, longest)
        scale = min(longest / max(image.shape[:2]), 2)
        sized = (
            shrink(image, longest)
            if scale < 1
            else cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
        )
        below, beside = (-side % 32 for side in sized.shape[:2])  # as the network needs
        padded = cv2.copyMakeBorder(
            sized, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=cv2.mean(sized)
        )
        marks = self._marks(padded)
        found = [boxes.lying(box) for box in self._to_boxes(marks[None, None], marks.shape)[0]]
        more = _faint_ones(marks, found) if faint and found else ()
        return [box / scale for box in _unbroken([*found, *more])]

    def _marks(self, image: np.ndarray) -> np.ndarray:
        marks = np.zeros(image.shape[:2], np.float32)
        tops, lefts = (range(0, max(side - SEAM, 1), TILE - SEAM) for side in image.shape[:2])
        for top in tops:
            for left in lefts:
                tile = np.s_[top : top + TILE, left : left + TILE]
                seen = self._model.create_infer_request().infer([as_blob(image[tile])])[0][0, 0]
                # Each tile is trusted from the middle of the seam, where it has context.
                down, across = (SEAM // 2 * bool(start) for start in (top, left))
                marks[tile][down:, across:] = seen[down:, across:]
        self._model.release_memory()  # 200 MB for a whole page
        return marks


def _faint_ones(marks: np.ndarray, found: list[np.ndarray]) -> Iterator[np.ndarray]:
    """Boxes for lone digits, as in a cell or on a key. Their weak marks are sized by neighbours."""
    unclaimed = (marks > FAINTEST).astype(np.uint8)
    for box in found:
        cv2.fillConvexPoly(unclaimed, boxes.grown(box, 0.2, 0.1).astype(np.int32), 0)
    middles = np.mean(found, 1)
    for outline in cv2.findContours(unclaimed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        middle = np.array([x + width / 2, y + height / 2])
        size = np.median(
            [boxes.height(found[n]) for n in np.hypot(*(middles - middle).T).argsort()[:3]]
        )
        if 0.2 * size < max(width, height) < size and min(width, height) > 1:
            yield boxes.upright(*(middle - 0.55 * size), *(middle + 0.55 * size))


def _unbroken(found: list[np.ndarray]) -> list[np.ndarray]:
    """Joins two boxes of one line that overlap, since the letter in both would be read twice."""
    whole: list[np.ndarray] = []
    lows, highs = np.zeros((2, len(found), 2))
    for box in found:
        count = len(whole)
        near = ((lows[:count] < box.max(0)) & (box.min(0) < highs[:count])).all(1)
        place = next((n for n in np.flatnonzero(near) if _share_a_letter(box, whole[n])), count)
        if place < count:
            both = np.vstack([box, whole[place]]).astype(np.float32)
            box = boxes.lying(cv2.boxPoints(cv2.minAreaRect(both)).astype(float))
        whole[place : place + 1] = [box]
        lows[place], highs[place] = box.min(0), box.max(0)
    return whole


def _share_a_letter(box: np.ndarray, other: np.ndarray) -> bool:
    small, large = sorted(map(boxes.height, (box, other)))
    down = (box[3] - box[0]) / max(boxes.height(box), 1)
    is_level = abs((box.mean(0) - other.mean(0)) @ down) < 0.25 * small and small > 0.7 * large
    return is_level and boxes.overlap(box, other) * boxes.width(box) > 0.55 * small
