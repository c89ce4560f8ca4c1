"""Trains the small network that tells what each finger does from a flat skeleton."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from assistant.hands.crops import Crop
from assistant.hands.fingers import Trait
from assistant.hands.specs import FINGERS_FILE
from assistant.hands.types import Gesture
from assistant.lab.data.hands import hagrid_poses
from assistant.lab.synthetic import poses
from assistant.lab.synthetic.studio import Studio, random_view, random_viewpoint
from assistant.lab.training.export import export
from assistant.lab.training.fit_heads import BATCH, shaken
from assistant.lab.training.heads import joint_pairs, shape_of
from assistant.lab.training.loop import Batch, Schedule, fit
from assistant.lab.training.skeletons import unsquashed

SCHEDULE = Schedule(epochs=20, steps=300, rate=2e-3, decay=0.02)
POSES, VIEWS = 20_000, 3
# For each trait: two landmarks, and their distance in palms at which it is 0 and 1.
SPANS = {
    Trait.THUMB: (4, 17, 0.95, 1.4),
    Trait.INDEX: (8, 0, 1.1, 1.85),
    Trait.MIDDLE: (12, 0, 1.2, 1.9),
    Trait.RING: (16, 0, 1.15, 1.8),
    Trait.LITTLE: (20, 0, 1.05, 1.6),
    Trait.THUMB_ON_INDEX: (4, 8, 0.5, 0.2),
    Trait.THUMB_ON_MIDDLE: (4, 12, 0.5, 0.2),
    Trait.PARTED: (8, 12, 0.25, 0.6),
}
# The traits that each HaGRID class implies, in Trait's order, with ? for any (model-labelled).
# to measure how well a pose that the network has never seen can be taught.
IMPLIED = {
    "fist": "00000???",
    "like": "1000000?",
    "dislike": "1000000?",
    "palm": "1111100?",
    "stop": "?1111000",
    "stop_inverted": "?1111000",
    "four": "0111100?",
    "three": "0111000?",
    "three2": "1110000?",
    "one": "010000?1",
    "peace": "01100001",
    "peace_inverted": "01100001",
    "two_up": "01100000",
    "two_up_inverted": "01100000",
    "ok": "??11110?",
}
BENDS = (poses.UP, poses.UP, poses.DOWN, poses.DOWN, poses.DOWN, (poses.ARCHED, poses.CLAWED))


class FingerNetwork(nn.Module):
    INPUTS, OUTPUTS = ("landmarks",), ("traits",)
    pairs: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("pairs", joint_pairs())
        self.layers = nn.Sequential(
            *(nn.Linear(42 + 210, 160), nn.ReLU()),
            *(nn.Linear(160, 128), nn.ReLU(), nn.Linear(128, len(Trait))),
        )

    def forward(self, landmarks: Tensor) -> tuple[Tensor]:
        return (self.layers(shape_of(landmarks, self.pairs)).sigmoid(),)


class _Task(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.network = FingerNetwork()

    def forward(self, landmarks: Tensor, traits: Tensor) -> Tensor:
        known = ~traits.isnan()
        return F.binary_cross_entropy(self.network(landmarks)[0][known], traits[known])


def train_fingers(
    studio: Studio, target: Path, schedule: Schedule = SCHEDULE, count: int = POSES
) -> None:
    torch.manual_seed(0)
    (posed, measured), (real, implied) = _posed(studio, count), _real()
    landmarks, traits = np.concatenate([posed, real]), np.concatenate([measured, implied])
    weights = np.concatenate(
        [np.full(len(posed), 3 / len(posed)), np.full(len(real), 1 / len(real))]
    )

    def sampler(rows: np.ndarray) -> Callable[[np.random.Generator], Batch]:
        shares = np.cumsum(weights * rows)

        def sample(rng: np.random.Generator) -> Batch:
            chosen = np.searchsorted(shares, shares[-1] * rng.random(BATCH), "right")
            return shaken(landmarks[chosen], 1.2, rng), traits[chosen]

        return sample

    task, held_out = _Task(), np.arange(len(traits)) // (10 * VIEWS) % 10 == 0
    checks = [sampler(held_out)(np.random.default_rng(seed)) for seed in range(16)]
    fit(task, sampler(~held_out), checks, schedule)
    export(task.network, target / FINGERS_FILE, [(case[None],) for case in checks[0][0][:8]])


def _posed(studio: Studio, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Flat skeletons of any mix of bent fingers, with traits measured in three dimensions."""
    rng, thumbs = np.random.default_rng(6), (*poses.ANY_THUMB, poses.THUMB_OUT, 8, 12, 11, 15)
    first, second, low, high = map(np.array, zip(*SPANS.values(), strict=True))
    flat, traits = [], []
    for _ in range(count):
        rule = poses.RULES[rng.integers(len(poses.RULES))]
        if rng.random() < 0.7:
            bends = tuple(BENDS[index] for index in rng.integers(len(BENDS), size=4))
            rule = poses.Rule(Gesture.OTHER, bends, thumbs)
        frames = studio.skeleton.frames(
            studio.poser.follow(rule, rng)[None], rng.normal(1, 0.03, 5) * rng.normal(1, 0.04)
        )
        solid = studio.skeleton.landmarks(frames)[0]
        spans = np.linalg.norm(solid[first] - solid[second], axis=1)
        spans /= np.linalg.norm(solid[9] - solid[0])
        for _ in range(VIEWS):
            flat.append(random_viewpoint(random_view(rng), rng).project(solid)[:, :2])
            traits.append(((spans - low) / (high - low)).clip(0, 1))
    return _in_crops(flat), np.array(traits, "f")


def _real() -> tuple[np.ndarray, np.ndarray]:
    hands = [(IMPLIED[name], points) for name, points in hagrid_poses() if name in IMPLIED]
    traits = [[np.nan if mark == "?" else int(mark) for mark in marks] for marks, _ in hands]
    return _in_crops([unsquashed(points) for _, points in hands]), np.array(traits, "f")


def _in_crops(hands: list[np.ndarray]) -> np.ndarray:
    return np.array([Crop.around_hand(1000 * hand).from_frame(1000 * hand) for hand in hands], "f")
