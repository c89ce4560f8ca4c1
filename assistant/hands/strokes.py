"""Cuts the hand's path into movements, and classifies each as one of eight strokes or as none."""

import math
from collections import deque
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from assistant.hands.model import Graph, small_graph
from assistant.hands.specs import STROKE
from assistant.hands.types import MIDDLE_KNUCKLE, Hand

REST_TIME, REST_REACH = 0.4, 0.11  # seconds, and palms
LOST_TIME = 0.4  # a shorter loss of the hand is bridged
LONGEST, RETURN_TIME = 8.0, 1.5  # of a movement, and from a stroke until the hand has come back
SHORTEST = 0.7  # in palms: after less, a rest is only a hesitation


class Direction(StrEnum):
    """Clockwise, as pixels go. The network's last class is none of them."""

    RIGHT = "right"
    DOWN_RIGHT = "down-right"
    DOWN = "down"
    DOWN_LEFT = "down-left"
    LEFT = "left"
    UP_LEFT = "up-left"
    UP = "up"
    UP_RIGHT = "up-right"

    def turned(self, eighths: int) -> "Direction":
        return DIRECTIONS[(DIRECTIONS.index(self) + eighths) % 8]

    @property
    def mirrored(self) -> "Direction":
        return DIRECTIONS[(4 - DIRECTIONS.index(self)) % 8]


DIRECTIONS = list(Direction)


@dataclass(frozen=True)
class Stroke:
    direction: Direction
    hands: tuple[Hand, ...]  # along the way
    began: float


class _Sample(NamedTuple):
    time: float
    place: complex
    hand: Hand


def path_features(times: np.ndarray, path: np.ndarray, entered: bool, left: bool) -> np.ndarray:
    """`path` is complex, in palms. Its shape, wherever it lies, and then its pace and size."""
    # A running median drops the tracker's slips, and leaves a steady movement as it is.
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(path, 2, "edge"), 5)
    path, kept = np.median(windows.real, 1) + 1j * np.median(windows.imag, 1), [0]
    for index in range(1, len(path)):  # or tremor at rest would count as distance
        if abs(path[index] - path[kept[-1]]) > 2 * REST_REACH or index == len(path) - 1:
            kept.append(index)
    times, path = times[kept] - times[0], path[kept] - path[0]
    along = np.concatenate([[0], np.abs(np.diff(path)).cumsum()])
    marks, extent = np.linspace(0, along[-1], STROKE.points), max(np.abs(path).max(), 0.1)
    shape, moments = np.interp(marks, along, path) / extent, np.interp(marks, along, times)
    # The middle of the way leaves out any rest at either end.
    duration = max(moments[-3] - moments[2], 0.02)
    sizes = np.log([extent, duration, max(along[-1], 0.1) / extent])
    pace = np.log(np.diff(moments[::3]).clip(0.01) / duration) / 3
    return np.concatenate([shape.real, shape.imag, pace, sizes, [entered, left]]).astype("f")


class Strokes:
    """One for each stream. A movement ends when the hand rests or is lost."""

    def __init__(self, network: Graph | None = None):
        self._network = network
        self._path: deque[_Sample] = deque()
        self._began: float | None = None  # the stream
        self._entered = False
        self._last: tuple[Direction, float] | None = None

    def update(self, hands: tuple[Hand, ...], time: float) -> Stroke | None:
        path, self._began = self._path, time if self._began is None else self._began
        if not hands:
            return self._end(left=True) if path and time - path[-1].time > LOST_TIME else None
        hand = hands[0]
        place = complex(*(0.7 * hand.index + 0.3 * hand.landmarks[MIDDLE_KNUCKLE]))
        if not path:
            self._entered = time - self._began > LOST_TIME
        elif abs(place - path[-1].place) > hand.size * (1.5 + 12 * (time - path[-1].time)):
            path.clear()  # this is the other hand
            self._entered = True
        path.append(_Sample(time, place, hand))
        while time - path[0].time > LONGEST:
            path.popleft()
        return self._at_rest() if self._is_resting(hand.size) else None

    def finish(self) -> Stroke | None:
        """At the end of a file, which may come before the hand has rested."""
        return self._end(left=False) if self._path else None

    def _is_resting(self, palm: float) -> bool:
        """The two halves of the last moments lie together, however the hand trembles in each."""
        now = self._path[-1].time
        halves: tuple[list[complex], list[complex]] = [], []
        for sample in reversed(self._path):
            halves[now - sample.time > REST_TIME / 2].append(sample.place)
            if now - sample.time >= REST_TIME:
                later, earlier = (sum(half) / len(half) for half in halves)
                swing = max(abs(place - later) for half in halves for place in half)
                return (
                    abs(later - earlier) < REST_REACH / 2 * palm and swing < 3 * REST_REACH * palm
                )
        return False

    def _at_rest(self) -> Stroke | None:
        path, last = self._path, self._path[-1]
        if max(abs(sample.place - last.place) for sample in path) >= SHORTEST * last.hand.size:
            stroke = self._end(left=False)
            path.append(last)
            self._entered = False
            return stroke
        self._entered = False
        while last.time - path[0].time > 3 * REST_TIME:
            path.popleft()
        return None

    def _end(self, left: bool) -> Stroke | None:
        times, places, hands = zip(*self._path, strict=True)
        self._path.clear()
        path = np.array(places) / np.median([hand.size for hand in hands])
        away = np.abs(path - path[0]) > 3 * REST_REACH
        if len(path) < 3 or not away.any():
            return None
        features = path_features(np.array(times), path, self._entered, left)
        odds = (self._network or small_graph(STROKE.file))(features)[0]
        if (best := int(odds.argmax())) == len(DIRECTIONS) or odds[best] < STROKE.sure:
            return None
        direction, (earlier, ended) = DIRECTIONS[best], self._last or (None, -math.inf)
        # Soon after a stroke, more of the same is its end, and its opposite is the hand's return.
        if times[away.argmax()] - ended < RETURN_TIME and earlier in (
            direction,
            direction.turned(4),
        ):
            self._last = (direction, times[-1]) if earlier is direction else None
            return None
        self._last = direction, times[-1]
        return Stroke(direction, hands[away.argmax() :], times[away.argmax()])
