"""Puts ink on a surface, and photographs it badly."""

import cv2
import numpy as np

from assistant.lab.synthetic.camera import dim, motion_blur
from assistant.scene.print.boxes import upright

Shape = tuple[int, ...]


def clouds(shape: Shape, cells: int, rng: np.random.Generator) -> np.ndarray:
    """A smooth field from about 0 to 1, with one channel."""
    coarse = rng.random((cells, max(cells * shape[1] // shape[0], 2)), np.float32)
    return cv2.resize(coarse, shape[1::-1], interpolation=cv2.INTER_CUBIC)[..., None]


def ink_and_paper(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    tint = rng.choice([6, 6, 20, 45])
    dark, light = (rng.normal(rng.uniform(*span), tint, 3) for span in ((0, 90), (170, 255)))
    ink, paper = (dark, light) if rng.random() < 0.82 else (light, dark)
    return ink.clip(0, 255).astype(np.float32), paper.clip(0, 255).astype(np.float32)


def stamp(
    surface: np.ndarray, ink: np.ndarray, x: float, y: float, colour: np.ndarray
) -> np.ndarray:
    """Prints on a surface of floats, dropping what overhangs it, and returns the ink's box."""
    left, top = round(x), round(y)
    shown = ink[max(-top, 0) :, max(-left, 0) :]
    part = surface[max(top, 0) :, max(left, 0) :][: shown.shape[0], : shown.shape[1]]
    part += (colour - part) * shown[: part.shape[0], : part.shape[1], None]
    return upright(left, top, left + ink.shape[1], top + ink.shape[0])


def askew(shape: Shape, degrees: float, lean: float, rng: np.random.Generator) -> np.ndarray:
    """A perspective that turns a picture about its middle. `lean` moves each corner at random."""
    corners = upright(0, 0, shape[1], shape[0])
    turn = cv2.getRotationMatrix2D((shape[1] / 2, shape[0] / 2), degrees, 1)
    moved = cv2.transform(corners[None], turn)[0] + rng.normal(0, lean * min(shape[:2]), (4, 2))
    return cv2.getPerspectiveTransform(corners.astype(np.float32), moved.astype(np.float32))


def photographed(
    surface: np.ndarray, letters: float, rng: np.random.Generator, harshness: float = 1.0
) -> np.ndarray:
    """Adds uneven light, blur, noise and JPEG's blocks. The print is `letters` pixels high."""
    shade = 1 - rng.uniform(0, 0.5) * harshness * clouds(surface.shape, 2, rng)
    image = surface * shade
    if rng.random() < 0.2:
        glare = clouds(surface.shape, 2, rng).clip(0, 1) ** 4
        image += (255 - image) * glare * min(rng.uniform(0.2, 0.7) * harshness, 0.9)
    if rng.random() < 0.25 and (smear := rng.uniform(0, 0.16) * harshness * letters) > 1.5:
        image = motion_blur(image, smear, rng.uniform(0, np.pi))
    else:
        image = cv2.GaussianBlur(
            image, (0, 0), 0.3 + rng.random() ** 2 * 0.06 * harshness * letters
        )
    image = dim(image, rng.choice([1, 1, rng.uniform(0.4, 1)]), rng.uniform(0, 5) * harshness, rng)
    if rng.random() < 0.7:
        _, packed = cv2.imencode(
            ".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 95)))
        )
        image = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return image
