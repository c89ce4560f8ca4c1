"""Something that has the user's hand to itself for a while, so that no gesture acts."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from assistant.events import Event
from assistant.interaction.commands import Command
from assistant.interaction.snapshot import Snapshot
from assistant.settings import Settings
from assistant.speech.queue import SpeechQueue

TOPIC = "activity"
NO_HAND_AFTER, NO_HAND_REST, ABANDONED = 4.0, 12.0, 60.0  # seconds


@dataclass
class Context:
    """What the parts of one user's machine share."""

    settings: Settings
    speech: SpeechQueue
    emit: Callable[[Event], None]
    time: float = 0.0


class Activity(ABC):
    over = False

    def __init__(self, context: Context):
        self.context = context
        self._hand_at = self.quiet_since = context.time
        self._missed_at = -math.inf

    @abstractmethod
    def update(self, now: Snapshot) -> Iterable[Command]:
        """Called on each frame."""

    def skip(self, steps: int) -> None:  # noqa: B027  (most have no steps)
        """Back and Forward."""

    def say(self, phrase: str, at_once: bool = False) -> None:
        if at_once:
            self.context.speech.stop()
        self.context.speech.status(phrase, f"{TOPIC} {phrase}")
        self.quiet_since = self.context.time

    def end(self, phrase: str) -> None:
        self.say(phrase, at_once=True)
        self.over = True

    def has_hand(self, now: Snapshot) -> bool:
        """Asks for the hand when it stays away, and gives up when the user has."""
        if self.context.speech.busy:
            self.quiet_since = now.time
        if now.recognition.hands:
            self._hand_at = now.time
        elif now.time - self._hand_at > ABANDONED:
            self.end("activity_abandoned")
        elif (
            now.time - max(self._hand_at, self.quiet_since) > NO_HAND_AFTER
            and now.time - self._missed_at > NO_HAND_REST
        ):
            self._missed_at = now.time
            self.say("aim_no_hand")
        return bool(now.recognition.hands)
