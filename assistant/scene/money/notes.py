"""Answers "what is this note worth?"."""

from dataclasses import dataclass

import numpy as np

from assistant.findings import CannotTell, Finding, Money, Reason
from assistant.scene.evidence import SPOTS, Evidence
from assistant.scene.jobs import NAMING, PointedJob, Tolerance
from assistant.scene.money.agreement import agreed
from assistant.scene.money.looks import looks_of
from assistant.scene.money.markings import Markings
from assistant.scene.money.reading import NoteView, lines_in, upright_box
from assistant.scene.naming.extent import Extent
from assistant.scene.print import boxes
from assistant.scene.print.line import Line

# The namer's belief in a banknote: to read the print at all, and to be money with no sure value.
WORTH_READING, PLAINLY_A_NOTE = 0.25, 0.5
# Pixels on the longer side. The later sizes, for small and for huge figures, are a last resort.
FIRST_SIZE, CLOSE_UP_SIZES = 640, (640, 960, 352)
MOST_OF_THE_BORDER, FILLS_THE_VIEW = 0.5, 0.95  # shares of the picture's border, and of its area


@dataclass(frozen=True)
class MoneyJob(PointedJob):
    NEEDS = NAMING
    TOLERANCE = Tolerance.IF_RECOGNISABLE

    def findings(self, evidence: Evidence) -> list[Finding]:
        extent = evidence.extents(evidence.picture.target(self))[-1] if self.at else None
        return [money_in(evidence, extent) or CannotTell(Reason.NO_MONEY)]


def money_in(evidence: Evidence, extent: Extent | None = None) -> Money | None:
    """The banknotes in the picture, or the one in the extent. None if it is not money."""
    if extent and _is_a_backdrop(extent):
        return None
    picture = evidence.picture
    seen = evidence.view(extent.crop, extent.focus(extent.crop)) if extent else evidence.view()
    if (belief := evidence.tools.namer.belief_in("banknote", seen)) < WORTH_READING:
        return None

    def read(view: NoteView, size: int) -> list[Line]:
        lines = lines_in(evidence, view, size)
        return [line for line in lines if not extent or extent.holds(line.corners.mean(0))]

    region = boxes.upright(*(extent.crop if extent else picture.box))
    lines = read(NoteView.of(picture.pixels, region), FIRST_SIZE)
    box = upright_box(lines, extent.outline if extent else _note_spots(evidence))
    close_up = NoteView.of(picture.pixels, box)
    for size in CLOSE_UP_SIZES:
        lines += read(close_up, size)
        markings = Markings.of(lines, picture)
        if markings.is_disowned:
            return None
        money = agreed(markings, looks_of(evidence.tools.namer.embedder, close_up, markings))
        if money.values:
            return money
    return money if belief >= PLAINLY_A_NOTE else None


def _is_a_backdrop(extent: Extent) -> bool:
    """Whether it surrounds something, as a table does. The namer would see what lies on it."""
    return extent.at_the_edge > MOST_OF_THE_BORDER and extent.share < FILLS_THE_VIEW


def _note_spots(evidence: Evidence) -> np.ndarray:
    """The pixels at which the namer sees a banknote most."""
    scores = evidence.tools.namer.locator("banknote")(evidence.spots)
    return SPOTS[scores >= scores.max() / 2] * evidence.picture.size
