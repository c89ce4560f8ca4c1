"""Turns each gesture's frames into commands. A new gesture needs a class, listed in HANDLERS."""

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from assistant.events import View
from assistant.hands.types import INDEX_KNUCKLE, INDEX_TIP, MIDDLE_TIP, Gesture, Hand, Zoom
from assistant.interaction.commands import Aim, Command, Describe, Elaborate, Name, PanBy, ZoomBy
from assistant.interaction.snapshot import Snapshot, compare
from assistant.settings import Preferences, Settings

MORE_TIME = 2.5  # seconds of holding on, after which more detail is given
# Fingers move as they leave a gesture, before the model can tell. Movement waits this many seconds
# and is dropped if the gesture has ended by then.
LETTING_GO = 0.12


class Handler(ABC):
    """Follows a gesture from when the hand makes it until it ends. The next gets a new Handler."""

    # The gesture may lapse for this many seconds, and still keep the same handler.
    GRACE: ClassVar[float] = 0.5

    def __init__(self, preferences: Preferences, now: Snapshot, view: View):
        self._preferences = preferences
        self.started = self.seen = now.time

    @property
    def settings(self) -> Settings:
        return self._preferences.settings

    @abstractmethod
    def update(self, hand: Hand, now: Snapshot) -> Iterator[Command]:
        """Called on each frame that agrees with the vote."""


class Loupe(Handler):
    GRACE = 0.8
    _asked = 0

    def update(self, hand: Hand, now: Snapshot) -> Iterator[Command]:
        if self._asked < (2 if now.time - self.started >= MORE_TIME else 1):
            self._asked += 1
            yield Describe()


def fingertip(
    hand: Hand, now: Snapshot, tip: np.ndarray | None = None, again: bool = False
) -> Name:
    return Name(now.share(hand.index if tip is None else tip), now.share(hand.direction), again)


class Pointing(Handler):
    GRACE = 0.8
    TREMOR_TIME = 0.25  # one cycle of the slowest tremor, over which the tip is averaged
    RESTING, MOVED_ON = 0.25, 0.4  # palms that the tip may drift, before and after naming

    def __init__(self, preferences: Preferences, now: Snapshot, view: View):
        super().__init__(preferences, now, view)
        self._tips: deque[tuple[float, np.ndarray]] = deque()
        self.spoken = False
        self._rest(now, now.recognition.hands[0].index)

    def _rest(self, now: Snapshot, tip: np.ndarray) -> None:
        self._anchor, self._tip = now, tip
        self._name: Name | None = None
        self._named = self._elaborated = False

    def update(self, hand: Hand, now: Snapshot) -> Iterator[Command]:
        self._tips.append((now.time, hand.index))
        while now.time - self._tips[0][0] > self.TREMOR_TIME:
            self._tips.popleft()
        tip = np.mean([tip for _, tip in self._tips], 0)
        if self._has_moved(hand, now, tip):
            self._rest(now, tip)
        rested, dwell = now.time - self._anchor.time + 1e-6, self.settings.dwell_time
        if self._name is None and rested >= 0.3 * dwell:
            self._name, self._tip = fingertip(hand, now, tip, self.spoken), tip
            yield Aim(self._name)
        if self._name and not self._named and rested >= dwell:
            self._named = self.spoken = True
            yield self._name
        if not self._elaborated and rested >= dwell + MORE_TIME:
            self._elaborated = True
            yield Elaborate()

    def _has_moved(self, hand: Hand, now: Snapshot, tip: np.ndarray) -> bool:
        """Judges the tip against the scene, since a worn camera can turn with the finger."""
        scene = compare(self._anchor, now, now.mask(self._anchor.gesturing + now.gesturing))
        changed = scene.visible.mean() > 0.25 and scene.share > 0.3
        if changed or scene.share_near(now.share(tip), reach=12) > 0.5:
            return True
        allowed = (self.MOVED_ON if self._named else self.RESTING) * hand.size
        allowed *= self.settings.smoothing**0.5
        return bool(np.hypot(*(tip - scene.shift * now.size - self._tip)) > allowed)


class _Delayed:
    """Reports each change in a value LETTING_GO late, so that the last ones can be dropped."""

    def __init__(self) -> None:
        self._values: deque[tuple[float, np.ndarray]] = deque()

    def change(self, value: np.ndarray, time: float, unbroken: bool) -> np.ndarray:
        if not unbroken:
            self._values.clear()
        self._values.append((time, value))
        first = self._values[0][1]
        while len(self._values) > 1 and time - self._values[1][0] >= LETTING_GO - 0.025:
            self._values.popleft()
        return self._values[0][1] - first


class Dragging(Handler):
    GAIN = 2.0  # a hand can cross only about half the frame and stay in view

    def __init__(self, preferences: Preferences, now: Snapshot, view: View):
        super().__init__(preferences, now, view)
        self._tips = _Delayed()

    def update(self, hand: Hand, now: Snapshot) -> Iterator[Command]:
        tips = hand.landmarks[[INDEX_TIP, MIDDLE_TIP]].mean(0) / now.size
        x, y = self.GAIN * self._tips.change(tips, now.time, now.time - self.seen < 0.25)
        # The picture follows the fingers, so the view goes the other way. A camera that faces the
        # user sees their right as its left.
        yield PanBy(float(x if self.settings.facing else -x), float(-y))


