"""Lets the paper's own heads caption and name. Everything else is answered as usual."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from assistant.findings import CannotTell, Finding, Named
from assistant.paper.model import PaperModel
from assistant.paths import PAPER
from assistant.scene import jobs
from assistant.scene.captions.describe import DescribeJob
from assistant.scene.evidence import Evidence
from assistant.scene.naming.identify import IdentifyJob
from assistant.scene.scene import Scene, SceneOptions

MARKED = 0.3  # the side of the square that marks a named thing, as a share of the shorter side


def _is_its_own(job: jobs.Job) -> bool:
    return type(job) in (IdentifyJob, jobs.SurveyJob) or (
        isinstance(job, DescribeJob) and not job.detail
    )


@dataclass(frozen=True)
class PaperOptions(SceneOptions):
    folder: Path = PAPER

    def needs(self, job: jobs.Job) -> tuple[str, ...]:
        return () if _is_its_own(job) else job.NEEDS

    def scene(self, **callbacks: Any) -> Scene:
        return PaperScene(self, **callbacks)


class PaperScene(Scene):
    _options: PaperOptions

    @cached_property
    def _paper(self) -> PaperModel:
        return PaperModel(self._options.folder)

    def answer(self, job: jobs.Job, evidence: Evidence) -> list[Finding]:
        picture = evidence.picture
        if not _is_its_own(job):
            return super().answer(job, evidence)
        if isinstance(job, jobs.SurveyJob):
            return []
        if evidence.flaw:
            return [CannotTell(evidence.flaw)]
        if not isinstance(job, IdentifyJob):
            return list(self._paper.describe(picture.pixels).findings)
        at = picture.target(job)
        (thing,) = self._paper.identify(picture.pixels, tuple(at / picture.size)).findings
        if not isinstance(thing, Named):
            return [thing]
        # This network does not outline, so a square marks the place.
        x0, y0, x1, y1 = picture.square_box(at, MARKED)
        place, *square = picture.to_shares(np.array([at, (x0, y0), (x1, y0), (x1, y1), (x0, y1)]))
        return [replace(thing, place=place, outline=tuple(square))]
