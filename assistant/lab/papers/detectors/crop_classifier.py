"""The pointer-control paper's EfficientNet on hand crops, and its similarity network."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from assistant.hands.crops import Crop, brighten
from assistant.hands.types import GESTURES, Gesture
from assistant.lab.papers.backbone import Backbone
from assistant.lab.papers.frames import Frame
from assistant.lab.papers.views import BalancedSampler
from assistant.lab.synthetic.camera import degrade
from assistant.lab.training.examples import jitter
from assistant.lab.training.loop import Batch, Schedule, fast_precision, fit, stack
from assistant.media import shrink

PIXELS = 70
KNOWN = [gesture for gesture in GESTURES if gesture.acts]  # the network trains on no other pose
SMALL = Schedule(4, 250, 7e-4)
FULL = Schedule(20, 320, 7e-4)


class CropClassifier(nn.Module):
    references: Tensor
    thresholds: Tensor

    def __init__(self, backbone: str = "efficientnet_b0.ra_in1k", pretrained: bool = True):
        super().__init__()
        self.backbone = Backbone(backbone, pretrained)
        if pretrained:
            self.backbone.lighten()
        widths = [*(max(self.backbone.width >> halvings, 16) for halvings in range(8)), len(KNOWN)]
        dense = [nn.Linear(given, made) for given, made in pairwise(widths)]  # eight layers
        for layer in dense[:-1]:
            nn.init.kaiming_normal_(layer.weight)
        self.classify = nn.Sequential(*(m for layer in dense for m in (layer, nn.LeakyReLU())))[:-1]
        self.register_buffer("references", torch.zeros(len(KNOWN), self.backbone.width))
        self.register_buffer("thresholds", torch.full([len(KNOWN)], torch.inf))

    def encode(self, crops: Tensor) -> Tensor:
        with fast_precision():
            return torch.cat([self.backbone(part).float().mean((2, 3)) for part in crops.split(32)])

    def forward(self, crops: Tensor, labels: Tensor) -> Tensor:
        return functional.cross_entropy(self.classify(self.encode(crops)), labels)

    @torch.no_grad()
    def calibrate(self, train: Batch, validation: Batch, kept: float = 1.0) -> None:
        """Sets each class's mean, and the distance from it within which `kept` of it lies."""
        known, held = (self.encode(torch.tensor(crops)) for crops, _ in (train, validation))
        for label in range(len(KNOWN)):
            self.references[label] = (
                known[train[1] == label].mean(0).nan_to_num(1e6)
            )  # a class with no examples is put far from every crop
            distances = (held[validation[1] == label] - self.references[label]).norm(dim=1)
            self.thresholds[label] = distances.quantile(kept) if len(distances) else torch.inf

    @torch.no_grad()
    def gestures(self, crops: np.ndarray, reject: bool = True) -> list[Gesture]:
        """A crop that lies too far from its nearest reference is other."""
        codes = self.encode(torch.tensor(crops))
        distances, nearest = torch.cdist(codes, self.references).min(1)
        strange = (distances > self.thresholds[nearest]) & reject
        labels = self.classify(codes).argmax(1)
        return [Gesture.OTHER if far else KNOWN[n] for far, n in zip(strange, labels, strict=True)]


def crop_of(
    image: np.ndarray, box: np.ndarray, rng: np.random.Generator | None = None
) -> np.ndarray:
    """The square crop around a box. With `rng`, it is shifted and degraded for training."""
    x, y = (box[:2] + box[2:]) / 2
    crop = Crop(x, y, 1.15 * max(*(box[2:] - box[:2]), 4))
    large = (jitter(crop, rng) if rng else crop).warp(image, 2 * PIXELS, cv2.BORDER_REPLICATE)
    view = shrink(large, PIXELS)
    if rng:
        view = degrade(cv2.flip(view, 1) if rng.random() < 0.5 else view, rng, blur=3)
    return brighten(view)


def labelled_box(frame: Frame) -> np.ndarray:
    return next(box for gesture, box in frame.boxes if gesture is frame.gesture)


def known_crops(frames: Sequence[Frame], rng: np.random.Generator | None = None) -> Batch:
    return stack(
        [
            (crop_of(frame.image(), labelled_box(frame), rng), KNOWN.index(frame.gesture))
            for frame in frames
            if frame.boxes and frame.gesture.acts
        ]
    )


def train_crop_classifier(
    network: CropClassifier,
    train: Sequence[Frame],
    validation: Sequence[Frame],
    schedule: Schedule = SMALL,
    checkpoint: Path | None = None,
) -> CropClassifier:
    deck = BalancedSampler([frame for frame in train if frame.boxes and frame.gesture.acts])
    held = known_crops(validation)

    def sample(rng: np.random.Generator) -> Batch:
        return known_crops([deck.draw(rng) for _ in range(16)], rng)

    fit(network, sample, [held], schedule, checkpoint)
    network.calibrate(known_crops(train), held)
    return network
