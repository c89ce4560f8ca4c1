"""Chooses the frame that a question is about, and the place in it."""

from dataclasses import dataclass, replace

import numpy as np

from assistant.hands.types import Gesture
from assistant.interaction import commands as do
from assistant.interaction.context import Context
from assistant.interaction.gallery import SAME_VIEW, Gallery, Pick
from assistant.interaction.handlers import fingertip
from assistant.interaction.magnifier import Magnifier
from assistant.interaction.snapshot import Snapshot, compare
from assistant.scene import jobs
from assistant.scene.naming.identify import IdentifyJob
from assistant.shares import WHOLE, Point, Region

MARK_TIME = 30.0  # seconds for which "this" still means the thing that was last named


@dataclass(frozen=True)
class _Mark:
    pick: Pick
    place: Point  # in the picked frame
    region: Region
    time: float


class Viewfinder:
    def __init__(self, context: Context, gallery: Gallery, magnifier: Magnifier):
        self._context, self.gallery, self.magnifier = context, gallery, magnifier
        self._mark: _Mark | None = None

    @property
    def _locked(self) -> Snapshot | None:
        return self.magnifier.frozen if self.magnifier.locked else None

    @property
    def shown(self) -> Snapshot:
        """The frame that answers are about now: the locked one, or else the latest."""
        return self._locked or self.gallery.now

    def pick(self, at: Point | None = None, fresh: bool = False) -> Pick:
        """Chooses a frame. With `fresh`, an older one is used only to avoid a gesturing hand."""
        if self._locked:
            return Pick(self._locked, np.zeros(2))
        fresh = fresh and not self.gallery.now.gesturing
        return self.gallery.recent() if fresh else self.gallery.best(at)

    def job_for(self, pick: Pick) -> jobs.Job:
        return jobs.Job(
            pick.snapshot.frame, self.magnifier.viewport.region, pick.snapshot.gesturing
        )

    def shift_since(self, then: Snapshot) -> np.ndarray | None:
        """How far the scene has moved, or None if this is another view."""
        now = self.shown
        change = compare(then, now, now.mask(then.hands + now.hands))
        return change.shift if then is now or change.share < 3 * SAME_VIEW else None

    def aim(self, name: do.Name) -> tuple[IdentifyJob, Pick]:
        port, facing = self.magnifier.viewport, self._context.settings.facing
        at, direction = name.at, name.direction
        if at and self._locked and any(direction):  # the finger is a cursor on the locked picture
            at, direction = port.to_picture((1 - at[0] if facing else at[0], at[1])), (0.0, 0.0)
        pick = self.pick(at, fresh=True)
        view = self.job_for(pick)
        others = pick.snapshot.recognition.hands[len(view.hands) :]
        return IdentifyJob(
            view.frame,
            # A finger points at the world, which may lie outside a zoomed view.
            WHOLE if any(direction) else view.region,
            view.hands,
            at and pick.locate(at),
            direction,
            facing,
            pick.snapshot.share(others[0].landmarks[4::4].mean(0)) if others else None,
            self._context.profile.known,
        ), pick

    def mark(self, pick: Pick, place: Point) -> None:
        self._mark = _Mark(pick, place, self.magnifier.viewport.region, self._context.time)

    def pointed(self) -> do.Name | None:
        """The place of a pointing fingertip, if there is one."""
        now = self.gallery.now
        pointing = now.recognition.gesture is Gesture.POINT and now.gesturing
        return fingertip(now.recognition.hands[0], now) if pointing else None

    def meant(self) -> do.Name:
        """What "this" means: a fingertip, or else the thing that was last named, or no place."""
        if pointed := self.pointed():
            return pointed
        mark, name = self._mark, do.Name()
        if not mark or self._context.time - mark.time > MARK_TIME:
            return name
        shift = self.shift_since(mark.pick.snapshot)
        if shift is None or mark.region != self.magnifier.viewport.region:
            return name
        x, y = (mark.place + shift).clip(0, 1).tolist()
        return replace(name, at=(x, y))

    def can_see(self, name: do.Name) -> bool:
        return name.at is None or all(0 <= share <= 1 for share in name.at)
