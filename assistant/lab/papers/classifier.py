"""Phase one (5.1, 5.5): the backbone and the classify head, on renders and then on photos."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from assistant.hands.crops import brighten
from assistant.hands.types import GESTURES, Gesture
from assistant.lab.papers.backbone import MOBILE, Backbone, pooled
from assistant.lab.papers.frames import Frame, Split
from assistant.lab.papers.views import NOWHERE, BalancedSampler, hand_view, scene_view
from assistant.lab.synthetic.camera import degrade
from assistant.lab.training.loop import Batch, Schedule, fast_precision, fit, in_batches, stack
from assistant.paper.inputs import squashed
from assistant.paper.sketch import JOINTS

ON_RENDERS = Schedule(epochs=4, steps=500, rate=1.5e-3)
ON_PHOTOS = Schedule(epochs=24, steps=500, rate=1.2e-3)


@dataclass(frozen=True)
class Recipe:
    """The defaults make the committed model. With the last four at 0, it is the paper's method."""

    backbone: str = MOBILE
    pretrained: bool = True
    pixels: int = 224
    batch: int = 16
    small: int | None = 160  # the side of most batches, which then cost half as much
    synthetic: Schedule | None = ON_RENDERS
    real: Schedule = ON_PHOTOS
    light: bool = True  # see Backbone.lighten
    renders_kept: float = 0.35  # the share of renders in the second stage, which is on photos
    hint: float = 0.7  # the weight of `joint_loss`
    memory: float = 3.0  # the weight of the loss that keeps ImageNet's features on scenes
    refit_batches: int = 90  # batches for fitting the classify head again: see source_bias.py


class Classifier(nn.Module):
    def __init__(self, recipe: Recipe):
        super().__init__()
        self.pixels = recipe.pixels
        self.backbone = Backbone(recipe.backbone, recipe.pretrained)
        if recipe.light and recipe.pretrained:
            self.backbone.lighten()
        self.classify = nn.Linear(self.backbone.width, len(GESTURES))

    def forward(self, frames: Tensor) -> tuple[Tensor, Tensor]:
        """The features that every head shares, and a logit for each gesture."""
        features = self.backbone(frames)
        return features, self.classify(pooled(features))

    @torch.no_grad()
    def features(self, images: Sequence[np.ndarray]) -> Tensor:
        """The backbone's features of pictures of any size, for the heads of phase two."""
        with fast_precision():
            return torch.cat([self.backbone(batch) for batch in self.batches(images)])

    @torch.no_grad()
    def gestures(self, images: Sequence[np.ndarray]) -> list[Gesture]:
        logits = self.classify(pooled(self.features(images).float()))
        return [GESTURES[best] for best in logits.argmax(1)]

    def batches(self, images: Sequence[np.ndarray]) -> tuple[Tensor, ...]:
        return torch.tensor(np.array([squashed(image, self.pixels) for image in images])).split(16)


class ClassifyTask(nn.Module):
    def __init__(self, network: Classifier, recipe: Recipe):
        super().__init__()
        self.network, self.recipe = network, recipe
        remembers = recipe.memory and recipe.pretrained
        self.original = copy.deepcopy(network.backbone).requires_grad_(False) if remembers else None
        self.hinted = [name for name, step in network.backbone.strides.items() if step == 16][-1]
        if recipe.hint:
            network.backbone.clear(self.hinted, 21)

    def forward(self, frames: Tensor, labels: Tensor, landmarks: Tensor) -> Tensor:
        with fast_precision(), self.network.backbone.watching([self.hinted]) as maps:
            features, logits = self.network(frames)
        loss = functional.cross_entropy(logits.float(), labels, label_smoothing=0.03)
        if self.training and self.recipe.hint:
            loss = loss + self.recipe.hint * joint_loss(maps[self.hinted], landmarks)
        scenes = labels == GESTURES.index(Gesture.NONE)
        if self.training and self.original and scenes.any():
            with fast_precision():
                before = self.original.eval()(frames[scenes]).float()
            drift = (features[scenes].float() - before).square().mean() / before.square().mean()
            loss = loss + self.recipe.memory * drift
        return loss


def joint_loss(maps: Tensor, landmarks: Tensor) -> Tensor:
    """Asks each of a layer's first 21 filters to peak on one joint. It adds no parameter."""
    known, side = ~landmarks.isnan().any(2), maps.shape[-1]
    cells = torch.cartesian_prod(*[torch.arange(side, device=maps.device) + 0.5] * 2).flip(1)
    distances = (cells - side * landmarks[known].clamp(0, 1)[:, None]).square().sum(2)
    logits = 4 * maps.permute(0, 2, 3, 1)[..., :21].flatten(1, 2).mT[known].float()
    losses = functional.cross_entropy(logits, (-1.5 * distances).softmax(1), reduction="none")
    weights = torch.ones_like(known, dtype=losses.dtype)
    weights[:, list(JOINTS)] = 4  # the joints that the app needs count for more
    return (weights[known] * losses).sum() / weights[known].sum().clamp(min=1)


def held_out(renders: Sequence[Frame]) -> int:
    """How many of the first renders are kept for validation."""
    return min(len(renders) // 10 + 1, 256)


def train_classifier(
    recipe: Recipe,
    real: Split,
    renders: Sequence[Frame],
    scenes: Sequence[Frame] = (),
    folder: Path | None = None,
) -> Classifier:
    """`scenes` show no gesture. With `folder`, a stopped run carries on from its checkpoints."""
    torch.manual_seed(0)
    task = ClassifyTask(Classifier(recipe), recipe)

    def stage(
        name: str, deck: BalancedSampler, checks: Sequence[Frame], schedule: Schedule
    ) -> None:
        def sample(rng: np.random.Generator) -> Batch:
            rows, pixels, whole = [], recipe.pixels, 0.3
            # A distant hand is lost in a small picture, so small ones mostly show close hands.
            if recipe.small:
                pixels, whole = (recipe.small, 0.05) if rng.random() < 0.6 else (pixels, 0.6)
            for slot in range(recipe.batch):
                if scenes and slot % 8 == 7:
                    frame, landmarks = scenes[int(rng.integers(len(scenes)))], NOWHERE
                    view = scene_view(frame, pixels, rng)
                    view = degrade(view, rng, pixels / 28) if rng.random() < 0.3 else view
                else:
                    frame = deck.draw(rng)
                    view, landmarks = hand_view(frame, scenes, pixels, rng, whole)
                rows.append((brighten(view), GESTURES.index(frame.gesture), landmarks))
            return stack(rows)

        rows = [
            (squashed(frame.image(), recipe.pixels), GESTURES.index(frame.gesture), NOWHERE)
            for frame in checks
        ]
        fit(task, sample, in_batches(rows, 32), schedule, folder and folder / f"{name}.pt")

    held = held_out(renders)
    if recipe.synthetic:
        stage("synthetic", BalancedSampler(renders[held:]), renders[:held], recipe.synthetic)
    kept = renders[held:] if recipe.renders_kept else []
    stage(
        "real",
        BalancedSampler([*real.train, *kept], recipe.renders_kept),
        real.validation,
        recipe.real,
    )
    return task.network
