"""Remembers a panel from before a finger covered it, and knows where it is now."""

from collections import deque
from collections.abc import Callable
from functools import partial

import numpy as np

from assistant.interaction.answers.requests import Requests
from assistant.interaction.gallery import OLDEST, SETTLING, Gallery
from assistant.interaction.snapshot import Snapshot
from assistant.result import Result
from assistant.scene.panel.follower import PlaneFollower
from assistant.scene.panel.keys import PanelJob, PanelSeen
from assistant.scene.panel.layout import KeyArea, Panel
from assistant.shares import WHOLE, Point

SURROUNDINGS = 1.5  # keys' widths around the panel that are followed with it
PATIENCE = 2.0  # seconds for which a panel that was read, but is not found again, is still sought


class FollowedPanel:
    def __init__(self, panel: Panel, source: Snapshot):
        self.panel, self.source = panel, source
        outline = panel.to_shares(panel.bounds(SURROUNDINGS).corners)
        self._follower = PlaneFollower(source.reduced, source.gesturing, outline)
        self._sought_in: Snapshot | None = None
        self._is_found = False
        self.seen_at = source.time

    def is_in(self, now: Snapshot) -> bool:
        """Follows it into this frame. Its places hold only if it is found there."""
        if now is not self._sought_in:
            self._sought_in, self._is_found = now, self._follower.follow(now.reduced, now.hands[:1])
            self.seen_at = now.time if self._is_found else self.seen_at
        return self._is_found

    def place_of(self, point: Point) -> np.ndarray:
        return self.panel.place_of(self._follower.then(np.array(point)))

    def outline(self, key: KeyArea) -> tuple[Point, ...]:
        corners = self._follower.now(self.panel.to_shares(key.corners))
        return tuple((x, y) for x, y in corners.round(4).tolist())


class PanelMemory:
    def __init__(self, gallery: Gallery, requests: Requests):
        self._gallery, self._requests = gallery, requests
        self.known: FollowedPanel | None = None
        # The gallery keeps only frames of a steady view, but a panel can be followed from any.
        # The newer of these two is on trial, since an entering hand is recognised late.
        self._bare: deque[Snapshot] = deque(maxlen=2)
        self._is_on_trial = False
        self._missing: FollowedPanel | None = None
        self._read_at = self._missed_at = -np.inf

    @property
    def frames(self) -> set[int]:
        return {snapshot.frame for snapshot in self._bare}

    @property
    def can_be_bettered(self) -> bool:
        """Whether a hand hid some of the panel when it was read, and has since been away."""
        return bool(self.known and self.known.source.gesturing and self._has_newer_frame)

    def see(self, now: Snapshot) -> None:
        self._keep_if_bare(now)
        if self._missing and self._missing.is_in(now):
            self.known, self._missing = self._missing, None
        elif now.time - self._missed_at > PATIENCE:
            self._missing = None

    def _keep_if_bare(self, now: Snapshot) -> None:
        if now.recognition.hands or now.recognition.acts:
            if self._is_on_trial:
                self._bare.pop()
            self._is_on_trial = False
        elif not self._is_on_trial or now.time - self._bare[-1].time >= SETTLING:
            self._bare.append(now)
            self._is_on_trial = True

    def read(self, picked: Snapshot, then: Callable[[], None]) -> None:
        """Reads the panel in view, and calls `then` if there is one.

        `picked` is the gallery's frame of the present view, which may have a hand in it.
        """
        now = self._gallery.now
        if self.known and self.known.is_in(now) and not self._has_newer_frame:
            then()
            return
        self._read_at = now.time
        self._ask((picked.gesturing and self._before_the_hand) or picked, then, is_last=False)

    @property
    def _has_newer_frame(self) -> bool:
        return bool((bare := self._before_the_hand) and bare.time > self._read_at)

    @property
    def _before_the_hand(self) -> Snapshot | None:
        proven = list(self._bare)[: -1 if self._is_on_trial else None]
        is_fresh = proven and self._gallery.now.time - proven[-1].time < OLDEST
        return proven[-1] if is_fresh else None

    def _ask(self, source: Snapshot, then: Callable[[], None], is_last: bool) -> None:
        job = PanelJob(source.frame, WHOLE, source.gesturing)
        self._requests.ask(job, partial(self._take, source, then, is_last), follows=True)

    def _take(
        self, source: Snapshot, then: Callable[[], None], is_last: bool, result: Result
    ) -> None:
        now, seen = self._gallery.now, result.first(PanelSeen)
        panel = FollowedPanel(seen.panel, source) if seen else None
        # A reading from before the hand is the better one, even if it was found again late.
        if source.gesturing and self.known and not self.known.source.gesturing:
            panel = self.known if self.known.is_in(now) else panel
        if panel and panel.is_in(now):
            self.known = panel
            then()
        elif not is_last and now.gesturing and not source.gesturing:
            self._missing, self._missed_at = panel, now.time
            self._ask(now, then, is_last=True)  # the panel may have come into view with the hand
