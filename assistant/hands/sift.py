"""The trajectory paper's tracker: a template matched by SIFT, found again when too few match.

Only detection uses the networks, so between detections the hand keeps its shape and its gesture.
"""

from dataclasses import replace

import cv2
import numpy as np

from assistant.hands.crops import Crop
from assistant.hands.mask import hand_mask
from assistant.hands.model import HandModel
from assistant.hands.search import decide, search, second_looks
from assistant.hands.types import Hand, Zoom
from assistant.media import shrink
from assistant.settings import Settings

PIXELS = 320  # the paper works at 240 by 240
RATIO, TOO_FEW = 0.8, 3  # Lowe's ratio; with this few matches, the paper detects the hand again


class SiftTracker:
    def __init__(self, model: HandModel):
        self._model, self._sift, self._matcher = model, cv2.SIFT.create(), cv2.BFMatcher()
        self._template: tuple[Hand, np.ndarray, np.ndarray] | None = None
        self.detections = 0

    def update(self, frame: np.ndarray, time: float, settings: Settings) -> tuple[Hand, ...]:
        grey = cv2.cvtColor(shrink(frame, PIXELS), cv2.COLOR_RGB2GRAY)
        found, descriptors = self._sift.detectAndCompute(grey, None)
        points = np.reshape([point.pt for point in found], (-1, 2)) * len(frame) / len(grey)
        hand = self._follow(points, descriptors) or self._detect(frame, points, descriptors)
        return (hand,) if hand else ()

    def _follow(self, points: np.ndarray, descriptors: np.ndarray) -> Hand | None:
        if not self._template or len(points) < 2:
            return None
        hand, places, known = self._template
        pairs = self._matcher.knnMatch(known, descriptors, k=2)
        good = [best for best, second in pairs if best.distance < RATIO * second.distance]
        if len(good) <= TOO_FEW:
            return None
        # The paper's check of geometry: one turn, scale and shift must explain the matches.
        matrix, agreeing = cv2.estimateAffinePartial2D(
            places[[match.queryIdx for match in good]],
            points[[match.trainIdx for match in good]],
            ransacReprojThreshold=0.06 * hand.size,
        )
        if matrix is None or agreeing.sum() <= TOO_FEW or not 0.5 < np.hypot(*matrix[:, 0]) < 2:
            return None
        return replace(hand, landmarks=hand.landmarks @ matrix[:, :2].T + matrix[:, 2])

    def _detect(
        self, frame: np.ndarray, points: np.ndarray, descriptors: np.ndarray
    ) -> Hand | None:
        self._template, self.detections = None, self.detections + 1
        regions = Crop.whole(frame), second_looks(frame)[0]
        readings = (
            found for region in regions for found in search(self._model, frame, region, [], 2)
        )
        if not (reading := next(readings, None)):
            return None
        hand = Hand(reading.landmarks, *decide(reading.gestures), Zoom.HOLD)
        # Features of the room would hold the template in place, so only the hand's own are kept.
        mask = hand_mask([hand.landmarks / frame.shape[1::-1]], frame.shape, margin=-0.04)
        x, y = points.astype(int).T
        if (on_hand := mask[y, x] > 0).any():
            self._template = hand, points[on_hand], descriptors[on_hand]
        return hand
