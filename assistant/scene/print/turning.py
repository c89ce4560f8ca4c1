"""Reads a label that runs round a tin or a bottle, from frames that are taken as it turns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from assistant.findings import CannotTell, Finding, Page, Reason
from assistant.notation import UNCLEAR
from assistant.origin import Origin
from assistant.result import Result
from assistant.scene.evidence import Evidence
from assistant.scene.jobs import Job, Tolerance
from assistant.scene.print.cells import Cell, cells_of
from assistant.scene.print.read import ReadJob
from assistant.scene.print.sentences import sentences
from assistant.scene.print.unrolling import UnrolledLabel
from assistant.speech.wording import worded


@dataclass(frozen=True)
class LabelSide(Finding):
    """The print that one frame shows. It has no words until it is joined to the rest."""

    cells: tuple[Cell, ...]

    @property
    def printed(self) -> bool:
        return True


@dataclass(frozen=True)
class LabelSideJob(Job):
    TOLERANCE = Tolerance.ANY_PICTURE

    def findings(self, evidence: Evidence) -> list[Finding]:
        # Rows are levelled about the origin. From the middle, that moves them least.
        middle = evidence.picture.size / 2
        lines = [replace(line, corners=line.corners - middle) for line in evidence.print.page]
        return [LabelSide(tuple(cells_of(lines)) if lines else ())]


def read_turning(frames: Iterable[np.ndarray], run: Callable[[Job, np.ndarray], Result]) -> Result:
    """The whole label, each line once. `run` is `Scene.run`.

    The frames are RGB and in order. Each is read, so a dozen or two for a whole turn is best.
    If the print never moves, the frame that shows the most is read as a photo.
    """
    label, origin = UnrolledLabel(), Origin()
    fullest, most = None, 0
    for frame in frames:
        if side := run(LabelSideJob(origin=origin), frame).first(LabelSide):
            label.add(side.cells)
            if (letters := sum(len(cell.text) for cell in side.cells)) > most:
                fullest, most = frame, letters
    if fullest is not None and not label.has_moved:
        return run(ReadJob(origin=origin), fullest)
    if not (paragraphs := label.paragraphs):
        return worded(CannotTell(Reason.NO_TEXT), origin=origin)
    unclear = any(UNCLEAR in paragraph for paragraph in paragraphs)
    return worded(Page(tuple(paragraphs), sentences(paragraphs), unclear=unclear), origin=origin)
