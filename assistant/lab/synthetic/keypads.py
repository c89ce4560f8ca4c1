"""Draws the control panels of appliances, and films a finger on them with a swaying camera."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

Lettering = Callable[[int], ImageFont.FreeTypeFont]  # a font, at a size in pixels
Painter = Callable[[np.ndarray, np.ndarray], np.ndarray]  # draws a hand with its tip at a pixel
WALL = np.array([1800, 1200])  # the picture that a panel is drawn in
FRAME = np.array([1280, 720])
_OVEN = (
    "Defrost,Popcorn,Power,Reheat,Timer,Clock,Pizza,Grill,Potato,Time Cook,Keep Warm,Beverage"
    ",Auto Cook,Soften,Add 30"
)
_WASHER = "Cotton,Wool,Rinse,Spin,Eco,Delay,Temp,Quick Wash,Drain,Delicate,Extra Rinse,Mixed,Sport"
_ENDS = (("Stop", "Start"), ("Cancel", "Start"), ("Clear", "Enter"))


@dataclass(frozen=True)
class DrawnKey:
    label: str  # empty for a key with only a symbol on it
    middle: np.ndarray
    half: np.ndarray


@dataclass(frozen=True)
class DrawnPanel:
    picture: np.ndarray  # the panel in the middle of a wall
    keys: tuple[DrawnKey, ...]
    pitch: np.ndarray  # from one key to the next, across and down

    def key(self, label: str) -> DrawnKey:
        return next(key for key in self.keys if key.label == label)


def some_rows(rng: np.random.Generator) -> list[list[str]]:
    """The labels of a microwave, a door's keypad, a wide oven or a washing machine."""

    def words(among: str, rows: int, columns: int) -> list[list[str]]:
        return rng.choice([*among.split(","), ""], (rows, columns), replace=False).tolist()

    stop, start = _ENDS[rng.integers(len(_ENDS))]
    pad = [list("123"), list("456"), list("789")][:: rng.choice([1, 1, -1])]
    match rng.integers(5):
        case 0 | 1:
            return [*words(_OVEN, int(rng.integers(1, 3)), 3), *pad, [stop, "0", start]]
        case 2:
            return [*pad, [stop, "0", start]]
        case 3:
            return [[*words(_OVEN, 1, 3)[0], stop, start], list("12345"), list("67890")]
    return [*words(_WASHER, 2, 4), ["Power", "Options", "Pause", "Start"]]


def drawn_panel(
    rows: Sequence[Sequence[str]], font: Lettering, rng: np.random.Generator
) -> DrawnPanel:
    """Its colours, its proportions and the look of its keys are drawn by lot."""
    counts = np.array([len(rows[0]), len(rows)])
    down = min(rng.uniform(500, 600) / (counts[1] + 1.3), 115)
    pitch = np.array([min(down * rng.uniform(1.35, 1.8), 950 / counts[0]), down])
    half = pitch / 2 * rng.uniform(0.78, 0.9)
    is_dark = rng.random() < 0.5
    face = rng.uniform(*((15, 70) if is_dark else (170, 240))) + rng.normal(0, 8, 3)
    ink = rng.uniform(*((200, 255) if is_dark else (0, 60))) + rng.normal(0, 15, 3)

    def shade(share: float) -> tuple[int, ...]:
        return tuple((face + share * (ink - face)).clip(0, 255).astype(int).tolist())

    wall = rng.uniform(90, 200) + rng.normal(0, 14, (5, 7, 1)) + rng.normal(0, 8, 3)
    smooth = cv2.resize(wall.clip(0, 255).astype(np.uint8), WALL.tolist())
    pen = ImageDraw.Draw(image := Image.fromarray(smooth))
    first = WALL / 2 - pitch * (counts - (1, 2)) / 2
    low, high = first - pitch * (0.7, 1.7), first + pitch * (counts - 0.3)
    pen.rounded_rectangle([*low, *high], 14, shade(0))
    if rng.random() < 0.6:
        glass = np.array([WALL[0] / 2, first[1] - 1.1 * down])
        pen.rectangle([*(glass - pitch * (0.9, 0.4)), *(glass + pitch * (0.9, 0.4))], (5, 8, 5))
        pen.text(tuple(glass), "12:45", (70, 255, 110), font(round(0.6 * down)), "mm")
    # Keys are outlined, filled, or, on a touch panel, not marked at all.
    fill, rim = ((0, 0.5), (0.15, 0.15), (0.1, 0.6), (0, 0))[rng.integers(4)]
    case = str.upper if rng.random() < 0.3 else str
    size, rounding = round(down * rng.uniform(0.24, 0.32)), rng.uniform(0, 0.6) * half[1]
    widest = max(
        font(size).getlength(case(w)) for r in rows for key in r for w in [*key.split(), ""]
    )
    small = font(min(size, int(size * 1.7 * half[0] / max(widest, 1))))
    keys = []
    for row, labels in enumerate(rows):
        for column, label in enumerate(map(case, labels)):
            middle = first + pitch * (column, row)
            box = [*(middle - half), *(middle + half)]
            pen.rounded_rectangle(box, rounding, shade(fill), shade(rim), 2)
            text = label.replace(" ", "\n") if small.getlength(label) > 1.7 * half[0] else label
            letters = font(size) if label.isdecimal() else small
            pen.text(tuple(middle), text, shade(1), letters, "mm", spacing=2, align="center")
            if not label:
                pen.regular_polygon((*middle, size / 2), 3, 30, shade(1))
            keys.append(DrawnKey(label, middle, half))
    return DrawnPanel(np.asarray(image), tuple(keys), pitch)


