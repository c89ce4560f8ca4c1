"""The picture that a job is about: cut to the view, with the gesturing hand painted out."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from assistant.hands.mask import hand_mask
from assistant.media import long_side_limit, shrink
from assistant.scene.jobs import Job, PointedJob
from assistant.scene.print.boxes import upright
from assistant.scene.print.line import Line
from assistant.shares import Point

LONGEST_SIDE = 3000  # enough for the small print of a whole page
Box = tuple[int, int, int, int]  # x0, y0, x1, y1, in pixels
AHEAD = 0.12  # in palms past the fingertip


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: np.ndarray
    hidden: np.ndarray | None  # 255 where a hand was
    origin: np.ndarray  # the top left, in shares of the whole frame
    scale: np.ndarray  # the whole frame's width and height, in this picture's pixels
    own_lines: tuple[Line, ...] = ()  # a PDF's own text, which needs no recognising

    @classmethod
    def of(cls, image: np.ndarray, job: Job) -> "Picture":
        size = np.array(image.shape[1::-1])
        low = np.floor(np.clip(job.region[:2], 0, 1) * size).astype(int).clip(0, size - 16)
        high = np.maximum(np.ceil(np.clip(job.region[2:], 0, 1) * size).astype(int), low + 16)
        pixels = image[low[1] : high[1], low[0] : high[0]]
        pixels = shrink(pixels, long_side_limit(pixels, LONGEST_SIDE))
        origin, span = low / size, (high - low) / size
        hidden = None
        if job.hands:
            # A wide margin would also wipe out the thing at the fingertip.
            margin = -0.02 if isinstance(job, PointedJob) else 0.04
            hidden = hand_mask(
                ((np.array(h) - origin) / span for h in job.hands), pixels.shape, margin
            )
            pixels = _painted_out(pixels, hidden)
        # A caller may reuse its array, while the evidence of this picture is remembered.
        pixels = pixels.copy() if np.may_share_memory(pixels, image) else pixels
        scale = pixels.shape[1::-1] / span
        own = (
            Line.certain(line.text, (corners - origin) * scale)
            for line in (job.origin.lines if job.origin else ())
            # A line that the edge of a zoomed view cuts is read from what shows of it.
            if (
                np.abs((corners := upright(*line.box)) - origin - span / 2) <= span / 2 + 0.002
            ).all()
        )
        return cls(pixels, hidden, origin, scale, tuple(own))

    def without(self, hand: np.ndarray) -> "Picture":
        """The picture with one more hand painted out. `hand` is a mask of any size."""
        hidden = cv2.resize(
            cv2.dilate(255 * hand.astype(np.uint8), np.ones((3, 3))), self.size.tolist()
        )
        return replace(self, pixels=_painted_out(self.pixels, hidden), hidden=hidden)

    @property
    def size(self) -> np.ndarray:
        return np.array(self.pixels.shape[1::-1])

    def to_pixels(self, point: Point) -> np.ndarray:
        return ((point - self.origin) * self.scale).clip(0, self.size - 1)

    def target(self, job: PointedJob, ahead: float = AHEAD) -> np.ndarray:
        """The pixel that a job is about: a finger means what lies just past its tip."""
        if job.at is None:
            return self.size / 2
        x, y = np.add(job.at, ahead * np.array(job.direction))
        return self.to_pixels((x, y))

    def to_shares(self, points: np.ndarray) -> tuple[Point, ...]:
        return tuple((x, y) for x, y in (points / self.scale + self.origin).round(4).tolist())

    def square(self, centre: np.ndarray, share: float) -> tuple[np.ndarray, np.ndarray]:
        """A square crop, `share` of the shorter side and kept inside, and its top left corner."""
        box = self.square_box(centre, share)
        return self.cut(box), np.array(box[:2])

    def square_box(self, centre: np.ndarray, share: float) -> Box:
        side = max(int(share * self.size.min()), 8)
        x, y = (centre - side / 2).clip(0, self.size - side).astype(int).tolist()
        return x, y, x + side, y + side

    def is_same(self, other: "Picture") -> bool:
        parts = ("origin", "scale", "pixels")
        return len(self.own_lines) == len(other.own_lines) and all(
            np.array_equal(getattr(self, part), getattr(other, part)) for part in parts
        )

    def cut(self, box: Box) -> np.ndarray:
        return self.pixels[box[1] : box[3], box[0] : box[2]]

    @property
    def box(self) -> Box:
        return 0, 0, self.pixels.shape[1], self.pixels.shape[0]

    def is_hidden(self, points: np.ndarray) -> np.ndarray:
        if self.hidden is None:
            return np.zeros(len(points), bool)
        x, y = points.clip(0, self.size - 1).astype(int).T
        return self.hidden[y, x] > 0


def _painted_out(pixels: np.ndarray, hidden: np.ndarray) -> np.ndarray:
    """Fills with the colours around, at low resolution: a smooth patch suggests no object."""
    small, holes = shrink(pixels, 128), shrink(hidden, 128)
    filling = cv2.inpaint(small, cv2.dilate(holes, np.ones((3, 3))), 2, cv2.INPAINT_TELEA)
    return cv2.copyTo(cv2.resize(filling, pixels.shape[1::-1]), hidden, pixels.copy())
