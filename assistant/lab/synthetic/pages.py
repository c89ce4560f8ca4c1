"""A printed page on a table, and a label on a tin, as a moving camera sees them."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from assistant.lab.synthetic.printed.photo import clouds
from assistant.scene.print.boxes import upright

Size = tuple[int, int]
A4 = 840, 1188
PROSE = (
    "the your our will please account letter payment month visit clinic bring before after water"
    " service change number office morning contact about within notice order return thank with"
    " from have this that every should building record balance meeting"
)
TABLES = ((60, 45, 35), (150, 110, 70), (190, 160, 120), (90, 95, 105), (165, 165, 160))


def typed(rows: Sequence[tuple[int, int, str]], size: Size, letters: int) -> np.ndarray:
    """`rows` are (x, y, text), and `letters` is the type's size in pixels."""
    image = Image.new("RGB", size, (244, 242, 236))
    for x, y, text in rows:
        ImageDraw.Draw(image).text((x, y), text, (25, 25, 30), ImageFont.load_default(letters))
    return np.asarray(image)


def letter(rng: np.random.Generator, rows: int = 24) -> tuple[np.ndarray, list[str]]:
    """An A4 page in about 16 point type, and its lines."""
    texts = [" ".join(rng.choice(PROSE.split(), 8)).capitalize() + "." for _ in range(rows)]
    places = np.linspace(90, A4[1] - 110, rows).astype(int).tolist()
    return typed([(80, y, text) for y, text in zip(places, texts, strict=True)], A4, 22), texts


def table_top(size: Size, rng: np.random.Generator) -> np.ndarray:
    shape = size[::-1]
    grain = 0.8 + 0.2 * clouds(shape, 3, rng) + 0.12 * clouds(shape, 40, rng)
    return (grain * TABLES[rng.integers(len(TABLES))]).clip(0, 255).astype(np.uint8)


@dataclass(frozen=True)
class PagePose:
    x: float = 0.0  # the page's middle from the frame's, in the frame's heights
    y: float = 0.0
    height: float = 0.8  # the page's, in the frame's heights
    roll: float = 0.0  # in degrees
    lean: tuple[float, float] = (0.0, 0.0)  # how much further away its right and its foot are

    def corners(self, page: Size, frame: Size) -> np.ndarray:
        flat = (upright(0, 0, *page) - np.divide(page, 2)) / page[1]
        leant = flat / (1 + flat @ self.lean)[:, None]
        turned = leant @ cv2.getRotationMatrix2D((0, 0), self.roll, self.height)[:, :2]
        return (turned + np.array([self.x, self.y])) * frame[1] + np.divide(frame, 2)


def on_table(page: np.ndarray, pose: PagePose, table: np.ndarray) -> np.ndarray:
    frame = table.shape[1], table.shape[0]
    # A warp samples without averaging, so the page is first brought near to its size in the frame.
    while len(page) > 1.5 * pose.height * frame[1]:
        page = cv2.resize(page, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    size = page.shape[1], page.shape[0]
    ends = upright(0, 0, *size).astype(np.float32), pose.corners(size, frame).astype(np.float32)
    matrix = cv2.getPerspectiveTransform(*ends)
    return cv2.warpPerspective(page, matrix, frame, table.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def on_tin(label: np.ndarray, turn: float, table: np.ndarray) -> np.ndarray:
    """The label wraps once round the tin, and `turn` is the share of it that faces the camera."""
    height, around = label.shape[:2]
    radius = int(around / (2 * np.pi))
    angles = np.arcsin(np.arange(-radius, radius + 1) / radius)
    x, y = np.meshgrid((turn + angles / (2 * np.pi)) % 1 * around, np.arange(height))
    # The camera is a little above the tin, so the rows sag in the middle.
    y = y - 0.06 * radius * (np.cos(angles) - 1)
    maps = x.astype(np.float32), y.astype(np.float32)
    side = cv2.remap(label, *maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    frame = table.copy()
    top, left = (len(table) - height) // 2, table.shape[1] // 2 - radius
    shade = 0.6 + 0.4 * np.cos(angles)[:, None]
    frame[top : top + height, left : left + len(angles)] = side * shade
    return frame
