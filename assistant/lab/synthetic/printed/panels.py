"""Builds a display: its glass, its rows of digits, their labels, and what is reflected in it."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from assistant.lab.synthetic.printed.photo import clouds, stamp

Lettering = Callable[[str, float], np.ndarray]  # text and a height in pixels, to ink
Row = tuple[str, str, str]  # a label, a reading and a unit
_LAMPS = ((255, 40, 30), (50, 255, 70), (90, 190, 255), (255, 170, 30), (240, 240, 255))


def panel(
    rows: Sequence[Row],
    pixels: float,
    digits: Lettering,
    letters: Lettering,
    reflected: np.ndarray,
    rng: np.random.Generator,
) -> tuple[np.ndarray, list[np.ndarray]]:
    """The picture, in floats, and the box of each reading, which is up to `pixels` high."""
    sizes = [pixels, *(pixels * rng.choice([1, 1, rng.uniform(0.55, 1)]) for _ in rows[1:])]
    readings = [digits(row[1], size) for row, size in zip(rows, sizes, strict=True)]
    small = max(pixels * rng.uniform(0.16, 0.34), 6)
    labels, units = (
        [letters(row[part], small) if row[part] else np.zeros((1, 1), "f") for row in rows]
        for part in (0, 2)
    )
    left, right = rng.uniform(0.15, 1.5) * pixels, rng.uniform(0.1, 0.7) * pixels
    above, between, beside = rng.uniform((0.08, 0.12, 0.12), (0.5, 0.5, 0.5)) * pixels
    end = left + beside + sum(max(ink.shape[1] for ink in inks) for inks in (labels, readings))
    width = end + right + max(ink.shape[1] + beside * (ink.size > 1) for ink in units)
    height = 2 * above + sum(map(len, readings)) + between * (len(rows) - 1)
    glows = rng.random() < 0.3
    colour, ground = _colours(glows, rng)
    glass = np.full((round(height), round(width), 3), ground, np.float32)
    boxes, y = [], above
    for label, reading, unit in zip(labels, readings, units, strict=True):
        x = end - reading.shape[1]
        if rng.random() < 0.25:  # a liquid crystal casts a shadow, and a lamp has a halo
            soft = cv2.GaussianBlur(reading, (0, 0), 0.03 * pixels) * rng.uniform(0.1, 0.35)
            cast = rng.normal((x, y), 0.03 * pixels * (not glows))
            stamp(glass, soft, cast[0], cast[1], colour)
        fading = 1 - rng.choice([0, 0.3, 0.6]) * clouds(reading.shape, 2, rng)[..., 0].clip(0, 1)
        boxes.append(stamp(glass, reading * fading, x, y, colour))
        stamp(glass, label, left / 2, y + rng.random() * (len(reading) - len(label)), colour)
        stamp(glass, unit, end + beside, y + rng.random() * (len(reading) - len(unit)), colour)
        y += len(reading) + between
    if rng.random() < 0.6:
        _reflect(glass, reflected, float(np.abs(colour - ground).max()), pixels, rng)
    return _framed(glass, boxes, pixels, rng)


def _colours(glows: bool, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    if glows:
        lamp = np.array(_LAMPS[rng.integers(len(_LAMPS))]) * rng.uniform(0.6, 1)
        return lamp.astype("f"), (lamp * rng.uniform(0, 0.15) + rng.uniform(0, 35)).astype("f")
    level = rng.choice([rng.uniform(22, 70), rng.uniform(60, 220), rng.uniform(60, 220)])
    ground = (level * rng.normal((1, 1.03, 0.96), rng.choice([0.03, 0.03, 0.2]))).clip(8, 255)
    return (ground * rng.uniform(0.05, 0.68)).astype("f"), ground.astype("f")


def _reflect(
    glass: np.ndarray, room: np.ndarray, contrast: float, pixels: float, rng: np.random.Generator
) -> None:
    seen: np.ndarray = cv2.resize(room, glass.shape[1::-1]).astype(np.float32) / 255
    seen = cv2.GaussianBlur(seen, (0, 0), 0.3 + rng.uniform(0, 0.05) * pixels)
    glass += seen ** rng.uniform(1, 3) * rng.uniform(0.2, 2.2) * min(contrast, 70)
    for _ in range(rng.choice([0, 0, 3, 10])):  # scratches and dust
        start = rng.random(2) * glass.shape[1::-1]
        ends = np.array([start, start + rng.normal(0, rng.choice([0.01, 0.3]) * pixels, 2)])
        shade = glass.mean((0, 1)) + rng.uniform(-0.3, 0.7) * contrast
        cv2.polylines(glass, [ends.astype(np.int32)], False, shade.tolist())


def _framed(
    glass: np.ndarray, boxes: list[np.ndarray], pixels: float, rng: np.random.Generator
) -> tuple[np.ndarray, list[np.ndarray]]:
    """Sets the glass in a recess, whose dark walls a reader could easily take for a 1."""
    for _ in range(rng.integers(4)):
        top, bottom, left, right = (rng.random(4) ** 2 * 0.16 * pixels).astype(int).tolist()
        shade = (glass.mean((0, 1)) * rng.choice([0.15, 0.4, 0.7, 1.4])).tolist()
        glass = cv2.copyMakeBorder(
            glass, top, bottom, left, right, cv2.BORDER_CONSTANT, value=shade
        )
        boxes = [box + np.array([left, top]) for box in boxes]
    return glass.clip(0, 255), boxes
