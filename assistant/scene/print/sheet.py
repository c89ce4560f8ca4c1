"""Finds a sheet of paper in a small picture: a pale shape with straight sides and print on it."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.media import shrink

SIZE = 320  # pixels on the longer side, which the lengths below are for
PRINT_WIDTH = 7  # strokes and rows that are thinner than this are print
BORDER = 2  # a sheet that comes this near to the picture's edge is cut off by it
SMALLEST = 0.06  # of the picture's area
LEAST_FILL = 0.88  # of its outline, since a thumb or a dark heading takes a bite out of it
LEAST_CONTRAST = 14  # grey levels by which paper must outshine what lies beside it
MOST_TINT = 0.3  # paper is less saturated than this, even by lamplight
MOST_SKEW = np.radians(25)  # how far perspective may take two sides from square or parallel
PLAIN, MOST_ROUGH = 12, 0.2  # grey levels across a few pixels, and the share that may exceed them
INK = 10  # grey levels by which blurred print is still darker than its paper
# A page has at least this many marks both down and across, where a sign has only a few rows.
LEAST_MARKS = 9
WORD_HEIGHT, WORD_LENGTH = 2.5, 3.5
EDGES = ("left", "top", "right", "bottom")


@dataclass(frozen=True, eq=False)
class SheetInView:
    outline: np.ndarray  # the corners of the part in view, clockwise, in shares of the picture
    cuts: dict[str, float]  # each edge of the picture that cuts it, and the share along which
    sides: int  # how many of its own sides are in view
    has_small_print: bool
    print_runs_off: bool

    @property
    def is_whole(self) -> bool:
        return not self.cuts

    @property
    def bounds(self) -> np.ndarray:
        return np.append(self.outline.min(0), self.outline.max(0))

    @property
    def span(self) -> np.ndarray:
        """The shares of the picture's width and height that it takes up."""
        return np.ptp(self.outline, axis=0)


def find_sheet(image: np.ndarray) -> SheetInView | None:
    small = shrink(image, SIZE)
    if min(small.shape[:2]) < 8 * PRINT_WIDTH:
        return None
    red, green, blue = cv2.split(small)
    whiteness = cv2.min(cv2.min(red, green), blue)
    blank = cv2.morphologyEx(whiteness, cv2.MORPH_CLOSE, np.ones((PRINT_WIDTH,) * 2, np.uint8))
    for pale in _pale_parts(blank):
        outline = _outline(pale)
        if outline is not None and (sheet := _as_sheet(outline, small, whiteness, blank)):
            return sheet
    return None


def _pale_parts(blank: np.ndarray) -> Iterator[np.ndarray]:
    """Masks that may part paper from the rest, the likeliest first."""

    def parting(values: np.ndarray) -> float:
        return cv2.threshold(values, 0, 1, cv2.THRESH_OTSU)[0] if values.size else 0.0

    some = blank[::3, ::3].ravel()
    usual = parting(some)
    yield blank > usual
    yield blank > parting(some[some > usual])  # on a pale table
    yield blank > parting(some[some <= usual])  # partly in shade
    # In uneven light only its edges part it. This also takes in paper that fills the picture.
    is_plain = cv2.morphologyEx(blank, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) <= PLAIN
    yield is_plain & (blank > 0.6 * some.max())


