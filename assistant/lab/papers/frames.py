"""Whole frames with one label each, and the paper's split of them."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from assistant.hands.types import Gesture, Hand
from assistant.lab.data.records import PackedPicture, Photo
from assistant.lab.training.examples import Example

BACKDROPS = ("rooms", "groceries")  # never held out, since the renders show these photos


@dataclass(frozen=True, eq=False)
class Frame(PackedPicture):
    gesture: Gesture
    landmarks: np.ndarray | None = None  # (21, 2) pixels, of the hand that gives the label
    boxes: list[tuple[Gesture, np.ndarray]] = field(default_factory=list)  # pixels, every hand

    @classmethod
    def of(cls, source: str, image: np.ndarray, gesture: Gesture) -> "Frame":
        return cls(source, cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, 95))[1], gesture)


@dataclass(frozen=True)
class Split:
    train: list[Frame]
    validation: list[Frame]
    test: list[Frame]


def rendered_frame(example: Example) -> Frame:
    if not example.hands:
        return Frame(example.source, example.jpeg, Gesture.NONE)
    hand = Hand(example.hands[0].landmarks, example.hands[0].gesture or Gesture.OTHER)
    boxes = [(hand.gesture, hand.box)]
    return Frame(example.source, example.jpeg, hand.gesture, hand.landmarks, boxes)


def real_frames(examples: Sequence[Example], photos: Iterable[Photo]) -> list[Frame]:
    """Labels come from `photos`, so a hand that got no landmarks still counts."""
    groups = (list(same) for _, same in itertools.groupby(photos, lambda photo: photo.path))
    return [_real_frame(*pair) for pair in zip(examples, groups, strict=True)]


def _real_frame(example: Example, photos: list[Photo]) -> Frame:
    gesture = max((photo.gesture for photo in photos), key=lambda gesture: gesture.acts)
    landmarks = next((hand.landmarks for hand in example.hands if hand.gesture is gesture), None)
    corner = np.array(example.image().shape[1::-1] * 2)
    boxes = [(photo.gesture, corner * photo.box) for photo in photos if photo.box]
    if not boxes and landmarks is not None:
        boxes = [(gesture, np.clip(Hand(landmarks, gesture).box, 0, corner))]
    return Frame(example.source, example.jpeg, gesture, landmarks, boxes)


def paper_split(frames: Iterable[Frame], seed: int = 0) -> Split:
    """A random fifth of each class for the test, and a tenth of the rest for validation (5.5)."""
    rng, split, groups = np.random.default_rng(seed), Split([], [], []), defaultdict(list)
    for frame in frames:
        groups[frame.source, frame.gesture].append(frame)
    for (source, _), group in groups.items():
        for place, index in enumerate(rng.permutation(len(group))):
            share = 1 if source in BACKDROPS else (place + 0.5) / len(group)
            part = split.test if share < 0.2 else split.validation if share < 0.28 else split.train
            part.append(group[index])
    return split
