"""What the whole-frame network is given."""

import cv2
import numpy as np

from assistant.hands.crops import brighten
from assistant.media import shrink


def squashed(image: np.ndarray, pixels: int) -> np.ndarray:
    """The whole frame as a square, whatever its shape (section 4), and lifted if it is dim."""
    return brighten(cv2.resize(shrink(image, 2 * pixels), (pixels, pixels)))
