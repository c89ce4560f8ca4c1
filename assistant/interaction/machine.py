"""The one state machine: it decides what the hand means now, and what each command does."""

from collections.abc import Callable
from functools import singledispatchmethod

from assistant.errors import BadInput
from assistant.events import Answer, Did, Doing
from assistant.interaction import commands as do
from assistant.interaction.activities.activity import Activity
from assistant.interaction.activities.fitting import Fitting
from assistant.interaction.activities.pointer import Steering
from assistant.interaction.activities.teaching_code import TeachingCode
from assistant.interaction.activities.teaching_pose import TeachingPose
from assistant.interaction.activities.teaching_thing import TeachingThing
from assistant.interaction.activities.tutorial import Tutorial
from assistant.interaction.answers.answers import Answers
from assistant.interaction.context import Context
from assistant.interaction.gallery import Gallery
from assistant.interaction.guide import Guide
from assistant.interaction.magnifier import Magnifier
from assistant.interaction.snapshot import Snapshot
from assistant.interaction.triggers import Triggers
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
        self.measures_hands = True  # False once the model is seen to find only fingertips

    @property
    def frames(self) -> set[int]:
        """The frames that a View or an Ask may yet refer to, which the page has to keep."""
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
        if settings.aiming_help and not self.magnifier.frozen and not self.answers.is_busy:
            self._guide.hint(now, settings, self._triggers.restless)

    def tick(self) -> None:
        self.magnifier.tick(self._context.settings, self._context.time)
        self.answers.tick()

    def carry_out(self, command: do.Command, source: str) -> None:
        if not isinstance(command, do.Aim | do.Speak):
            self._context.emit(Did(command.tag, source, asks=isinstance(command, do.Query)))
        self.run(command)

    @singledispatchmethod
    def run(self, command: do.Command) -> None:
        self.answers.run(command)

    @run.register
    def _zoom(self, command: do.ZoomBy) -> None:
        most, time = self._context.settings.max_zoom, self._context.time
        self.magnifier.zoom(command.factor, self.gallery, most, time)

    @run.register
    def _pan(self, command: do.PanBy) -> None:
        self.magnifier.pan(command.right, command.down, self.gallery, self._context.time)

    @run.register
    def _freeze(self, command: do.Lock) -> None:
        self.magnifier.toggle_lock(self.gallery, self._context.time)

    @run.register
    def _go_live(self, command: do.Reset) -> None:
        self._stop()
        self.magnifier.reset()
        self._speech.status("reset", FREEZE)

    @run.register
    def _be_quiet(self, command: do.Stop) -> None:
        self._speech.quiet()
        self._stop()

    @run.register
    def _skip(self, command: do.Skip | do.Repeat) -> None:
        steps = command.sentences if isinstance(command, do.Skip) else 0
        if not (self._activity and self._activity.skip(steps)):
            self.answers.run(command)

    @run.register
    def _speak(self, command: do.Speak) -> None:
        self._speech.answer(command.words)

    @run.register
    def _change_speed(self, command: do.Faster) -> None:
        settings = self._context.settings
        place = sum(rate < settings.speech_rate for rate in SPEECH_RATES) + command.steps
        rate = SPEECH_RATES[min(max(place, 0), len(SPEECH_RATES) - 1)]
        self._context.configure(speech_rate=rate)
        self._speech.status(f"rate_{rate}", "rate")

    @run.register
    def _next_filter(self, command: do.NextFilter) -> None:
        names = list(FILTERS)
        name = names[(names.index(self._context.settings.filter) + 1) % len(names)]
        self._context.configure(filter=name)
        self._speech.status(f"filter_{name}", "filter")

    @run.register
    def _begin(self, command: do.Begin) -> None:
        context, again = self._context, isinstance(self._activity, Steering)
        if command.activity == "pointer" and again:  # its button also turns it off
            self._stop()
            return
        if command.activity not in ("tutorial", "thing", "code") and not self.measures_hands:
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
            "code": lambda: TeachingCode(context, command.name, self.answers.scanning),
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
            self._activity.cancel()
            self._leave()

    def _leave(self) -> None:
        self._activity, self._triggers = None, Triggers(self._context)
        self._context.emit(Doing(None))
