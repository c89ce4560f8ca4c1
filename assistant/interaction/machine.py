"""The one state machine: it decides what the hand means now, and what each command does."""

from dataclasses import replace
from functools import singledispatchmethod

from assistant.events import Did, Doing
from assistant.hands.types import Gesture
from assistant.interaction import commands as do
from assistant.interaction.activity import Activity, Context
from assistant.interaction.answers import Answers
from assistant.interaction.gallery import Gallery
from assistant.interaction.gestures import MAGNIFYING, Gestures
from assistant.interaction.guide import Guide
from assistant.interaction.magnifier import Magnifier
from assistant.interaction.snapshot import Snapshot
from assistant.interaction.tutorial import Tutorial
from assistant.speech.phrases import FILTERS, SPEECH_RATES
from assistant.speech.queue import FREEZE

BUTTON = "button"


class Machine:
    def __init__(self, context: Context, first: Snapshot):
        self._context, self._speech = context, context.speech
        self.gallery, self.magnifier = Gallery(first), Magnifier(context.speech)
        self.answers = Answers(context, self.gallery, self.magnifier)
        self._gestures, self._guide = Gestures(), Guide(context.speech, context.emit)
        self._activity: Activity | None = None

    @property
    def frames(self) -> set[int]:
        """Those that a later event may name."""
        frozen = {self.magnifier.frozen.frame} if self.magnifier.frozen else set()
        return self.gallery.frames | self.answers.frames | frozen

    def see(self, now: Snapshot) -> None:
        settings, gesture = self._context.settings, now.recognition.gesture
        if activity := self._activity:
            self._guide.sound(now, Gesture.NONE)
            for command in () if activity.over else activity.update(now):
                self.carry_out(command, type(activity).__name__.lower())
            # A pose that is still held would act at once, over the activity's last words.
            if activity.over and not (self._speech.busy and gesture.acts):
                self._leave()
            return
        if settings.controls != "buttons":
            ignored = settings.speech_only and gesture in MAGNIFYING
            self._guide.sound(now, Gesture.NONE if ignored else gesture)
            for command in self._gestures.commands(now, settings, self.magnifier.view(settings)):
                self.carry_out(command, gesture.value)
        if settings.aiming_help and not self.magnifier.frozen and not self.answers.requests.awaited:
            self._guide.hint(now, settings, self._gestures.restless)

    def tick(self) -> None:
        self.magnifier.tick(self._context.settings, self._context.time)
        self.answers.tick()

    def carry_out(self, command: do.Command, source: str) -> None:
        if not isinstance(command, do.Aim):
            self._context.emit(Did(type(command).__name__, source))
        self.run(command)

    @singledispatchmethod
    def run(self, command: do.Command) -> None:
        self.answers.run(command)

    @run.register
    def _(self, command: do.ZoomBy) -> None:
        most, time = self._context.settings.max_zoom, self._context.time
        self.magnifier.zoom(command.factor, self.gallery, most, time)

    @run.register
    def _(self, command: do.PanBy) -> None:
        self.magnifier.pan(command.right, command.down, self.gallery, self._context.time)

    @run.register
    def _(self, command: do.Lock) -> None:
        self.magnifier.toggle_lock(self.gallery, self._context.time)

    @run.register
    def _(self, command: do.Reset) -> None:
        self.run(do.Stop())
        self.magnifier.reset()
        self._speech.status("reset", FREEZE)

    @run.register
    def _(self, command: do.Stop) -> None:
        self.answers.run(command)
        if self._activity:
            self._leave()
            self._speech.status("activity_left")

    @run.register
    def _(self, command: do.Skip) -> None:
        if self._activity:
            self._activity.skip(command.sentences)
        else:
            self.answers.run(command)

    @run.register
    def _(self, command: do.Repeat) -> None:
        if self._activity:
            self._activity.skip(0)
        else:
            self.answers.run(command)

    @run.register
    def _(self, command: do.Faster) -> None:
        settings = self._context.settings
        place = sum(rate < settings.speech_rate for rate in SPEECH_RATES) + command.steps
        rate = SPEECH_RATES[min(max(place, 0), len(SPEECH_RATES) - 1)]
        self._context.settings = replace(settings, speech_rate=rate)
        self._speech.status(f"rate_{rate}", "rate")

    @run.register
    def _(self, command: do.NextFilter) -> None:
        names = list(FILTERS)
        name = names[(names.index(self._context.settings.filter) + 1) % len(names)]
        self._context.settings = self._context.settings.changed({"filter": name})
        self._speech.status(f"filter_{name}", "filter")

    @run.register
    def _(self, command: do.Begin) -> None:
        self.answers.run(do.Stop())
        self.magnifier.reset()
        self._activity = Tutorial(self._context)
        self._context.emit(Doing(command.activity))

    def _leave(self) -> None:
        self._activity, self._gestures = None, Gestures()
        self._context.emit(Doing(None))
