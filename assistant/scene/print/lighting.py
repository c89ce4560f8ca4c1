"""Brings out faint print, such as the digits of a dark display in a bright casing."""

import cv2
import numpy as np


def evened(image: np.ndarray, reach: float) -> np.ndarray:
    """The image with its brightness and contrast evened out, as judged over `reach` pixels."""
    size = (2 * round(reach) + 1,) * 2

    def around(values: np.ndarray) -> np.ndarray:
        return cv2.blur(cv2.blur(values, size), size)

    # In logarithms, a shadow shifts the print and its ground alike.
    light = cv2.LUT(image, np.log(np.arange(256, dtype=np.float32) + 12))
    detail = light - around(light)
    contrast = around(cv2.transform(np.abs(detail), np.full((1, 3), 1 / 3))) + 0.02
    return (128 + 44 * detail / contrast[..., None]).clip(0, 255).astype(np.uint8)
