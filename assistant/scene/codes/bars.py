"""Redraws a barcode's bars in plain black and white, in several ways, for the decoder to try."""

from collections.abc import Iterator

import cv2
import numpy as np

BANDS = 12  # each is read apart, so that glare or a crease spoils only some
ROWS = 4  # the decoder wants a few rows that agree
BLURS = (0.0, 0.45, 0.7, 0.95, 1.2)  # those that are undone in turn, in widths of the thinnest bar


def redrawings(cut: np.ndarray, bar: float) -> Iterator[list[np.ndarray]]:
    """For each way, a drawing of each band. The bars of `cut` are upright, and about `bar` wide."""
    bands = cv2.resize(cut.astype(np.float32), (cut.shape[1], BANDS), interpolation=cv2.INTER_AREA)
    for blur in BLURS:
        sharp = _unblurred(bands, blur * bar)
        for level in (_midway(sharp, 9 * bar), _smoothed(sharp, 1.2 * bar)):
            # Paper has faint marks of its own, which must not count as bars.
            contrast = np.percentile(np.abs(sharp - level), 85, axis=1, keepdims=True)
            yield [np.tile(row, (ROWS, 1)) for row in _black_and_white(sharp - level, contrast)]


def _unblurred(bands: np.ndarray, blur: float) -> np.ndarray:
    """Wiener's filter for a Gaussian blur."""
    if not blur:
        return bands
    mirrored = np.hstack([bands, bands[:, ::-1]])
    kept = np.exp(-2 * (np.pi * blur * np.fft.rfftfreq(mirrored.shape[1])) ** 2)
    restored = np.fft.irfft(np.fft.rfft(mirrored) * kept / (kept**2 + 0.006))
    return restored[:, : bands.shape[1]].astype(np.float32)


def _midway(bands: np.ndarray, reach: float) -> np.ndarray:
    window = np.ones((1, round(reach) | 1), np.uint8)
    return _smoothed((cv2.dilate(bands, window) + cv2.erode(bands, window)) / 2, reach / 4)


def _smoothed(bands: np.ndarray, reach: float) -> np.ndarray:
    return cv2.GaussianBlur(bands, (round(6 * reach) | 1, 1), reach)


def _black_and_white(relief: np.ndarray, contrast: np.ndarray) -> Iterator[np.ndarray]:
    """A run is a bar only if it is clearly dark somewhere."""
    for row, depth in zip(relief, contrast, strict=True):
        runs = np.cumsum(np.diff(row < 0, prepend=False))
        is_bar = np.bincount(runs, row < -0.22 * depth) > 0
        yield np.pad(np.where(is_bar[runs], 0, 255).astype(np.uint8), 60, constant_values=255)
