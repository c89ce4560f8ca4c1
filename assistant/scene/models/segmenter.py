"""SAM 2.1: finds how far the thing at a point extends."""

from pathlib import Path

import numpy as np

from assistant.media import squeezed
from assistant.runtime import compile_model
from assistant.specs import SEGMENTER

Features = tuple[np.ndarray, ...]


class Segmenter:
    def __init__(self, folder: Path):
        self._vision = compile_model(folder / "vision.xml")
        self._masks = compile_model(folder / "masks.xml")

    def see(self, image: np.ndarray) -> Features:
        return self._vision([squeezed(image, SEGMENTER.pixels)[None]]).to_tuple()

    def masks(self, features: Features, at: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The logits and scores of three candidate masks at a point, which is given in shares."""
        logits, scores = self._masks(
            [*features, (at * SEGMENTER.pixels).astype(np.float32)]
        ).to_tuple()
        return logits, scores
