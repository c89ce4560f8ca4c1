"""Reads the print on banknotes, whose lines run every way and differ greatly in size."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.scene.evidence import Evidence
from assistant.scene.print import boxes
from assistant.scene.print.line import Line

MOST_LINES = 24  # the tallest are read, which bounds the wait
NEARLY_SQUARE = 1.4  # a box less long than this, in heights, does not show which way it runs
MARGIN = 0.15  # round the print in a close-up, as a share of its longer side
LEAST_MARGIN = 48  # pixels
TELLING = 0.85  # a line has to be this legible to show which way is up


@dataclass(frozen=True, eq=False)
class NoteView:
    """A part of the picture, turned."""

    pixels: np.ndarray
    corner: np.ndarray  # where its top left lies in the picture
    axes: np.ndarray  # the ways that its rows and its columns run there

    @classmethod
    def of(cls, picture: np.ndarray, box: np.ndarray) -> "NoteView":
        axes, size = boxes.axes(box), (round(boxes.width(box)), round(boxes.height(box)))
        matrix = np.column_stack([axes.T, box[0]])
        flags, ground = cv2.WARP_INVERSE_MAP | cv2.INTER_CUBIC, cv2.mean(picture)
        return cls(
            cv2.warpAffine(picture, matrix, size, flags=flags, borderValue=ground), box[0], axes
        )

    def to_picture(self, points: np.ndarray) -> np.ndarray:
        return self.corner + points @ self.axes


def lines_in(evidence: Evidence, view: NoteView, longest: int) -> list[Line]:
    """The lines that are found with the view at this size. Their corners are the picture's."""
    evidence.check()
    found = sorted(evidence.tools.ocr.detector.lines(view.pixels, longest), key=boxes.height)
    return [_read(evidence, view.to_picture(box)) for box in found[::-1][:MOST_LINES]]


def upright_box(lines: Sequence[Line], points: np.ndarray) -> np.ndarray:
    """A box round the print and the points, with a margin, that runs as most of the print does."""
    telling = [line for line in lines if line.legibility >= TELLING and len(line.letters) > 1]
    runs = [complex(*boxes.axes(line.corners)[0]) * len(line.letters) for line in telling]
    # Lines on a note meet at right angles, and four times their angles agree.
    slant = np.angle(sum(run**4 / abs(run) ** 3 for run in runs)) / 4
    ways = np.exp(1j * slant) * np.array([1, 1j, -1, -1j])
    along = ways[(ways.conj() * sum(runs)).real.argmax()]
    axes = np.array([[along.real, along.imag], [-along.imag, along.real]])
    places = np.vstack([points, *(line.corners for line in telling)]) @ axes.T
    margin = max(MARGIN * np.ptp(places, axis=0).max(), LEAST_MARGIN)
    return boxes.upright(*(places.min(0) - margin), *(places.max(0) + margin)) @ axes


def _read(evidence: Evidence, box: np.ndarray) -> Line:
    """The best reading of the box, of every way up that it may lie."""
    evidence.check()
    turns = (0, 2) if boxes.aspect(box) > NEARLY_SQUARE else range(4)
    read, pixels = evidence.tools.ocr.recogniser.read, evidence.picture.pixels
    readings = (read(pixels, np.roll(box, turn, 0)) for turn in turns)
    return max(readings, key=lambda line: len(line.letters) * line.legibility**4)
