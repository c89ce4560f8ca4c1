"""Answers "what is this?": a name, the line of print under the finger, or an honest "not sure"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from assistant.findings import CannotTell, Finding, Glimpse, Named, Reason, Taught
from assistant.profile import TaughtThing
from assistant.scene.colour import colours_in
from assistant.scene.evidence import Evidence
from assistant.scene.jobs import NAMING, PointedJob, Tolerance
from assistant.scene.naming import subject, taught
from assistant.scene.naming.document import document
from assistant.scene.naming.extent import Extent
from assistant.scene.naming.label import SURE_OF_KNOWN_WORD, is_wordlike, label_of, largest_lines
from assistant.scene.naming.namer import Guess
from assistant.scene.naming.particulars import with_particulars
from assistant.scene.naming.recognition import recognise
from assistant.scene.print.boxes import aspect, depth, height
from assistant.scene.print.line import Line
from assistant.shares import Point
from assistant.specs import NAMER
from assistant.speech.english import folded

FURTHER = 1.1  # in palms past the fingertip
USUAL_PALM = 0.2  # of the picture's shorter side
SMALL, FILLS = 0.05, 0.5  # shares of the picture
# Things that are told apart by their print.
LABELLED = ("container", "packaged food", "drink", "toiletry", "medical item", "book", "label")
NOT_HELD = ("never", "body", "clothing")
FIXTURES = ("furniture", "furnishing", "part of a building")


@dataclass(frozen=True)
class IdentifyJob(PointedJob):
    NEEDS = NAMING
    TOLERANCE = Tolerance.IF_RECOGNISABLE
    facing: bool = False
    held: Point | None = None  # where the other hand is, which may hold the thing
    known: tuple[TaughtThing, ...] = ()

    def findings(self, evidence: Evidence) -> list[Finding]:
        return with_particulars(evidence, self, lambda: identify(evidence, self))


@dataclass(frozen=True)
class GlimpseJob(PointedJob):
    """One view of a thing that is being taught."""

    NEEDS = NAMING

    def findings(self, evidence: Evidence) -> list[Finding]:
        return [glimpse_for_teaching(evidence, self)]


def extent_of(evidence: Evidence, job: PointedJob, facing: bool = False) -> Extent:
    """The extent of the thing meant. At a point, the largest mask is most often all of it."""
    if job.at is None:
        return subject.evident(evidence, facing)
    return evidence.extents(evidence.picture.target(job))[-1]


def identify(evidence: Evidence, job: IdentifyJob) -> Named | CannotTell:
    picture = evidence.picture
    extent, guess, names = _thing_meant(evidence, job)
    if job.at and not job.hands and not names and _is_a_hand(evidence, extent):
        evidence, job = _past_the_hand(evidence, extent, job)
        extent, guess, names = _thing_meant(evidence, job)
    (place,), outline = picture.to_shares(extent.point[None]), picture.to_shares(extent.outline)
    if names:  # a likeness is no proof, so the label is read as well
        label = largest_lines(evidence.print_on(extent))
        return Taught(names[0], place=place, label=label, twin="".join(names[1:]), outline=outline)
    reason = _reason(guess, extent, job)
    if guess.is_a("never") or reason is Reason.ONLY_THE_USER:
        guess = Guess(None)
    if job.at is None and (page := document(evidence, guess)):
        return page
    named = replace(as_named(evidence, extent, guess), place=place, outline=outline)
    if job.at and (line := _line_at(evidence, picture.target(job))):
        named = _with_line(named, line, guess, evidence)
    if named.name or named.kinds or named.printed:
        return named
    plain = reason in (Reason.HAND_IN_THE_WAY, Reason.ONLY_THE_USER)
    return CannotTell(reason, () if plain else colours_in(evidence, extent))


def as_named(evidence: Evidence, extent: Extent | None, guess: Guess) -> Named:
    thing = guess.thing
    label: tuple[str, ...] = ()
    if not thing or thing.is_a(*LABELLED):
        label = label_of(evidence, extent, evidence.tools.namer.contents(thing) if thing else ())
    if not thing:
        return Named(None, guess.groups, guess.belief, label=label)
    return Named(thing.name, thing.kinds, guess.belief, label=label, packet=bool(thing.packaging))


def glimpse_for_teaching(evidence: Evidence, job: PointedJob) -> Glimpse | CannotTell:
    """One view of a thing that is being taught."""
    extent = extent_of(evidence, job)
    extent = extent if job.at else subject.presented(evidence, extent)
    if recognise(evidence, extent, job.at is not None).is_a("body"):
        return CannotTell(Reason.ONLY_THE_USER)
    return taught.glimpse(evidence, extent)


def _thing_meant(evidence: Evidence, job: IdentifyJob) -> tuple[Extent, Guess, list[str]]:
    """The extent of the thing meant, the guess at its name, and any taught names that fit."""

    def judged(extent: Extent, pointed: bool) -> tuple[Extent, Guess, list[str]]:
        guess = recognise(evidence, extent, pointed, job.facing)
        shown = extent if pointed or not job.known else subject.presented(evidence, extent)
        if names := taught.recognised(evidence, shown, job.known):
            return shown, guess, names
        if guess.thing and not pointed:
            extent = subject.relocated(evidence, extent, guess.thing, job.facing)
        return extent, guess, []

    first = _, guess, names = judged(extent_of(evidence, job, job.facing), job.at is not None)
    unwanted = (*NOT_HELD, *(FIXTURES if job.at is None else ()))
    if job.facing and not names and (not guess.thing or guess.is_a(*unwanted)):
        for at in _places_of_a_held_thing(evidence, job):
            other = _, guess, names = judged(evidence.extents(at)[-1], True)
            if names or (guess.thing and not guess.is_a(*NOT_HELD, *FIXTURES)):
                return other
    return first


def _is_a_hand(evidence: Evidence, extent: Extent) -> bool:
    """Whether the extent is a hand that reaches in from the edge, missed by the hand model."""
    namer, view = evidence.tools.namer, evidence.view(extent.crop, extent.focus(extent.crop))
    return (
        extent.at_the_edge > 0
        and namer.odds(view)[namer.members("never")].sum() >= NAMER.likely_a_hand
    )


def _past_the_hand(
    evidence: Evidence, hand: Extent, job: IdentifyJob
) -> tuple[Evidence, IdentifyJob]:
    picture, way = evidence.picture, hand.point - hand.middle
    palm = USUAL_PALM * picture.size.min() * way / max(np.hypot(*way), 1) / picture.scale
    return evidence.without(hand), replace(job, direction=(float(palm[0]), float(palm[1])))


def _places_of_a_held_thing(evidence: Evidence, job: IdentifyJob) -> Iterator[np.ndarray]:
    picture = evidence.picture
    tip, further = picture.target(job), picture.target(job, FURTHER)
    if any(job.direction):
        yield further
    if job.held:
        held = picture.to_pixels(job.held)
        # A pointing finger must point towards the other hand.
        if job.at is None or (held - tip) @ (further - tip) > 0:
            yield held


def _reason(guess: Guess, extent: Extent, job: IdentifyJob) -> Reason:
    """The reason to give if the thing turns out to have no name."""
    if guess.is_a("never") and any(job.direction):
        return Reason.HAND_IN_THE_WAY
    if job.facing and guess.is_a("body"):
        return Reason.ONLY_THE_USER
    if extent.share > FILLS or extent.at_the_edge > 0.3:
        return Reason.TOO_CLOSE
    # Where nobody pointed, a small extent may be only a part of something that fills the view.
    return Reason.TOO_SMALL if job.at and extent.share < SMALL else Reason.UNFAMILIAR


def _with_line(named: Named, line: Line, guess: Guess, evidence: Evidence) -> Named:
    """On a page the line is the answer. Elsewhere it follows the name, unless it is a scrap."""
    outline = evidence.picture.to_shares(line.corners)
    sure, words = line.sureness >= SURE_OF_KNOWN_WORD, len(line.text.split())
    phrase = (words > 1 and is_wordlike(line.text)) or bool(re.search(r"\d", line.text))
    if (guess.is_a("print") and (phrase or sure)) or (not named.name and phrase and sure):
        return replace(named, label=(), line=line.text, only_line=True, outline=outline)
    said = set(folded(" ".join([named.name or "", *named.label])).split())
    news = not set(folded(line.text).split()) <= said
    if named.name and sure and news and (phrase or (is_wordlike(line.text) and not named.packet)):
        return replace(named, line=line.text)
    return named


def _line_at(evidence: Evidence, at: np.ndarray) -> Line | None:
    def nearest(boxes: list[np.ndarray]) -> np.ndarray | None:
        def outside(box: np.ndarray) -> float:
            """How far the point lies outside the box, in heights of the line."""
            return -depth(box, at) / max(height(box), 1)

        return min(
            (box for box in boxes if outside(box) < 0.5 and aspect(box) > 1.3),
            key=outside,
            default=None,
        )

    # Most points have no print near them, and a quick look there saves searching the picture.
    ocr, picture = evidence.tools.ocr, evidence.picture
    crop, corner = picture.square(at, 0.4)
    if nearest([box + corner for box in ocr.detector.lines(crop, 256)]) is None:
        return None
    box = nearest(evidence.print.large.boxes)
    box = nearest(evidence.print.all.boxes) if box is None else box
    lines = [] if box is None else evidence.print.legible([box])
    return lines[0] if lines and len(lines[0].text) > 2 else None
