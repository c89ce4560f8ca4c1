"""The connection of a participant in a study, who is told only of their own step."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from time import monotonic
from typing import Any

from assistant.errors import BadInput, HandlensError
from assistant.events import Configured, Event
from assistant.hands.recognizer import GestureModel
from assistant.interaction import commands as do
from assistant.interaction.assistant import Assistant
from assistant.settings import Settings
from assistant.study.host import Host, turn_of
from assistant.study.recorder import Recorder
from assistant.study.run import Run
from ui import protocol
from ui.protocol import Problem
from ui.services import Services
from ui.session import Session

CAMERA_CHECK = 5  # frames


class ParticipantSession(Session):
    STORES_PROFILES = False

    def __init__(
        self, services: Services, model: GestureModel, send: Callable[[list[Event]], None], run: Run
    ):
        self.run, self.recorder = run, Recorder(run)
        self._frames, self.seen_at = 0, 0.0
        self._given = dict(run.settings)  # as the page has them
        self._host: Host | None = None  # until the page has a source, and so may speak
        super().__init__(services, model, send)
        self._configure(asdict(Settings(facing=True)) | run.settings)
        self._send([Configured(self._given)])
        run.record("page", "joined")

    def close(self) -> None:
        self.run.record("page", "left")
        super().close()

    def follow(self, again: bool = False) -> None:
        """Catches up with whatever the tester, the participant or the clock has changed."""
        if changes := dict(self.run.settings.items() - self._given.items()):
            self._given |= changes
            self._configure(changes)
            self._send([Configured(changes)])
        if self._host:
            self._handle(self._host.follow(monotonic(), again))

    def _new_assistant(self) -> Assistant:
        assistant = super()._new_assistant()
        assistant.paused = not self.run.hands_on
        return assistant

    def _start(self, message: protocol.Start) -> None:
        self.run.record("page", message.source)
        self._host = None
        super()._start(message)
        self._host = Host(self.run, self._assistant)
        self.follow()

    def _on_frame(self, jpeg: bytes, number: int) -> None:
        started = monotonic()
        super()._on_frame(jpeg, number)
        if now := self._assistant.now:
            self._frames, self.seen_at = self._frames + 1, monotonic()
            size = now.size[0], now.size[1]
            self.recorder.frame(jpeg, size, now.recognition.hands, self.seen_at - started)
        if self._frames >= CAMERA_CHECK and self.run.step.kind == "camera":
            self.run.camera_works()
            self.follow()

    def _on_message(self, message: protocol.Message) -> None:
        match message:
            case protocol.Respond():
                self._respond(message)
            case protocol.Order() if self._assistant.paused and message.command() == do.Repeat():
                self.follow(again=True)
            case protocol.Reread():
                self.follow(again=True)
            case protocol.Playing():
                self.recorder.playing(message.id)
            case protocol.Spoken():
                self.recorder.spoken(message.id, message.whole)
                super()._on_message(message)
            case protocol.Configure():
                super()._on_message(message)
                asked = (message.model_extra or {}).keys()
                self._chose({k: v for k, v in asdict(self._settings).items() if k in asked})
            case _:
                super()._on_message(message)

    def _respond(self, message: protocol.Respond) -> None:
        if message.turn != turn_of(self.run):
            return
        try:
            self.run.answer(message.text, "participant")
        except HandlensError as error:
            self._send([Problem(str(error))])
            cause = (
                [str(error)] if isinstance(error, BadInput) else [str(error), "Tell the tester."]
            )
            self._handle(self._assistant.tell(cause, monotonic()))
            return
        with suppress(HandlensError):  # the host announces it
            self.run.flush()  # before the next question shows that this answer was taken
        self.follow(again=message.turn == turn_of(self.run))

    def _handle(self, events: list[Event]) -> None:
        self.recorder.events(events)
        for event in events:
            if isinstance(event, Configured):
                self._chose(event.changes)
        super()._handle(events)

    def _chose(self, changes: dict[str, Any]) -> None:
        self._given |= changes
        self.run.configure(changes)
