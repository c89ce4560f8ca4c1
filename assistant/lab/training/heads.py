"""The gesture and pinch heads, and the whole graphs as they are exported."""

import torch
from torch import Tensor, nn

from assistant.hands.specs import FINDER
from assistant.hands.types import (
    GESTURES,
    INDEX_TIP,
    PALM,
    THUMB_TIP,
    ZOOMS,
    Gesture,
)
from assistant.lab.training.networks import (
    HandBackbone,
    LandmarkNetwork,
    PalmNetwork,
    anchors,
    as_input,
)

CLASSES = len(GESTURES) - 1  # the presence head decides on none, so it is not a class here
OTHER = GESTURES.index(Gesture.OTHER)


def lengths(vectors: Tensor) -> Tensor:
    return ((vectors * vectors).sum(-1) + 1e-8).sqrt()


def spread(points: Tensor) -> Tensor:
    """(N, P, 2) points to (N, 1): their mean distance from their middle."""
    return lengths(points - points.mean(1, keepdim=True)).mean(1, keepdim=True)


def joint_pairs() -> Tensor:
    """A (210, 21) matrix that turns landmarks into the vector between each pair of joints."""
    first, second = torch.triu_indices(21, 21, 1)
    return torch.eye(21)[first] - torch.eye(21)[second]


def shape_of(landmarks: Tensor, pairs: Tensor) -> Tensor:
    """(N, 42 + 210): places and distances, free of the hand's position and size."""
    points = (landmarks - landmarks.mean(1, keepdim=True)) / spread(landmarks)[..., None]
    distances = lengths(pairs @ points) - 1.3  # centred on their usual value
    return torch.cat([points.flatten(1), distances], 1)


class GestureHead(nn.Module):
    """Two opinions, multiplied: one from the skeleton's shape, one from the backbone's features.

    Neither can mistake a source for a label. The shape carries no trace of the camera or the room,
    and the features' classifier learns from synthetic hands alone.
    """

    pairs: Tensor
    prototypes: Tensor
    radii: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("pairs", joint_pairs())
        self.shape = nn.Sequential(
            *(nn.Linear(42 + 210 + 1, 192), nn.ReLU(), nn.Dropout(0.1)),
            *(nn.Linear(192, 128), nn.ReLU(), nn.Linear(128, 32)),
        )
        self.classify = nn.Linear(32, CLASSES)
        self.appearance = nn.Sequential(
            *(
                nn.Dropout(0.2),
                nn.Linear(HandBackbone.WIDTH, 128),
                nn.ReLU(),
                nn.Linear(128, CLASSES),
            )
        )
        self.register_buffer("prototypes", torch.zeros(CLASSES, 32))
        self.register_buffer("radii", torch.full((CLASSES,), 1e6))

    def embed(self, landmarks: Tensor, upright: Tensor) -> Tensor:
        """`upright` is 1 for a raised hand and -1 for a hanging one, which is mostly idle."""
        return self.shape(torch.cat([shape_of(landmarks, self.pairs), upright], 1))

    def forward(self, features: Tensor, landmarks: Tensor, upright: Tensor) -> Tensor:
        """(N, CLASSES) probabilities. A pose far from a gesture's prototype is not that gesture."""
        embedding = self.embed(landmarks, upright)
        shape = (
            self.classify(embedding).softmax(1) + 0.02
        ).log()  # the floor lets appearance overrule the shape
        odds = ((shape + self.appearance(features)) / 2).softmax(1)
        known = odds * (lengths(embedding[:, None] - self.prototypes) < self.radii)
        return known + (1 - known.sum(1, keepdim=True)) * torch.eye(CLASSES)[OTHER]


class PinchHead(nn.Module):
    """Decides between zoom in, zoom out and hold, from the landmarks at t and at t-d."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(5, 32), nn.ReLU(), nn.Linear(32, len(ZOOMS)))

    def forward(self, now: Tensor, earlier: Tensor) -> Tensor:
        gaps = [
            lengths(hand[:, INDEX_TIP] - hand[:, THUMB_TIP])[:, None] for hand in (now, earlier)
        ]
        palms = [spread(hand[:, PALM]) for hand in (now, earlier)]
        # The palm's change tells a hand that comes nearer from fingers that part.
        changes = [4 * (gaps[0] - gaps[1]), 4 * (palms[0] - palms[1])]
        sizes = torch.cat([*gaps, *changes, spread(now)], 1)
        return self.layers(2 * sizes / (palms[0] + palms[1]))


class HandGraph(nn.Module):
    """One backbone, four heads."""

    INPUTS = ("crop", "upright", "earlier")
    OUTPUTS = ("presence", "landmarks", "gesture", "zoom")

    def __init__(self, reader: LandmarkNetwork, gesture: GestureHead, pinch: PinchHead):
        super().__init__()
        self.reader, self.gesture, self.pinch = reader, gesture, pinch

    def forward(self, crop: Tensor, upright: Tensor, earlier: Tensor) -> tuple[Tensor, ...]:
        features, presence, landmarks = self.reader(as_input(crop))
        gesture = self.gesture(features, landmarks, upright)
        return presence.sigmoid(), landmarks, gesture, self.pinch(landmarks, earlier).softmax(1)


class FinderGraph(nn.Module):
    """For each anchor, a score and a palm: x, y, side, and the way from wrist to knuckle."""

    INPUTS = ("region",)
    OUTPUTS = ("scores", "palms")

    def __init__(self, finder: PalmNetwork):
        super().__init__()
        self.finder = finder

    def forward(self, region: Tensor) -> tuple[Tensor, ...]:
        scores, raw = self.finder(as_input(region))
        raw = raw / FINDER.pixels
        palms = [raw[..., :2] + anchors(), raw[..., 2:3], raw[..., 8:10] - raw[..., 4:6]]
        return scores.sigmoid(), torch.cat(palms, 2)
