"""Gives each command to the answerer that it is for. Turning to one cancels the others."""

from typing import TypeVar

from assistant.intents.rules import is_a_code, sought
from assistant.interaction import commands as do
from assistant.interaction.answers.answerer import Answerer
from assistant.interaction.answers.asking import Asking
from assistant.interaction.answers.describing import Describing
from assistant.interaction.answers.examining import Examining
from assistant.interaction.answers.naming import Naming
from assistant.interaction.answers.reading import Reading
from assistant.interaction.answers.requests import Receiver
from assistant.interaction.answers.scanning import Scanning
from assistant.interaction.answers.searching import Searching
from assistant.interaction.answers.sensing_light import SensingLight
from assistant.interaction.answers.teller import Teller
from assistant.interaction.answers.viewfinder import Viewfinder
from assistant.interaction.context import Context
from assistant.interaction.gallery import Gallery
from assistant.interaction.magnifier import Magnifier
from assistant.scene.naming.identify import GlimpseJob

A = TypeVar("A", bound=Answerer)


class Answers:
    def __init__(self, context: Context, gallery: Gallery, magnifier: Magnifier):
        self._speech = context.speech
        self._viewfinder = Viewfinder(context, gallery, magnifier)
        self._teller = Teller(context, self._viewfinder)
        self.requests = self._teller.requests
        shared = context, self._viewfinder, self._teller
        self._naming, self._describing = Naming(*shared), Describing(*shared)
        self._asking, self._searching = Asking(*shared), Searching(*shared)
        self._reading, self._examining = Reading(*shared), Examining(*shared)
        self.scanning, self._sensing_light = Scanning(*shared), SensingLight(*shared)
        self._answerers = (
            self.scanning,
            self._sensing_light,
            self._naming,
            self._describing,
            self._asking,
            self._searching,
            self._reading,
            self._examining,
        )

    @property
    def frames(self) -> set[int]:
        """The frames that a job may yet be about, which the page therefore has to keep."""
        return self.requests.frames.union(*(answerer.frames for answerer in self._answerers))

    @property
    def is_busy(self) -> bool:
        return self.requests.awaited or any(each.is_searching for each in self._answerers)

    def tick(self) -> None:
        if not self.scanning.is_searching:  # its beeps take the place of the ticks of a wait
            self._teller.tick()
        for answerer in self._answerers:
            answerer.tick()
        steady = self._viewfinder.gallery.steady
        if steady and not self.is_busy and not self._viewfinder.magnifier.frozen:
            self._describing.look_ahead(steady)

    def run(self, command: do.Command) -> None:
        match command:
            case do.Aim(name):
                self._naming.aim(name)
            case do.Name():
                self._turn_to(self._naming).name(command)
            case do.Elaborate():
                self._naming.elaborate()
            case do.Examine():
                self._turn_to(self._examining).examine(command.job)
            case do.Describe():
                self._turn_to(self._describing).describe()
            case do.Question(text) | do.Find(text):
                self._typed(" ".join(text.split()), isinstance(command, do.Find))
            case do.Read():
                self._turn_to(self._reading).read()
            case do.Scan():
                self._turn_to(self.scanning).scan()
            case do.SenseLight():
                self._turn_to(self._sensing_light).toggle()
            case do.Skip(sentences):
                self._turn_to(self._reading).skip(sentences)
            case do.Pause():
                self._speech.toggle_pause()
            case do.Repeat() if self._reading.playing and not self._speech.paused:
                self._reading.skip(0)
            case do.Repeat():
                self._teller.say_again()
            case _:
                raise TypeError(f"No action is registered for {command!r}")

    def cancel(self) -> None:
        self.requests.cancel()
        self._teller.end_wait()
        self._cancel_all_but(None)

    def fail(self, request: int, phrase: str) -> None:
        if self.requests.fail(request):
            self.cancel()
            self._speech.status(phrase)

    def look(self, receiver: Receiver) -> None:
        """Takes a view of the thing at a pointing fingertip, or in the middle."""
        pointed = self._viewfinder.pointed()
        name = pointed if pointed and self._viewfinder.can_see(pointed) else do.Name()
        self.requests.ask(self._viewfinder.aim(name)[0].as_a(GlimpseJob), receiver)

    def _typed(self, text: str, meant_as_search: bool) -> None:
        """One box serves Ask and Find, so the words decide which it is, and not the button."""
        if not text:
            self._speech.status("type_first")
        elif (thing := sought(text, meant_as_search)) and (
            meant_as_search or not self._viewfinder.magnifier.locked
        ):
            if is_a_code(thing):
                self._turn_to(self.scanning).scan()
            else:
                self._turn_to(self._searching).find(thing)
        else:
            self._turn_to(self._asking).ask(text)

    def _turn_to(self, answerer: A) -> A:
        self._cancel_all_but(answerer)
        return answerer

    def _cancel_all_but(self, spared: Answerer | None) -> None:
        for other in self._answerers:
            if other is not spared:
                other.cancel()
