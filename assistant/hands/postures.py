"""Poses besides the model's four gestures: the pointer's, and those that a user teaches."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from assistant.hands.fingers import FOUR_FINGERS, Trait, traits
from assistant.hands.types import Gesture, Hand

SIDEWAYS = 0.64  # the least sine of a finger's angle from upright, which is 40 degrees
# The weight of each Trait, and lastly the weight of how far upward the outstretched fingers point.
WEIGHTS = np.array([0.7, 1, 1, 1, 1, 0.4, 0.25, 0.25, 0.4])
REACH = 0.5  # how far a hand may be from a taught pose; set on HaGRID's like, dislike, fist, three
# The mean description of HaGRID's idle hands, which no taught pose may resemble.
RESTING = WEIGHTS * (0.43, 0.77, 0.66, 0.64, 0.67, 0.14, 0.09, 0.15, -0.68)


class Posture(StrEnum):
    PALM = "palm"
    FIST = "fist"
    LEFT = "left"  # pointing toward the user's own left
    RIGHT = "right"


def posture(hand: Hand, facing: bool) -> Posture | None:
    if not hand.measured or hand.gesture in (Gesture.DRAG, Gesture.LOUPE):
        return None
    seen = traits(hand.landmarks)
    fingers = seen[FOUR_FINGERS]
    if fingers.min() > 0.6:
        return Posture.PALM if seen[Trait.THUMB_ON_INDEX] < 0.5 else None
    if fingers[1:].max() > 0.5:
        return None
    if fingers[0] < 0.5 and hand.gesture is not Gesture.POINT:
        return Posture.FIST if seen[Trait.THUMB] < 0.6 else None
    across = hand.direction[0] / max(float(np.hypot(*hand.direction)), 1e-6)
    if abs(across) < SIDEWAYS:
        return None
    return Posture.RIGHT if (across > 0) != facing else Posture.LEFT


def description(landmarks: np.ndarray) -> np.ndarray:
    """A vector for a pose, which is alike for either hand, from either side, and for anyone."""
    seen = traits(landmarks)
    out, along = seen[: Trait.LITTLE + 1], landmarks[4::4] - landmarks[[2, 5, 9, 13, 17]]
    upward = -along[:, 1] / np.hypot(*along.T).clip(1e-6)
    return WEIGHTS * (*seen, out @ upward / max(out.sum(), 1))


def prototype(examples: Sequence[np.ndarray] | np.ndarray) -> np.ndarray:
    return np.median([description(landmarks) for landmarks in examples], 0)


def nearest(
    seen: np.ndarray, prototypes: dict[str, np.ndarray], reach: float = REACH
) -> str | None:
    distances = {name: float(np.linalg.norm(seen - each)) for name, each in prototypes.items()}
    return min(
        (name for name in distances if distances[name] < reach),
        key=distances.__getitem__,
        default=None,
    )
