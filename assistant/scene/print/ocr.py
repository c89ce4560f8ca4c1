"""Finds all the print in a picture, and reads it whichever way it runs."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from assistant.media import long_side_limit, shrink
from assistant.scene.print import boxes
from assistant.scene.print.detector import LineDetector
from assistant.scene.print.displays import DisplayReader
from assistant.scene.print.lighting import evened
from assistant.scene.print.line import Line
from assistant.scene.print.recogniser import Recogniser
from assistant.scene.print.rows import FigureRow, Kind, RowFinder

# Pixels on the longer side. Large print falls apart at the size that small print needs.
LARGE_PRINT, LABELS = 512, 768
# The longer side, and the tallest row to take at that size, since large plain type looks like bars.
ROW_LOOKS = (352, math.inf), (704, 80)
DENSE = 60  # lines: a view with so many is a page, in which no display is sought
LEAST_GAIN = 0.3  # a line replaces its fragments if it is this many heights longer than they are
NO_SECOND_LOOK = 0.995  # a figure as sure as this needs no second look
READS_WELL = 0.9


@dataclass(frozen=True)
class Found:
    boxes: list[np.ndarray]
    displays: list[np.ndarray]  # those among them that are rows of seven segments


@dataclass(frozen=True, eq=False)
class Way:
    """How the print in a picture runs."""

    along: np.ndarray
    mirrored: bool = False

    def of(self, box: np.ndarray) -> np.ndarray:
        """The box with its corners reordered so that the first is where its line begins."""
        along = -self.along if self.mirrored else self.along
        # The box of one or two characters is too nearly square to show which way they run.
        box = boxes.turned(box, along)
        is_askew = boxes.axes(box)[0] @ along < 0.96
        if abs(math.log(max(boxes.aspect(box), 0.01))) < math.log(1.8 if is_askew else 1.3):
            box = boxes.squared_to(box, along)
        return box[[1, 0, 3, 2]] if self.mirrored else box


UPRIGHT = Way(np.array([1.0, 0.0]))


class Ocr:
    def __init__(self) -> None:
        self.detector = LineDetector()

    @cached_property
    def recogniser(self) -> Recogniser:
        return Recogniser()

    @cached_property
    def _display_reader(self) -> DisplayReader:
        return DisplayReader(self.recogniser)

    @cached_property
    def _row_finder(self) -> RowFinder:
        return RowFinder()

    def find(self, image: np.ndarray, longest: int, thorough: bool = False) -> Found:
        found = self.detector.lines(image, longest, thorough)
        if len(found) >= DENSE:
            return Found(found, [])
        rows = [self._row_finder.rows(image, *look) for look in ROW_LOOKS[: 1 + thorough]]
        displays: list[np.ndarray] = []
        for seen in rows:
            displays = self._with_rows(displays, seen[Kind.SEGMENTS], image, found)
        if displays and thorough:
            closer = self._row_finder.closer(image, displays)
            displays = self._with_rows(displays, closer, image, found)
        if displays:  # the detector would run their digits together, and into their units
            image = painted_out(image, (boxes.grown(row, 0.05, 0.05) for row in displays))
            found = self.detector.lines(image, longest, thorough)
        if thorough:
            found = _joined(found, self._faint_lines(image, displays))
        dotted = (row.box for seen in rows for row in seen[Kind.DOTS] if row.is_sure)
        found = _joined(found, [boxes.grown(row, 0.3, 0.2) for row in dotted])
        found = [box for box in found if not _is_a_display(box, displays)]
        return Found([*displays, *found], displays)

    def _with_rows(
        self,
        known: list[np.ndarray],
        rows: list[FigureRow],
        image: np.ndarray,
        found: list[np.ndarray],
    ) -> list[np.ndarray]:
        def is_a_display(row: FigureRow) -> bool:
            if any(_is_part_of(row.box, line) for line in found):
                return False
            # The outline of a key looks like a 0, and so a doubtful row has to read well.
            if row.is_sure or any(_is_small_print_in(row.box, line) for line in found):
                return row.is_sure
            line = self._display_reader.read(image, UPRIGHT.of(row.box))
            return line.sureness >= READS_WELL and any(map(str.isdecimal, line.letters))

        return _joined(known, [row.box for row in rows if is_a_display(row)])

    def _faint_lines(self, image: np.ndarray, displays: list[np.ndarray]) -> list[np.ndarray]:
        """Boxes found with the light evened: a display's small labels, or else large print."""
        corner, longest = np.zeros(2), LABELS if displays else LARGE_PRINT
        if displays:
            image, corner = boxes.cut_round(image, displays, 2 * max(map(boxes.height, displays)))
        small = evened(shrink(image, long_side_limit(image, longest)), 20)
        scale = image.shape[1] / small.shape[1]
        return [scale * box + corner for box in self.detector.lines(small, longest)]

    def way(self, image: np.ndarray, found: Sequence[np.ndarray]) -> Way:
        long = [box for box in found if boxes.aspect(box) > 1.5]
        # Doubling the angles makes a line and its reverse agree.
        axis = np.angle(sum(complex(*(box[1] - box[0])) ** 2 for box in long)) / 2
        along = np.array([math.cos(axis), math.sin(axis)])
        # Lines of middling length tell most: short ones often read either way, long ones are slow.
        telling = sorted(long or found, key=lambda box: abs(math.log(boxes.aspect(box) / 7)))

        def readings(way: Way) -> list[Line]:
            return [self.recogniser.read(image, _start_of(way.of(box))) for box in telling[:3]]

        def merit(lines: list[Line]) -> float:
            return sum(len(line.letters) * line.legibility**4 for line in lines)

        best, lines = Way(along), readings(Way(along))
        if all(len(line.letters) <= 1 for line in lines):  # a lone digit is taller than it is wide
            return UPRIGHT
        # Each way has to beat the likelier ones before it by a wider margin.
        others = (Way(-along), 1.15), (Way(-along, True), 1.6), (Way(along, True), 1.2)
        for way, margin in others:
            if sum(len(line.letters) for line in lines if line.legibility > 0.97) >= 16:
                break
            if merit(rival := readings(way)) > margin * merit(lines) + 0.5:
                best, lines = way, rival
        return best

    def line(self, image: np.ndarray, box: np.ndarray, way: Way, on_display: bool = False) -> Line:
        begun = way.of(box)
        if on_display:
            return self._display_reader.read(image, begun)
        line = self.recogniser.read(image, _not_too_thin(begun))
        if boxes.aspect(begun) < 0.4 and line.legibility < READS_WELL:  # it runs across the rest
            across = (self.recogniser.read(image, np.roll(box, turn, 0)) for turn in (0, 2))
            line = max(line, *across, key=lambda each: each.legibility)
        if len(line.letters) == 1 and line.letters.isnumeric():
            return line.checked_by(self.recogniser.read_lone(image, line.corners))
        if line.figures_sureness < NO_SECOND_LOOK:
            closer = self.recogniser.read(image, boxes.grown(line.corners, 0.12, -0.07))
            line = line.checked_by(closer)
        return line


