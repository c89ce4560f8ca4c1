"""Sends each question to the tool that can answer it. The captioner gets only what is left."""

import re
from dataclasses import dataclass, replace
from functools import partial

from assistant import findings as found
from assistant.findings import CannotTell, Finding, Reason
from assistant.intents import kinds
from assistant.intents.rules import understand
from assistant.scene.captions import claims
from assistant.scene.captions.describe import describe
from assistant.scene.captions.tidying import NUMBER
from assistant.scene.codes.scanning import coded, codes_or_advice
from assistant.scene.colour import colour_at, colours_in
from assistant.scene.evidence import Evidence
from assistant.scene.flaws import minding_flaws
from assistant.scene.jobs import NAMING, Tolerance
from assistant.scene.light import light_in
from assistant.scene.models.captioner import Prompt
from assistant.scene.money.notes import money_in
from assistant.scene.naming import find
from assistant.scene.naming.document import PAGES
from assistant.scene.naming.identify import LABELLED, IdentifyJob, extent_of, identify
from assistant.scene.naming.label import label_of, largest_lines
from assistant.scene.naming.particulars import with_particulars
from assistant.scene.print import read
from assistant.specs import CAPTIONER

# The captioner could only guess at the print on these things, or at whether they are fit to use.
NOT_FOR_THE_CAPTIONER = (*LABELLED, *PAGES, "money")
TOLERANCES = {
    kinds.Light | kinds.WhatCode | kinds.Unclear | kinds.Who: Tolerance.ANY_PICTURE,
    kinds.WhatColour: Tolerance.NO_DETAIL,
    kinds.Printed: Tolerance.IF_LEGIBLE,
    kinds.What | kinds.Description: Tolerance.IF_RECOGNISABLE,
}


@dataclass(frozen=True)
class QuestionJob(IdentifyJob):
    NEEDS = (*NAMING, "captioner")
    TOLERANCE = Tolerance.ANY_PICTURE  # each part of the question has a tolerance of its own
    question: str = ""

    def findings(self, evidence: Evidence) -> list[Finding]:
        return [
            finding
            for intent in understand(self.question)
            for finding in minding_flaws(
                evidence, self, _tolerance(intent), partial(answer, evidence, self, intent)
            )
        ]


@dataclass(frozen=True)
class MatchJob(QuestionJob):
    question: str = "Do these match?"


def _tolerance(intent: kinds.Intent) -> Tolerance:
    found = (tolerance for kind, tolerance in TOLERANCES.items() if isinstance(intent, kind))
    return next(found, Tolerance.NONE)


def answer(evidence: Evidence, job: QuestionJob, intent: kinds.Intent) -> list[Finding]:
    match intent:
        case kinds.Printed():
            return _encoded(evidence, job, intent) or [read.quote(evidence, job, intent)]
        case kinds.WhatCode():
            return codes_or_advice(evidence)
        case kinds.Label():
            return _label(evidence, job)
        case kinds.What() | kinds.Where("") | kinds.IsThere(""):
            return _what(evidence, job)
        case kinds.Where(thing):
            return [find.find(evidence, thing, job.known, job.facing)]
        case kinds.IsThere(thing) if find.taught_as(thing, job.known):
            return [find.find(evidence, thing, job.known, job.facing)]
        case kinds.IsThere(thing):
            return _presence(intent, find.is_there(evidence, thing))
        case kinds.Light():
            return [light_in(evidence.picture.pixels)]
        case kinds.Match(thing):
            return [_pair(evidence, thing)]
        case kinds.Who():
            return [CannotTell(Reason.WHO)]
        case kinds.Unclear():
            return [CannotTell(Reason.NOT_UNDERSTOOD)]
        case kinds.WhatColour() if any(job.direction) or evidence.flaw is Reason.COVERED:
            return [colour_at(evidence, job)]
    # Everything else is about a thing, which has to be there before anything is said of it.
    if intent.thing and not (there := find.is_there(evidence, intent.thing)):
        return _presence(intent, there)
    match intent:
        case kinds.WhatColour(thing):
            extent = find.where(evidence, thing) if thing else extent_of(evidence, job, job.facing)
            outline = evidence.picture.to_shares(extent.outline)
            return [found.Coloured(colours_in(evidence, extent), thing, outline=outline)]
        case kinds.HowMany(thing) if thing:
            return [found.Counted(thing, find.count(evidence, thing))]
        case kinds.Description():
            return describe(evidence)
        case kinds.Other():
            return _looks(evidence, job, intent)
        case kinds.Safety():
            return [CannotTell(Reason.SAFETY)]
    return [CannotTell(Reason.NOT_UNDERSTOOD)]


