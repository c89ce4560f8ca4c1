"""Answers Read, and questions on print."""

import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

import numpy as np

from assistant.findings import CannotTell, Finding, Page, Quotation, Reason
from assistant.intents import kinds
from assistant.notation import UNCLEAR
from assistant.scene.codes.scanning import coded
from assistant.scene.evidence import Evidence
from assistant.scene.jobs import Job, Tolerance
from assistant.scene.print import boxes, layout, quoting
from assistant.scene.print.cells import cells_of, rows_of
from assistant.scene.print.flattening import FlatSheet, flat_sheet
from assistant.scene.print.line import Line
from assistant.scene.print.printed import PrintInView
from assistant.scene.print.sentences import sentences
from assistant.scene.print.settling import is_unsettled, settled

LONG_PAGE = 12  # a page of this many lines has its first sentence told before the rest is read
OPENING_LINES = 5
DIGITS_BESIDE_BARS = 0.5, 0.5  # how far they may lie, along and across, in heights of the bars
MOSTLY_UNCLEAR = 0.4  # a page is mostly unclear when more than this share of its lines are


@dataclass(frozen=True)
class ReadJob(Job):
    TOLERANCE = Tolerance.IF_LEGIBLE

    opening: bool = False  # only the first sentence is wanted for now, if the page is long

    def findings(self, evidence: Evidence) -> list[Finding]:
        page = read(evidence, self)
        if isinstance(page, Page) and page.is_opening:
            return [page]
        if codes := coded(evidence, evidence.scan.codes):
            return [page if isinstance(page, Page) else Page((), ()), *codes]
        return [page]


def read(evidence: Evidence, job: ReadJob) -> Page | CannotTell:
    flat, origin = flat_sheet(evidence), job.origin
    printed = flat.print if flat else evidence.print
    if job.opening and (first := _opening(printed)):
        return Page((first,), (first,), is_opening=True)
    lines = _lines(evidence, job, flat)
    places = flat.to_picture(lines) if flat else lines
    lines = [line for line, at in zip(lines, places, strict=True) if not _is_a_code(at, evidence)]
    unclear = [line for line in lines if UNCLEAR in line.text]
    # The next frame may not be flattened, so doubts travel by their places in the picture.
    unsettled = _unsettled(flat.to_picture(lines) if flat else lines, job)
    if not any(any(map(str.isalnum, line.text.replace(UNCLEAR, ""))) for line in lines):
        is_print = any(len(line.letters) > 3 or line.on_display for line in lines)
        return CannotTell(Reason.ILLEGIBLE if is_print else Reason.NO_TEXT, unsettled=unsettled)
    paragraphs = layout.paragraphs(lines, printed.pixels)
    recognised = [line for line in lines if line not in printed.own and len(line.letters) > 2]
    height, width = printed.pixels.shape[:2]
    return Page(
        tuple(paragraphs),
        sentences(paragraphs),
        tuple(layout.edges_touched(recognised, width, height)),
        unclear=bool(unclear),
        mostly_unclear=len(unclear) > max(MOSTLY_UNCLEAR * len(lines), 2),
        is_last=not origin or origin.page == origin.pages,
        unsettled=unsettled,
    )


def _is_a_code(line: Line, evidence: Evidence) -> bool:
    """Whether it is a code's marks or its digits, which the code itself gives more surely."""
    for code in evidence.scan.codes:
        digits = re.sub(r"\D", "", line.letters)
        is_its_number = (
            code.is_linear
            and len(digits) > len(line.letters) / 2
            and (
                SequenceMatcher(None, digits, code.value).find_longest_match().size
                >= len(digits) / 2
            )
        )
        box = boxes.grown(code.corners, *(DIGITS_BESIDE_BARS if is_its_number else (0, 0)))
        if boxes.depth(box, line.corners.mean(0)) >= 0:
            return is_its_number or len(line.letters) < 4 or UNCLEAR in line.text
    return False


def quote(evidence: Evidence, job: Job, asked: kinds.Printed) -> Quotation:
    lines = _lines(evidence, job)
    quoted = quoting.quote(asked, lines, evidence.picture.pixels)
    is_doubtful = not quoted.lines or any(UNCLEAR in text for text in quoted.lines)
    return replace(quoted, unsettled=_unsettled(lines, job)) if is_doubtful else quoted


def _lines(evidence: Evidence, job: Job, flat: FlatSheet | None = None) -> list[Line]:
    if not job.earlier:
        return (flat or evidence).print.page
    shift = evidence.picture.scale * job.earlier.shift
    if flat:
        return settled(flat.from_picture(job.earlier.lines, shift), np.zeros(2), flat.print)
    return settled(job.earlier.lines, shift, evidence.print)


def _unsettled(lines: list[Line], job: Job) -> tuple[Line, ...]:
    """All the lines, if another frame might settle a figure. A file has no other frame."""
    return tuple(lines) if not job.origin and any(map(is_unsettled, lines)) else ()


def _opening(printed: PrintInView) -> str | None:
    """The first sentence of a long page, if its first few lines hold all of it."""
    if len(printed.all.boxes) < LONG_PAGE or printed.own:
        return None
    unread = [Line.certain("?", printed.way.of(box)) for box in printed.all.boxes]
    cells = dict(zip(cells_of(unread), printed.all.boxes, strict=True))
    above, *rest = (cell for row in rows_of(cells) for cell in row)
    lines = printed.read([cells[above]])
    for cell in rest:
        if cell.left < above.right and above.left < cell.right:
            if not cell.is_just_under(above) or len(lines) >= OPENING_LINES:
                break
            lines, above = [*lines, *printed.read([cells[cell]])], cell
            if len(sentences(layout.paragraphs(lines, printed.pixels))) > 1:
                break
    first, *later = sentences(layout.paragraphs(lines, printed.pixels))
    is_whole = later or len(lines) < OPENING_LINES
    return first if is_whole and UNCLEAR not in first and len(first) > 2 else None
