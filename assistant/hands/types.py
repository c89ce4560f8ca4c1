"""What the hand model reports."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

# Rows of the 21 landmarks: the wrist, then four a finger from thumb to little, tip last.
WRIST, THUMB_TIP = 0, 4
INDEX_KNUCKLE, INDEX_TIP = 5, 8
MIDDLE_KNUCKLE, MIDDLE_TIP = 9, 12
RING_KNUCKLE, LITTLE_KNUCKLE = 13, 17
PALM = [WRIST, INDEX_KNUCKLE, MIDDLE_KNUCKLE, RING_KNUCKLE, LITTLE_KNUCKLE]
BONES = [(0 if joint % 4 == 1 else joint - 1, joint) for joint in range(1, 21)]


class Gesture(StrEnum):
    POINT = "point"
    DRAG = "drag"
    LOUPE = "loupe"
    PINCH = "pinch"
    OTHER = "other"
    NONE = "none"

    @property
    def acts(self) -> bool:
        return self not in (Gesture.OTHER, Gesture.NONE)


class Zoom(StrEnum):
    IN = "in"
    OUT = "out"
    HOLD = "hold"


# The order of the model's outputs.
GESTURES = list(Gesture)
ZOOMS = list(Zoom)


def palm_size(landmarks: np.ndarray) -> float:
    """The palm's length, or what its width implies when the length is foreshortened."""
    length = np.hypot(*(landmarks[MIDDLE_KNUCKLE] - landmarks[WRIST]))
    width = np.hypot(*(landmarks[INDEX_KNUCKLE] - landmarks[LITTLE_KNUCKLE]))
    return float(max(length, 1.4 * width, 1e-6))


@dataclass(frozen=True, eq=False)
class Hand:
    landmarks: np.ndarray  # (21, 2) pixels; those of a cut-off hand may lie outside the frame
    gesture: Gesture  # from this frame alone, before any vote
    confidence: float = 1.0
    zoom: Zoom | None = None
    measured: bool = True  # False when a model finds only fingertips, and the rest is sketched
    raw: np.ndarray | None = None  # the landmarks before smoothing, in a stream

    @property
    def thumb(self) -> np.ndarray:
        return self.landmarks[THUMB_TIP]

    @property
    def index(self) -> np.ndarray:
        return self.landmarks[INDEX_TIP]

    @property
    def size(self) -> float:
        return palm_size(self.landmarks)

    @property
    def direction(self) -> np.ndarray:
        """The way the index points, a palm long; shorter when it points away from the camera."""
        along = self.index - self.landmarks[INDEX_KNUCKLE]
        return along * self.size / max(float(np.hypot(*along)), 0.5 * self.size)

    @property
    def gap(self) -> float:
        """From thumb to index tip, in palm lengths."""
        return float(np.hypot(*(self.index - self.thumb))) / self.size

    @property
    def box(self) -> np.ndarray:
        """x0, y0, x1, y1. Landmarks lie on the bones, so the flesh needs a margin."""
        margin = 0.12 * self.size
        return np.concatenate([self.landmarks.min(0) - margin, self.landmarks.max(0) + margin])


@dataclass(frozen=True)
class Recognition:
    gesture: Gesture  # after the vote, for video
    hands: tuple[Hand, ...] = ()  # the acting hand first
    taught: str | None = None  # the name of a taught pose that the first hand holds

    @property
    def acts(self) -> bool:
        return self.gesture.acts or self.taught is not None

    @property
    def zoom(self) -> Zoom | None:
        return self.hands[0].zoom if self.gesture is Gesture.PINCH and self.hands else None
