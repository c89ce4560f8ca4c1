"""Lets the paper's own heads caption and name. Everything else is answered as usual."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from assistant.paper.model import PaperModel
from assistant.paths import PAPER
from assistant.scene import jobs
from assistant.scene.identify import outline_at, target
from assistant.scene.jobs import Result
from assistant.scene.picture import Picture
from assistant.scene.scene import Scene, SceneOptions


def _is_its_own(job: jobs.Job) -> bool:
    return isinstance(job, jobs.IdentifyJob) or (
        isinstance(job, jobs.DescribeJob) and not job.detail
    )


@dataclass(frozen=True)
class PaperOptions(SceneOptions):
    folder: Path = PAPER

    def needs(self, job: jobs.Job) -> str | None:
        return None if _is_its_own(job) else job.NEEDS

    def scene(self, **callbacks: Any) -> Scene:
        return PaperScene(self, **callbacks)


class PaperScene(Scene):
    _options: PaperOptions

    @cached_property
    def _paper(self) -> PaperModel:
        return PaperModel(self._options.folder)

    def answer(self, job: jobs.Job, picture: Picture) -> Result:  # type: ignore[override]
        if not _is_its_own(job):
            return super().answer(job, picture)
        if not isinstance(job, jobs.IdentifyJob):
            # It knows only Flickr's scenes, and a listener must not take its word for more.
            return replace(self._paper.describe(picture.pixels), lead_in="My rough guess is:")
        at = target(picture, job)
        named = self._paper.identify(picture.pixels, tuple(at / picture.size))
        return replace(named, outline=outline_at(picture, at)) if named.name else named
