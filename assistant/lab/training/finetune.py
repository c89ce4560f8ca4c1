"""Fine-tunes the backbone and the finder: on synthetic hands first, then on real ones."""

import copy
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from assistant.hands.specs import FINDER
from assistant.hands.types import GESTURES, INDEX_TIP, THUMB_TIP
from assistant.lab.training.augment import Pool, empty_view, finder_view, hand_view
from assistant.lab.training.examples import SYNTHETIC, Example
from assistant.lab.training.heads import CLASSES, lengths
from assistant.lab.training.loop import Batch, Schedule, fast_precision, fit, stack
from assistant.lab.training.networks import (
    HandBackbone,
    LandmarkNetwork,
    PalmNetwork,
    anchors,
    as_input,
)

BATCH = 16
UNLABELLED = -1
# Each phase's share of synthetic examples. Neither is pure, so that neither undoes the other.
PHASES = {"synthetic": 0.75, "real": 0.4}


def _freeze(network: nn.Module, *parts: nn.Module) -> None:
    """Freezes `parts` and the depthwise layers, which hold few weights but take most CPU time."""
    depthwise = [m for m in network.modules() if isinstance(m, nn.Conv2d) and m.groups > 1]
    for part in (*parts, *depthwise):
        part.requires_grad_(False)
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]


class ReaderTask(nn.Module):
    """The loss on landmarks and presence, and on the gestures of synthetic hands only.

    Real gesture labels stay out of the backbone, so that it cannot mistake a source for a label.
    """

    def __init__(self, network: LandmarkNetwork):
        super().__init__()
        self.network = network
        self.classify = nn.Linear(HandBackbone.WIDTH, CLASSES)
        _freeze(network, network.backbone.layers[:8], network.handedness, network.world)

    def forward(
        self, crops: Tensor, landmarks: Tensor, weights: Tensor, gestures: Tensor
    ) -> Tensor:
        with fast_precision():
            features, presence, located = self.network(as_input(crops))
        errors = (lengths(located - landmarks) * weights).sum() / weights.sum().clamp(min=1)
        missed = F.binary_cross_entropy_with_logits(presence[:, 0], weights.any(1).float())
        logits = self.classify(features)
        wrong = F.cross_entropy(logits, gestures, ignore_index=UNLABELLED, reduction="none").mean()
        return 10 * errors + 0.3 * missed + 0.15 * wrong

    @staticmethod
    def batch(pool: Pool, rng: np.random.Generator) -> Batch:
        blank = np.zeros((21, 2)), np.zeros(21), UNLABELLED
        rows = [(empty_view(pool, rng), *blank) for _ in range(3)]
        while len(rows) < BATCH:
            example = pool.draw(rng)
            for hand in [hand for hand in example.hands if hand.trusted][:1]:
                crop, _, landmarks, inside = hand_view(example, hand, rng)
                weights = np.where(inside, 1, 0.4)
                weights[[THUMB_TIP, INDEX_TIP]] *= 3
                known = hand.gesture if example.source == SYNTHETIC else None
                rows.append(
                    (crop, landmarks, weights, GESTURES.index(known) if known else UNLABELLED)
                )
        return stack(rows)


class FinderTask(nn.Module):
    def __init__(self, network: PalmNetwork):
        super().__init__()
        self.network = network
        _freeze(network, network.to_24[:11])

    def forward(self, regions: Tensor, palms: Tensor) -> Tensor:
        with fast_precision():
            scores, raw = self.network(as_input(regions))
        scores, raw = scores.float(), raw.float() / FINDER.pixels
        centres, sides = anchors().to(raw.device), palms[..., 2:3]
        away = lengths(palms[:, :, None, 7:] - centres)  # (N, hands, anchors)
        near = (away < 0.35 * sides + 0.03) & (sides > 0)
        around = ((away < 0.8 * sides + 0.04) & (sides > 0)).any(1)

        # A hand is assigned to the nearby anchors that already score highest, as in pretraining.
        liked, chosen = scores[:, None].masked_fill(~near, -1e4).topk(4, dim=2)
        positive = liked > -1e3
        found = (F.softplus(-liked) * positive).sum() / positive.sum().clamp(min=1)
        # Unlabelled anchors near a hand are left alone; the worst of the rest are pushed down.
        false = F.softplus(scores.masked_fill(around, -1e4).topk(8, dim=1).values).mean()

        photo = torch.arange(len(raw), device=raw.device)[:, None, None]
        palm, origin = raw[photo, chosen], centres[chosen]
        points = [palm[..., at : at + 2] + origin for at in (0, 4, 8)]
        guess = torch.cat([points[0], palm[..., 2:3], *points[1:]], 3)
        errors = (guess - palms[:, :, None, :7]).abs().mean(3) / sides.clamp(min=0.03)
        return found + 2 * false + 4 * (errors * positive).sum() / positive.sum().clamp(min=1)

    @staticmethod
    def batch(pool: Pool, rng: np.random.Generator) -> Batch:
        rows: list[tuple[np.ndarray, np.ndarray]] = []
        while len(rows) < BATCH:
            if (example := pool.draw(rng)).complete:
                rows.append(finder_view(example, rng))
        return stack(rows)


def finetune(
    task: ReaderTask | FinderTask,
    training: Sequence[Example],
    validation: Sequence[Example],
    schedule: Schedule,
    checkpoint: Callable[[str], Path],
    kept: float,
) -> None:
    """Ends with a blend that keeps the share `kept` of the pretrained weights.

    They have seen far more hands than we have, and the blend holds on to that.
    """
    pretrained = copy.deepcopy(task.network)
    for phase, share in PHASES.items():
        held_out, rng = Pool(validation, share), np.random.default_rng(0)
        checks = [task.batch(held_out, rng) for _ in range(max(schedule.steps // 10, 1))]
        fit(task, partial(task.batch, Pool(training, share)), checks, schedule, checkpoint(phase))
    with torch.no_grad():
        for tuned, old in zip(task.network.parameters(), pretrained.parameters(), strict=True):
            tuned.lerp_(old, kept)
