"""Finds the fingertip that is on a panel, also where little of the hand is in view."""

import math

import numpy as np

from assistant.hands.types import WRIST, Gesture, Hand
from assistant.interaction.snapshot import Snapshot
from assistant.shares import Point

# A hand that is cut off is still the pointing one if its tip is within this share of the frame's
# shorter side from where that was, and no more than this many seconds have passed.
STEP, LAPSE = 0.08, 0.4


class PanelFinger:
    def __init__(self) -> None:
        self.tip: Point | None = None
        self._last, self._last_at = np.zeros(2), -math.inf

    def see(self, now: Snapshot, is_zoomed: bool) -> None:
        gesture, self.tip = now.recognition.gesture, None
        # A hand that points with its thumb out can pass for a pinch.
        points = gesture is Gesture.POINT or (gesture is Gesture.PINCH and not is_zoomed)
        for hand in now.recognition.hands[:1]:
            if points or self._carries_on(hand, now):
                self.tip, self._last, self._last_at = now.share(hand.index), hand.index, now.time

    def _carries_on(self, hand: Hand, now: Snapshot) -> bool:
        """At the lowest keys only the finger shows, which is too little to tell a gesture by."""
        wrist = hand.landmarks[WRIST]
        is_cut_off = not ((wrist >= 0) & (wrist < now.size)).all()
        is_near = np.hypot(*(hand.index - self._last)) < STEP * now.size.min()
        return bool(is_cut_off and is_near and now.time - self._last_at <= LAPSE)
