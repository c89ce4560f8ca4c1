"""Filter Selection (5.2, 6.2): finds the classifier's own filters that mark a joint."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import torch
from torch import Tensor, nn

from assistant.hands.types import MIDDLE_TIP, THUMB_TIP, Gesture
from assistant.lab.data.boxes import overlaps
from assistant.lab.papers.classifier import Classifier
from assistant.lab.papers.frames import Frame
from assistant.lab.training.loop import fast_precision
from assistant.paper.blobs import blob_boxes, blobs, enlarged
from assistant.paper.detections import Detections
from assistant.paper.sketch import JOINTS, TIPS

BOX = 1 / 7  # the side of a joint's box, as a share of the frame
COARSE = 56  # pixels: ranking thousands of filters at the input's size would take hours
# The gestures in which these tips can be seen. The other joints count in every gesture.
SHOWN_BY = {THUMB_TIP: (Gesture.PINCH, Gesture.LOUPE), MIDDLE_TIP: (Gesture.DRAG, Gesture.LOUPE)}
COUNTS, BETAS, KERNELS = (1, 2, 3, 4, 6, 8), (0.4, 0.6, 0.7, 0.8, 0.88, 0.94), range(3, 26, 2)


@dataclass(frozen=True, eq=False)
class Selection:
    layer: str
    ranked: np.ndarray  # (classes, filters): each class's filters, the best first
    count: int  # how many of them are used, which stands for the alpha of equation 1
    beta: float
    kernel: int

    @property
    def filters(self) -> np.ndarray:
        return self.ranked[:, : self.count]


class FilterMaps(nn.Module):
    """Equation 4, up to its threshold: for each class, the mean of its rescaled filters."""

    filters: Tensor

    def __init__(self, filters: np.ndarray):
        super().__init__()
        self.register_buffer("filters", torch.tensor(filters))

    def forward(self, maps: Tensor) -> Tensor:
        chosen = maps[:, self.filters]  # (batch, classes, filters, side, side)
        low, high = chosen.amin((3, 4), keepdim=True), chosen.amax((3, 4), keepdim=True)
        return ((chosen - low) / (high - low + 1e-3)).mean(2)


def rank_filters(
    maps: np.ndarray,
    truths: Sequence[Detections],
    classes: int,
    beta: float = 0.6,
    kernel: float = 0.02,
) -> np.ndarray:
    """Equations 1 to 3. `maps` is (images, filters, side, side), and sizes are in shares."""
    totals, side = np.zeros((classes, maps.shape[1])), max(round(kernel * COARSE), 1)
    for filters, truth in zip(maps, truths, strict=True):
        found = [blob_boxes(enlarged(heat, COARSE), beta, side) for heat in filters]
        counts = np.array([len(boxes) for boxes in found])
        owners = np.repeat(np.arange(len(found)), counts)
        scores = overlaps(np.vstack(found) / COARSE, truth.boxes)
        for label in np.unique(truth.labels):
            best = scores[:, truth.labels == label].max(1)
            totals[label] += np.bincount(owners, best, len(found)) / counts.clip(1)
    return np.argsort(-totals, axis=1, kind="stable")


def joint_boxes(frame: Frame) -> Detections:
    """A box on each of JOINTS that the frame's gesture shows."""
    assert frame.landmarks is not None
    points = (frame.landmarks[list(JOINTS)] / frame.image().shape[1::-1]).clip(0, 1)
    boxes = np.hstack([points - BOX / 2, points + BOX / 2]).clip(0, 1)
    shown = np.array([frame.gesture in SHOWN_BY.get(joint, Gesture) for joint in JOINTS])
    return Detections(boxes, np.arange(len(JOINTS)), np.ones(len(JOINTS))).where(shown)


@torch.no_grad()
def activations(
    network: Classifier, frames: Sequence[Frame], layers: Sequence[str]
) -> dict[str, Tensor]:
    batches = []
    with fast_precision(), network.backbone.watching(layers) as maps:
        for batch in network.batches([frame.image() for frame in frames]):
            network.backbone(batch)
            batches.append(dict(maps))
    return {layer: torch.cat([batch[layer] for batch in batches]) for layer in layers}