def painted_out(image: np.ndarray, places: Iterable[np.ndarray]) -> np.ndarray:
    painted = image.copy()
    for box in places:
        x, y = (
            boxes.grown(box, 0.05, 0.05).clip(0, np.subtract(image.shape[1::-1], 1)).astype(int).T
        )
        cv2.fillConvexPoly(
            painted, box.round().astype(np.int32), np.median(image[y, x], 0).tolist()
        )
    return painted


def _joined(found: list[np.ndarray], more: list[np.ndarray]) -> list[np.ndarray]:
    """Adds boxes that are new, and puts a whole line in place of its fragments."""
    for box in more:
        touching = [
            old for old in found if max(boxes.overlap(old, box), boxes.overlap(box, old)) > 0.3
        ]
        ends = [(old - box[0]) @ (box[1] - box[0]) / boxes.width(box) for old in touching]
        missed = boxes.width(box) - sum(np.ptp(along) for along in ends)
        are_fragments = all(
            boxes.overlap(old, box) > 0.6 and _thickness(old, box) > 0.6 * boxes.height(box)
            for old in touching
        )
        if not touching or (are_fragments and missed > LEAST_GAIN * boxes.height(box)):
            found = [*(old for old in found if not any(old is part for part in touching)), box]
    return found


def _thickness(part: np.ndarray, line: np.ndarray) -> float:
    return float(np.ptp(part @ (line[3] - line[0]))) / boxes.height(line)


def _is_a_display(box: np.ndarray, rows: list[np.ndarray]) -> bool:
    lies_in_them = sum(boxes.overlap(box, row) for row in rows) > 0.6
    return lies_in_them or any(boxes.overlap(row, box) > 0.5 for row in rows)


def _is_part_of(row: np.ndarray, line: np.ndarray) -> bool:
    height = boxes.height(line)
    is_longer = boxes.width(line) > boxes.width(row) + 3 * height
    return is_longer and height < 2 * boxes.height(row) and boxes.overlap(row, line) > 0.6


def _is_small_print_in(row: np.ndarray, line: np.ndarray) -> bool:
    return boxes.height(line) < 0.5 * boxes.height(row) and boxes.overlap(line, row) > 0.6


def _not_too_thin(box: np.ndarray) -> np.ndarray:
    """Widens a narrow box, or a lone 1 would be stretched into a block."""
    return boxes.grown(box, max(0.8 - boxes.aspect(box), 0) / 2, 0)


def _start_of(box: np.ndarray, most: float = 10) -> np.ndarray:
    along = (box[1] - box[0]) * min(most / max(boxes.aspect(box), 0.01), 1)
    return np.array([box[0], box[0] + along, box[3] + along, box[3]])
