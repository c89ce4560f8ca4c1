"""The geometry of a line's box: four corners in pixels, clockwise from its top left as it reads."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

STRIP_HEIGHT = 48
LONGEST_STRIP = 80  # in heights


def width(box: np.ndarray) -> float:
    return math.dist(box[0], box[1])


def height(box: np.ndarray) -> float:
    return math.dist(box[0], box[3])


def aspect(box: np.ndarray) -> float:
    return width(box) / max(height(box), 1)


def upright(left: float, top: float, right: float, bottom: float) -> np.ndarray:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], float)


def lying(box: np.ndarray) -> np.ndarray:
    """The box with its corners reordered so that a long side comes first."""
    return np.roll(box, -1, 0) if aspect(box) < 1 else box


def turned(box: np.ndarray, along: np.ndarray) -> np.ndarray:
    """The box with its corners reordered so that its first side runs most nearly `along`."""
    sides = np.roll(box, -1, 0) - box
    return np.roll(box, -int((sides @ along / np.hypot(*sides.T).clip(1)).argmax()), 0)


def squared_to(box: np.ndarray, along: np.ndarray) -> np.ndarray:
    """A box of the same size, turned about its middle until its first side runs exactly `along`."""
    nearly = turned(box, along)
    half = np.array([width(nearly), height(nearly)]) / 2
    return box.mean(0) + upright(*-half, *half) @ np.array([along, [-along[1], along[0]]])


def grown(box: np.ndarray, beside: float, above: float) -> np.ndarray:
    """The box with margins at its ends, and above and below it, both given in its heights."""
    along = (box[1] - box[0]) * beside / max(aspect(box), 0.01)
    down = (box[3] - box[0]) * above
    return box + np.array([-along - down, along - down, along + down, down - along])


def depth(outline: np.ndarray, point: np.ndarray) -> float:
    """How far inside the outline the point lies. It is negative for a point outside."""
    return cv2.pointPolygonTest(outline.astype(np.float32), point.tolist(), True)


def mapped(points: np.ndarray, homography: np.ndarray) -> np.ndarray:
    flat = points.reshape(1, -1, 2).astype(float)
    return cv2.perspectiveTransform(flat, homography).reshape(points.shape)


def axes(box: np.ndarray) -> np.ndarray:
    """The box's two unit vectors: along it, and down it."""
    return np.array(
        [(box[1] - box[0]) / max(width(box), 1), (box[3] - box[0]) / max(height(box), 1)]
    )


def around(box: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The least box that holds both, and runs as the first does."""
    places = (np.vstack([box, other]) - box[0]) @ axes(box).T
    return box[0] + upright(*places.min(0), *places.max(0)) @ axes(box)


def is_level(box: np.ndarray, line: np.ndarray) -> bool:
    """Whether the box's middle lies between the top and the foot of the line, carried on."""
    down = (line[3] - line[0]) / height(line) ** 2
    return bool(abs((box.mean(0) - line.mean(0)) @ down) < 0.5)


def overlap(box: np.ndarray, other: np.ndarray) -> float:
    """The share of the box that lies in the other."""
    shared, _ = cv2.intersectConvexConvex(box.astype(np.float32), other.astype(np.float32))
    return shared / max(width(box) * height(box), 1)


def cut_round(
    image: np.ndarray, some: Sequence[np.ndarray], margin: float
) -> tuple[np.ndarray, np.ndarray]:
    """The part of the picture that holds these boxes, never empty, and its top left corner."""
    corners, size = np.vstack(some), np.array(image.shape[1::-1])
    low = (corners.min(0) - margin).clip(0, np.maximum(size - 8, 0)).astype(int)
    high = np.maximum(corners.max(0) + margin, low + 8).astype(int)
    return image[low[1] : high[1], low[0] : high[0]], low


def strip(image: np.ndarray, box: np.ndarray) -> np.ndarray:
    """What is in the box, upright and at full contrast, in a size that the recogniser takes."""
    rows = max(round(height(box)), STRIP_HEIGHT)
    shape = min(aspect(box), LONGEST_STRIP)
    columns = max(round(rows * shape), 8)
    corners = np.array([[0, 0], [columns, 0], [0, rows]], np.float32)
    matrix = cv2.getAffineTransform(box[[0, 1, 3]].astype(np.float32), corners)
    cut = cv2.warpAffine(
        image, matrix, (columns, rows), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    # Widths are rounded up to a few sizes, since the network is compiled anew for each.
    size = max(32 * math.ceil(STRIP_HEIGHT * shape / 32), 64), STRIP_HEIGHT
    sized = cv2.resize(cut, size, interpolation=cv2.INTER_AREA)
    return cv2.normalize(sized, sized, 0, 255, cv2.NORM_MINMAX)
