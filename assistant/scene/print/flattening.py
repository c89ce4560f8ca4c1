"""Shows a sheet as if from straight above, provided that no print is lost by it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from assistant.scene.evidence import Evidence
from assistant.scene.print import boxes
from assistant.scene.print.line import Line
from assistant.scene.print.ocr import UPRIGHT
from assistant.scene.print.printed import LEGIBLE, PrintInView
from assistant.scene.print.sheet import find_sheet

MARGIN = 0.03  # of the sheet's longer side: paper curls, and its corners are known only roughly
LEAST_LINES = 5  # with fewer it is a sign or a label, which reads well enough as it is
LEAST_FOUND = 0.9  # the share of the lines' length that must be found again once it is flat


@dataclass(frozen=True, eq=False)
class FlatSheet:
    print: PrintInView
    matrix: np.ndarray  # takes the picture's pixels to the sheet's

    def from_picture(self, lines: Iterable[Line], shift: np.ndarray) -> list[Line]:
        return [
            replace(line, corners=boxes.mapped(line.corners + shift, self.matrix)) for line in lines
        ]

    def to_picture(self, lines: Iterable[Line]) -> list[Line]:
        back = np.linalg.inv(self.matrix)
        return [replace(line, corners=boxes.mapped(line.corners, back)) for line in lines]


# A long page is asked about twice, for its opening and for the rest, and is flattened only once.
_known: WeakKeyDictionary[Evidence, FlatSheet | None] = WeakKeyDictionary()


def flat_sheet(evidence: Evidence) -> FlatSheet | None:
    """None if the picture has no whole sheet in it, or is better read as it is."""
    if evidence not in _known:
        _known[evidence] = _flattened(evidence)
    return _known[evidence]


def _flattened(evidence: Evidence) -> FlatSheet | None:
    picture = evidence.picture
    sheet = None if picture.own_lines else find_sheet(picture.pixels)
    if not (sheet and sheet.is_whole):
        return None
    corners = _four_corners(sheet.outline * picture.size)
    opposite = np.roll(corners, 2, 0)
    width, height = (max(side(corners), side(opposite)) for side in (boxes.width, boxes.height))
    margin = MARGIN * max(width, height)
    target = boxes.upright(0, 0, width, height) + margin
    matrix = cv2.getPerspectiveTransform(corners.astype(np.float32), target.astype(np.float32))
    size = round(width + 2 * margin), round(height + 2 * margin)
    kept = boxes.mapped(boxes.upright(0, 0, *size), np.linalg.inv(matrix))
    found = evidence.print.all.boxes
    inside = [box for box in found if _lies_in(box, kept)]
    outside = (box for box in found if not _lies_in(box, kept))
    if len(inside) < LEAST_LINES or any(
        _may_be_print(*evidence.print.read([box])) for box in outside
    ):
        return None
    pixels = cv2.warpPerspective(
        picture.pixels, matrix, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    flat = PrintInView(pixels, evidence.tools.ocr, evidence.check)
    expected = _length(boxes.mapped(box, matrix) for box in inside)
    return FlatSheet(flat, matrix) if _length(flat.all.boxes) >= LEAST_FOUND * expected else None


def _four_corners(outline: np.ndarray) -> np.ndarray:
    """Where the four longest sides meet, which restores a corner that is folded or hidden."""
    ends = np.column_stack([outline, np.ones(len(outline))])
    lengths = np.hypot(*(np.roll(outline, -1, 0) - outline).T)
    sides = np.cross(ends, np.roll(ends, -1, 0))[np.sort(lengths.argsort()[-4:])]
    meetings = np.cross(sides, np.roll(sides, 1, 0))
    # Two halves of one bent side would meet far away, or never.
    corners = meetings[:, :2] / np.where(meetings[:, 2:] == 0, 1e-9, meetings[:, 2:])
    if np.abs(corners[:, None] - outline).max(2).min(1).max() > 0.2 * lengths.max():
        corners = cv2.boxPoints(cv2.minAreaRect(outline.astype(np.float32))).astype(float)
    return boxes.turned(corners, UPRIGHT.along)


def _lies_in(box: np.ndarray, outline: np.ndarray) -> bool:
    return all(boxes.depth(outline, corner) >= 0 for corner in box)


def _may_be_print(line: Line) -> bool:
    return len(line.letters) > 3 or line.on_display or line.legibility >= LEGIBLE


def _length(lines: Iterable[np.ndarray]) -> float:
    return sum(boxes.width(boxes.lying(box)) for box in lines)
