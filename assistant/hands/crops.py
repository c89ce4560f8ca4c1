"""Rotated square regions of a frame: how they are placed on a hand, and cut out."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from assistant.hands.specs import FINDER, HAND
from assistant.hands.types import INDEX_KNUCKLE, MIDDLE_KNUCKLE, RING_KNUCKLE, WRIST

# Joints that barely move as fingers curl, so the crop stays put while a gesture changes.
STEADY_JOINTS = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]
PALMS_ACROSS = 2.6  # the side of a hand's crop, in sides of the finder's palm
MAX_GAIN = 5.0  # the most by which a dim crop is brightened


@dataclass(frozen=True)
class Crop:
    x: float
    y: float
    side: float
    angle: float = 0.0  # radians clockwise from the frame's up to the crop's up

    @classmethod
    def whole(cls, image: np.ndarray) -> "Crop":
        height, width = image.shape[:2]
        return cls(width / 2, height / 2, max(width, height))

    @classmethod
    def around_palm(cls, palm: np.ndarray, side: float, direction: np.ndarray) -> "Crop":
        angle = _angle(direction)
        x, y = palm + 0.5 * side * np.array([math.sin(angle), -math.cos(angle)])
        return cls(float(x), float(y), max(PALMS_ACROSS * side, 1.0), angle)

    @classmethod
    def around_hand(cls, landmarks: np.ndarray) -> "Crop":
        knuckles = landmarks[INDEX_KNUCKLE] + landmarks[RING_KNUCKLE]
        angle = _angle(knuckles / 4 + landmarks[MIDDLE_KNUCKLE] / 2 - landmarks[WRIST])
        axes = _axes(angle)
        upright = landmarks[STEADY_JOINTS] @ axes.T
        low, high = upright.min(0), upright.max(0)
        x, y = ((low + high) / 2 - (0, 0.1 * (high[1] - low[1]))) @ axes
        return cls(float(x), float(y), max(2 * float((high - low).max()), 1.0), angle)

    def palm(self) -> tuple[np.ndarray, float]:
        """The centre and side for which `around_palm` gives this crop."""
        return self.to_frame(np.array([0.5, 0.5 + 0.5 / PALMS_ACROSS])), self.side / PALMS_ACROSS

    def scaled(self, factor: float) -> "Crop":
        return replace(self, side=self.side * factor)

    def distance(self, other: "Crop") -> float:
        """How far apart two crops' centres are, as a share of the larger side."""
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.side, other.side)

    def fits(self, other: "Crop") -> bool:
        """Whether the model would see about the same thing through both."""
        alike = 0.8 < self.side / other.side < 1.25 and math.cos(self.angle - other.angle) > 0.9
        return alike and self.distance(other) < 0.12

    @cached_property
    def _span(self) -> np.ndarray:
        return _axes(self.angle) * self.side

    def to_frame(self, points: np.ndarray) -> np.ndarray:
        """Converts the crop's own 0..1 coordinates to frame pixels."""
        return (points - 0.5) @ self._span + (self.x, self.y)

    def from_frame(self, points: np.ndarray) -> np.ndarray:
        return (points - (self.x, self.y)) @ self._span.T / self.side**2 + 0.5

    def warp(self, image: np.ndarray, pixels: int, border: int) -> np.ndarray:
        first_pixel = self.to_frame(np.full(2, 0.5 / pixels)) - 0.5
        matrix = np.column_stack([self._span.T / pixels, first_pixel])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(image, matrix, (pixels, pixels), flags=flags, borderMode=border)

    def hand_input(self, image: np.ndarray) -> np.ndarray:
        return brighten(self.warp(image, HAND.pixels, cv2.BORDER_REPLICATE))

    def finder_input(self, image: np.ndarray) -> np.ndarray:
        return brighten(self.warp(image, FINDER.pixels, cv2.BORDER_CONSTANT))


def mirrored(image: np.ndarray, landmarks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return cv2.flip(image, 1), landmarks * (-1, 1) + (image.shape[1], 0)


def _angle(direction: np.ndarray) -> float:
    return math.atan2(direction[0], -direction[1])


def _axes(angle: float) -> np.ndarray:
    """The crop's right and down directions in the frame, as the rows of a matrix."""
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, sin], [-sin, cos]])


def brighten(crop: np.ndarray) -> np.ndarray:
    """Lifts a dim crop to ordinary brightness."""
    sample = crop[4::8, 4::8].ravel()
    rank = len(sample) * 98 // 100
    gain = 200 / max(int(np.partition(sample, rank)[rank]), 1)
    return cv2.convertScaleAbs(crop, alpha=min(gain, MAX_GAIN)) if gain > 1 else crop