def tips_found(
    selection: Selection, maps: Tensor, truths: Sequence[Detections], pixels: int
) -> list[tuple[Detections, Detections]]:
    """True and found boxes, for each fingertip that a frame's gesture shows."""
    heats = FilterMaps(selection.filters)(maps).float().numpy()
    pairs = []
    for heat, strengths, truth in zip(heats, maps.float().amax((2, 3)), truths, strict=True):
        for tip in truth.labels[truth.labels < len(TIPS)]:
            found = blobs(heat[tip], selection.beta, selection.kernel, pixels)
            # Each map is rescaled to peak at 1, so only the raw activation can rank frames.
            scores = found.scores * float(strengths[selection.filters[tip]].mean())
            pairs.append(
                (
                    truth.where(truth.labels == tip),
                    Detections(found.boxes, found.labels + tip, scores),
                )
            )
    return pairs


def f1_and_iou(pairs: Sequence[tuple[Detections, Detections]]) -> tuple[float, float]:
    """F1 at an IoU of 0.5, where a second box on one tip is false, and the best boxes' mean IoU."""
    best = np.array([overlaps(truth.boxes, found.boxes).max(initial=0) for truth, found in pairs])
    boxes = sum(len(truth.boxes) + len(found.boxes) for truth, found in pairs)
    return 2 * float((best >= 0.5).sum()) / boxes, float(best.mean())


Sweeps = dict[str, dict[float, float]]  # for each parameter, the F1 at each of its values


def search(
    network: Classifier, train: Sequence[Frame], validation: Sequence[Frame]
) -> tuple[Selection, Sweeps]:
    """Ranks filters on `train`, then sets layer, count, beta and kernel in turn, as in 6.2."""
    depths = candidate_layers(network.backbone.strides)
    known, held = (activations(network, frames, list(depths)) for frames in (train, validation))
    known_boxes, held_boxes = (list(map(joint_boxes, frames)) for frames in (train, validation))

    @cache
    def score(option: Selection) -> tuple[float, float]:
        return f1_and_iou(tips_found(option, held[option.layer], held_boxes, network.pixels))

    def best_of(name: str, options: dict[float, Selection]) -> Selection:
        sweeps[name] = {value: score(option)[0] for value, option in options.items()}
        return max(options.values(), key=lambda option: sum(score(option)))

    def ranked(layer: str, count: int, beta: float, kernel: int) -> Selection:
        maps = known[layer].float().contiguous().numpy()
        order = rank_filters(maps, known_boxes, len(JOINTS), beta, kernel / network.pixels)
        return Selection(layer, order, count, beta, kernel)

    def with_kernel(option: Selection) -> Selection:
        return best_of("kernel", {kernel: replace(option, kernel=kernel) for kernel in KERNELS})

    def with_count(option: Selection) -> Selection:
        return best_of("count", {count: replace(option, count=count) for count in COUNTS})

    sweeps: Sweeps = {}
    best = with_count(
        best_of("depth", {d: ranked(layer, 3, 0.6, 5) for layer, d in depths.items()})
    )
    # Equation 1 depends on beta. A higher one leaves smaller blobs, which need a larger kernel.
    options = {
        beta: with_kernel(ranked(best.layer, best.count, beta, 13 if beta > 0.7 else 5))
        for beta in BETAS
    }
    return with_kernel(with_count(best_of("beta", options))), sweeps


def candidate_layers(strides: dict[str, int]) -> dict[str, float]:
    """Some of the layers, with their depths in percent: the last of each stride, and a spread."""
    layers = list(strides)
    last = {stride: layer for layer, stride in strides.items() if stride >= 8}
    chosen = {*last.values(), *layers[len(layers) // 5 :: max(len(layers) // 5, 1)]}
    return {
        layer: round(100 * place / len(layers))
        for place, layer in enumerate(layers, 1)
        if layer in chosen
    }
