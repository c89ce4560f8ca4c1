"""The print in one picture. Each line is found once, and read only when it is wanted."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import cv2
import numpy as np

from assistant.scene.print import boxes, prices, smudges
from assistant.scene.print.line import Line
from assistant.scene.print.ocr import UPRIGHT, Found, Ocr, Way, painted_out

PAGE_PIXELS, LABEL_PIXELS = 1280, 640  # for finding lines; they are read at full size
# The mean odds that a line's letters need: in general, and in a line of one or two characters.
LEGIBLE, SURE_OF_SCRAP = 0.75, 0.9


class PrintInView:
    def __init__(
        self, pixels: np.ndarray, ocr: Ocr, check: Callable[[], None], own: Sequence[Line] = ()
    ):
        """`own` are the lines of a PDF's own text."""
        self.pixels, self._ocr, self._check, self.own = pixels, ocr, check, list(own)
        self._lines: dict[bytes, Line] = {}

    @cached_property
    def large(self) -> Found:
        """Where the larger print is, the tallest first."""
        self._check()
        found = self._ocr.find(self.pixels, LABEL_PIXELS)
        return Found(sorted(found.boxes, key=boxes.height, reverse=True), found.displays)

    @cached_property
    def all(self) -> Found:
        """Where all the print is that has to be recognised, down to the smallest."""
        self._check()
        pixels = self.pixels
        if self.own:
            pixels = painted_out(
                pixels, (boxes.grown(line.corners, 0.1, 0.05) for line in self.own)
            )
            if not _has_marks(pixels):
                return Found([], [])
        return self._ocr.find(pixels, PAGE_PIXELS, thorough=True)

    @cached_property
    def way(self) -> Way:
        return UPRIGHT if self.own else self._ocr.way(self.pixels, self.all.boxes)

    def read(self, some: Sequence[np.ndarray]) -> list[Line]:
        """Reads some of the boxes of `all`, and gives a line for each, however doubtful."""
        return self._read(some, self.all, self.way) if len(some) else []

    def legible(self, some: Sequence[np.ndarray]) -> list[Line]:
        """The lines in any few boxes, less the scraps. They may run another way than the rest."""
        if not some:
            return []
        way = self._ocr.way(self.pixels, some)
        lines = self._rejoined(self._read(some, self.large, way))
        return [line for line in lines if _stands_alone(line)]

    @cached_property
    def page(self) -> list[Line]:
        """Every line of print in view. One that could not be made out stays, marked as unclear."""
        if not self.all.boxes:
            return self.own
        found = [*self.own, *self._rejoined(self.read(self.all.boxes))]
        sure = [line for line in found if _stands_alone(line)]
        lines = [line for line in found if _stands_alone(line) or _is_print(line, sure)]
        self._ocr.recogniser.release_memory()
        return [*lines, *self._smudged(lines)]

    def _rejoined(self, lines: list[Line]) -> list[Line]:
        return prices.rejoined(lines, partial(self._ocr.recogniser.read, self.pixels))

    def _smudged(self, lines: list[Line]) -> list[Line]:
        claimed = np.array([line.corners for line in lines])
        for line in lines:
            if line not in self.own and len(line.letters) > 2 and _stands_alone(line):
                for box in smudges.beside(self.pixels, line.corners, claimed):
                    claimed = np.vstack([claimed, box[None]])
        return [
            Line("", boxes.grown(box, smudges.FARTHEST, 0), ()) for box in claimed[len(lines) :]
        ]

    def _read(self, some: Sequence[np.ndarray], found: Found, way: Way) -> list[Line]:
        lines = []
        for box in some:
            if (key := way.of(box).tobytes()) not in self._lines:
                self._check()
                on_display = any(box is row for row in found.displays)
                self._lines[key] = self._ocr.line(self.pixels, box, way, on_display)
            lines.append(self._lines[key])
        return lines


def _stands_alone(line: Line) -> bool:
    """Whether a line is surely print. One or two characters are as often a knob or a pattern."""
    if len(line.letters) > 2:
        return line.legibility >= LEGIBLE
    return line.legibility >= SURE_OF_SCRAP and any(map(str.isalnum, line.letters))


def _is_print(line: Line, sure: Sequence[Line]) -> bool:
    """A doubtful line is print if it has the shape of one, or lies among others of its size."""
    if len(line.letters) > 3 or (line.on_display and line.letters):
        return True

    def is_beside(other: Line) -> bool:
        return (
            boxes.is_level(line.corners, other.corners) and 0.4 < line.height / other.height < 1.6
        )

    return bool(line.letters) and any(map(is_beside, sure))


def _has_marks(page: np.ndarray) -> bool:
    """Whether a drawn page holds anything but rules and plain fills."""
    grey = cv2.cvtColor(page, cv2.COLOR_RGB2GRAY)
    edges = (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3))) > 48).astype(np.uint8)
    across, down = (cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones(s)) for s in ((1, 41), (41, 1)))
    return bool((edges > np.maximum(across, down)).sum() > 60)
