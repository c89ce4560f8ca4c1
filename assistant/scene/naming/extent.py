"""How far a thing extends in a picture."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from assistant.scene.models.embedder import focus_on
from assistant.scene.picture import Box
from assistant.specs import NAMER

MARGIN = 1.15  # a crop's side, as a multiple of the thing's longer side
SMALLEST_CROP = 0.16  # of the picture's shorter side
# A crop over this share of the picture gives way to the whole, which is already embedded.
NEARLY_ALL = 0.6
OUTSIDE = 0.003  # the weight that pooling gives to a patch with none of the thing in it


@dataclass(frozen=True, eq=False)
class Extent:
    mask: np.ndarray  # a small square of booleans, which is stretched over the whole picture
    size: np.ndarray  # the picture's width and height
    point: np.ndarray  # the pixel that it grew from
    score: float  # the segmenter's confidence in the mask

    @classmethod
    def at(cls, mask: np.ndarray, size: np.ndarray, point: np.ndarray, score: float) -> "Extent":
        """The mask without its specks, and never empty: it takes in the point."""
        cell = (point / size * len(mask)).astype(int).clip(0, len(mask) - 1).tolist()
        marked = cv2.circle(mask.astype(np.uint8), cell, 1, 1, -1)
        _, parts, stats, _ = cv2.connectedComponentsWithStats(marked)
        areas = stats[:, cv2.CC_STAT_AREA]
        return cls((marked > 0) & (areas >= 0.2 * areas[1:].max())[parts], size, point, score)

    @cached_property
    def share(self) -> float:
        return float(self.mask.mean())

    @cached_property
    def outline(self) -> np.ndarray:
        """A polygon around all of it, in pixels."""
        contours, _ = cv2.findContours(
            self.mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )
        hull = cv2.approxPolyDP(cv2.convexHull(np.concatenate(contours)), 0.6, True)
        return (hull[:, 0] + 0.5) * self.size / len(self.mask)

    @property
    def middle(self) -> np.ndarray:
        return (np.argwhere(self.mask).mean(0)[::-1] + 0.5) * self.size / len(self.mask)

    @cached_property
    def crop(self) -> Box:
        """A square around it, as far as the picture allows."""
        low, high = self.outline.min(0), self.outline.max(0)
        side = max(MARGIN * (high - low).max(), SMALLEST_CROP * self.size.min(), 8)
        sides = np.minimum(side, self.size)
        if sides.prod() > NEARLY_ALL * self.size.prod():
            sides = self.size
        corner = ((low + high - sides) / 2).clip(0, self.size - sides)
        x0, y0, x1, y1 = np.concatenate([corner, corner + sides]).round().astype(int).tolist()
        return x0, y0, x1, y1

    def cover(self, box: Box, side: int) -> np.ndarray:
        """How much of each cell it covers, in a square grid that is laid over this box."""
        scale = np.subtract(box[2:], box[:2]) / self.size * len(self.mask) / side
        shift = np.divide(box[:2], self.size) * len(self.mask) + scale / 2 - 0.5
        matrix = np.column_stack([np.diag(scale), shift])
        smooth = cv2.blur(self.mask.astype(np.float32), np.ceil(scale).astype(int).tolist())
        return cv2.warpAffine(
            smooth, matrix, (side, side), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        )

    def focus(self, box: Box, reach: float = np.inf) -> np.ndarray:
        """Log-weights that draw the namer to the thing in a crop, most of all near its point.

        `reach` says how near, in crop widths.
        """
        point = (self.point - box[:2]) / np.subtract(box[2:], box[:2])
        return np.log(self.cover(box, NAMER.grid).ravel() + OUTSIDE) + focus_on(point, reach)

    @property
    def at_the_edge(self) -> float:
        """The share of the picture's border that it covers. A wall or a table covers much."""
        rim = self.mask[1], self.mask[-2], self.mask[:, 1], self.mask[:, -2]
        return float(np.mean(rim))

    def pixels(self, image: np.ndarray) -> np.ndarray:
        """A sample of the thing's own pixels, from well inside it if it is thick enough."""
        inner = cv2.erode(self.mask.astype(np.uint8), np.ones((3, 3))) > 0
        small = cv2.resize(image, self.mask.shape, interpolation=cv2.INTER_NEAREST_EXACT)
        return small[inner if inner.any() else self.mask]

    def holds(self, point: np.ndarray) -> bool:
        """Whether the point is inside the outline. The mask itself often leaves out a label."""
        return cv2.pointPolygonTest(self.outline.astype(np.float32), point.tolist(), False) >= 0
