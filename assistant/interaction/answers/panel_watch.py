"""Says each key that a finger slides onto, or guides the finger to the key that is sought."""

import math
from collections.abc import Callable

import numpy as np

from assistant.findings import Named, PanelKey
from assistant.interaction.answers.key_guide import ARRIVED, WITHIN, KeyGuide
from assistant.interaction.answers.panel_finger import PanelFinger
from assistant.interaction.answers.panel_memory import FollowedPanel, PanelMemory
from assistant.interaction.answers.requests import Requests
from assistant.interaction.answers.viewfinder import Viewfinder
from assistant.interaction.context import Context
from assistant.interaction.snapshot import Snapshot
from assistant.result import Result
from assistant.scene.panel.keys import HAS_KEYS
from assistant.scene.panel.layout import KeyArea
from assistant.shares import Point
from assistant.speech.wording import worded

DWELL = 0.15  # seconds on a key before it is said, so that one that is only crossed is not
LIFTED = 0.8  # seconds without a finger on the panel, after which the same key is news again
# Seconds until the watch ends: with the panel lost, with no finger on it, and in a search.
LOST_TIME, IDLE_TIME, SEEK_TIME = 10.0, 30.0, 120.0
AROUND = 0.3  # keys' widths around the outermost keys that count as the panel
RIM = 1.1  # a finger that trembles on the rim of the key just said is still on it
NO_KEY, ON_IT = "I read no key here.", "You are on {}."


class PanelWatch:
    def __init__(
        self,
        context: Context,
        viewfinder: Viewfinder,
        requests: Requests,
        say: Callable[[Result], None],
    ):
        self._context, self._viewfinder, self._requests = context, viewfinder, requests
        self._say, self._memory = say, PanelMemory(viewfinder.gallery, requests)
        self._finger, self._guide = PanelFinger(), KeyGuide(context)
        self._seen: Snapshot | None = None
        self._is_on = False
        self._sought = self._said = ""
        self._under: KeyArea | None = None
        self._under_since = self._touched_at = self._sought_at = -math.inf

    @property
    def frames(self) -> set[int]:
        return self._memory.frames

    @property
    def is_guiding(self) -> bool:
        return self._target is not None

    @property
    def is_in_use(self) -> bool:
        return self.is_guiding or (self._is_on and self._context.time - self._touched_at < LIFTED)

    def stop(self) -> None:
        self._is_on, self._sought = False, ""

    def notice(self, result: Result) -> None:
        """Takes what a pointing finger was just told, and starts if that may be a panel."""
        key, named = result.first(PanelKey), result.first(Named)
        has_keys = key or (named and HAS_KEYS & {named.name, *named.kinds})
        # A resting finger cuts a search short, so the search is taken up if it rests on a panel.
        if not has_keys or self._context.time - self._sought_at > SEEK_TIME:
            self._sought = ""
        if has_keys:
            self._said = key.label if key else ""
            self._read(self._start)

    def knows(self, words: str) -> bool:
        """Whether the panel that was last read has this key."""
        return bool(self._memory.known and self._memory.known.panel.named(words))

    def seek(self, words: str, on_found: Callable[[], None]) -> None:
        """Looks for a panel with this key, and if there is one, guides the finger to it."""

        def start() -> None:
            self._start()
            if self.is_guiding:
                on_found()

        self._sought, self._sought_at = words, self._context.time
        self._guide = KeyGuide(self._context)
        self._read(start)

    def covers(self, point: Point) -> bool:
        """Whether a finger at this point is the watch's to answer, so that it needs no naming."""
        if not (known := self._in_view):
            return False
        return self.is_guiding or known.panel.bounds(AROUND).holds(known.place_of(point))

    def rest(self) -> None:
        """A finger has come to rest on the panel. Silence would not tell that it is on no key."""
        known = self._in_view
        if self.is_guiding or not known or (place := self._fingertip(known)) is None:
            return
        last = (key for key in known.panel.keys if key.label and key.label == self._said)
        if not (known.panel.under(place) or any(key.holds(place, RIM) for key in last)):
            self._said = ""
            self._say(Result(NO_KEY))

    def tick(self) -> None:
        now = self._viewfinder.gallery.now
        if now is self._seen:
            return
        self._seen = now
        self._memory.see(now)
        self._finger.see(now, self._viewfinder.magnifier.frozen is not None)
        if not self._is_on or not (known := self._memory.known):
            return
        place = self._fingertip(known) if self._in_view else None
        self._note(known, place)
        if self._is_over(known):
            if self.is_guiding:
                self._context.speech.status("search_ended")
            self.stop()
        elif target := self._target:
            self._lead(known, place, target)
        elif (key := self._rested_on) and key.label != self._said:
            self._tell(known, key, key.label)
        if self._is_on and self._memory.can_be_bettered and not self._requests.awaited:
            self._read(self._start)

    def _read(self, then: Callable[[], None]) -> None:
        self._memory.read(self._viewfinder.pick(fresh=True).snapshot, then)

    def _start(self) -> None:
        self._is_on, self._touched_at = True, self._context.time

    @property
    def _in_view(self) -> FollowedPanel | None:
        known, finder = self._memory.known, self._viewfinder
        is_live = self._is_on and not finder.magnifier.locked
        return known if known and is_live and known.is_in(finder.gallery.now) else None

    @property
    def _target(self) -> KeyArea | None:
        known = self._memory.known
        return known.panel.named(self._sought) if known and self._is_on and self._sought else None

    @property
    def _rested_on(self) -> KeyArea | None:
        return self._under if self._context.time - self._under_since >= DWELL else None

    def _fingertip(self, known: FollowedPanel) -> np.ndarray | None:
        return known.place_of(self._finger.tip) if self._finger.tip else None

    def _note(self, known: FollowedPanel, place: np.ndarray | None) -> None:
        time = self._context.time
        if place is not None and known.panel.bounds(AROUND).holds(place):
            self._touched_at = time
        elif time - self._touched_at > LIFTED:
            self._said = ""
        if (key := None if place is None else known.panel.under(place)) is not self._under:
            self._under, self._under_since = key, time

    def _is_over(self, known: FollowedPanel) -> bool:
        time = self._context.time
        if self.is_guiding:
            return time - known.seen_at > LOST_TIME or time - self._sought_at > SEEK_TIME
        return time - known.seen_at > LOST_TIME or time - self._touched_at > IDLE_TIME

    def _lead(self, known: FollowedPanel, place: np.ndarray | None, target: KeyArea) -> None:
        if not self._in_view:
            self._guide.miss_panel()
        elif place is None:
            self._guide.miss_finger(target)
        elif not target.holds(place, WITHIN):
            self._guide.lead(place, target)
        elif self._rested_on is target:
            self._sought = ""
            self._context.emit(ARRIVED)
            self._tell(known, target, ON_IT.format(target.label))

    def _tell(self, known: FollowedPanel, key: KeyArea, words: str) -> None:
        self._said = key.label
        self._say(worded(PanelKey(words, outline=known.outline(key))))
