"""Describes the scene, for the OK sign and the Describe button."""

import math
from dataclasses import dataclass, replace
from functools import partial

from assistant.interaction.answers.answerer import Answerer
from assistant.interaction.snapshot import Snapshot
from assistant.result import Result
from assistant.scene import jobs
from assistant.scene.captions.describe import DescribeJob

CAPTION_AHEAD = 0.6  # seconds for which a view must be steady before it is captioned unasked
SURVEY_INTERVAL = 1.0  # the least seconds between two surveys that nobody asked for
REPEAT_TIME = 20.0  # asking again within this many seconds gives more detail


@dataclass(frozen=True)
class _Described:
    view: Snapshot
    job: DescribeJob
    time: float


class Describing(Answerer):
    _described: _Described | None = None
    _surveyed_at = -math.inf

    def cancel(self) -> None:
        self._described = None

    def describe(self) -> None:
        viewfinder, teller, context = self._viewfinder, self._teller, self._context
        job = viewfinder.job_for(viewfinder.pick()).as_a(DescribeJob)
        repeated = self._is_repeat(job)
        if repeated and not context.settings.detailed:
            self._described = None
            teller.ask(replace(job, detail=True), teller.add, follows=True)
        elif not (repeated and (context.speech.answering or teller.requests.awaited)):
            # A repeat during a detailed answer is ignored, since the detail is on its way.
            self._described = _Described(viewfinder.shown, job, context.time)
            teller.ask(job, partial(self._tell, job))

    def look_ahead(self, steady: Snapshot) -> None:
        """Prepares a steady view unasked: first the survey that naming shares, then a caption."""
        view, time = (
            jobs.Job(steady.frame, self._viewfinder.magnifier.viewport.region),
            self._context.time,
        )
        requests = self._teller.requests
        if not requests.is_done(survey := view.as_a(jobs.SurveyJob)):
            if time > self._surveyed_at + SURVEY_INTERVAL:
                self._surveyed_at = time
                requests.prepare(survey)
        elif time > steady.time + CAPTION_AHEAD:
            requests.prepare(view.as_a(DescribeJob))

    def _tell(self, job: DescribeJob, result: Result) -> None:
        self._teller.say(result)
        if result.is_advice:
            self._described = None
        elif self._context.settings.detailed:
            self._teller.requests.ask(replace(job, detail=True), self._teller.add, follows=True)

    def _is_repeat(self, job: DescribeJob) -> bool:
        then = self._described
        if (
            not then
            or self._context.time - then.time > REPEAT_TIME
            or then.job.region != job.region
        ):
            return False
        return then.job.frame == job.frame or self._viewfinder.shift_since(then.view) is not None
