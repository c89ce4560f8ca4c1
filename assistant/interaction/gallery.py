"""Remembers the few recent frames that are worth freezing or describing."""

from dataclasses import dataclass

import numpy as np

from assistant.hands.types import Gesture
from assistant.interaction.snapshot import Snapshot, compare
from assistant.shares import Point

# The share of the scene that may change in what is still the same view, and in a steady one.
SAME_VIEW, STEADY = 0.04, 0.015
SETTLING = 0.3  # seconds a frame is on trial, since an entering hand is recognised late
# Ages in seconds at which the sharpest frame lapses, a kept one is renewed, and it is given up.
RECENT, REFRESH, OLDEST = 0.4, 15.0, 45.0


@dataclass(frozen=True, eq=False)
class Pick:
    snapshot: Snapshot
    shift: np.ndarray  # how far the scene has moved since that frame

    def locate(self, point: Point) -> Point:
        """Where a point of the present frame lies in the picked one."""
        x, y = (point - self.shift).clip(0, 1).tolist()
        return x, y

    def follow(self, point: Point) -> Point:
        """Where a point of the picked frame lies in the present one."""
        x, y = (point + self.shift).tolist()
        return x, y


class _Slot:
    """Keeps a frame while the view still looks like it. A new one is first put on trial."""

    def __init__(self) -> None:
        self.kept: Snapshot | None = None
        self.trial: Snapshot | None = None
        self.confirmed_at = -1.0

    def offer(self, now: Snapshot) -> None:
        kept = self.kept
        fresh = kept and now.time - kept.time < REFRESH and now.sharpness < 1.3 * kept.sharpness
        if kept and fresh and _alike(kept, now, 0.05):
            self.trial, self.confirmed_at = None, now.time
        elif not self.trial or not _alike(self.trial, now, 0.03):
            self.trial = now
        elif now.time - self.trial.time >= SETTLING:
            self.kept, self.trial, self.confirmed_at = self.trial, None, now.time


class Gallery:
    def __init__(self, first: Snapshot):
        self.now = self._sharpest = first
        self._bare = _Slot()  # for a frame with no hand at all
        self._idle = _Slot()  # for a frame with only hands that rest or hold something

    def add(self, now: Snapshot) -> None:
        self.now = now
        if now.sharpness >= self._sharpest.sharpness or now.time - self._sharpest.time > RECENT:
            self._sharpest = now
        hands = now.recognition.hands
        idle = all(hand.gesture in (Gesture.OTHER, Gesture.PINCH) for hand in hands)
        idle = idle and not now.recognition.taught
        bare = not hands and not now.recognition.acts
        for slot, suits in ((self._bare, bare), (self._idle, idle and hands)):
            if suits:
                slot.offer(now)
            else:
                slot.trial = None

    @property
    def frames(self) -> set[int]:
        slots = self._bare.kept, self._bare.trial, self._idle.kept, self._idle.trial
        return {snapshot.frame for snapshot in (self.now, self._sharpest, *slots) if snapshot}

    @property
    def steady(self) -> Snapshot | None:
        """The kept frame with no hand in it, if the camera is still resting on that view."""
        return self._bare.kept if self._bare.confirmed_at == self.now.time else None

    def best(self, at: Point | None = None) -> Pick:
        """A frame of the present view without the gesturing hand, or else the sharpest recent one.

        With `at`, the scene must also be unchanged around that point.
        """
        now = self.now
        ignored = now.mask(now.gesturing)
        # With no gesture in the way, a kept frame is used only if the present one matches it.
        slots = (self._bare, self._idle)
        kept = [s.kept for s in slots if now.gesturing or s.confirmed_at == now.time]
        for old in (old for old in kept if old and now.time - old.time < OLDEST):
            comparison = compare(old, now, ignored)
            same = comparison.share < SAME_VIEW and not (at and comparison.share_near(at) > 0.3)
            if now.gesturing:
                hand = now.mask(now.gesturing, margin=0)
                # Where the hand is now, a frame that truly lacks it must look different.
                hidden = hand.any() and comparison.changed[hand].mean() < 0.04
                same = same and not hidden and not (old.mask(old.hands, margin=0) & hand).any()
            if same:
                return Pick(old, comparison.shift)
        return self.recent()

    def recent(self) -> Pick:
        comparison = compare(self._sharpest, self.now, self.now.mask(self.now.gesturing))
        if comparison.share < STEADY and bool(self._sharpest.gesturing) == bool(self.now.gesturing):
            return Pick(self._sharpest, comparison.shift)
        return Pick(self.now, np.zeros(2))


def _alike(before: Snapshot, now: Snapshot, sway: float) -> bool:
    comparison = compare(before, now)
    return comparison.share < STEADY and float(np.abs(comparison.shift).max()) < sway
