"""One user's assistant: frames, commands and times go in, and events come out."""

import itertools
import logging
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np

from assistant.events import Cue, Event, Fault, Seen, View
from assistant.hands.recognizer import Recognizer, StreamRecognizer
from assistant.hands.types import Gesture, Recognition
from assistant.interaction import commands as do
from assistant.interaction.context import Context
from assistant.interaction.machine import BUTTON, Machine
from assistant.interaction.snapshot import Snapshot
from assistant.interaction.triggers import TaughtPoses
from assistant.profile import Profile
from assistant.result import Result
from assistant.scene.codes.names import with_notes
from assistant.settings import Preferences, Settings
from assistant.speech.queue import SpeechQueue

log = logging.getLogger(__name__)

FAULT_INTERVAL = 30.0  # seconds between reports of a part that keeps failing
ALWAYS_ALLOWED = do.Stop | do.Repeat | do.Faster | do.Begin | do.Speak


class Assistant:
    """It has no clock and no threads. Each method returns the events that it caused."""

    def __init__(
        self,
        settings: Settings | Preferences | None = None,
        recognizer: StreamRecognizer | None = None,
        profile: Profile | None = None,
    ):
        """Pass Preferences in place of Settings to share them with an owner that outlives this."""
        if not isinstance(settings, Preferences):
            settings = Preferences(settings or Settings())
        self.preferences = settings
        self._events: list[Event] = []
        self._speech = SpeechQueue(self._emit)
        self._context = Context(self.preferences, self._speech, self._emit)
        self._context.profile = profile or Profile()
        self._poses = TaughtPoses()
        self._recognizer = recognizer or Recognizer()
        self._machine: Machine | None = None  # there is nothing to act on before the first frame
        self._numbers = itertools.count()
        self._view: View | None = None
        self._failed_at: dict[str, float] = {}
        self.paused = False  # hands are seen, but neither they nor the buttons act

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def profile(self) -> Profile:
        return self._context.profile

    @profile.setter
    def profile(self, profile: Profile) -> None:
        self._context.profile = profile

    @property
    def now(self) -> Snapshot | None:
        """The latest frame's snapshot, or None before the first."""
        return self._machine.gallery.now if self._machine else None

    def step(self, frame: np.ndarray, time: float, number: int | None = None) -> list[Event]:
        """`frame` is RGB and unmirrored. Events name frames by `number`, which counts from 0."""
        number = next(self._numbers) if number is None else number
        self._context.time, recognition = time, Recognition(Gesture.NONE)
        with self._surviving("hands"):
            recognition = self._recognizer.step(frame, time, self.settings)
            recognition = self._poses.find(recognition, self.profile, self.settings, time)
        now = Snapshot.of(frame, number, time, recognition)
        self._machine = machine = self._machine or Machine(self._context, now)
        machine.gallery.add(now)
        if not self.paused:
            with self._surviving("gesture"):
                machine.see(now)
        events = self.tick(time)
        return [
            *events,
            Seen(
                number,
                recognition.gesture,
                now.hands,
                tuple(sorted(machine.frames)),
                recognition.taught,
            ),
        ]

    def command(self, command: do.Command, time: float) -> list[Event]:
        self._context.time = time
        if self.paused and not isinstance(command, do.Stop | do.Faster):
            self._speech.status("please_wait")
        elif self.settings.controls == "gestures" and not isinstance(command, ALWAYS_ALLOWED):
            self._speech.status("gestures_only")
        elif self._machine:
            with self._surviving("command", every_time=True):
                self._machine.carry_out(command, BUTTON)
        elif isinstance(command, do.Stop):
            self._speech.quiet()
        else:
            self._speech.status("not_started")
        return self.tick(time)

    def answer(self, request: int, result: Result, time: float) -> list[Event]:
        """Takes the result of an Ask."""
        self._context.time = time
        if self._machine:
            self._machine.answers.requests.deliver(request, with_notes(result, self.profile.codes))
        return self.tick(time)

    def fail(self, request: int, phrase: str, time: float) -> list[Event]:
        """Takes the reason why an Ask has no result, and says it if the user was waiting."""
        if self._machine:
            self._machine.answers.fail(request, phrase)
        return self.tick(time)

    def spoken(self, utterance: int, time: float) -> list[Event]:
        """Takes the news that the Say with this id has been spoken."""
        self._speech.finished(utterance)
        return self.tick(time)

    def announce(self, phrase: str, time: float, topic: str = "") -> list[Event]:
        self._speech.status(phrase, topic)
        return self.tick(time)

    def tell(self, sentences: Iterable[str], time: float) -> list[Event]:
        """Stops any speech, and says these sentences."""
        self._speech.stop()
        for sentence in sentences:
            self._speech.add(sentence)
        return self.tick(time)

    def take_warnings(self, earlier: "Assistant") -> None:
        """Takes over any warnings that the earlier Assistant had not finished saying."""
        self._speech.take_warnings(earlier._speech)

    def reset(self, time: float) -> list[Event]:
        """Goes back to the live view and stops whatever is under way, without announcing it."""
        if self._machine:
            self._machine.run(do.Reset())
        self._speech.stop()
        return self.tick(time)

    def tick(self, time: float) -> list[Event]:
        """Lets time pass. Needed only while no frames come."""
        self._context.time = time
        if self._machine:
            self._machine.tick()
            view = self._machine.magnifier.view(self.settings)
            if view != self._view:
                self._view = view
                self._emit(view)
        self._speech.tick(time)
        events, self._events = self._events, []
        return events

    def _emit(self, event: Event) -> None:
        if self.settings.sounds or not isinstance(event, Cue):
            self._events.append(event)

    @contextmanager
    def _surviving(self, part: str, every_time: bool = False) -> Iterator[None]:
        """Catches a part's failure and says so aloud, so that the other parts go on working."""
        try:
            yield
        except Exception as error:
            time = self._context.time
            if every_time or time - self._failed_at.get(part, -math.inf) > FAULT_INTERVAL:
                self._failed_at[part] = time
                log.exception("The %s failed", part)
                self._emit(Fault(part, repr(error)))
                self._speech.status(f"{part}_failed")
