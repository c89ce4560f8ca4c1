"""What the two detectors share: their batches, their training and their answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from assistant.hands.crops import brighten
from assistant.hands.types import GESTURES, Gesture
from assistant.lab.papers.frames import Frame
from assistant.lab.papers.views import BalancedSampler, close_move, moved, paper_move, warped
from assistant.lab.synthetic.camera import motion_blur
from assistant.lab.training.loop import Batch, Schedule, fast_precision, fit, in_batches, stack
from assistant.paper.detections import Detections
from assistant.paper.inputs import squashed

CLASSES = len(GESTURES)  # torchvision's 0 is the background, so a gesture is its index plus 1
MOST_BOXES = 8


@dataclass(frozen=True)
class DetectorPlan:
    pixels: int
    width: float  # a share of the paper's channels
    batch: int
    schedule: Schedule
    mosaic: float = 0.0  # the share of inputs that are made of four photos
    blurred: float = 0.0  # the share of inputs with motion blur


class Detector(nn.Module):
    """A torchvision detector, whose forward pass is its loss."""

    def __init__(self, net: nn.Module, pixels: int):
        super().__init__()
        self.net, self.pixels = net.to(memory_format=torch.channels_last), pixels

    def forward(self, frames: Tensor, boxes: Tensor) -> Tensor:
        """`boxes` is (batch, MOST_BOXES, 5): a class or 0, then corners in pixels."""
        # torchvision gives losses only in training mode, which must not reach batch norm.
        for layer in self.net.modules():
            layer.training = self.training or not isinstance(layer, nn.BatchNorm2d)
        kept = [rows[rows[:, 0] > 0] for rows in boxes]
        targets = [{"labels": rows[:, 0].long(), "boxes": rows[:, 1:]} for rows in kept]
        return torch.stack(list(self.net(_pictures(frames), targets).values())).sum()

    @torch.no_grad()
    def detect(self, images: Sequence[np.ndarray]) -> list[Detections]:
        """The boxes found in each image, in its own pixels, the surest first."""
        self.eval()
        frames = torch.tensor(np.array([squashed(image, self.pixels) for image in images]))
        found = [one for batch in frames.split(16) for one in self.net(_pictures(batch))]
        return [
            Detections(
                one["boxes"].numpy() * (image.shape[1::-1] * 2) / self.pixels,
                one["labels"].numpy() - 1,
                one["scores"].numpy(),
            ).where(one["labels"].numpy() > 0)
            for one, image in zip(found, images, strict=True)
        ]


class InBfloat16(nn.Module):
    """Runs convolutions in bfloat16, and hands back float32, which box arithmetic needs."""

    def __init__(self, layers: nn.Module, out_channels: int):
        super().__init__()
        self.layers, self.out_channels = layers, out_channels

    def forward(self, maps: Tensor) -> Tensor | dict[str, Tensor]:
        with fast_precision():
            result = self.layers(maps.contiguous(memory_format=torch.channels_last))
        if isinstance(result, list):
            return {str(level): maps.float() for level, maps in enumerate(result)}
        return result.float()


def is_boxed(frame: Frame) -> bool:
    """Whether a detector can be trained or scored on the frame: it has boxes, or has no hand."""
    return bool(frame.boxes) or frame.gesture is Gesture.NONE


def true_boxes(frame: Frame) -> Detections:
    labels = np.array([GESTURES.index(gesture) for gesture, _ in frame.boxes], int)
    corners = np.reshape([box for _, box in frame.boxes], (-1, 4))
    return Detections(corners, labels, np.ones(len(labels)))


def best_gesture(found: Detections, threshold: float) -> Gesture:
    sure = found.where(found.scores >= threshold)
    return GESTURES[sure.labels[sure.scores.argmax()]] if len(sure.labels) else Gesture.NONE


def blurred(image: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Smears the image by 3 to 8% of its width."""
    return motion_blur(image, image.shape[1] * rng.uniform(0.03, 0.08), rng.uniform(0, np.pi))


def boxed_view(
    frame: Frame, pixels: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """An augmented view of the frame, and (boxes, 5) rows of class and corners."""
    image, truth = frame.image(), true_boxes(frame)
    if frame.landmarks is not None and rng.random() < 0.3:
        matrix = close_move(frame.landmarks, pixels, rng, mild=True)
    else:
        matrix = paper_move(image.shape[1::-1], pixels, rng)
    corners = moved(truth.boxes[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 4, 2), matrix)
    boxes = np.hstack([corners.min(1), corners.max(1)]).clip(0, pixels)
    rows = np.column_stack([truth.labels + 1, boxes])
    return warped(image, matrix, pixels), rows[(boxes[:, 2:] - boxes[:, :2]).min(1) > 2]


def mosaic(
    frames: Sequence[Frame], pixels: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Four photos that meet at a random point."""
    x, y = (pixels * rng.uniform(0.35, 0.65, 2)).astype(int)
    tiles = (0, 0, x, y), (x, 0, pixels, y), (0, y, x, pixels), (x, y, pixels, pixels)
    picture, rows = np.zeros((pixels, pixels, 3), np.uint8), []
    for frame, (x0, y0, x1, y1) in zip(frames, tiles, strict=True):
        view, boxes = boxed_view(frame, pixels, rng)
        picture[y0:y1, x0:x1] = cv2.resize(view, (x1 - x0, y1 - y0))
        boxes[:, 1:] = boxes[:, 1:] / pixels * ((x1 - x0, y1 - y0) * 2) + (x0, y0) * 2
        rows.append(boxes)
    return picture, np.vstack(rows)


def train_detector(
    detector: Detector,
    plan: DetectorPlan,
    train: Sequence[Frame],
    validation: Sequence[Frame],
    checkpoint: Path | None = None,
) -> Detector:
    deck = BalancedSampler(list(filter(is_boxed, train)))

    def row(view: np.ndarray, boxes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return brighten(view), np.vstack([boxes, np.zeros((MOST_BOXES, 5))])[:MOST_BOXES]

    def draw(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        if rng.random() < plan.mosaic:
            view, boxes = mosaic([deck.draw(rng) for _ in range(4)], plan.pixels, rng)
        else:
            view, boxes = boxed_view(deck.draw(rng), plan.pixels, rng)
        return row(blurred(view, rng) if rng.random() < plan.blurred else view, boxes)

    def sample(rng: np.random.Generator) -> Batch:
        return stack([draw(rng) for _ in range(plan.batch)])

    rng = np.random.default_rng(0)
    rows = [row(*boxed_view(frame, plan.pixels, rng)) for frame in validation if is_boxed(frame)]
    fit(detector, sample, in_batches(rows, plan.batch), plan.schedule, checkpoint)
    return detector


def _pictures(frames: Tensor) -> list[Tensor]:
    return list(frames.permute(0, 3, 1, 2) / 255)
