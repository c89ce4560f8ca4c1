"""Sets a line in type, dots or segments. Each way gives a tightly cropped map of ink, 0 to 1."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from assistant.lab.synthetic.printed.fonts import Font

# The segments run clockwise from the top, and g is the middle one.
_LIGHTS = (
    "0abcdef 1bc 2abdeg 3abcdg 4bcfg 5acdfg 6acdefg 7abc 8abcdefg 9abcdfg"
    " -g Ldef ocdeg Hbcefg Ibc Eadefg reg Oabcdef Faefg nceg dbcdeg Pabefg"
)
_LIT = {entry[0]: entry[1:] for entry in _LIGHTS.split()}
_ENDS = {
    "a": ((0, 0), (1, 0)),
    "b": ((1, 0), (1, 0.5)),
    "c": ((1, 0.5), (1, 1)),
    "d": ((0, 1), (1, 1)),
    "e": ((0, 0.5), (0, 1)),
    "f": ((0, 0), (0, 0.5)),
    "g": ((0, 0.5), (1, 0.5)),
}


def typeset(text: str, font: ImageFont.FreeTypeFont) -> np.ndarray:
    left, top, right, bottom = map(int, font.getbbox(text))
    # A lone dash or stop is given the height of a digit, as it would have in a line.
    _, tallest, _, baseline = map(int, font.getbbox("0"))
    top, bottom = min(top, tallest), max(bottom, baseline)
    page = Image.new("L", (max(right - left, 1), bottom - top))
    ImageDraw.Draw(page).text((-left, -top), text, 255, font)
    return np.asarray(page, np.float32) / 255


def raised_price(
    units: str, cents: str, font: Font, pixels: int, rng: np.random.Generator
) -> np.ndarray:
    """A price as on a shelf's label: small raised cents, no point, and perhaps a small sign."""
    small = font.sized(round(pixels * rng.uniform(0.42, 0.66)))
    sign = units[0] if not units[0].isdigit() and rng.random() < 0.5 else ""
    large = typeset(units.removeprefix(sign), font.sized(pixels))
    raised = typeset(cents, small)
    if rng.random() < 0.2:
        raised = np.pad(np.pad(raised, ((0, 2), (0, 0))), ((0, 2), (0, 0)), constant_values=1)
    parts = [*([typeset(sign, small)] if sign else []), large, raised]
    rows, gap = max(map(len, parts)), int(rng.integers(1, pixels // 10 + 2))
    sunk = [int(rng.uniform(0, 0.14) * (rows - len(part))) for part in parts]
    return np.hstack(
        [
            np.pad(part, ((down, rows - len(part) - down), (0, gap)))
            for part, down in zip(parts, sunk, strict=True)
        ]
    )


def dotted(text: str, font: ImageFont.FreeTypeFont, rng: np.random.Generator) -> np.ndarray:
    """Prints as an inkjet prints a date, with a dot for each pixel of a small font."""
    advance, gap = round(font.getlength("0")), int(rng.choice([0, 0, 1, 2]))
    page = Image.new("1", (len(text) * (advance + gap), 24))
    draw, zero = ImageDraw.Draw(page), rng.choice(["0", "O", "slashed"])
    for place, letter in enumerate(text):
        x = place * (advance + gap)
        draw.text((x, 4), "O" if letter == "0" != zero else letter, 1, font)
        if letter == "0" and zero == "slashed":
            _, top, _, bottom = font.getmask("O").getbbox()
            top, bottom = (4 + font.getbbox("O")[1] + edge for edge in (top, bottom))
            draw.line([(x, bottom - 2), (x + advance - 2, top + 1)], 1)
    dots = np.argwhere(np.asarray(page))[:, ::-1].astype(float)
    dots = dots[rng.random(len(dots)) >= rng.choice([0, 0, 0.03]) * (len(dots) > 30)]
    dots += rng.normal(0, rng.uniform(0, 0.13), dots.shape)
    dots[:, 0] = (dots[:, 0] + rng.normal(0, 0.1) * dots[:, 1]) * rng.uniform(0.75, 1.4)
    dots[:, 1] += rng.uniform(0, 0.4) * np.sin(dots[:, 0] / rng.uniform(6, 30))
    pitch, radius = 6, rng.uniform(1.7, 3.6)
    centres = (dots - dots.min(0)) * pitch + radius
    ink = np.zeros(np.ceil(centres.max(0) + radius + 1).astype(int)[::-1], np.uint8)
    for centre in (4 * centres).astype(int).tolist():
        cv2.circle(ink, centre, round(4 * radius), 255, -1, cv2.LINE_AA, 2)
    return ink.astype(np.float32) / 255


class Segments:
    """The style of one display of seven segments."""

    def __init__(self, rng: np.random.Generator):
        self.wide, self.thick = rng.uniform(0.34, 0.6), rng.uniform(0.05, 0.17)  # in heights
        self.slant = rng.choice([0, rng.uniform(0, 0.2)])
        self.gap, self.bevel = rng.uniform(0, 0.035), rng.choice([0, 1, 1, 1])
        self.spacing = self.thick + rng.uniform(0.08, 0.36)
        self.point = self.thick * rng.uniform(0.4, 0.7) + 0.008
        self.point_room = rng.choice([0, 0, rng.uniform(0, 0.25)])
        self.point_drop = rng.uniform(-0.02, 0.06)
        self.unlit = rng.choice([0, 0, rng.uniform(0, 0.16)])
        self.decimals = rng.choice([1] * 6 + [rng.uniform(0.55, 0.8)])  # size of the decimals
        self.lit = _LIT | {"7": rng.choice(["abc", "abcf"]), "9": rng.choice(["abcdfg", "abcfg"])}

    def ink(self, text: str, pixels: float) -> np.ndarray:
        """The text's ink. It is as wide as its cells, so a leading 1 has room to its left."""
        shapes, x, size = [], 0.0, 1.0
        for letter in text:
            if letter in ".:":
                room = self.point_room + 0.15 * (letter == ":")
                for y in (1 + self.point_drop,) if letter == "." else (0.3, 0.72):
                    centre = np.array([x + (room - self.spacing) / 2, y])
                    shapes.append((centre + self.point * _OCTAGON, 1.0))
                x, size = x + room, self.decimals if letter == "." else size
                continue
            for name in _ENDS:
                level = 1.0 if name in self.lit[letter] else self.unlit
                shapes.append((self._bar(name) * size + (x, 1 - size), level))
            x += (self.wide + self.spacing) * size
        outlines = [points @ [[1, 0], [-self.slant, 1]] * pixels for points, _ in shapes]
        low, high = np.vstack(outlines).min(0), np.vstack(outlines).max(0)
        ink = np.zeros(np.ceil(high - low + 1).astype(int)[::-1], np.uint8)
        for points, (_, level) in sorted(zip(outlines, shapes, strict=True), key=lambda s: s[1][1]):
            corners = (8 * (points - low)).astype(np.int32)
            cv2.fillConvexPoly(ink, corners, round(255 * level), cv2.LINE_AA, 3)
        return ink.astype(np.float32) / 255

    def _bar(self, name: str) -> np.ndarray:
        start, end = np.array(_ENDS[name]) * (self.wide, 1)
        along = (end - start) / np.hypot(*(end - start))
        start, end = start + self.gap * along, end - self.gap * along
        side, tip = along[::-1] * self.thick / 2, along * self.thick / 2 * self.bevel
        return np.array(
            [start, start + tip + side, end - tip + side, end, end - tip - side, start + tip - side]
        )


class SpareSegments(Segments):
    """A wider range of styles, down to hairlines with wide gaps and tiny points."""

    def __init__(self, rng: np.random.Generator):
        super().__init__(rng)
        if rng.random() < 0.5:
            self.thick, self.gap = rng.uniform(0.03, 0.13), rng.uniform(0, 0.07)
            self.spacing = self.thick + rng.uniform(0.08, 0.45)
            self.point = rng.uniform(0.03, 0.07)


_OCTAGON = np.array([[np.cos(turn), np.sin(turn)] for turn in np.arange(8) * np.pi / 4 + np.pi / 8])
