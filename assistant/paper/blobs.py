"""Equations 2 and 4 of the main paper: from a map of activations to the places that it marks."""

import cv2
import numpy as np

from assistant.paper.detections import Detections


def enlarged(heat: np.ndarray, pixels: int) -> np.ndarray:
    """The map at the input's size, from 0 to 1: the paper's function r."""
    large = cv2.resize(heat, (pixels, pixels), interpolation=cv2.INTER_CUBIC)
    low, high, *_ = cv2.minMaxLoc(large)
    return (large - low) / max(high - low, 1e-6)


def blob_boxes(heat: np.ndarray, beta: float, kernel: int) -> np.ndarray:
    """Thresholds and dilates an enlarged map, and gives (blobs, 4) corners in its pixels."""
    marked = cv2.dilate((heat > beta).view(np.uint8), np.ones((kernel, kernel), np.uint8))
    outlines, _ = cv2.findContours(marked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = np.array([cv2.boundingRect(outline) for outline in outlines], int).reshape(-1, 4)
    boxes[:, 2:] += boxes[:, :2]
    return boxes


def blobs(heat: np.ndarray, beta: float, kernel: int, pixels: int) -> Detections:
    """Boxes in shares of the picture, each scored by the strongest activation in it."""
    large = enlarged(heat, pixels)
    boxes = blob_boxes(large, beta, kernel)
    peaks = np.array([large[y0:y1, x0:x1].max() for x0, y0, x1, y1 in boxes])
    return Detections(boxes / pixels, np.zeros(len(boxes), int), peaks)


def centre(heat: np.ndarray, beta: float, kernel: int, pixels: int) -> np.ndarray:
    """The centre of mass of the strongest blob, in shares. It is steadier than its box."""
    found = blobs(heat, beta, kernel, pixels)
    if not len(found.boxes):
        return np.full(2, 0.5)
    x0, y0, x1, y1 = np.round(found.boxes[found.scores.argmax()] * pixels).astype(int)
    mass = cv2.moments(np.maximum(enlarged(heat, pixels)[y0:y1, x0:x1] - beta, 0))
    return (np.array([mass["m10"], mass["m01"]]) / mass["m00"] + (x0 + 0.5, y0 + 0.5)) / pixels
