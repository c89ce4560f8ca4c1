"""Trains the gesture and pinch heads on a frozen backbone (the paper's second phase)."""

from collections import Counter
from collections.abc import Callable

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from assistant.hands.crops import Crop
from assistant.hands.types import GESTURES, INDEX_TIP, THUMB_TIP, ZOOMS, Gesture, Zoom, palm_size
from assistant.lab.synthetic.studio import Studio
from assistant.lab.training.examples import SYNTHETIC
from assistant.lab.training.heads import CLASSES, OTHER, GestureHead, PinchHead, lengths
from assistant.lab.training.loop import Batch, Schedule, fit, stack
from assistant.lab.training.skeletons import Table

SHAPE = Schedule(epochs=16, steps=300, rate=2e-3, decay=0.02)
APPEARANCE = Schedule(epochs=12, steps=300, rate=2e-3, decay=0.05)
PINCH = Schedule(epochs=8, steps=300, rate=1e-2)
BATCH = 256
# Each source's share of a batch. Sources that are not listed get REAL_SHARE each.
SHARES = {
    SYNTHETIC: 0.27,
    "skeletons": 0.16,
    "hagrid-landmarks": 0.24,
    "groceries": 0.005,
    "fingers": 0.03,
}
REAL_SHARE = 0.05
RADIUS_QUANTILE = (
    0.995  # the share of a gesture's training hands that lie within its prototype's radius
)
STILL, MOVING = 0.04, 0.09  # changes of the gap, in palms; what lies between is left unlabelled


def _robust_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Generalised cross-entropy, which does not chase the sources' mislabelled hands."""
    right = logits.softmax(1).gather(1, labels[:, None]).clamp(min=1e-6)
    return ((1 - right**0.3) / 0.3).mean()


class ShapeTask(nn.Module):
    def __init__(self, head: GestureHead):
        super().__init__()
        self.head = head
        self.centres = nn.Parameter(torch.zeros_like(head.prototypes))

    def forward(self, landmarks: Tensor, upright: Tensor, _: Tensor, labels: Tensor) -> Tensor:
        embedding = self.head.embed(landmarks, upright)
        # Each gesture is drawn toward a centre, so that distance from it means something.
        apart = (embedding - self.centres[labels]).square().mean(1) * (labels != OTHER)
        return _robust_loss(self.head.classify(embedding), labels) + 0.02 * apart.mean()


class AppearanceTask(nn.Module):
    def __init__(self, head: GestureHead):
        super().__init__()
        self.head = head

    def forward(
        self, landmarks: Tensor, upright: Tensor, features: Tensor, labels: Tensor
    ) -> Tensor:
        return F.cross_entropy(self.head.appearance(features.float()), labels, label_smoothing=0.03)


def fit_gesture_head(
    photos: Table, skeletons: Table, schedule: Callable[[Schedule], Schedule] = lambda full: full
) -> GestureHead:
    torch.manual_seed(0)
    head, everything = GestureHead(), Table.joined(photos.bare(), skeletons)
    head.appearance.requires_grad_(False)
    _fit_on(ShapeTask(head), everything, schedule(SHAPE), shake=1.0)
    head.requires_grad_(False).appearance.requires_grad_(True)
    rendered = photos.where(photos.source == SYNTHETIC)
    _fit_on(AppearanceTask(head), rendered, schedule(APPEARANCE), shake=0.0)

    embeddings = head.embed(torch.tensor(everything.landmarks), torch.tensor(everything.upright))
    agreed = head.classify(embeddings).argmax(1).numpy() == everything.gesture
    for gesture in range(CLASSES):
        members = embeddings[agreed & (everything.gesture == gesture)]
        if gesture != OTHER and len(members):
            head.prototypes[gesture] = members.mean(0)
            head.radii[gesture] = lengths(members - members.mean(0)).quantile(RADIUS_QUANTILE)
    return head


