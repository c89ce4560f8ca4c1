"""Makes augmented inputs for the two networks from cached examples."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from assistant.hands.crops import Crop, brighten, mirrored
from assistant.hands.specs import FINDER, HAND
from assistant.hands.types import MIDDLE_KNUCKLE, PALM, WRIST
from assistant.lab.synthetic.camera import cut_off, degrade
from assistant.lab.training.examples import SYNTHETIC, Example, LabelledHand, jitter

CUT_OFF_SHARE = 0.3
MOST_HANDS = 3


class Pool:
    """Samples renders at a set share, and each real source by the square root of its size."""

    def __init__(self, examples: Sequence[Example], synthetic_share: float):
        by_source = defaultdict(list)
        for example in examples:
            by_source[example.source].append(example)
        self.groups = list(by_source.values())
        synthetic = np.array([source == SYNTHETIC for source in by_source])
        real = np.sqrt([len(group) for group in self.groups]) * ~synthetic
        shares = synthetic * synthetic_share + real / max(real.sum(), 1) * (1 - synthetic_share)
        self.shares = shares / shares.sum()

    def draw(self, rng: np.random.Generator) -> Example:
        group = self.groups[rng.choice(len(self.groups), p=self.shares)]
        return group[rng.integers(len(group))]


def hand_view(
    example: Example, hand: LabelledHand, rng: np.random.Generator, shake: float = 1.0
) -> tuple[np.ndarray, float, np.ndarray, np.ndarray]:
    """A crop of the hand, how upright it is, its landmarks in 0..1, and which are in the frame."""
    image, landmarks = example.image(), hand.landmarks
    if rng.random() < 0.5:
        image, landmarks = mirrored(image, landmarks)
    if rng.random() < CUT_OFF_SHARE:
        image, landmarks = cut_off(image, landmarks, rng.uniform(-0.1, 0.95))
    crop = jitter(Crop.around_hand(landmarks), rng, shake * rng.choice([0.5, 1, 1.7]))
    inside = np.asarray(((landmarks >= 0) & (landmarks < image.shape[1::-1])).all(1))
    return _spoilt(image, crop, rng), math.cos(crop.angle), crop.from_frame(landmarks), inside


def empty_view(pool: Pool, rng: np.random.Generator) -> np.ndarray:
    """A crop with no hand in its middle: a face, a forearm, a chair, a decoy of the finder's."""
    while True:
        example = pool.draw(rng)
        image = example.image()
        x, y = rng.random(2) * image.shape[1::-1]
        crop = Crop(x, y, rng.uniform(0.12, 1) * max(image.shape[:2]), rng.normal(0, 1))
        if example.decoys and rng.random() < 0.7:
            crop = jitter(example.decoys[rng.integers(len(example.decoys))], rng)
        reach = [np.abs(crop.from_frame(hand.landmarks) - 0.5).max(1) for hand in example.hands]
        if example.complete and all((joints < 0.45).sum() < 4 for joints in reach):
            return _spoilt(image, crop, rng)


def finder_view(example: Example, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """A region as the finder sees it, and (MOST_HANDS, 9) palms in 0..1, padded with zeros.

    A palm is its centre, its side, the wrist, the middle knuckle, and its visible part's middle.
    """
    image, hands = (
        example.image(),
        np.array([h.landmarks for h in example.hands]).reshape(-1, 21, 2),
    )
    if rng.random() < 0.5:
        image, hands = mirrored(image, hands)
    if len(hands) and rng.random() < CUT_OFF_SHARE:
        image, moved = cut_off(image, hands[0], rng.uniform(-0.1, 0.9))
        hands = hands + (moved - hands[0])
    region = Crop.whole(image).scaled(np.exp(rng.normal(0.03, 0.2)))
    x, y = rng.normal(0, 0.05 * region.side, 2)
    tilt = rng.normal(0, 0.15) if rng.random() < 0.3 else 0
    region = replace(region, x=region.x + x, y=region.y + y, angle=tilt)
    palms = np.zeros((MOST_HANDS, 9))
    for palm, landmarks in zip(palms, hands, strict=False):
        centre, side = Crop.around_hand(landmarks).palm()
        visible = np.clip(landmarks[PALM], 0, image.shape[1::-1]).mean(0)
        points = region.from_frame(np.array([centre, *landmarks[[WRIST, MIDDLE_KNUCKLE]], visible]))
        if (np.abs(points[-1] - 0.5) < 0.52).all():
            palm[:] = *points[0], side / region.side, *points[1:].ravel()
    spoilt = degrade(region.warp(image, FINDER.pixels, cv2.BORDER_REPLICATE), rng, blur=8)
    spoilt *= region.warp(np.ones(image.shape[:2], np.uint8), FINDER.pixels, cv2.BORDER_CONSTANT)[
        ..., None
    ]
    return brighten(spoilt), palms


def _spoilt(image: np.ndarray, crop: Crop, rng: np.random.Generator) -> np.ndarray:
    return brighten(degrade(crop.warp(image, HAND.pixels, cv2.BORDER_REPLICATE), rng, blur=22))
