"""Spoils a photo in the ways that blind people's photos are spoilt."""

from collections.abc import Callable

import cv2
import numpy as np


def turned(image: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Rotates the photo by one to three quarter turns, give or take 20 degrees."""
    image = np.ascontiguousarray(np.rot90(image, int(rng.integers(1, 4))))
    height, width = image.shape[:2]
    tilt = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-20, 20), 1)
    return cv2.warpAffine(image, tilt, (width, height), borderMode=cv2.BORDER_REPLICATE)


def off_centre(image: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Puts the photo in a corner of a view 1.7 times as wide, the rest of which is plain."""
    height, width = image.shape[:2]
    edge = np.median(np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]]), 0)
    view = rng.normal(edge, 3, (round(1.7 * height), round(1.7 * width), 3)).clip(0, 255)
    y, x = rng.integers(0, 2, 2) * (np.array(view.shape[:2]) - (height, width))
    view[y : y + height, x : x + width] = image
    return view.astype(np.uint8)


def cut(image: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Cuts 35% of the photo off one side."""
    turns = int(rng.integers(4))
    side_on = np.rot90(image, turns)
    return np.ascontiguousarray(np.rot90(side_on[round(0.35 * len(side_on)) :], -turns))


def blurred(image: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Smears the photo by 2.5% of its longer side, as a shaking camera does."""
    length = round(0.025 * max(image.shape)) | 1
    streak = np.zeros((length, length), np.float32)
    streak[length // 2] = 1
    turn = cv2.getRotationMatrix2D((length // 2, length // 2), rng.uniform(0, 180), 1)
    kernel = cv2.warpAffine(streak, turn, (length, length))
    return cv2.filter2D(image, -1, kernel / kernel.sum())


SPOILERS: dict[str, Callable[[np.ndarray, np.random.Generator], np.ndarray]] = {
    "Turned": turned,
    "Off centre": off_centre,
    "Cut by the edge": cut,
    "Blurred": blurred,
}
