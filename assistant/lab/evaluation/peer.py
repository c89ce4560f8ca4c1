"""The peer: MediaPipe Hands, with an SVM on the distances between its landmarks."""

import os
import subprocess
from functools import cached_property
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial.distance import pdist
from sklearn.svm import SVC

from assistant.errors import HandlensError
from assistant.hands.smoothing import History, Vote
from assistant.hands.types import GESTURES, Gesture, Hand, Recognition, Zoom
from assistant.lab.data.hands import training_photos, training_skeletons
from assistant.lab.training.skeletons import from_skeletons
from assistant.media import read_photo
from assistant.settings import DEFAULTS, Settings

PYTHON = Path(".venv-peer/bin/python")
MOVING = 0.08  # the change of gap, in palms, that the peer takes for a zoom


class MediaPipe:
    def __init__(self) -> None:
        if not PYTHON.exists():
            raise HandlensError("MediaPipe is not set up. Run `make evaluate` or `make bench`.")
        script = Path(__file__).with_name("mediapipe_process.py")
        (hear, ask), (reply, answer) = os.pipe(), os.pipe()
        self._process = subprocess.Popen(
            [PYTHON, "-I", script], stdin=hear, stdout=answer, stderr=subprocess.DEVNULL
        )
        os.close(hear)
        os.close(answer)
        self._requests, self._replies = (
            Connection(ask, readable=False),
            Connection(reply, writable=False),
        )
        self._mode: tuple[bool, int] | None = None

    def call(self, *request: object) -> Any:
        self._requests.send(request)
        return self._replies.recv()

    def open(self, still: bool, most_hands: int = 2) -> None:
        self._mode = still, most_hands
        self.call("open", *self._mode)

    def landmarks(self, image: np.ndarray) -> tuple[np.ndarray, float]:
        """The (hands, 21, 2) landmarks in pixels, and the seconds that MediaPipe itself took."""
        points, seconds = self.call("frame", image.tobytes(), image.shape)
        return np.reshape(points, (-1, 21, 2)), seconds

    def photo(self, image: np.ndarray) -> Recognition:
        svm = self._svm
        if self._mode != (True, 2):
            self.open(still=True)
        return _classified(svm, self.landmarks(image)[0])

    def stream(self) -> "_Stream":
        svm = self._svm
        self.open(still=False)
        return _Stream(self, svm)

    @cached_property
    def training_hands(self) -> list[tuple[str, np.ndarray, Gesture]]:
        """The source, landmarks and label of each hand in the real sets that we train on."""
        self.open(still=True, most_hands=1)
        rows = [
            (source, found[0] if len(found) else np.zeros((0, 2)), photo.gesture)
            for source, photos in training_photos().items()
            for photo in photos
            for found in [self.landmarks(read_photo(photo.path))[0]]
        ]
        for source, skeletons in training_skeletons().items():
            hands = from_skeletons(source, skeletons)
            rows += [
                (source, p, GESTURES[g])
                for p, g in zip(hands.landmarks, hands.gesture, strict=True)
            ]
        return rows

    def fit(self, without: str | None = None) -> SVC:
        rows = [
            (p, g)
            for source, p, g in self.training_hands
            if len(p) and source != without and g is not Gesture.NONE
        ]
        return SVC(C=10).fit(
            [distances(points) for points, _ in rows], [gesture.value for _, gesture in rows]
        )

    @cached_property
    def _svm(self) -> SVC:
        return self.fit()


class _Stream:
    """MediaPipe on a stream. It uses our vote, so that only the models differ."""

    def __init__(self, peer: MediaPipe, svm: SVC):
        self._peer, self._svm, self._vote, self._history = peer, svm, Vote(), History()

    def step(self, frame: np.ndarray, time: float, settings: Settings = DEFAULTS) -> Recognition:
        seen = _classified(self._svm, self._peer.landmarks(frame)[0])
        hands = seen.hands
        if hands:
            hand = hands[0]
            self._history.add(time, np.array(hand.gap * hand.size))
            before = self._history.nearest(time - settings.pinch_interval)
            assert before is not None
            grown = hand.gap - before / hand.size
            zoom = Zoom.HOLD if abs(grown) < MOVING else Zoom.IN if grown > 0 else Zoom.OUT
            hands = (Hand(hand.landmarks, hand.gesture, zoom=zoom), *hands[1:])
        return Recognition(self._vote.update(seen.gesture, time, settings), hands)


def distances(landmarks: np.ndarray) -> np.ndarray:
    lengths = pdist(landmarks)
    return lengths / lengths.mean()


def _classified(svm: SVC, found: np.ndarray) -> Recognition:
    hands = [Hand(points, Gesture(svm.predict([distances(points)])[0])) for points in found]
    hands.sort(key=lambda hand: not hand.gesture.acts)
    return Recognition(hands[0].gesture if hands else Gesture.NONE, tuple(hands))