def _presence(intent: kinds.Intent, there: bool | None) -> list[Finding]:
    seen = found.Presence(intent.thing, there)
    # A danger that is not seen may be there all the same.
    is_warned = not there and isinstance(intent, kinds.Safety | kinds.IsThereDanger)
    return [seen, CannotTell(Reason.SAFETY)] if is_warned else [seen]


def _what(evidence: Evidence, job: QuestionJob) -> list[Finding]:
    thing, *codes = with_particulars(evidence, job, lambda: identify(evidence, job))
    unopened = isinstance(thing, found.Named) and "container" in thing.kinds and not thing.packet
    return [thing, *codes, *([CannotTell(Reason.NO_LABEL)] * (unopened and not thing.printed))]


def _encoded(evidence: Evidence, job: QuestionJob, asked: kinds.Printed) -> list[Finding]:
    """The answer of a code or a banknote, which is surer than a line quoted from its print."""
    match asked.topic:
        case kinds.Topic.EXPIRY:
            return [code for code in coded(evidence, evidence.scan.codes) if code.expiry]
        case kinds.Topic.AMOUNT:
            money = money_in(evidence, extent_of(evidence, job) if job.at else None)
            return [money] if money else []
    return []


def _label(evidence: Evidence, job: QuestionJob) -> list[Finding]:
    thing = identify(evidence, job)
    if isinstance(thing, found.Named) and thing.printed:
        return [thing]
    extent = extent_of(evidence, job, job.facing)
    label = label_of(evidence, extent) or largest_lines(evidence.print_on(extent))
    named = thing if isinstance(thing, found.Named) else found.Named(None)
    return [replace(named, label=label)] if label else [thing, CannotTell(Reason.NO_LABEL)]


def _pair(evidence: Evidence, thing: str) -> Finding:
    if thing and find.is_there(evidence, thing) is False:
        return found.Presence(thing, False)
    each = find.each_one(evidence, thing or "clothing")
    if len(each) < 2:
        return CannotTell(Reason.NO_PAIR)
    return found.Pair(colours_in(evidence, each[0]), colours_in(evidence, each[1]))


def _looks(evidence: Evidence, job: QuestionJob, intent: kinds.Other) -> list[Finding]:
    if evidence.belief(*NOT_FOR_THE_CAPTIONER) >= 0.5 and evidence.print.large.boxes:
        return [CannotTell(Reason.NO_ANSWER), identify(evidence, job)]
    if intent.yes_or_no and " or " not in intent.question:
        agreement = evidence.yes_log_odds(intent.question)
        return [
            found.YesOrNo(agreement > 0)
            if abs(agreement) >= CAPTIONER.decided
            else CannotTell(Reason.NO_ANSWER)
        ]
    written = evidence.written(Prompt(f"{intent.question} Answer in a few words.", tokens=20))
    said, invented = claims.checked(evidence, written, intent.thing)
    guessed = invented or re.search(rf"\d|\b(?:{NUMBER}|safe\w*|yes|no)\b", written.text, re.I)
    if guessed or written.sureness < CAPTIONER.confident or not said.sentences:
        return [CannotTell(Reason.NO_ANSWER)]
    return [found.Opinion(said.sentences, said.quotes)]
