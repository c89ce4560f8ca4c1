"""Finds the patches of a picture that look like a code, whether or not they can be decoded."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.media import shrink

PIXELS, CELL = 800, 8  # the longer side at which we look, and the side of the cells that we judge
FAINTEST = 2.5  # the least strength of a cell's edges, in grey levels a pixel
ALIGNED = 0.7  # how nearly a cell's edges have to share their directions, from 0 to 1
DIRECTIONS = np.exp(2j * np.pi * np.arange(12) / 12)
FEWEST_CELLS, MOST_PATCHES = 16, 6


@dataclass(frozen=True, eq=False)
class Patch:
    corners: np.ndarray  # in pixels; the first side runs across its bars
    stripes: int  # how many bars a line across it meets; 0 for a grid, such as a QR code


def patches_in(grey: np.ndarray) -> list[Patch]:
    """Stripes first, and then grids, each with the largest first."""
    small = shrink(grey, PIXELS)
    if 2 * max(small.shape) <= PIXELS:  # bars of one pixel have no direction that can be measured
        small = cv2.resize(small, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    if min(small.shape) < 3 * CELL:
        return []
    across, down = (cv2.Scharr(small, cv2.CV_32F, *d, scale=1 / 32) for d in ((1, 0), (0, 1)))
    # Doubling an edge's angle makes the two sides of a bar agree, and doubling it again makes all
    # four sides of a square agree.
    real, imaginary = across * across - down * down, 2 * across * down
    energy = across * across + down * down + 1e-3
    # Edges count by their strength and not its square, so that no single one drowns the rest.
    strength = np.sqrt(energy)
    real, imaginary, cells = real / strength, imaginary / strength, _pooled(strength)
    twice = _pooled(real) + 1j * _pooled(imaginary)
    four = _pooled((real**2 - imaginary**2) / strength) + 2j * _pooled(real * imaginary / strength)
    strong = cells > FAINTEST
    striped = strong & (np.abs(twice) > ALIGNED * cells)
    gridded = strong & (np.abs(twice) < 0.5 * cells) & (np.abs(four) > 0.35 * cells)
    scale = grey.shape[1] / small.shape[1]
    found = []
    # Stripes are sought one direction at a time, or a packet's edges would join them.
    ways = [striped & ((twice * way).real > 0.85 * np.abs(twice)) for way in DIRECTIONS]
    for masks, turns, order in ((ways, twice, 2), ([gridded], four, 4)):
        for part in _largest_parts(masks):
            corners = _box_round(part, float(np.angle(turns[part].sum())) / order)
            found.append(Patch(corners * scale, _stripes(small, corners) if order == 2 else 0))
    return found


def upright_cut(grey: np.ndarray, corners: np.ndarray, zoom: float = 1) -> np.ndarray:
    width, height = (max(round(zoom * math.dist(corners[0], corners[n])), 2) for n in (1, 3))
    target = np.array([[0, 0], [width, 0], [0, height]], np.float32)
    matrix = cv2.getAffineTransform(corners[[0, 1, 3]].astype(np.float32), target)
    return cv2.warpAffine(
        grey, matrix, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )


def _pooled(values: np.ndarray) -> np.ndarray:
    size = values.shape[1] // CELL, values.shape[0] // CELL
    whole = values[: size[1] * CELL, : size[0] * CELL]
    return cv2.blur(cv2.resize(whole, size, interpolation=cv2.INTER_AREA), (3, 3))


def _largest_parts(masks: list[np.ndarray]) -> list[np.ndarray]:
    parts = []
    for mask in masks:
        # A single edge is a strip three cells wide, which the opening removes.
        closed = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3)))
        solid = cv2.morphologyEx(closed, cv2.MORPH_OPEN, np.ones((3, 3)))
        _, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.erode(solid, np.ones((3, 3))))
        large = np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= FEWEST_CELLS) + 1
        parts += [cv2.dilate((labels == n).astype(np.uint8), np.ones((3, 3))) > 0 for n in large]
    apart: list[np.ndarray] = []
    for part in sorted(parts, key=np.count_nonzero, reverse=True):
        if len(apart) < MOST_PATCHES and all(other[part].mean() < 0.5 for other in apart):
            apart.append(part)
    return apart


def _box_round(cells: np.ndarray, angle: float) -> np.ndarray:
    axes = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    places = (np.argwhere(cells)[:, ::-1] + 0.5) * CELL @ axes.T
    (left, top), (right, bottom) = places.min(0) - CELL / 2, places.max(0) + CELL / 2
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]]) @ axes


def _stripes(grey: np.ndarray, corners: np.ndarray) -> int:
    cut = upright_cut(grey, corners)
    middle = len(cut) // 2
    profile = cut[max(middle - 4, 0) : middle + 4].mean(0, dtype=np.float32)[None]
    relief = (profile - cv2.blur(profile, (len(profile[0]) // 20 | 1, 1)))[0]
    sides = relief[np.abs(relief) > 0.3 * np.abs(relief).mean()] > 0
    return int(np.count_nonzero(np.diff(sides))) // 2
