"""Answers every kind of job: gathers the evidence, asks the right tool, and words its findings."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from assistant.findings import Finding
from assistant.result import Result
from assistant.scene import jobs
from assistant.scene.evidence import Evidence
from assistant.scene.flaws import minding_flaws
from assistant.scene.models.captioner import Check, Prompt
from assistant.scene.models.store import Report
from assistant.scene.models.tools import Tools
from assistant.scene.naming.vocabulary import DEFAULT
from assistant.scene.picture import Picture
from assistant.scene.print.boxes import upright
from assistant.scene.print.sentences import sentences
from assistant.scene.quality import flaw_in
from assistant.speech.wording import worded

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
        """The evidence for the job's picture, reused if the same picture was seen recently."""
        picture = Picture.of(image, job)
        known = next((old for old in self._recent if old.picture.is_same(picture)), None)
        evidence = known or Evidence(picture, self.tools, self._check, flaw_in(image))
        self._recent = [evidence, *(old for old in self._recent if old is not known)][:REMEMBERED]
        return evidence

    def answer(self, job: jobs.Job, evidence: Evidence) -> list[Finding]:
        return minding_flaws(evidence, job, job.TOLERANCE, partial(job.findings, evidence))