def shaken(landmarks: np.ndarray, shake: float, rng: np.random.Generator) -> np.ndarray:
    """Mirrors, turns and stretches landmarks at random, and adds scatter like the backbone's."""
    count = len(landmarks)
    warp = np.eye(2) + shake * rng.normal(0, 0.06, (count, 2, 2))
    warp[:, :, 0] *= rng.choice([-1, 1], (count, 1)) if shake else 1
    scatter = shake * rng.uniform(0, 0.012, (count, 1, 1)) * rng.standard_normal((count, 21, 2))
    return (landmarks @ warp + scatter).astype("f")


def _fit_on(task: nn.Module, table: Table, schedule: Schedule, shake: float) -> None:
    def sampler(part: Table) -> Callable[[np.random.Generator], Batch]:
        sizes = Counter(part.source.tolist())
        shares = np.cumsum(
            [SHARES.get(source, REAL_SHARE) / sizes[source] for source in part.source.tolist()]
        )

        def sample(rng: np.random.Generator) -> Batch:
            rows = part.where(np.searchsorted(shares, shares[-1] * rng.random(BATCH)))
            return shaken(rows.landmarks, shake, rng), rows.upright, rows.features, rows.gesture

        return sample

    held_out = np.arange(len(table)) // 40 % 10 == 0
    check, rng = sampler(table.where(held_out)), np.random.default_rng(0)
    fit(task, sampler(table.where(~held_out)), [check(rng) for _ in range(16)], schedule)


class PinchTask(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.head = PinchHead()

    def forward(self, now: Tensor, earlier: Tensor, labels: Tensor) -> Tensor:
        return F.cross_entropy(self.head(now, earlier), labels)


def fit_pinch_head(studio: Studio, photos: Table, schedule: Schedule, count: int) -> PinchHead:
    """Pairs come from synthetic sequences, and from real pinches whose tips are moved."""
    torch.manual_seed(0)
    rng = np.random.default_rng(4)
    real = photos.landmarks[
        (photos.gesture == GESTURES.index(Gesture.PINCH)) & (photos.source != SYNTHETIC)
    ]
    rows: list[tuple[object, ...]] = []
    while len(rows) < count:
        change = rng.normal(0, rng.choice([0.02, 0.1, 0.3]))
        if len(real) and rng.random() < 0.4:
            pair = np.repeat(real[None, rng.integers(len(real))], 2, 0).astype(float)
            step = (
                change
                * (pair[1, INDEX_TIP] - pair[1, THUMB_TIP])
                * np.array([[0.2], [0.35], [0.5]])
            )
            pair[1, INDEX_TIP - 2 : INDEX_TIP + 1] += step
            pair[1, THUMB_TIP - 2 : THUMB_TIP + 1] -= step
        else:
            pair = studio.pinch_sequence(np.clip(rng.random() + np.array([0, change]), 0, 1), rng)
        pair = 100 * pair / palm_size(pair[0])
        grown = -np.diff(np.linalg.norm(pair[:, INDEX_TIP] - pair[:, THUMB_TIP], axis=1))[0] / 100
        if STILL < abs(grown) < MOVING:
            continue
        zoom = Zoom.HOLD if abs(grown) <= STILL else Zoom.IN if grown > 0 else Zoom.OUT
        pair[1] *= rng.normal(1, 0.025)  # the hand comes nearer or goes away
        pair += _scatter(rng)
        rows.append((*Crop.around_hand(pair[0]).from_frame(pair), ZOOMS.index(zoom)))
    columns, cut = stack(rows), count // 10 + 1

    def sample(rng: np.random.Generator) -> Batch:
        chosen = rng.integers(cut, count, BATCH)
        return [column[chosen] for column in columns]

    task = PinchTask()
    fit(task, sample, [[column[:cut] for column in columns]], schedule)
    return task.head


def _scatter(rng: np.random.Generator) -> np.ndarray:
    """Noise like the backbone's in two frames, for a palm of 100. It is least at the tips."""
    spread = np.full((21, 1), 3.0)
    spread[[THUMB_TIP, INDEX_TIP]] = 1.2
    return spread * rng.standard_normal((2, 21, 2))
