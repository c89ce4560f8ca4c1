"""Sends a job off, fills the wait, and tells the answer."""

import math
from dataclasses import dataclass, replace

from assistant.events import Answer, Cue
from assistant.interaction.answers.panel_watch import PanelWatch
from assistant.interaction.answers.requests import Receiver, Requests
from assistant.interaction.answers.viewfinder import Viewfinder
from assistant.interaction.context import Context
from assistant.interaction.snapshot import Snapshot
from assistant.result import Result
from assistant.scene.jobs import Job
from assistant.shares import Point
from assistant.speech.wording import OF_THE_FROZEN_PICTURE

PATIENCE = 1.0  # seconds of silence before it says that it is looking
TICK = 0.35  # seconds between the sounds that fill a wait


@dataclass(frozen=True)
class Told:
    """An answer as it was given, so that it can be given again."""

    text: str
    speech: str
    printed: bool
    outline: tuple[Point, ...]
    about: Snapshot


class Teller:
    def __init__(self, context: Context, viewfinder: Viewfinder):
        self._context, self._speech, self._viewfinder = context, context.speech, viewfinder
        self.requests = Requests(context.emit)
        self.panel = PanelWatch(context, viewfinder, self.requests, self._say_at_once)
        self.last: Told | None = None
        self._asked_at, self._ticked_at = math.inf, -math.inf
        self._about, self._locked = viewfinder.shown, False  # as at the last question

    def tick(self) -> None:
        time = self._context.time
        if time - self._asked_at > PATIENCE:
            self._asked_at = math.inf
            if self.requests.awaited:
                self._speech.status("looking")
        if not self.requests.awaited or self._speech.busy:
            self._ticked_at = time
        elif time - self._ticked_at >= TICK:
            self._ticked_at = time
            self._context.emit(Cue("waiting"))

    def begin(self) -> None:
        """Starts the wait for an answer, and notes which frame the question is about."""
        magnifier = self._viewfinder.magnifier
        magnifier.thaw()  # the answer is about the present, so the screen must show it
        self._asked_at = self._context.time
        self._about, self._locked = self._viewfinder.shown, magnifier.locked

    def ask(self, job: Job, receiver: Receiver | None = None, follows: bool = False) -> None:
        self.begin()
        self.requests.ask(job, receiver or self.say, follows)

    def end_wait(self) -> None:
        self._asked_at = math.inf
        self._speech.withdraw("looking")

    def say(self, result: Result, outline: tuple[Point, ...] | None = None) -> None:
        self.end_wait()
        speech = OF_THE_FROZEN_PICTURE.format(result.speech) if self._locked else result.speech
        outline = result.outline if outline is None else outline
        self.last = Told(result.text, speech, result.printed, outline, self._about)
        self._speech.answer(speech, printed=result.printed)
        self._context.emit(Answer(result.text, outline))

    def _say_at_once(self, result: Result) -> None:
        """Says what is known of the present frame without a job."""
        self.begin()
        self.say(result)

    def add(self, result: Result) -> None:
        """Says this as a continuation of the last answer."""
        self.end_wait()
        if result.text and (last := self.last):
            self.last = replace(
                last,
                text=f"{last.text} {result.text}",
                speech=f"{last.speech} {result.speech}",
                printed=last.printed or result.printed,
            )
            self._speech.add(result.speech, printed=result.printed)
            self._context.emit(Answer(self.last.text, last.outline))

    def say_again(self) -> None:
        if not self.last:
            self._speech.status("nothing_said")
            return
        # In another view, the outline would mark something else.
        has_moved = self._viewfinder.shift_since(self.last.about) is None
        self._speech.again(self.last.speech, self.last.printed)
        self._context.emit(Answer(self.last.text, () if has_moved else self.last.outline))

    def remember(self, sentence: str) -> None:
        """Keeps a reading's present sentence, so that Say again has it however the reading ends."""
        self.last = Told(sentence, sentence, True, (), self._about)
