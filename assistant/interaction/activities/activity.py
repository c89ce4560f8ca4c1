"""Something that has the user's hand to itself for a while, so that no gesture acts."""

import math
from abc import ABC, abstractmethod

from assistant.events import Answer
from assistant.interaction.context import Context
from assistant.interaction.snapshot import Snapshot

TOPIC = "activity"
NO_HAND_AFTER, NO_HAND_REST, ABANDONED = 4.0, 12.0, 60.0  # seconds
LAST_POSE = 0.8  # long enough for a pose that has just been taught to be recognised
LET_GO = 0.5  # longer than a lapse of the recogniser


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
        """Once it is over: a pose that is still held from it must not act."""
        held = now.recognition.taught or now.recognition.gesture
        self._over_at = min(self._over_at, now.time)
        if now.time - self._over_at < LAST_POSE:
            self._last_poses.add(held)
        if now.recognition.acts and held in self._last_poses:
            self._held_at = now.time
        return now.time - self._over_at >= LAST_POSE and now.time - self._held_at > LET_GO

    def cancel(self) -> None:
        """The user has left it before its end."""
        self.over = True
        self.context.speech.status("activity_left")

    def skip(self, steps: int) -> bool:
        """Back, Forward and, with no steps, Say again. Returns whether it had a use for them."""
        return False

    def tell(self, words: str) -> None:
        """For words that are not a fixed phrase."""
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
        """Asks for the hand when it stays away, and gives up when the user has."""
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
