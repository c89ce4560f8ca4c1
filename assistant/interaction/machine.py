"""The one state machine: it decides what the hand means now, and what each command does."""

from collections.abc import Callable
from dataclasses import replace
from functools import singledispatchmethod

from assistant.errors import BadInput
from assistant.events import Answer, Did, Doing
from assistant.interaction import commands as do
from assistant.interaction.activity import Activity, Context
from assistant.interaction.answers.answers import Answers
from assistant.interaction.fitting import Fitting
from assistant.interaction.gallery import Gallery
from assistant.interaction.guide import Guide
from assistant.interaction.magnifier import Magnifier
from assistant.interaction.pointer import Steering
from assistant.interaction.snapshot import Snapshot
from assistant.interaction.teaching import TeachingPose, TeachingThing
from assistant.interaction.triggers import Triggers
from assistant.interaction.tutorial import Tutorial
from assistant.speech.phrases import FILTERS, SPEECH_RATES
from assistant.speech.queue import FREEZE

BUTTON = "button"


class Machine:
    def __init__(self, context: Context, first: Snapshot):
        self._context, self._speech = context, context.speech
        self.gallery, self.magnifier = Gallery(first), Magnifier(context.speech)
        self.answers = Answers(context, self.gallery, self.magnifier)
        self._triggers, self._guide = Triggers(context), Guide(context.speech, context.emit)
        self._activity: Activity | None = None
        self.measures_hands = True  # until a hand shows that the model only sketches them

    @property
    def frames(self) -> set[int]:
        """Those that a later event may name."""
        frozen = {self.magnifier.frozen.frame} if self.magnifier.frozen else set()
        return self.gallery.frames | self.answers.frames | frozen

    def see(self, now: Snapshot) -> None:
        settings = self._context.settings
        self.measures_hands &= all(hand.measured for hand in now.recognition.hands)
        if activity := self._activity:
            self._guide.sound(now, None)
            if not activity.over:
                activity.update(now)
            elif activity.is_let_go(now):
                self._leave()
            return
        if settings.controls != "buttons":
            fired = self._triggers.fired(now, self.magnifier.view(settings))
            self._guide.sound(now, self._triggers.cue)
            for command, source in fired:
                self.carry_out(command, source)
        if settings.aiming_help and not self.magnifier.frozen and not self.answers.requests.awaited:
            self._guide.hint(now, settings, self._triggers.restless)

    def tick(self) -> None:
        self.magnifier.tick(self._context.settings, self._context.time)
        self.answers.tick()

    def carry_out(self, command: do.Command, source: str) -> None:
        if not isinstance(command, do.Aim | do.Speak):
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
        self._stop()
        self.magnifier.reset()
        self._speech.status("reset", FREEZE)

    @run.register
    def _(self, command: do.Stop) -> None:
        self._speech.quiet()
        self._stop()

    @run.register
    def _(self, command: do.Skip | do.Repeat) -> None:
        steps = command.sentences if isinstance(command, do.Skip) else 0
        if not (self._activity and self._activity.skip(steps)):
            self.answers.run(command)

    @run.register
    def _(self, command: do.Speak) -> None:
        self._speech.answer(command.words)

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
        context, again = self._context, isinstance(self._activity, Steering)
        if command.activity == "pointer" and again:  # its button also turns it off
            self._stop()
            return
        if command.activity not in ("tutorial", "thing") and not self.measures_hands:
            self._speech.status("needs_landmarks")
            return
        self.answers.cancel()
        self._speech.stop()
        self.magnifier.reset()
        activities: dict[str, Callable[[], Activity]] = {
            "tutorial": lambda: Tutorial(context),
            "pointer": lambda: Steering(context),
            "fit": lambda: Fitting(context),
            "pose": lambda: TeachingPose(context, command.name, command.action),
            "thing": lambda: TeachingThing(context, command.name, self.answers),
        }
        try:
            self._activity = activities[command.activity]()
        except BadInput as error:
            self._speech.answer(str(error))
            context.emit(Answer(str(error)))
        else:
            context.emit(Doing(command.activity))

    def _stop(self) -> None:
        self.answers.cancel()
        self._speech.stop()
        if self._activity:
            self._leave()
            self._speech.status("activity_left")

    def _leave(self) -> None:
        self._activity, self._triggers = None, Triggers(self._context)
        self._context.emit(Doing(None))
