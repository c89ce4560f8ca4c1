"""SAM 2.1: finds how far the thing at a point extends."""

from pathlib import Path

import numpy as np

from assistant.media import squeezed
from assistant.runtime import compile_model

# Half the size that it was trained at, which takes a seventh of the time. These windows of
# attention tile that size exactly; the model's own would be mostly padding.
PIXELS, WINDOWS = 512, [8, 4, 16, 8]
GRID = PIXELS // 4
Features = tuple[np.ndarray, ...]


class Segmenter:
    def __init__(self, folder: Path):
        self._vision = compile_model(folder / "vision.xml")
        self._masks = compile_model(folder / "masks.xml")

    def see(self, image: np.ndarray) -> Features:
        return self._vision([squeezed(image, PIXELS)[None]]).to_tuple()

    def masks(self, features: Features, at: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Three readings of a point, given in shares: the logits of each mask, and its score."""
        logits, scores = self._masks([*features, (at * PIXELS).astype(np.float32)]).to_tuple()
        return logits, scores
