"""The labelled things that readers yield."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from assistant.hands.types import Gesture

Box = tuple[float, float, float, float]  # x0, y0, x1, y1, as shares of the picture


@dataclass(frozen=True)
class Photo:
    """One labelled hand. A photo with two labelled hands gives two of these."""

    path: Path
    gesture: Gesture
    box: Box | None = None
    tips: tuple[float, ...] | None = None  # thumb x, y, index x, y, as shares of the picture


@dataclass(frozen=True, eq=False)
class LabelledSkeleton:
    landmarks: np.ndarray  # (21, 2)
    gesture: Gesture
    square_pixels: bool = True  # False where x and y are shares of a picture of unknown shape


@dataclass(frozen=True, eq=False)
class Clip:
    path: Path
    name: str  # the stroke or the movement
    tips: np.ndarray | None = None  # (frames, 2, 2): thumb and index, as shares of the picture


@dataclass(frozen=True, eq=False)
class PackedPicture:
    """A picture that is held as a JPEG, so that tens of thousands fit in memory."""

    source: str
    jpeg: np.ndarray

    def image(self) -> np.ndarray:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR))
