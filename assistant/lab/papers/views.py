"""Samples frames, and turns each into a square input: plain, or moved about and degraded."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, cast

import cv2
import numpy as np

from assistant.hands.mask import hand_mask
from assistant.hands.types import Gesture, palm_size
from assistant.lab.papers.frames import Frame
from assistant.lab.synthetic.camera import degrade
from assistant.lab.training.augment import Pool
from assistant.lab.training.examples import SYNTHETIC

NOWHERE = np.full((21, 2), np.nan)
# The aspect ratios that frames may have before they are squashed.
SHAPES = 16 / 9, 16 / 9, 16 / 9, 4 / 3, 4 / 3, 1, 1, 9 / 16
# Other is many poses, so it is drawn more often than any one gesture.
WEIGHTS = {Gesture.POINT: 1.3, Gesture.OTHER: 2.6, Gesture.NONE: 0.15}


class BalancedSampler:
    """Samples a class and then a source, so that no large class or source crowds out the rest."""

    def __init__(self, frames: Sequence[Frame], synthetic_share: float = 0.0):
        groups: dict[Gesture, list[Any]] = defaultdict(list)  # a Pool reads only their source
        for frame in frames:
            groups[frame.gesture].append(frame)
        self._pools = [
            Pool(group, synthetic_share if any(f.source != SYNTHETIC for f in group) else 1)
            for group in groups.values()
        ]
        weights = np.array([WEIGHTS.get(gesture, 1) for gesture in groups])
        self._shares = weights / weights.sum()

    def draw(self, rng: np.random.Generator) -> Frame:
        return cast(Frame, self._pools[rng.choice(len(self._pools), p=self._shares)].draw(rng))


def paper_move(size: Sequence[int], pixels: int, rng: np.random.Generator) -> np.ndarray:
    """Section 5.5's flip, shift, zoom and rotation, as a 2x3 matrix from frame to input."""
    scale = pixels / np.array(size) * rng.uniform(0.9, 1.1)
    turn, place = np.radians(rng.uniform(-5, 5)), pixels * rng.uniform(0.4, 0.6, 2)
    return _matrix(np.array(size) / 2, place, scale, turn, rng)


def close_move(
    landmarks: np.ndarray, pixels: int, rng: np.random.Generator, mild: bool = False
) -> np.ndarray:
    """Puts the hand anywhere, at any close range, as frames of any shape would show it.

    A `mild` move does not turn it, which would loosen its box, and stretches it little.
    """
    palm = pixels * np.exp(rng.uniform(np.log(0.09), np.log(0.4)))
    scale = palm / palm_size(landmarks) * np.exp(rng.normal(0, 0.15) * np.array([1, -1]))
    turn = rng.normal(0, rng.choice([0.2, 0.2, 0.7]))
    if mild:
        turn = 0
    else:
        scale *= rng.choice(SHAPES) ** np.array([-0.4, 0.4])
    matrix = _matrix(
        landmarks.mean(0), pixels * rng.uniform((0.2, 0.3), (0.8, 0.9)), scale, turn, rng
    )
    # The wrist may leave the frame, but the fingertips tell the gesture.
    tips = moved(landmarks[4::4], matrix)
    matrix[:, 2] += np.maximum(6 - tips.min(0), 0) - np.maximum(tips.max(0) - pixels + 6, 0)
    return matrix


def moved(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    return points @ matrix[:, :2].T + matrix[:, 2]


def warped(image: np.ndarray, matrix: np.ndarray, pixels: int) -> np.ndarray:
    return cv2.warpAffine(image, matrix, (pixels, pixels), borderMode=cv2.BORDER_REPLICATE)


def scene_view(frame: Frame, pixels: int, rng: np.random.Generator) -> np.ndarray:
    image = frame.image()
    size, zoom = np.array(image.shape[1::-1]), rng.uniform(1, 1.7)
    centre = size * (0.5 + rng.uniform(-0.5, 0.5, 2) * (1 - 1 / zoom))
    return warped(
        image, _matrix(centre, np.full(2, pixels / 2), zoom * pixels / size, 0, rng), pixels
    )


def hand_view(
    frame: Frame, scenes: Sequence[Frame], pixels: int, rng: np.random.Generator, whole: float = 0.3
) -> tuple[np.ndarray, np.ndarray]:
    """An input, and the landmarks in shares of it (NaN if unknown).

    `whole` is the chance of the paper's mild move. Otherwise the hand is placed anew, and often
    onto one of `scenes`, or its background would give its label away.
    """
    image = frame.image()
    if frame.landmarks is None or rng.random() < whole:
        matrix = paper_move(image.shape[1::-1], pixels, rng)
        view = warped(image, matrix, pixels)
    else:
        matrix = close_move(frame.landmarks, pixels, rng)
        view = warped(image, matrix, pixels)
        if scenes and rng.random() < 0.6:
            cover = _cover(moved(frame.landmarks, matrix), pixels, rng)
            scene = scene_view(scenes[int(rng.integers(len(scenes)))], pixels, rng)
            view = cv2.blendLinear(view, scene, cover, 1 - cover)
    if rng.random() < 0.8:
        view = degrade(view, rng, blur=pixels / 28)
    return view, NOWHERE if frame.landmarks is None else moved(frame.landmarks, matrix) / pixels


def with_hand_in_front(scene: np.ndarray, frame: Frame, rng: np.random.Generator) -> np.ndarray:
    """The scene as a square, with the frame's hand in front of it."""
    assert frame.landmarks is not None
    pixels = min(scene.shape[:2])
    matrix = close_move(frame.landmarks, pixels, rng)
    cover = _cover(moved(frame.landmarks, matrix), pixels, rng)
    hand, square = warped(frame.image(), matrix, pixels), cv2.resize(scene, (pixels, pixels))
    return cv2.blendLinear(hand, square, cover, 1 - cover)


def _cover(landmarks: np.ndarray, pixels: int, rng: np.random.Generator) -> np.ndarray:
    """How much of each pixel is hand, from 0 to 1, with a soft edge."""
    mask = hand_mask([landmarks / pixels], (pixels, pixels), rng.uniform(0.02, 0.15))
    return cv2.blur(mask, (int(rng.integers(3, 12)),) * 2).astype(np.float32) / 255


def _matrix(
    centre: np.ndarray, place: np.ndarray, scale: np.ndarray, turn: float, rng: np.random.Generator
) -> np.ndarray:
    """Turns, scales and perhaps mirrors a picture about `centre`, which lands on `place`."""
    cos, sin = np.cos(turn), np.sin(turn)
    linear = np.diag(scale * (rng.choice([-1, 1]), 1)) @ [[cos, -sin], [sin, cos]]
    return np.column_stack([linear, place - linear @ centre])