class Sway:
    """A worn camera that sees the panel askew. At 0.2-0.8 Hz and in a frame of 1280 pixels, it
    moves 10-35 pixels each way, rolls 1-3 degrees, and comes 2-6% closer and goes back.
    """

    def __init__(self, rng: np.random.Generator):
        # Across, down, the roll in degrees, the logarithm of the scale, and two leans.
        self._rest = rng.uniform(-1, 1, 6) * (120, 15, 6, 0.05, 2e-4, 2e-4)
        self._reach = rng.uniform((10, 10, 1, 0.02, 0, 0), (35, 35, 3, 0.06, 5e-5, 5e-5))
        self._hertz, self._phases = rng.uniform(0.2, 0.8, 6), rng.uniform(0, 2 * np.pi, 6)

    def to_frame(self, time: float) -> np.ndarray:
        """The homography from the wall to a frame of the size FRAME."""
        swing = np.sin(2 * np.pi * self._hertz * time + self._phases)
        x, y, roll, scale, *lean = self._rest + self._reach * swing
        seen = np.vstack([cv2.getRotationMatrix2D((0, 0), roll, np.exp(scale)), [*lean, 1]])
        return _moved(FRAME / 2 + (x, y)) @ seen @ _moved(-WALL / 2)


def filmed(
    panel: DrawnPanel,
    to_frame: np.ndarray,
    finger: tuple[Painter, np.ndarray] | None = None,
    width: int = int(FRAME[0]),
) -> np.ndarray:
    """One frame. `finger` is a hand, and the place on the wall that its tip is on."""
    frame = cv2.warpPerspective(
        panel.picture, to_frame, FRAME.tolist(), borderMode=cv2.BORDER_REPLICATE
    )
    if finger:
        frame = finger[0](frame, in_frame(finger[1], to_frame))
    size = (FRAME * width // FRAME[0]).tolist()
    small = cv2.resize(frame, size, interpolation=cv2.INTER_AREA)
    _, packed = cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, 75))
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))


def in_frame(place: np.ndarray, to_frame: np.ndarray) -> np.ndarray:
    x, y, depth = to_frame @ (*place, 1)
    return np.array([x, y]) / depth


def cut_out(paint: Painter) -> Painter:
    """Renders the hand once, and from then on only pastes it, which is many times quicker."""
    tip = FRAME * (0.5, 0.1)
    dark, light = (paint(np.full((*FRAME[::-1], 3), n, np.uint8), tip) for n in (0, 255))
    layers = dark, cv2.subtract(light, dark)

    def paste(frame: np.ndarray, at: np.ndarray) -> np.ndarray:
        move, size = _moved((at - tip).round())[:2], FRAME.tolist()
        hand, clear = (
            cv2.warpAffine(layer, move, size, flags=cv2.INTER_NEAREST, borderValue=(edge,) * 3)
            for layer, edge in zip(layers, (0, 255), strict=True)
        )
        return cv2.add(cv2.multiply(frame, clear, scale=1 / 255), hand)

    return paste


def _moved(by: np.ndarray) -> np.ndarray:
    return np.array([[1, 0, by[0]], [0, 1, by[1]], [0, 0, 1]], float)
