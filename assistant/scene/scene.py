"""Answers every kind of job: gathers the evidence, asks the right tool, and words its findings."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from assistant.intents import kinds
from assistant.intents.rules import understand
from assistant.scene import ask, describe, find, jobs, read
from assistant.scene.captioner import Check, Prompt
from assistant.scene.colour import colour_at
from assistant.scene.evidence import Evidence
from assistant.scene.findings import CannotTell, Finding, Reason
from assistant.scene.identify import identify, look
from assistant.scene.picture import Picture
from assistant.scene.quality import fault
from assistant.scene.reading.boxes import upright
from assistant.scene.reading.sentences import sentences
from assistant.scene.result import Result
from assistant.scene.store import Report
from assistant.scene.tools import Tools
from assistant.scene.vocabulary import DEFAULT
from assistant.scene.wording import worded

REMEMBERED = 2  # pictures: the steady view, and the one with a hand in it


@dataclass(frozen=True)
class SceneOptions:
    captioner: str | None = None  # a hub name or a folder, in place of our converted SmolVLM
    vocabulary: Path = DEFAULT

    def needs(self, job: jobs.Job) -> tuple[str, ...]:
        """The downloaded models that answer a job."""
        return job.NEEDS

    def scene(self, **callbacks: Any) -> "Scene":
        return Scene(self, **callbacks)


class Scene:
    def __init__(
        self,
        options: SceneOptions | None = None,
        report: Report = lambda stage, share: None,
        check: Check = lambda: None,
    ):
        self._options, self._check = options or SceneOptions(), check
        self.tools = Tools(self._options.captioner, self._options.vocabulary, report)
        self._recent: list[Evidence] = []

    def load(self, part: str) -> None:
        """Loads and runs a model now, so that its first answer is as quick as the rest."""
        picture = Picture.of(np.zeros((480, 640, 3), np.uint8), jobs.Job())
        blank = Evidence(picture, self.tools, lambda: None)
        if part == "namer":
            blank.view()
        elif part == "segmenter":
            blank.extents(picture.size / 2)
        elif part == "captioner":
            blank.written(Prompt("", tokens=2))
        else:
            blank.print.legible([upright(0, 0, 96, 32), *blank.print.all.boxes])
            sentences(["Ready. Steady."])

    def run(self, job: jobs.Job, image: np.ndarray) -> Result:
        """`image` is the whole RGB frame."""
        return worded(*self.answer(job, self.evidence(job, image)), origin=job.origin)

    def evidence(self, job: jobs.Job, image: np.ndarray) -> Evidence:
        """What is known of this picture already is not worked out again."""
        picture = Picture.of(image, job)
        known = next((old for old in self._recent if old.picture.is_same(picture)), None)
        evidence = known or Evidence(picture, self.tools, self._check, fault(image))
        self._recent = [evidence, *(old for old in self._recent if old is not known)][:REMEMBERED]
        return evidence

    def answer(self, job: jobs.Job, evidence: Evidence) -> list[Finding]:
        if isinstance(job, jobs.QuestionJob):
            return [
                finding
                for intent in understand(job.question)
                for finding in _minding_flaws(
                    evidence, job, intent, partial(ask.answer, evidence, job, intent)
                )
            ]
        return _minding_flaws(evidence, job, job, partial(_answer, evidence, job))


def _answer(evidence: Evidence, job: jobs.Job) -> list[Finding]:
    match job:
        case jobs.SurveyJob():
            evidence.survey()
            return []
        case jobs.DescribeJob(detail=detail):
            return describe.detail(evidence) if detail else describe.describe(evidence)
        case jobs.IdentifyJob():
            return [identify(evidence, job)]
        case jobs.LookJob():
            return [look(evidence, job)]
        case jobs.DetailJob():
            return describe.elaborate(evidence, job)
        case jobs.ColourJob():
            return [colour_at(evidence.picture, job)]
        case jobs.FindJob():
            return [find.find(evidence, job.thing, job.known, job.facing)]
        case jobs.ReadJob():
            return [read.read(evidence, job)]
    raise TypeError(f"No answer is registered for {job!r}")


def _minding_flaws(
    evidence: Evidence,
    job: jobs.Job,
    asked: jobs.Job | kinds.Intent,
    answer: Callable[[], list[Finding]],
) -> list[Finding]:
    """A poor picture gets advice in place of a guess, but an answer too if one can be sure."""
    flaw = evidence.flaw
    if not flaw or isinstance(asked, kinds.Light | kinds.Unclear | kinds.Who):
        return answer()
    advice: list[Finding] = [CannotTell(flaw)]
    if isinstance(asked, jobs.ColourJob | kinds.Colour) and flaw in (
        Reason.BLURRED,
        Reason.COVERED,
    ):
        return answer()  # a colour needs no detail
    if isinstance(asked, jobs.ReadJob | kinds.Printed):  # print may be legible all the same
        findings = answer()
        # A blank page of a file is no fault of its picture.
        is_blank = job.origin and flaw in (Reason.BRIGHT, Reason.COVERED)
        return findings if findings[0].printed or findings[0].unsettled or is_blank else advice
    glance = isinstance(asked, jobs.DescribeJob | jobs.IdentifyJob | kinds.What | kinds.Look)
    if flaw is Reason.BLURRED and glance and describe.is_recognisable(evidence):
        findings = answer()
        if not isinstance(findings[0], CannotTell):
            return [*findings, CannotTell(Reason.SLIGHTLY_BLURRED)]
    return advice
