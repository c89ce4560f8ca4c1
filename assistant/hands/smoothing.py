"""Steadies what is read from one frame to the next."""

import math
from collections import deque

import numpy as np

from assistant.hands.types import Gesture, palm_size
from assistant.settings import DEFAULTS, Settings


class OneEuro:
    """The 1€ filter (Casiez and others, 2012): heavy smoothing at rest, almost none in motion."""

    RESTING_HZ, SPEED_HZ, HZ_PER_SPEED_SQUARED = 1.5, 0.8, 8.0

    def __init__(self, landmarks: np.ndarray):
        self._value = self._last = landmarks
        self._velocity = np.zeros_like(landmarks)

    def update(self, landmarks: np.ndarray, elapsed: float, smoothing: float = 1.0) -> np.ndarray:
        # Tremor swings to and fro, so it cancels out of the smoothed velocity.
        velocity, self._last = (landmarks - self._last) / elapsed, landmarks
        self._velocity += self._share(self.SPEED_HZ, elapsed) * (velocity - self._velocity)
        speed = np.hypot(*self._velocity.T)[:, None] / palm_size(landmarks)  # palms a second
        cutoff = (self.RESTING_HZ + self.HZ_PER_SPEED_SQUARED * speed**2) / smoothing
        self._value = self._value + self._share(cutoff, elapsed) * (landmarks - self._value)
        return self._value

    @staticmethod
    def _share(hertz: float | np.ndarray, elapsed: float) -> np.ndarray:
        return 1 - np.exp(-2 * math.pi * hertz * elapsed)


class History:
    """A hand's recent values, from which the pinch is judged against an earlier moment."""

    def __init__(self) -> None:
        self._values: deque[tuple[float, np.ndarray]] = deque(maxlen=120)

    @property
    def last_time(self) -> float | None:
        return self._values[-1][0] if self._values else None

    def add(self, time: float, value: np.ndarray) -> None:
        self._values.append((time, value))

    def nearest(self, time: float) -> np.ndarray | None:
        """The value nearest to that time. Older ones are dropped, since time only goes on."""
        values = self._values
        while len(values) > 1 and values[0][0] + values[1][0] < 2 * time:
            values.popleft()
        return values[0][1] if values else None


class Vote:
    """A gesture counts once at least two frames have agreed on it, for long enough."""

    def __init__(self) -> None:
        self._gesture = Gesture.NONE
        self._rival: Gesture | None = None
        self._rival_since = self._agreed_at = -math.inf

    def update(self, seen: Gesture, time: float, settings: Settings = DEFAULTS) -> Gesture:
        if seen is not self._rival:
            self._rival, self._rival_since = seen, time
        elif seen.acts and time - self._rival_since >= settings.vote - 1e-6:
            self._gesture = seen
        if seen is self._gesture:
            self._agreed_at = time
        # Other and none are one negative class, as in the paper, so either needs no vote.
        elif not self._gesture.acts or time - self._agreed_at > settings.release_time + 1e-6:
            self._gesture = Gesture.NONE if seen is Gesture.NONE else Gesture.OTHER
        return self._gesture
