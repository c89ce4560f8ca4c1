"""Something that has the user's hand to itself for a while, so that no gesture acts."""

import math
from abc import ABC, abstractmethod

from assistant.events import Answer
from assistant.interaction.context import Context
from assistant.interaction.snapshot import Snapshot

TOPIC = "activity"
# Seconds with no hand before it is asked for, between such requests, and before giving up.
NO_HAND_AFTER, NO_HAND_REST, ABANDONED = 4.0, 12.0, 60.0
LAST_POSE = 0.8  # seconds after the end in which held poses are noted, even one just taught
LET_GO = 0.5  # seconds for which those poses must be gone: longer than a lapse of the recogniser


class Activity(ABC):
    over = False

    def __init__(self, context: Context):
        self.context = context
        self._hand_at = self.quiet_since = context.time
        self._missed_at = self._held_at = -math.inf
        self._over_at = math.inf
        self._last_poses: set[str] = set()

    @abstractmethod
    def update(self, now: Snapshot) -> None:
        """Called on each frame."""

    def is_let_go(self, now: Snapshot) -> bool:
        """Whether the hand has dropped the pose that it held at the end, which must not act."""
        held = now.recognition.taught or now.recognition.gesture
        self._over_at = min(self._over_at, now.time)
        if now.time - self._over_at < LAST_POSE:
            self._last_poses.add(held)
        if now.recognition.acts and held in self._last_poses:
            self._held_at = now.time
        return now.time - self._over_at >= LAST_POSE and now.time - self._held_at > LET_GO

    def cancel(self) -> None:
        """Ends the activity early, because the user has left it."""
        self.over = True
        self.context.speech.status("activity_left")

    def skip(self, steps: int) -> bool:
        """Takes Back, Forward or, with 0 steps, Say again. Returns whether the activity used it."""
        return False

    def tell(self, words: str) -> None:
        """Says and shows words that are not a fixed phrase, cutting off any speech."""
        self.context.speech.stop()
        self.context.speech.answer(words)
        self.context.emit(Answer(words))

    def say(self, phrase: str, at_once: bool = False) -> None:
        if at_once:
            self.context.speech.stop()
        self.context.speech.status(phrase, f"{TOPIC} {phrase}")
        self.quiet_since = self.context.time

    def end(self, phrase: str) -> None:
        self.say(phrase, at_once=True)
        self.over = True

    def has_hand(self, now: Snapshot, ask: bool = True) -> bool:
        """Whether a hand is in view. If none comes, it asks for one, and in the end gives up."""
        if self.context.speech.busy:
            self.quiet_since = now.time
        if now.recognition.hands:
            self._hand_at = now.time
        elif now.time - self._hand_at > ABANDONED:
            self.end("activity_abandoned")
        elif ask and (
            now.time - max(self._hand_at, self.quiet_since) > NO_HAND_AFTER
            and now.time - self._missed_at > NO_HAND_REST
        ):
            self._missed_at = now.time
            self.say("aim_no_hand")
        return bool(now.recognition.hands)
