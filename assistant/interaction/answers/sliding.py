"""Measures how far the print in the middle of the view slides sideways between two frames."""

from dataclasses import dataclass

import cv2
import numpy as np

from assistant.interaction.snapshot import Snapshot

POINTS, LEAST_POINTS = 60, 6
MIDDLE, RIM = 0.15, 0.36  # distances from the middle of the frame, in shares of its width
MOST_ERROR = 20  # grey levels by which a point that was followed may differ from before


@dataclass(frozen=True)
class Slide:
    """In shares of the frame's width."""

    in_frame: float
    past_surroundings: float  # a moving camera takes the surroundings along, and a turn does not


def slide_between(before: Snapshot, now: Snapshot) -> Slide | None:
    """None if the middle of the view could not be followed."""
    old, new = (cv2.cvtColor(each.reduced, cv2.COLOR_RGB2GRAY) for each in (before, now))
    if old.shape != new.shape:
        return None
    width = old.shape[1]
    off_middle = np.abs(np.arange(width) / width - 0.5)
    middle, rim = (_moves(old, new, part) for part in (off_middle < MIDDLE, off_middle > RIM))
    if len(middle) < LEAST_POINTS:
        return None
    # Some of the points are on the tin's rim or behind it, so the faster ones speak for its print.
    slide = max(np.percentile(middle, (30, 70)), key=abs)
    around = np.median(rim) if len(rim) >= LEAST_POINTS else 0.0
    return Slide(float(slide) / width, float(slide - around) / width)


def _moves(old: np.ndarray, new: np.ndarray, columns: np.ndarray) -> np.ndarray:
    mask = np.tile(columns.astype(np.uint8), (len(old), 1))
    points = cv2.goodFeaturesToTrack(old, POINTS, 0.05, 6, mask=mask)
    if points is None:
        return np.zeros(0)
    moved, found, error = cv2.calcOpticalFlowPyrLK(old, new, points, points.copy())
    return (moved - points)[:, 0, 0][((found > 0) & (error < MOST_ERROR))[:, 0]]
