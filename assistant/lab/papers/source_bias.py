"""Fits the classify head again, so that it gains nothing from recognising a photo's source.

Nearly all real loupes come from one set. Without this, no other real hand is taken for one.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from assistant.hands.types import GESTURES, Gesture
from assistant.lab.papers.backbone import pooled
from assistant.lab.papers.classifier import Classifier
from assistant.lab.papers.frames import BACKDROPS, Frame
from assistant.lab.papers.views import BalancedSampler, hand_view, scene_view

POSES = GESTURES.index(Gesture.NONE)  # the classes before it show a hand


def source_odds(labels: Tensor, sources: np.ndarray) -> Tensor:
    """For each row, the log of how much likelier each pose is in its source than by chance."""
    odds = torch.zeros(len(labels), len(GESTURES))
    for source in set(sources) - set(BACKDROPS):
        rows = torch.tensor(sources == source)
        shares = labels[rows].bincount(minlength=len(GESTURES))[:POSES] / rows.sum()
        if shares.any():
            odds[rows, :POSES] = (POSES * shares + 0.01).log()
    return odds


def fit_despite_sources(features: Tensor, labels: Tensor, sources: np.ndarray) -> nn.Linear:
    """Adds each source's odds to the logits in training only, so the head learns just the pose."""
    head, mean = nn.Linear(features.shape[1], len(GESTURES)), features.mean(0)
    for parameter in head.parameters():
        nn.init.zeros_(parameter)
    odds = source_odds(labels, sources)
    optimiser = torch.optim.LBFGS(head.parameters(), max_iter=80, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        misfit = functional.cross_entropy(head(features - mean) + odds, labels)
        (total := misfit + 0.01 * head.weight.square().sum()).backward()
        return total

    optimiser.step(loss)
    head.bias.data -= head.weight.data @ mean
    return head


def unbiased_head(
    network: Classifier, deck: BalancedSampler, scenes: Sequence[Frame], batches: int
) -> nn.Linear:
    """A new classify head, fitted on the frozen features of `batches` batches of 64 views."""
    rng, features, frames = np.random.default_rng(1), [], []
    for _ in range(batches):
        hands = [deck.draw(rng) for _ in range(56)]
        views = [hand_view(frame, scenes, network.pixels, rng, 0.15)[0] for frame in hands]
        empty = [scenes[int(rng.integers(len(scenes)))] for _ in range(8)]
        views += [scene_view(frame, network.pixels, rng) for frame in empty]
        features.append(pooled(network.features(views).float()))
        frames += hands + empty
    labels = torch.tensor([GESTURES.index(frame.gesture) for frame in frames])
    return fit_despite_sources(
        torch.cat(features), labels, np.array([frame.source for frame in frames])
    )
