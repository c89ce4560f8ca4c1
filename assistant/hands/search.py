"""Looks for hands with the finder, and confirms each with the hand model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from assistant.hands.crops import Crop
from assistant.hands.model import HandModel, HandReading
from assistant.hands.specs import FINDER, HAND
from assistant.hands.types import GESTURES, Gesture

SAME_HAND = 0.22  # crops nearer than this hold one hand


def second_looks(image: np.ndarray) -> list[Crop]:
    """Regions for hands that are too large or too small to be found in the whole frame."""
    whole = Crop.whole(image)
    side = 0.6 * whole.side
    xs, ys = (
        [length / 2] if side > 0.9 * length else [side / 2, length - side / 2]
        for length in image.shape[1::-1]
    )
    return [whole.scaled(1.6), *(replace(whole, x=x, y=y, side=side) for y in ys for x in xs)]


def settle(
    model: HandModel,
    image: np.ndarray,
    crop: Crop,
    earlier: np.ndarray | None = None,
    looks: int = 2,
) -> HandReading | None:
    """Reads the hand in a crop, moving the crop onto it for another look when it was off."""
    for _ in range(looks):
        reading = model.read(image, crop, earlier)
        if reading.presence < HAND.hopeless:
            return None
        better = Crop.around_hand(reading.landmarks)
        if reading.presence >= HAND.present and crop.fits(better):
            break
        crop = better
    return reading if reading.presence >= HAND.present else None


def search(
    model: HandModel,
    image: np.ndarray,
    region: Crop,
    known: Sequence[Crop],
    tries: int,
    bar: float = FINDER.candidate,
) -> Iterator[HandReading]:
    """The hands in a region, other than the known ones."""
    taken = list(known)

    def is_new(crop: Crop) -> bool:
        return all(crop.distance(other) > SAME_HAND for other in taken)

    for crop in list(filter(is_new, model.find(image, region, bar)))[:tries]:
        reading = settle(model, image, crop, looks=3)
        if (
            reading
            and reading.presence >= HAND.new
            and is_new(found := Crop.around_hand(reading.landmarks))
        ):
            taken.append(found)
            yield reading


def decide(odds: np.ndarray) -> tuple[Gesture, float]:
    best = int(odds.argmax())
    return GESTURES[best] if odds[best] >= HAND.sure else Gesture.OTHER, float(odds[best])
