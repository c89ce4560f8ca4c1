"""Where the keys of a panel are. Places are on the panel: in pixels, with its print upright."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from assistant.scene.panel.labels import label_meant
from assistant.scene.print.boxes import upright
from assistant.shares import Point

# A key reaches this share of the way to the next. What is left over lies between keys.
REACH = 0.4
# It reaches no further than this past its label, across and down, in heights of the print. A key
# with only a symbol on it is unknown to us, and must not be taken for part of its neighbour.
FURTHEST = np.array([1.6, 0.9])


@dataclass(frozen=True, eq=False)
class KeyArea:
    label: str  # empty if it cannot be read
    middle: np.ndarray
    half: np.ndarray  # half of its width and height

    def holds(self, place: np.ndarray, slack: float = 1.0) -> bool:
        return bool((np.abs(place - self.middle) <= slack * self.half).all())

    @property
    def corners(self) -> np.ndarray:
        return self.middle + upright(*-self.half, *self.half)


@dataclass(frozen=True, eq=False)
class Panel:
    keys: tuple[KeyArea, ...]
    origin: np.ndarray  # of the panel's places, in shares of the frame that it was read from
    axes: np.ndarray  # a step across the panel and a step down it, in the same shares

    def place_of(self, point: Point | np.ndarray) -> np.ndarray:
        return (point - self.origin) @ np.linalg.inv(self.axes)

    def to_shares(self, places: np.ndarray) -> np.ndarray:
        return self.origin + places @ self.axes

    def under(self, place: np.ndarray) -> KeyArea | None:
        """The key at a place, if there is just one and its label is known."""
        keys = [key for key in self.keys if key.holds(place)]
        return keys[0] if len(keys) == 1 and keys[0].label else None

    def named(self, words: str) -> KeyArea | None:
        label = label_meant(words, (key.label for key in self.keys))
        keys = [key for key in self.keys if key.label == label]
        return keys[0] if len(keys) == 1 else None

    def bounds(self, margin: float = 0.0) -> KeyArea:
        """All the keys as one, with a margin that is given in keys."""
        corners = np.vstack([key.corners for key in self.keys])
        usual = 2 * np.median([key.half for key in self.keys], 0)
        low, high = corners.min(0), corners.max(0)
        return KeyArea("", (low + high) / 2, (high - low) / 2 + margin * usual)


def spread(labels: Sequence[KeyArea], height: float) -> tuple[KeyArea, ...]:
    """Grows the box of each label into its key. `height` is that of a line of the print."""
    middles, halves = np.array([k.middle for k in labels]), np.array([k.half for k in labels])
    apart = np.abs(middles[:, None] - middles)
    in_line = (apart < halves[:, None] + halves + height / 2)[..., ::-1]
    beyond = apart > np.maximum(halves[:, None], halves)
    pitches = np.where(in_line & beyond, apart, np.inf).min(1)
    # Where a neighbour is hidden or was missed, the usual pitch keeps its place free.
    usual = [np.median(known) if (known := p[p < np.inf]).size else np.inf for p in pitches.T]
    reaches = np.minimum(REACH * np.minimum(pitches, usual), halves + FURTHEST * height)
    return tuple(
        replace(key, half=np.maximum(reach, 0.8 * key.half))
        for key, reach in zip(labels, reaches, strict=True)
    )
