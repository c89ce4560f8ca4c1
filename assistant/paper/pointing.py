"""Names the thing at a point (5.2.2): ImageNet's head proposes, and Filter Selection confirms."""

from collections.abc import Callable

import numpy as np

from assistant.paper.blobs import blobs
from assistant.scene.jobs import Job
from assistant.scene.picture import Picture
from assistant.shares import Point

CROPS = 0.22, 0.4, 0.7  # shares of the picture's shorter side
# Filter Selection's threshold and dilation, and the side to which a map is enlarged.
BETA, KERNEL, PIXELS = 0.4, 5, 56

# Turns a crop into a belief and a map for each thing.
Look = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]


def beliefs_at(look: Look, image: np.ndarray, at: Point) -> tuple[np.ndarray, np.ndarray]:
    """Each thing's mean belief over the crops: in all, and only where its map covers the point."""
    picture = Picture.of(image, Job())
    pixel = picture.to_pixels(at)
    proposed, confirmed = [], []
    for share in CROPS:
        crop, corner = picture.square(pixel, share)
        beliefs, maps = look(crop)
        kept = np.zeros_like(beliefs)
        for thing in beliefs.argsort()[-5:]:
            kept[thing] = beliefs[thing] * covers(maps[thing], (pixel - corner) / len(crop))
        proposed.append(beliefs)
        confirmed.append(kept)
    return np.mean(proposed, 0), np.mean(confirmed, 0)


def covers(heat: np.ndarray, point: np.ndarray) -> bool:
    boxes = blobs(heat, BETA, KERNEL, PIXELS).boxes
    return bool(((boxes[:, :2] <= point) & (point <= boxes[:, 2:])).all(1).any())