class Pinching(Handler):
    """Works like a ratchet: the first movement sets the direction, and a movement back only
    readies the next one, unless the fingers then rest for `reverse_time`.
    """

    GAIN = 0.8  # the logarithm of the zoom, for each palm length that the gap grows
    LEAST_TRAVEL = 0.22  # in palms: less is tremor, or a hand that holds something
    ARRIVING = 0.4  # seconds in which fingers that have not yet paused are still getting ready

    def __init__(self, preferences: Preferences, now: Snapshot, view: View):
        super().__init__(preferences, now, view)
        self._gaps = _Delayed()
        self._ready = False
        self._direction = 0
        # At either end of the zoom, a movement that could go no further only readies the next.
        self._useless = -1 if view.zoom == 1 else 1 if view.zoom == self.settings.max_zoom else 0
        self._start = 0.0  # the gap's change so far, while there is no direction yet
        self._back = self._furthest_back = 0.0  # how far the gap has gone against the direction
        self._owed = 0.0  # the part of the gap's change that has not yet become zoom
        self._moved_at = now.time

    def update(self, hand: Hand, now: Snapshot) -> Iterator[Command]:
        change = float(self._gaps.change(np.array(hand.gap), now.time, now.time - self.seen < 0.35))
        moving = hand.zoom is not Zoom.HOLD
        self._ready = self._ready or not moving or now.time - self.started > self.ARRIVING
        if not self._ready:
            self._gaps = _Delayed()
            return
        if moving:
            self._moved_at = now.time
        rested = now.time - self._moved_at
        self._follow(change, rested)
        if self._direction:
            # The zoom is spread over a few frames, so that a movement starts without a jump.
            step = self._owed * (1 - math.exp(-(now.time - self.seen) / 0.07))
            self._owed -= step
            yield ZoomBy(math.exp(self.GAIN * self.settings.pinch_gain * step))

    @property
    def _least_travel(self) -> float:
        return self.LEAST_TRAVEL / self.settings.sensitivity

    def is_pointing(self, hand: Hand, time: float) -> bool:
        """Many people point with the thumb out. Such a hand stays wide open, and never zooms."""
        reach = float(np.hypot(*(hand.index - hand.landmarks[INDEX_KNUCKLE]))) / hand.size
        return (
            not self._direction and time - self._moved_at > 0.5 and hand.gap > 0.6 and reach > 0.5
        )

    def _follow(self, change: float, rested: float) -> None:
        if not self._direction:
            self._start = self._start + change if rested < 0.5 else 0.0
            if self._start * self._useless > 0:
                self._start = 0.0
            elif abs(self._start) >= self._least_travel:
                self._direction, self._owed = (1 if self._start > 0 else -1), self._start
            return
        self._back -= change * self._direction
        self._furthest_back = max(self._furthest_back, self._back)
        # After a whole movement back, the next one counts from where that ended. Less than that is
        # tremor, and then only new ground counts.
        origin = self._furthest_back if self._furthest_back > self._least_travel else 0.0
        if origin - self._back > (self._least_travel / 2 if origin else 0):
            self._owed += (origin - self._back) * self._direction
        elif self._back > 2 * self._least_travel and rested >= self.settings.reverse_time:
            self._direction *= -1
            self._owed += self._back * self._direction
        else:
            return
        self._back = self._furthest_back = 0.0


class Sliding(Handler):
    """Zooms for a pose that cannot pinch: up is in, and down is out."""

    GAIN = 4.0  # the logarithm of the zoom, over the frame's height

    def __init__(self, preferences: Preferences, now: Snapshot, view: View):
        super().__init__(preferences, now, view)
        self._heights = _Delayed()

    def update(self, hand: Hand, now: Snapshot) -> Iterator[Command]:
        height = hand.landmarks[INDEX_KNUCKLE, 1] / now.size[1]
        change = float(
            self._heights.change(np.array(height), now.time, now.time - self.seen < 0.25)
        )
        yield ZoomBy(math.exp(-self.GAIN * self.settings.pinch_gain * change))


class Stepping(Handler):
    """Zooms at a steady rate while the fingers part or close, for a model that finds only tips."""

    RATE = 1.2  # the logarithm of the zoom, each second
    MOVING = 6 / 224  # of the frame: twice the paper's threshold, since our tips wander more

    def __init__(self, preferences: Preferences, now: Snapshot, view: View):
        super().__init__(preferences, now, view)
        self._gaps: deque[tuple[float, float]] = deque()

    def update(self, hand: Hand, now: Snapshot) -> Iterator[Command]:
        self._gaps.append((now.time, float(np.hypot(*((hand.index - hand.thumb) / now.size)))))
        while now.time - self._gaps[0][0] > self.settings.pinch_interval + 1e-3:
            self._gaps.popleft()
        # The pinch head misses most real movements, so the tips decide when it says HOLD.
        grown = self._gaps[-1][1] - self._gaps[0][1]
        by_tips = math.copysign(1, grown) if abs(grown) > self.MOVING else 0
        way = 1 if hand.zoom is Zoom.IN else -1 if hand.zoom is Zoom.OUT else by_tips
        if way:
            step = self.RATE * self.settings.pinch_gain * min(now.time - self.seen, 0.2)
            yield ZoomBy(math.exp(way * step))


class Once(Handler):
    """Gives one command each time that the gesture is made."""

    GRACE = 0.8

    def __init__(
        self, preferences: Preferences, now: Snapshot, view: View, command: Command | None
    ):
        super().__init__(preferences, now, view)
        self._commands = [command] if command else []

    def update(self, hand: Hand, now: Snapshot) -> Iterator[Command]:
        while self._commands:
            yield self._commands.pop()


HANDLERS: dict[Gesture, type[Handler]] = {
    Gesture.POINT: Pointing,
    Gesture.LOUPE: Loupe,
    Gesture.PINCH: Pinching,
    Gesture.DRAG: Dragging,
}
