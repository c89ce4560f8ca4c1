"""The heads' training data: skeletons, with the backbone's features where there is a photo."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields

import numpy as np
import torch
from tqdm import tqdm

from assistant.hands.crops import Crop
from assistant.hands.types import GESTURES, PALM, palm_size
from assistant.lab.data.records import LabelledSkeleton
from assistant.lab.synthetic.studio import Studio, random_gesture, random_view
from assistant.lab.training.augment import hand_view
from assistant.lab.training.examples import SYNTHETIC, Example
from assistant.lab.training.loop import device, fast_precision
from assistant.lab.training.networks import HandBackbone, LandmarkNetwork, as_input

PHOTO_SHAPES = (9 / 16, 3 / 4, 1, 4 / 3, 16 / 9)  # width over height


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of training data, with a row for each hand."""

    source: np.ndarray
    gesture: np.ndarray
    landmarks: np.ndarray  # (N, 21, 2) in the hand's crop
    upright: np.ndarray  # (N, 1)
    features: np.ndarray  # (N, WIDTH), or (N, 0) for bare skeletons

    def __len__(self) -> int:
        return len(self.source)

    def where(self, rows: np.ndarray) -> "Table":
        return Table(*(getattr(self, column.name)[rows] for column in fields(self)))

    def bare(self) -> "Table":
        return Table(self.source, self.gesture, self.landmarks, self.upright, self.features[:, :0])

    @staticmethod
    def joined(*tables: "Table") -> "Table":
        return Table(*(np.concatenate([getattr(t, c.name) for t in tables]) for c in fields(Table)))


def from_skeletons(source: str, skeletons: Iterable[LabelledSkeleton]) -> Table:
    rows = []
    for skeleton in skeletons:
        points = skeleton.landmarks if skeleton.square_pixels else unsquashed(skeleton.landmarks)
        points = 100 * points / palm_size(points)
        crop = Crop.around_hand(points)
        rows.append(
            (GESTURES.index(skeleton.gesture), crop.from_frame(points), [math.cos(crop.angle)])
        )
    gestures, landmarks, upright = map(np.array, zip(*rows, strict=True))
    nothing = np.zeros((len(rows), 0), np.float16)
    return Table(
        np.full(len(rows), source), gestures, landmarks.astype("f"), upright.astype("f"), nothing
    )


def synthetic_skeletons(studio: Studio, count: int) -> Table:
    rng = np.random.default_rng(2)
    gestures = (random_gesture(rng) for _ in tqdm(range(count), "posing", mininterval=5))
    posed = (
        LabelledSkeleton(studio.staged(gesture, random_view(rng), rng)[2], gesture)
        for gesture in gestures
    )
    return from_skeletons("skeletons", posed)


@torch.no_grad()
def from_photos(network: LandmarkNetwork, examples: Sequence[Example], real_views: int) -> Table:
    """What the frozen backbone makes of augmented views of each labelled hand."""
    rng = np.random.default_rng(3)
    hands = [
        (example, hand, GESTURES.index(hand.gesture))
        for example in examples
        for hand in example.hands * (1 if example.source == SYNTHETIC else real_views)
        if hand.gesture
    ]
    network.to(device())
    features = np.zeros((len(hands), HandBackbone.WIDTH), np.float16)
    landmarks, upright = np.zeros((len(hands), 21, 2), "f"), np.zeros((len(hands), 1), "f")
    for start in tqdm(range(0, len(hands), 8), "reading crops", mininterval=5):
        rows = slice(start, start + 8)
        views = [hand_view(example, hand, rng, shake=0.5) for example, hand, _ in hands[rows]]
        upright[rows, 0] = [view[1] for view in views]
        with fast_precision():
            pooled, _, located = network(
                as_input(torch.tensor(np.stack([v[0] for v in views]), device=device()))
            )
        features[rows], landmarks[rows] = pooled.cpu(), located.cpu()
    network.cpu()
    sources, gestures = (
        np.array([e.source for e, _, _ in hands]),
        np.array([g for _, _, g in hands]),
    )
    return Table(sources, gestures, landmarks, upright, features)


def unsquashed(shares: np.ndarray) -> np.ndarray:
    """Restores landmarks' proportions, by the photo shape that gives the most natural palm."""

    def oddness(points: np.ndarray) -> float:
        wrist, index, middle, _, little = points[PALM]
        along, across = complex(*(middle - wrist)), complex(*(little - index))
        ratio = across / (along or 1)
        return abs(complex(ratio.real, abs(ratio.imag)) - complex(-0.2, 0.58))

    return min((shares * (shape, 1) for shape in PHOTO_SHAPES), key=oddness)
