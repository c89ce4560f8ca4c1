"""Cuts the hand's path into movements, and classifies each as one of eight strokes or as none."""

import math
from collections import deque
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from assistant.hands.model import Graph, landmark_graph
from assistant.hands.specs import STROKE
from assistant.hands.types import MIDDLE_KNUCKLE, Hand

REST_TIME, REST_REACH = 0.4, 0.11  # seconds that a rest lasts, and the scale of its drift in palms
LOST_TIME = 0.4  # a shorter loss of the hand is bridged
# Seconds: the longest movement, and the time after a stroke in which the hand may be coming back.
LONGEST_TIME, RETURN_TIME = 8.0, 1.5
SHORTEST = 0.7  # in palms: a rest after a shorter movement is only a hesitation


class Direction(StrEnum):
    """The network's classes, clockwise on the screen. It has one more, for no stroke."""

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
    hands: tuple[Hand, ...]  # the hand in each frame of the stroke
    began: float


class _Sample(NamedTuple):
    time: float
    place: complex
    hand: Hand


def path_features(times: np.ndarray, path: np.ndarray, entered: bool, left: bool) -> np.ndarray:
    """The network's input: the path's shape, pace and size. `path` is complex, and in palms.

    `entered` and `left` say whether the hand came into view at the start, and was lost at the end.
    """
    # A running median drops the tracker's slips, and leaves a steady movement as it is.
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(path, 2, "edge"), 5)
    path, kept = np.median(windows.real, 1) + 1j * np.median(windows.imag, 1), [0]
    for index in range(1, len(path)):  # small steps are skipped, so tremor adds no distance
        if abs(path[index] - path[kept[-1]]) > 2 * REST_REACH or index == len(path) - 1:
            kept.append(index)
    times, path = times[kept] - times[0], path[kept] - path[0]
    along = np.concatenate([[0], np.abs(np.diff(path)).cumsum()])
    marks, extent = np.linspace(0, along[-1], STROKE.points), max(np.abs(path).max(), 0.1)
    shape, moments = np.interp(marks, along, path) / extent, np.interp(marks, along, times)
    # Only the middle of the path is timed, which leaves out any rest at either end.
    duration = max(moments[-3] - moments[2], 0.02)
    sizes = np.log([extent, duration, max(along[-1], 0.1) / extent])
    pace = np.log(np.diff(moments[::3]).clip(0.01) / duration) / 3
    return np.concatenate([shape.real, shape.imag, pace, sizes, [entered, left]]).astype("f")


class Strokes:
    """Finds the strokes in one stream. A movement ends when the hand rests or is lost."""

    def __init__(self, network: Graph | None = None):
        self._network = network
        self._path: deque[_Sample] = deque()
        self._began: float | None = None  # the time of the stream's first frame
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
            path.clear()  # so long a jump means that this is the other hand
            self._entered = True
        path.append(_Sample(time, place, hand))
        while time - path[0].time > LONGEST_TIME:
            path.popleft()
        return self._at_rest() if self._is_resting(hand.size) else None

    def finish(self) -> Stroke | None:
        """Ends the movement at the end of a file, which may come before the hand has rested."""
        return self._end(left=False) if self._path else None

    def _is_resting(self, palm: float) -> bool:
        """Compares the mean places in the two halves of REST_TIME, so that tremor cancels out."""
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
        odds = (self._network or landmark_graph(STROKE.file))(features)[0]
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
