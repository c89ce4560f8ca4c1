"""Draws skeletons, boxes and heat onto copies of RGB pictures."""

from collections.abc import Iterable

import cv2
import numpy as np

from assistant.hands.types import BONES
from assistant.lab.colours import BLUE, ORANGE

WHITE = 255, 255, 255


def bones(image: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    image, joints, width = image.copy(), landmarks.round().astype(int).tolist(), _width(image)
    for colour, thickness in ((WHITE, 2 * width), (BLUE, width)):
        for start, end in BONES:
            cv2.line(image, joints[start], joints[end], colour, thickness, cv2.LINE_AA)
    for tip in joints[4::4]:
        cv2.circle(image, tip, 2 * width, ORANGE, -1, cv2.LINE_AA)
    return image


def skeleton(landmarks: np.ndarray | None, side: int = 150) -> np.ndarray:
    """Draws the hand alone, so that the person in a photo is not shown. None gives a blank."""
    paper = np.full((side, side, 3), 238, np.uint8)
    if landmarks is None:
        return paper
    middle, extent = (landmarks.min(0) + landmarks.max(0)) / 2, np.ptp(landmarks, axis=0).max()
    return bones(paper, side * (0.5 + 0.8 * (landmarks - middle) / extent))


def boxes(image: np.ndarray, corners: Iterable[np.ndarray], thin: bool = False) -> np.ndarray:
    """Boxes are thick and orange for what was found, or thin and white for the truth."""
    image, width = image.copy(), _width(image)
    for box in corners:
        x0, y0, x1, y1 = np.round(box).astype(int).tolist()
        for colour, thickness in (
            ((0, 0, 0), 2 * width if thin else 3 * width),
            (WHITE, width) if thin else (ORANGE, 2 * width),
        ):
            cv2.rectangle(image, (x0, y0), (x1, y1), colour, thickness)
    return image


def spots(image: np.ndarray, points: Iterable[np.ndarray]) -> np.ndarray:
    image, width = image.copy(), _width(image)
    for point in points:
        for colour, radius in (((0, 0, 0), 4 * width), (ORANGE, 3 * width)):
            cv2.circle(image, np.round(point).astype(int).tolist(), radius, colour, -1, cv2.LINE_AA)
    return image


def heat(image: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Tints the picture, from blue for the lowest value to yellow for the highest."""
    large = cv2.resize(values.astype("f"), image.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    levels = 255 * (large - large.min()) / max(float(np.ptp(large)), 1e-6)
    colours = cv2.applyColorMap(levels.astype(np.uint8), cv2.COLORMAP_CIVIDIS)[..., ::-1]
    return (0.35 * image + 0.65 * colours).astype(np.uint8)


def _width(image: np.ndarray) -> int:
    return max(round(max(image.shape[:2]) / 170), 1)
