"""Checks whether a thing is in view, where it is, and how many there are."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assistant.findings import Finding, KeySighting, Sighting
from assistant.intents.phrases import thing_in
from assistant.profile import TaughtThing
from assistant.scene.evidence import Evidence
from assistant.scene.jobs import NAMING, Job
from assistant.scene.models.captioner import Prompt
from assistant.scene.naming import subject, taught
from assistant.scene.naming.extent import Extent
from assistant.scene.panel.keys import key_named
from assistant.scene.panel.labels import may_be_a_key
from assistant.specs import CAPTIONER, NAMER, SEGMENTER
from assistant.speech.english import verb_for, with_article

TAUGHT_SHARPNESS = 30.0  # turns a likeness into odds, by which the spots are ranked
CENTRED = 0.12  # a thing within this share of the shorter side from the centre is "in the middle"
MOST_COUNTED = 8
ONE_OF_THEM = 0.3  # the share of the best mask's belief that another needs, to be counted too
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")


@dataclass(frozen=True)
class FindJob(Job):
    NEEDS = (*NAMING, "captioner")
    thing: str = ""
    facing: bool = False
    known: tuple[TaughtThing, ...] = ()

    def findings(self, evidence: Evidence) -> list[Finding]:
        return [find(evidence, self.thing, self.known, self.facing)]


def clock_position(right: float, down: float) -> int:
    """The direction as an hour on a clock facing the user: 12 is up, and 3 is to their right."""
    return round(math.atan2(right, -down) / math.tau * 12) % 12 or 12


def namers_belief(evidence: Evidence, thing: str) -> float:
    views = np.vstack([evidence.spots, evidence.view()])
    return float(evidence.tools.namer.belief_in(thing, views).max())


def captioners_belief(evidence: Evidence, thing: str) -> float:
    question = f"{verb_for(thing).title()} there {with_article(thing)} in the picture?"
    return evidence.yes_log_odds(question)


def is_there(evidence: Evidence, thing: str) -> bool | None:
    """Whether the thing is in view, or None when it is too close to call."""
    agreement = captioners_belief(evidence, thing)
    if agreement >= CAPTIONER.there:
        return True
    if agreement > CAPTIONER.not_there:
        return True if namers_belief(evidence, thing) >= NAMER.seen else None
    # The namer seldom overturns a no, so its text tower is not loaded for an unlisted word.
    known = evidence.tools.namer.meant_by(thing)
    return None if known and namers_belief(evidence, thing) >= NAMER.seen else False


def where(evidence: Evidence, thing: str) -> Extent:
    """The thing's likeliest extent. There always is one, so check first that it is in view."""
    return subject.likeliest(evidence, evidence.tools.namer.locator(thing))


def find(evidence: Evidence, words: str, known: Sequence[TaughtThing], facing: bool) -> Sighting:
    own = taught_as(words, known)
    is_a_thing = own or (evidence.tools.namer.meant_by(words) and not may_be_a_key(words))
    if not is_a_thing and (key := key_named(evidence, words)):
        middle = evidence.picture.to_pixels(tuple(np.mean(key.outline, 0)))
        return KeySighting(key.label, True, _clock(evidence, middle, facing), outline=key.outline)
    if own:
        thing, extent = own.name, _find_taught(evidence, own, known)
    else:
        # The captioner is slow, so a search asks it only when the namer is in doubt.
        seen = namers_belief(evidence, words)
        there = seen >= NAMER.plainly_seen or (
            seen >= NAMER.worth_asking and is_there(evidence, words)
        )
        thing, extent = words, where(evidence, words) if there else None
    if not extent:
        return Sighting(thing, False)
    clock, outline = _clock(evidence, extent.middle, facing), extent.outline
    return Sighting(thing, True, clock, bool(own), outline=evidence.picture.to_shares(outline))


def _clock(evidence: Evidence, pixel: np.ndarray, facing: bool) -> int:
    size = evidence.picture.size
    right, down = (pixel - size / 2) / size.min()
    is_centred = math.hypot(right, down) < CENTRED
    return 0 if is_centred else clock_position(-right if facing else right, down)


def taught_as(words: str, known: Sequence[TaughtThing]) -> TaughtThing | None:
    return next((thing for thing in known if thing_in(thing.name.lower()) == words), None)


def each_one(evidence: Evidence, thing: str) -> list[Extent]:
    """The separate things of this kind, the largest first."""
    picture, belief = evidence.picture, evidence.tools.namer.locator(thing)
    candidates = [
        extent
        for spot in subject.peaks(belief(evidence.spots), 3 * MOST_COUNTED, reach=0.12)
        for extent in evidence.extents(spot * picture.size)
        if extent.score >= SEGMENTER.well_cut and extent.at_the_edge < 0.2
    ]
    if not candidates:
        return []
    focuses = np.array([extent.focus(picture.box) for extent in candidates])
    fits = belief(evidence.view(focus=focuses, evenly=True))
    likely = [e for e, fit in zip(candidates, fits, strict=True) if fit >= ONE_OF_THEM * fits.max()]
    found: list[Extent] = []
    for extent in sorted(likely, key=lambda extent: -extent.score * extent.share**0.1):
        if all((extent.mask & o.mask).mean() < 0.3 * min(extent.share, o.share) for o in found):
            found.append(extent)
    return sorted(found, key=lambda extent: -extent.share)


def count(evidence: Evidence, thing: str) -> int | None:
    """The number of separate things outlined, or None unless the captioner counts the same."""
    outlined = len(each_one(evidence, thing))
    if not 0 < outlined <= MOST_COUNTED:
        return None
    said = evidence.written(Prompt(f"How many {thing} are there? Answer with a number.", tokens=6))
    return (
        outlined if re.search(rf"\b(?:{outlined}|{NUMBERS[outlined]})\b", said.text, re.I) else None
    )


def _find_taught(
    evidence: Evidence, sought: TaughtThing, known: Sequence[TaughtThing]
) -> Extent | None:
    looks = sought.vectors[taught.NEAR].mean(0)
    extent = subject.likeliest(
        evidence, lambda views: np.exp(TAUGHT_SHARPNESS * (views @ looks - 1))
    )
    return extent if taught.is_found(evidence, extent, sought, known) else None
