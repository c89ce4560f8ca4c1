"""The pinch head (5.4): in, out or hold, from the features of frames t and t-d."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

import cv2
import numpy as np
import torch
from scipy.spatial.distance import cdist
from torch import Tensor, nn
from torch.nn import functional

from assistant.hands.types import ZOOMS, Gesture, Hand, Zoom, palm_size
from assistant.lab.papers.classifier import Classifier
from assistant.lab.papers.frames import Frame
from assistant.lab.papers.views import close_move, moved, paper_move, warped
from assistant.lab.synthetic.camera import degrade
from assistant.lab.synthetic.render import Look
from assistant.lab.synthetic.studio import PALM_LENGTH, Studio, random_view
from assistant.lab.training.loop import Batch, Schedule, fast_precision, fit

STILL, MOVING = 0.06, 0.18  # changes of the gap, in palms. Pairs in between have no label.
SMALL = Schedule(8, 200, 1e-3, decay=0.1)
FULL = Schedule(200, 200, 1e-3, decay=0.1)
SIDE = 256  # pixels: the side of each frame in a pinch


@dataclass(frozen=True, eq=False)
class Pinch:
    """A few frames of one hand."""

    images: list[np.ndarray]
    gaps: list[float]  # from thumb to index, in palms

    def pairs(self) -> Iterator[tuple[int, int, Zoom]]:
        """Pairs each frame as t with every other as t-d, so movements come at several speeds."""
        for now, before in permutations(range(len(self.gaps)), 2):
            if zoom := true_zoom(self.gaps[now] - self.gaps[before]):
                yield now, before, zoom


def true_zoom(change: float) -> Zoom | None:
    if abs(change) < STILL:
        return Zoom.HOLD
    return None if abs(change) < MOVING else Zoom.IN if change > 0 else Zoom.OUT


class FeaturePinchHead(nn.Module):
    def __init__(self, width: int, side: int):
        super().__init__()
        compare = nn.Conv2d(2 * width, 64, 3, padding=1)
        # It starts as a difference of the two frames, which it would be slow to find by itself.
        compare.weight.data[:, width:] = -compare.weight.data[:, :width]
        self.layers = nn.Sequential(
            compare,
            nn.BatchNorm2d(64),
            nn.MaxPool2d(2, ceil_mode=True),
            nn.Flatten(),
            nn.Linear(64 * ((side + 1) // 2) ** 2, 32),
            nn.ReLU(),
            nn.Linear(32, len(ZOOMS)),
        ).to(memory_format=torch.channels_last)

    def forward(self, now: Tensor, earlier: Tensor) -> Tensor:
        return self.layers(torch.cat([now, earlier], 1))


def rendered_pinch(studio: Studio, rng: np.random.Generator) -> Pinch:
    """Five frames of one hand at three openings. Two of the openings are shown twice."""
    _, view, _ = studio.staged(Gesture.PINCH, random_view(rng), rng)
    openings = rng.permutation([rng.uniform(0, 0.3), rng.uniform(0.3, 0.7), rng.uniform(0.7, 1)])
    poses = studio.skeleton.frames(studio.poser.pinch(openings[[0, 0, 1, 1, 2]], rng))
    look = Look(tone=rng.uniform(0, 9), ambient=rng.uniform(0.3, 0.8))
    canvas, palm = studio.background(rng, SIDE, SIDE), SIDE * rng.uniform(0.13, 0.33)
    place = SIDE * rng.uniform((0.3, 0.5), (0.7, 0.85))
    drawn = [
        studio.renderer.draw(canvas, bones, view, look, place, palm / PALM_LENGTH)
        for bones in poses
    ]
    return _filmed(drawn, paper_move((SIDE, SIDE), SIDE, rng), rng)


def photographed_pinches(frames: Sequence[Frame], rng: np.random.Generator) -> Iterator[Pinch]:
    """No training source has clips, so each pinch is paired with the photos most like it."""
    photos = [
        (frame.image(), frame.landmarks)
        for frame in frames
        if frame.gesture is Gesture.PINCH and frame.landmarks is not None
    ]
    looks = [
        cv2.resize(image, (12, 9), interpolation=cv2.INTER_AREA).ravel() for image, _ in photos
    ]
    for distances in cdist(looks, looks) if len(photos) > 2 else ():
        alike = [photos[index] for index in distances.argsort()[[0, 0, 1, 2]]]
        # The palms are laid over one another, so that only the fingers seem to move.
        palm = alike[0][1][[0, 5, 9, 17]]
        aligned = []
        for image, landmarks in alike:
            shift = np.column_stack([np.eye(2), (palm - landmarks[[0, 5, 9, 17]]).mean(0)])
            aligned.append((warped(image, shift, max(image.shape)), moved(landmarks, shift)))
        yield _filmed(aligned, close_move(alike[0][1], SIDE, rng), rng)


def _filmed(
    shots: Sequence[tuple[np.ndarray, np.ndarray]], move: np.ndarray, rng: np.random.Generator
) -> Pinch:
    """Every frame gets the same move and the same faults (5.5), and its own small shake."""
    faults, shake = rng.integers(2**32), rng.choice([0.3, 1.5, 4])
    images = []
    for image, _ in shots:
        shaken = move + np.column_stack([np.zeros((2, 2)), rng.normal(0, shake, 2)])
        images.append(degrade(warped(image, shaken, SIDE), np.random.default_rng(faults), blur=5))
    hands = [Hand(landmarks, Gesture.PINCH) for _, landmarks in shots]
    palm = float(np.mean([palm_size(hand.landmarks) for hand in hands]))
    return Pinch(images, [hand.gap * hand.size / palm for hand in hands])


class _Task(nn.Module):
    """Batches are frame numbers, because the features are too large to copy about."""

    def __init__(self, features: Tensor):
        super().__init__()
        self.features, self.head = features, FeaturePinchHead(*features.shape[1:3])

    def forward(self, now: Tensor, before: Tensor, labels: Tensor) -> Tensor:
        self.features = self.features.to(labels.device)
        with fast_precision():
            logits = self.head(self.features[now], self.features[before])
        return functional.cross_entropy(logits.float(), labels, label_smoothing=0.05)


def train_pinch_head(
    network: Classifier,
    pinches: Iterator[Pinch],
    schedule: Schedule = SMALL,
    checkpoint: Path | None = None,
) -> FeaturePinchHead:
    """Trains the head on the frozen backbone. Every tenth pinch is kept for validation."""
    features, rows, first = [], [], 0
    for number, pinch in enumerate(pinches):
        features.append(network.features(pinch.images))
        rows += [(first + a, first + b, ZOOMS.index(zoom), number) for a, b, zoom in pinch.pairs()]
        first += len(pinch.images)
    table = np.array(rows)
    train, held = table[table[:, 3] % 10 > 0, :3], table[table[:, 3] % 10 == 0, :3]

    def sample(rng: np.random.Generator) -> Batch:
        return list(train[rng.integers(len(train), size=32)].T)

    torch.manual_seed(0)
    task = _Task(torch.cat(features))
    validation = [list(part.T) for part in np.array_split(held, len(held) // 128 + 1)]
    fit(task, sample, validation, schedule, checkpoint)
    return task.head
