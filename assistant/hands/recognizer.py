"""Recognises gestures in photos and in streams of frames. Images are RGB arrays."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

import numpy as np

from assistant.hands.crops import Crop, mirrored
from assistant.hands.model import HandModel, HandReading
from assistant.hands.search import decide, search, second_looks
from assistant.hands.smoothing import Vote
from assistant.hands.specs import HAND
from assistant.hands.tracker import MOST_HANDS, Tracker
from assistant.hands.types import Gesture, Hand, Recognition, palm_size
from assistant.media import shrink
from assistant.settings import DEFAULTS, Settings

LONGEST_SIDE = 1280  # pixels: a larger frame only adds aliasing to the crops
MOST_SCATTER = 0.16  # in palms: how far a reading may differ from that of the mirror image


class StreamRecognizer(Protocol):
    """Follows one camera or video. It keeps no settings, but is given them with each frame."""

    def step(
        self, frame: np.ndarray, time: float, settings: Settings = DEFAULTS
    ) -> Recognition: ...


class GestureModel(Protocol):
    def photo(self, image: np.ndarray) -> Recognition: ...
    def stream(self) -> StreamRecognizer: ...


class CropModel:
    def __init__(self, model: HandModel):
        self.model = model

    def photo(self, image: np.ndarray, thorough: bool = True) -> Recognition:
        return recognize_photo(image, self.model, thorough)

    def stream(self) -> StreamRecognizer:
        return Recognizer(self.model)


class HandTracker(Protocol):
    def update(self, frame: np.ndarray, time: float, settings: Settings) -> tuple[Hand, ...]: ...


class Recognizer:
    """Tracks the hands and votes on their gesture. Each stream needs one of its own."""

    def __init__(
        self, model: HandModel | None = None, tracker: Callable[[HandModel], HandTracker] = Tracker
    ):
        self._new_tracker = tracker
        self._model, self._vote = model or HandModel(), Vote()
        self._shape: tuple[int, ...] = ()

    def step(self, frame: np.ndarray, time: float, settings: Settings = DEFAULTS) -> Recognition:
        small = shrink(frame, LONGEST_SIDE)
        if small.shape != self._shape:  # a phone has been turned, so no hand is where it was
            self._shape, self._tracker = small.shape, self._new_tracker(self._model)
        hands = self._tracker.update(small, time, settings)
        gesture = self._vote.update(hands[0].gesture if hands else Gesture.NONE, time, settings)
        return Recognition(gesture, _enlarged(hands, len(frame) / len(small)))


def recognize_photo(
    image: np.ndarray, model: HandModel | None = None, thorough: bool = True
) -> Recognition:
    """A photo has no next frame to mend a mistake, so it is searched and read more thoroughly."""
    model, small = model or HandModel(), shrink(image, LONGEST_SIDE)
    hands: list[Hand] = []
    for region in (Crop.whole(small), *(second_looks(small) if thorough else ())):
        known = [Crop.around_hand(hand.landmarks) for hand in hands]
        found = (
            _read_twice(model, small, first) for first in search(model, small, region, known, 3)
        )
        hands += filter(None, found)
        if any(hand.gesture.acts for hand in hands):
            break
    hands.sort(key=lambda hand: (hand.gesture.acts, hand.confidence), reverse=True)
    gesture = hands[0].gesture if hands else Gesture.NONE
    return Recognition(gesture, _enlarged(tuple(hands[:MOST_HANDS]), len(image) / len(small)))


def _read_twice(model: HandModel, image: np.ndarray, first: HandReading) -> Hand | None:
    """Averages a reading with one of the mirror image. Only a real hand reads alike in both."""
    flipped, landmarks = mirrored(image, first.landmarks)
    second = model.read(flipped, Crop.around_hand(landmarks))
    _, unflipped = mirrored(flipped, second.landmarks)
    scatter = np.linalg.norm(first.landmarks - unflipped, axis=1).mean() / palm_size(
        first.landmarks
    )
    if second.presence < HAND.new or scatter > MOST_SCATTER:
        return None
    gesture, confidence = decide((first.gestures + second.gestures) / 2)
    return Hand(
        (first.landmarks + unflipped) / 2, gesture, confidence * first.presence * second.presence
    )


def _enlarged(hands: tuple[Hand, ...], scale: float) -> tuple[Hand, ...]:
    if scale == 1:
        return hands
    return tuple(
        replace(
            hand,
            landmarks=hand.landmarks * scale,
            raw=None if hand.raw is None else hand.raw * scale,
        )
        for hand in hands
    )
