"""Finds all the print in a picture, and reads it whichever way it runs."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from assistant.media import shrink, stretched
from assistant.scene.reading import boxes
from assistant.scene.reading.detector import Detector
from assistant.scene.reading.lighting import evened
from assistant.scene.reading.line import Line
from assistant.scene.reading.recogniser import Recogniser
from assistant.scene.reading.rows import Kind, RowFinder

# Longer sides, in pixels. Large print falls apart at the size that small print needs.
LARGE_PRINT, ROW_SIZES = 512, (352, 704)
DENSE = 60  # lines: a view with so many is a page, in which no display is sought
PLAIN = 0.995  # a figure as sure as this needs no second look
LEGIBLE = 0.9
_READING = re.compile(r"[^\d.]*(?:\d+(?::\d\d){0,2}(?:\.\d+)?|\.\d+)\D*")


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
        """The box, begun where its line begins."""
        along = -self.along if self.mirrored else self.along
        # The box of one or two characters is too nearly square to show which way they run.
        box = boxes.squared_to(box, along) if boxes.aspect(box) < 1.3 else boxes.turned(box, along)
        return box[[1, 0, 3, 2]] if self.mirrored else box


class Ocr:
    def __init__(self) -> None:
        self.detector = Detector()

    @cached_property
    def recogniser(self) -> Recogniser:
        return Recogniser()

    @cached_property
    def _row_finder(self) -> RowFinder:
        return RowFinder()

    def find(self, image: np.ndarray, longest: int, thorough: bool = False) -> Found:
        found = self.detector.lines(image, longest, thorough)
        if len(found) >= DENSE:
            return Found(found, [])
        rows = [self._row_finder.rows(image, size) for size in ROW_SIZES[: 1 + thorough]]
        displays: list[np.ndarray] = []
        for seen in rows:
            own = [row for row in seen[Kind.SEGMENTS] if not _is_in_a_longer_line(row, found)]
            displays = _joined(displays, own)
        if displays:  # the detector would run their digits together, and into their units
            image = painted_out(image, (boxes.grown(row, 0.05, 0.05) for row in displays))
            found = self.detector.lines(image, longest, thorough)
        if thorough:
            small = evened(shrink(image, stretched(image, LARGE_PRINT)), 20)
            scale = image.shape[1] / small.shape[1]
            found = _joined(found, [scale * box for box in self.detector.lines(small, LARGE_PRINT)])
        for seen in rows:
            found = _joined(found, [boxes.grown(row, 0.3, 0.2) for row in seen[Kind.DOTS]])
        found = [box for box in found if not _is_a_display(box, displays)]
        return Found([*displays, *found], displays)

    def way(self, image: np.ndarray, found: Found) -> Way:
        long = [box for box in found.boxes if boxes.aspect(box) > 1.5]
        # Doubling the angles makes a line and its reverse agree.
        axis = np.angle(sum(complex(*(box[1] - box[0])) ** 2 for box in long)) / 2
        along = np.array([math.cos(axis), math.sin(axis)])
        # Digits and short words say little, since many read either way. A long line is slow.
        telling = sorted(long or found.boxes, key=lambda box: abs(math.log(boxes.aspect(box) / 7)))

        def readings(way: Way) -> list[Line]:
            return [self.recogniser.read(image, _start_of(way.of(box))) for box in telling[:3]]

        def merit(lines: list[Line]) -> float:
            return sum(len(line.letters) * line.legibility**4 for line in lines)

        best, lines = Way(along), readings(Way(along))
        # Each way has to beat the likelier ones before it by a wider margin.
        others = (Way(-along), 1.15), (Way(-along, True), 1.6), (Way(along, True), 1.2)
        for way, margin in others:
            if sum(len(line.letters) for line in lines if line.legibility > 0.97) >= 16:
                break
            if merit(rival := readings(way)) > margin * merit(lines) + 0.5:
                best, lines = way, rival
        return best

    def line(self, image: np.ndarray, box: np.ndarray, way: Way, on_display: bool = False) -> Line:
        if on_display:
            return self._display(image, way.of(box))
        line = self.recogniser.read(image, _not_too_thin(way.of(box)))
        if boxes.aspect(way.of(box)) < 0.4 and line.legibility < LEGIBLE:  # it runs across the rest
            across = (self.recogniser.read(image, np.roll(box, turn, 0)) for turn in (0, 2))
            line = max(line, *across, key=lambda each: each.legibility)
        if line.figures_sureness < PLAIN:
            closer = self.recogniser.read(image, boxes.grown(line.corners, 0.12, -0.07))
            line = line.checked_by(closer, _mean)
        return line

    def _display(self, image: np.ndarray, row: np.ndarray) -> Line:
        """Reflections and shadows differ between the picture as it is and with its light evened."""
        height = boxes.height(row)
        low = (row.min(0) - height).clip(0).astype(int)
        high = (row.max(0) + height).astype(int)
        scale = min(48 / height, 1)
        around = image[low[1] : high[1], low[0] : high[0]]
        around = cv2.resize(around, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        within = (row - low) * scale
        plain = self.recogniser.read(around, boxes.grown(within, 0.2, 0.12))
        lit = evened(around, 0.3 * height * scale)
        line = plain.checked_by(self.recogniser.read(lit, boxes.grown(within, 0.35, 0.15)), _mean)
        is_garbled = re.search(r"\d", line.letters) and not _READING.fullmatch(line.letters)
        odds = (0.0,) * len(line.odds) if is_garbled else line.odds
        return replace(line, odds=odds, corners=boxes.grown(row, 0.1, 0.1), on_display=True)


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
        if not touching or (are_fragments and missed > 0.6 * boxes.height(box)):
            found = [*(old for old in found if not any(old is part for part in touching)), box]
    return found


def _thickness(part: np.ndarray, line: np.ndarray) -> float:
    return float(np.ptp(part @ (line[3] - line[0]))) / boxes.height(line)


def _is_a_display(box: np.ndarray, rows: list[np.ndarray]) -> bool:
    lies_in_them = sum(boxes.overlap(box, row) for row in rows) > 0.6
    return lies_in_them or any(boxes.overlap(row, box) > 0.5 for row in rows)


def _is_in_a_longer_line(row: np.ndarray, found: list[np.ndarray]) -> bool:
    return any(
        boxes.overlap(row, box) > 0.6
        and boxes.height(box) < 2 * boxes.height(row)
        and boxes.width(box) > boxes.width(row) + 3 * boxes.height(box)
        for box in found
    )


def _not_too_thin(box: np.ndarray) -> np.ndarray:
    """A lone 1 would be stretched to a block."""
    return boxes.grown(box, max(0.8 - boxes.aspect(box), 0) / 2, 0)


def _start_of(box: np.ndarray, most: float = 10) -> np.ndarray:
    along = (box[1] - box[0]) * min(most / max(boxes.aspect(box), 0.01), 1)
    return np.array([box[0], box[0] + along, box[3] + along, box[3]])


def _mean(first: float, second: float) -> float:
    return (first + second) / 2