def _outline(pale: np.ndarray) -> np.ndarray | None:
    """The corners of the largest pale shape, if it is large and has few enough to be a sheet."""
    parted = cv2.morphologyEx(pale.astype(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    shapes, _ = cv2.findContours(parted, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not shapes:
        return None
    shape = max(shapes, key=cv2.contourArea)
    hull = cv2.convexHull(shape)
    if cv2.contourArea(shape) < max(SMALLEST * pale.size, LEAST_FILL * cv2.contourArea(hull)):
        return None
    corners = cv2.approxPolyDP(hull, 3, True)[:, 0]
    return corners if 3 <= len(corners) <= 8 else None


def _as_sheet(
    outline: np.ndarray, small: np.ndarray, whiteness: np.ndarray, blank: np.ndarray
) -> SheetInView | None:
    size = np.array(blank.shape[::-1])
    # For each corner and each of EDGES, whether the corner lies on that edge.
    touches = np.hstack([outline, size - 1 - outline]) <= BORDER
    ends = np.stack([outline, np.roll(outline, -1, 0)], 1)
    is_own = ~(touches & np.roll(touches, -1, 0)).any(1)
    sides = [side for side in ends[is_own] if np.hypot(*(side[1] - side[0])) > 3 * PRINT_WIDTH]
    if len(sides) > 4 or not _are_square(sides) or not all(_is_edge(s, blank) for s in sides):
        return None
    if not touches.any() and len(sides) < 4:
        return None
    inside = cv2.fillConvexPoly(np.zeros_like(blank), outline, 1)
    inside = cv2.erode(inside, np.ones((PRINT_WIDTH,) * 2, np.uint8))
    colour = cv2.mean(small, inside)[:3]
    if min(colour) < (1 - MOST_TINT) * max(colour):
        return None
    # With its print taken away, paper is plain, unlike grass, cobbles or the picture on a packet.
    roughness = cv2.morphologyEx(blank, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
    if cv2.mean((roughness > PLAIN).view(np.uint8), inside)[0] > MOST_ROUGH:
        return None
    # Rows of small print run together, so only the darker half of each smudge counts.
    is_dark = (cv2.subtract(blank, whiteness) > INK) & (whiteness < cv2.blur(whiteness, (5, 5)))
    ink = is_dark & (inside > 0)
    rims = ink[:, :3], ink[:3], ink[:, -3:], ink[-3:]
    cuts = {
        edge: float(np.ptp(outline[on] / size, axis=0).max())
        for edge, on in zip(EDGES, touches.T, strict=True)
        if on.any()
    }
    return SheetInView(
        (outline + 0.5) / size,
        cuts,
        len(sides),
        has_small_print=_is_small_print(ink),
        print_runs_off=any(rim.mean() > 0.04 for rim in rims),
    )


def _are_square(sides: list[np.ndarray]) -> bool:
    # Four times an angle is the same for sides that are parallel or at right angles.
    turns = np.array([complex(*(end - start)) ** 4 for start, end in sides])
    return bool((np.abs(np.angle(turns[:, None] / turns)) < 4 * MOST_SKEW).all())


def _is_edge(side: np.ndarray, blank: np.ndarray) -> bool:
    """Whether the light drops at once along most of the side, as it does not in a soft shadow."""
    start, end = side
    along = (end - start) / np.hypot(*(end - start))
    inward = 4 * np.array([-along[1], along[0]])
    places = np.linspace(start, end, 24)[2:-2]
    last = np.array(blank.shape[::-1]) - 1
    inner, outer = (
        blank[tuple((places + step).round().clip(0, last).astype(int).T[::-1])].astype(int)
        for step in (inward, -inward)
    )
    return bool((inner - outer >= LEAST_CONTRAST).mean() >= 0.6)


def _is_small_print(ink: np.ndarray) -> bool:
    fewer, more = sorted((_marks(ink), _marks(ink.T)))
    # From further away, letters run together into words, which are few but long.
    high, long = sorted(ink.sum() / max(_starts(way).sum(), 1) for way in (ink, ink.T))
    are_words = fewer >= 3 and high <= WORD_HEIGHT and long >= WORD_LENGTH
    return fewer >= LEAST_MARKS or (more >= LEAST_MARKS and are_words)


def _starts(ink: np.ndarray) -> np.ndarray:
    return ink[1:] & ~ink[:-1]


def _marks(ink: np.ndarray) -> float:
    """How many marks a line down the picture crosses, where they are many."""
    counts = _starts(ink).sum(0)
    return float(np.percentile(counts[counts > 0], 75)) if counts.any() else 0.0
