"""A thumbnail of a frame, small enough to keep and to compare on every frame."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from assistant.hands.mask import hand_mask
from assistant.hands.types import Recognition
from assistant.media import shrink
from assistant.shares import Landmarks, Point

THUMBNAIL = 80
CHANGED = 26  # of 255: a pixel that differs by more has changed, beyond noise and flicker
LARGEST_SHIFT = 0.12  # of the frame: past this, the camera has left the view


@dataclass(frozen=True, eq=False)
class Snapshot:
    frame: int
    time: float
    reduced: np.ndarray  # four times the thumbnail's width: enough to find edges and follow things
    thumbnail: np.ndarray
    sharpness: float
    size: np.ndarray  # the frame's width and height
    recognition: Recognition

    @classmethod
    def of(cls, image: np.ndarray, frame: int, time: float, recognition: Recognition) -> "Snapshot":
        reduced = shrink(image, 4 * THUMBNAIL).copy()
        edges = cv2.Laplacian(cv2.cvtColor(reduced, cv2.COLOR_RGB2GRAY), cv2.CV_16S)
        thumbnail = cv2.GaussianBlur(shrink(reduced, THUMBNAIL), (3, 3), 0)
        sharpness = cv2.meanStdDev(edges)[1].item()
        size = np.array(image.shape[1::-1])
        return cls(frame, time, reduced, thumbnail, sharpness, size, recognition)

    def share(self, pixels: np.ndarray) -> Point:
        x, y = np.round(pixels / self.size, 4).tolist()
        return x, y

    @cached_property
    def hands(self) -> tuple[Landmarks, ...]:
        shares = (np.round(hand.landmarks / self.size, 4) for hand in self.recognition.hands)
        return tuple(tuple(map(tuple, landmarks.tolist())) for landmarks in shares)

    @property
    def gesturing(self) -> tuple[Landmarks, ...]:
        return self.hands[:1] if self.recognition.acts else ()

    def mask(self, hands: tuple[Landmarks, ...], margin: float = 0.2) -> np.ndarray:
        return hand_mask(map(np.array, hands), self.thumbnail.shape, margin) > 0

    @cached_property
    def grey(self) -> np.ndarray:
        return self.thumbnail.mean(2, dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Comparison:
    shift: np.ndarray  # how far the scene has moved, in shares of the frame
    changed: np.ndarray  # for each pixel of the later thumbnail, once the shift is undone
    visible: np.ndarray

    @property
    def share(self) -> float:
        """How much of the visible scene has changed. It is 1 if too little is visible to tell."""
        return float(self.changed[self.visible].mean()) if self.visible.mean() > 0.25 else 1.0

    def share_near(self, point: Point, reach: int = 7) -> float:
        x, y = (np.array(point) * self.changed.shape[::-1]).astype(int).clip(0)
        window = np.s_[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach]
        return float(
            (self.changed & self.visible)[window].sum() / max(self.visible[window].sum(), 1)
        )


def compare(before: Snapshot, now: Snapshot, ignored: np.ndarray | None = None) -> Comparison:
    """Finds what has changed, allowing for a swaying camera and for automatic exposure."""
    height, width = now.grey.shape
    visible = np.ones((height, width), bool) if ignored is None else ~ignored
    if before.grey.shape != now.grey.shape or not visible.any():
        return Comparison(np.zeros(2), visible, visible)
    levels = [max(float(snapshot.grey[visible].mean()), 1) for snapshot in (before, now)]
    exposed = cv2.convertScaleAbs(
        before.thumbnail, alpha=min(max(levels[1] / levels[0], 0.75), 1.33)
    )
    threshold = CHANGED * min(max(levels[1] / 100, 0.3), 1)

    def shifted(x: float, y: float) -> Comparison:
        matrix = np.array([[1, 0, x], [0, 1, y]], float)
        moved = cv2.warpAffine(exposed, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
        changed = cv2.transform(cv2.absdiff(moved, now.thumbnail), np.full((1, 3), 0.4)) > threshold
        in_both = cv2.warpAffine(np.ones((height, width), np.uint8), matrix, (width, height)) > 0
        return Comparison(np.array([x / width, y / height]), changed, visible & in_both)

    still = shifted(0, 0)
    if still.share < 0.005 or min(height, width) < 8:
        return still
    weights = cv2.blur(visible.astype(np.float32), (5, 5)) ** 2
    old, new = (before.grey - levels[0]) * weights, (now.grey - levels[1]) * weights
    (x, y), _ = cv2.phaseCorrelate(old, new, cv2.createHanningWindow((width, height), cv2.CV_32F))
    if not max(abs(x) / width, abs(y) / height) <= LARGEST_SHIFT:
        return still
    return min(still, shifted(x, y), key=lambda comparison: comparison.share)
