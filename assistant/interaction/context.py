"""What the parts of one user's state machine share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from assistant.events import Configured, Event, Learnt
from assistant.profile import Profile
from assistant.settings import Preferences, Settings
from assistant.speech.queue import SpeechQueue


@dataclass
class Context:
    preferences: Preferences
    speech: SpeechQueue
    emit: Callable[[Event], None]
    time: float = 0.0
    profile: Profile = field(default_factory=Profile)

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    def configure(self, **changes: Any) -> None:
        if news := self.preferences.change(changes):
            self.emit(Configured(news))

    def learn(self, more: Profile) -> None:
        self.profile |= more
        self.emit(Learnt(more))
