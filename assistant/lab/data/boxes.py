"""Boxes as rows of x0, y0, x1, y1."""

import numpy as np


def overlaps(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The IoU of each of one set of boxes with each of another."""
    a, b = first[:, None], second[None]
    both = (np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])).clip(0).prod(2)
    areas = (a[..., 2:] - a[..., :2]).prod(2) + (b[..., 2:] - b[..., :2]).prod(2)
    return both / np.maximum(areas - both, 1e-12)
