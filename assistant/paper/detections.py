"""Boxes, with a class and a score for each."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Detections:
    """The boxes in one picture, whether labelled or found."""

    boxes: np.ndarray  # (count, 4): x0, y0, x1, y1
    labels: np.ndarray
    scores: np.ndarray

    def where(self, kept: np.ndarray) -> "Detections":
        return Detections(self.boxes[kept], self.labels[kept], self.scores[kept])
