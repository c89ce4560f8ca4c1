"""Names a thing, for a pointing finger and the Name it button."""

from functools import partial

import numpy as np

from assistant.events import Answer
from assistant.findings import Named
from assistant.interaction import commands as do
from assistant.interaction.answers.answerer import Answerer
from assistant.interaction.gallery import Pick
from assistant.result import Result
from assistant.scene.captions.describe import DetailJob
from assistant.scene.naming.identify import IdentifyJob
from assistant.shares import WHOLE, Point


class Naming(Answerer):
    _aimed: tuple[do.Name, IdentifyJob, Pick] | None = None
    _named: tuple[str, Point] | None = None  # a thing of which more can be said, and its place

    @property
    def frames(self) -> set[int]:
        aimed = {self._aimed[2].snapshot.frame} if self._aimed else set()
        return aimed | self._teller.panel.frames

    @property
    def is_searching(self) -> bool:
        return self._teller.panel.is_in_use

    def tick(self) -> None:
        self._teller.panel.tick()

    def cancel(self) -> None:
        self._named = None
        self._teller.panel.stop()

    def aim(self, name: do.Name) -> None:
        if self._viewfinder.can_see(name) and not self._is_on_the_panel(name):
            self._aimed = name, *self._viewfinder.aim(name)
            self._teller.requests.prepare(self._aimed[1])

    def name(self, name: do.Name) -> None:
        self._named = None
        if not any(name.direction):  # a button ends the watch on a panel, but a finger is using it
            self._teller.panel.stop()
        if self._is_on_the_panel(name):
            self._teller.panel.rest()
        elif self._is_in_view(name):
            aimed, self._aimed = self._aimed, None
            job, pick = aimed[1:] if aimed and aimed[0] == name else self._viewfinder.aim(name)
            self._teller.ask(job, partial(self._take, job, pick, name.again))

    def elaborate(self) -> None:
        if self._named and not self._teller.panel.is_in_use:
            (name, place), self._named = self._named, None
            pick = self._viewfinder.pick(place)
            job = DetailJob(
                pick.snapshot.frame,
                WHOLE,
                pick.snapshot.gesturing,
                pick.locate(place),
                name=name,
            )
            self._teller.requests.ask(job, self._teller.add, follows=True)

    def _is_on_the_panel(self, name: do.Name) -> bool:
        return bool(name.at and self._teller.panel.covers(name.at))

    def _take(self, job: IdentifyJob, pick: Pick, again: bool, result: Result) -> None:
        self._tell(job, pick, again, result)
        if any(job.direction):
            self._teller.panel.notice(result)

    def _tell(self, job: IdentifyJob, pick: Pick, again: bool, result: Result) -> None:
        outline, last = tuple(map(pick.follow, result.outline)), self._teller.last
        named = result.first(Named)
        if place := named.place if named else job.at:
            self._viewfinder.mark(pick, place)
        if again and last and last.text == result.text and _is_by(job.at, pick, last.outline):
            self._teller.end_wait()
            self._context.emit(Answer(result.text, outline))
            return
        self._teller.say(result, outline)
        if named and (name := result.name_to_describe):
            self._named = name, pick.follow(named.place)
            if self._context.settings.detailed:
                self.elaborate()


def _is_by(place: Point | None, pick: Pick, outline: tuple[Point, ...]) -> bool:
    if not (place and outline):
        return False
    point = np.array(pick.follow(place))
    return bool(((np.min(outline, 0) - 0.05 < point) & (point < np.max(outline, 0) + 0.05)).all())
