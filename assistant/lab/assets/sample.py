"""Draws the sample video: a still life, and the rigged hand making each gesture in front of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from assistant.lab.synthetic.render import Look, Viewpoint
from assistant.lab.synthetic.studio import Studio

FPS, WIDTH, HEIGHT = 30, 1280, 720
FIST = [(0, 78, 98, 50)] * 4
# Thumb to little finger: spread, and the bend of each joint.
POSES = {
    "point": [(-14, 26, 30, 30), (2, 0, 3, 0), *FIST[1:]],
    "drag": [(-32, 28, 35, 35), (9, 0, 3, 0), (-4, 0, 3, 0), *FIST[2:]],
    "loupe": [(4, 30, 14, 30), (4, 42, 52, 30), (0, 8, 10, 5), (-8, 0, 6, 3), (-18, -5, 4, 2)],
    "closed": [(10, 26, 2, 12), (3, 34, 36, 20), *FIST[1:]],
    "pinch": [(26, 14, -8, -10), (6, 0, 6, 3), *FIST[1:]],
}
YAWS = {"point": -12, "drag": -8, "loupe": -68, "closed": -52, "pinch": -52}


@dataclass(frozen=True)
class Key:
    time: float
    pose: str
    x: float
    y: float


def _script() -> list[Key]:
    below, keys = HEIGHT + 330, [Key(0, "point", 420, HEIGHT + 330)]

    def move(seconds: float, pose: str, x: float, y: float, rest: float = 0) -> None:
        keys.append(Key(keys[-1].time + seconds, pose, x, y))
        keys.append(Key(keys[-1].time + rest, pose, x, y))

    move(2.5, "point", 420, below)
    move(0.4, "point", 345, 435, rest=2)  # the clock
    move(0.6, "point", 1050, 690, rest=2)  # the apple
    move(0.4, "point", 1050, below)
    move(1.2, "loupe", 760, below)
    move(0.3, "loupe", 760, 520, rest=1.4)
    move(0.3, "loupe", 760, below)
    move(4, "closed", 820, below)
    move(0.3, "closed", 820, 520, rest=0.7)
    move(0.7, "pinch", 820, 520, rest=0.3)
    move(0.4, "closed", 820, 520, rest=0.2)
    move(0.7, "pinch", 820, 520, rest=0.8)
    move(0.3, "pinch", 820, below)
    move(0.8, "drag", 480, below)
    move(0.15, "drag", 480, 500, rest=0.7)
    move(1.2, "drag", 860, 560, rest=0.5)
    move(0.15, "drag", 860, below, rest=5.5)
    return keys


def frames(studio: Studio) -> Iterator[np.ndarray]:
    scene = still_life()
    for start, end in pairwise(_script()):
        for time in np.arange(round(start.time * FPS), round(end.time * FPS)) / FPS:
            share = (1 - np.cos(np.pi * (time - start.time) / (end.time - start.time))) / 2
            before, after = (
                np.array([*np.ravel(POSES[k.pose]), YAWS[k.pose], k.x, k.y]) for k in (start, end)
            )
            *pose, yaw, x, y = before + share * (after - before)
            yield (
                scene
                if y > HEIGHT + 320
                else draw_hand(studio, scene, np.array(pose), yaw, (x, y), 88)
            )


def draw_hand(
    studio: Studio,
    canvas: np.ndarray,
    pose: np.ndarray,
    yaw: float,
    at: tuple[float, float],
    scale: float,
) -> np.ndarray:
    bones = studio.skeleton.frames(pose.reshape(1, 5, 4))[0]
    look = Look(tone=4.5, sleeve=(45, 75, 130), cuff=2.6, creases=0.8)
    return studio.renderer.draw(canvas, bones, Viewpoint(yaw, -8, -6), look, np.array(at), scale)[0]


def still_life() -> np.ndarray:
    """A clock, a note, a mug and an apple. They are drawn at twice the size, for smooth edges."""
    rng = np.random.default_rng(0)
    wall = np.linspace((206, 219, 222), (176, 192, 198), 940)[:, None] + np.zeros((1, 2 * WIDTH, 1))
    grain = cv2.resize(
        rng.normal(1, 0.06, (120, 12)), (2 * WIDTH, 500), interpolation=cv2.INTER_CUBIC
    )
    image = Image.fromarray(np.vstack([wall, grain[..., None] * (150, 104, 62)]).astype(np.uint8))
    pen = ImageDraw.Draw(image)

    def write(x: float, y: float, text: str, size: int) -> None:
        pen.text((x, y), text, "black", ImageFont.load_default(size), anchor="mm")

    pen.circle((520, 400), 250, "white", (35, 35, 40), 26)
    for hour in range(1, 13):
        write(
            520 + 180 * np.sin(hour * np.pi / 6),
            400 - 180 * np.cos(hour * np.pi / 6),
            str(hour),
            54,
        )
    pen.line([(420, 335), (520, 400), (655, 315)], "black", 14, "curve")
    pen.circle((520, 400), 16, "black")

    pen.rectangle((1040, 540, 1520, 860), (252, 248, 230), (120, 90, 50), 8)
    for y, text, size in (
        (620, "Tea time", 72),
        (720, "The kettle is on the left.", 36),
        (780, "Back at five.", 36),
    ):
        write(1280, y, text, size)

    pen.ellipse((830, 1010, 990, 1180), None, (30, 90, 170), 30)
    pen.rounded_rectangle(
        (640, 950, 890, 1240), 50, (36, 104, 190), corners=(False, False, True, True)
    )
    pen.ellipse((640, 915, 890, 985), (70, 40, 20), (225, 232, 240), 10)

    for step in np.linspace(1, 0.05, 60):  # shrinking discs shade the apple toward its highlight
        colour = (
            int(235 - 95 * step**2),
            int(15 + 120 * (1 - step) ** 3),
            int(18 + 95 * (1 - step) ** 3),
        )
        for lobe in (-45, 45):
            x, y = 1950 + step * lobe - 55 * (1 - step), 1010 - 60 * (1 - step)
            pen.ellipse((x - 135 * step, y - 165 * step, x + 135 * step, y + 165 * step), colour)
    pen.line([(1950, 885), (1955, 820), (1975, 780)], (80, 50, 25), 16, "curve")
    pen.chord((1955, 760, 2110, 850), 150, 350, (55, 140, 55))
    return np.asarray(image.reduce(2))
