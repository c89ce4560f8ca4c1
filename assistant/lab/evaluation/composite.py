"""Puts the rigged hand into photos, pointing at a chosen place."""

from dataclasses import dataclass

import numpy as np

from assistant.hands.types import INDEX_TIP, Gesture
from assistant.lab.synthetic.render import Look
from assistant.lab.synthetic.studio import PALM_LENGTH, Studio


@dataclass
class PointingHand:
    """One first-person hand, with a palm of about a fifth of the picture's shorter side."""

    studio: Studio
    rng: np.random.Generator

    def __post_init__(self) -> None:
        self._bones, self._view, self._seen = self.studio.staged(
            Gesture.POINT, "first-person", self.rng
        )
        self._look = Look(tone=self.rng.uniform(0, 9))
        self._palm = self.rng.uniform(0.17, 0.25)

    def on(self, image: np.ndarray, tip: np.ndarray) -> np.ndarray:
        scale = self._palm * min(image.shape[:2]) / PALM_LENGTH
        centre = tip - scale * self._seen[INDEX_TIP]
        return self.studio.renderer.draw(image, self._bones, self._view, self._look, centre, scale)[
            0
        ]
