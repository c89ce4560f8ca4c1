"""The connection of a participant in a study, who is told only of their own step."""

from contextlib import suppress
from time import monotonic

from assistant.errors import BadInput, HandlensError
from assistant.events import Configured, Event
from assistant.hands.recognizer import GestureModel
from assistant.interaction.assistant import Assistant
from assistant.study.host import Host, turn_of
from assistant.study.recorder import Recorder
from assistant.study.session import SessionRun
from ui.live import protocol
from ui.live.protocol import Problem
from ui.live.services import Services
from ui.live.session import Send, Session

CAMERA_CHECK = 5  # the frames that must arrive for the camera check to pass


class ParticipantSession(Session):
    STORES_PROFILES = False

    def __init__(
        self,
        services: Services,
        model: GestureModel,
        send: Send,
        run: SessionRun,
        pages: dict[str, "ParticipantSession"],
    ):
        """`pages` maps each session's code to its newest window, which this one now becomes."""
        self.run, self.recorder, self._pages = run, Recorder(run), pages
        self._frames, self.seen_at = 0, 0.0
        self._turn = ""  # the step for which the page has been sent the settings
        self._host: Host | None = None  # None until the page has a source, and so may speak
        super().__init__(services, model, send, run.preferences)
        pages[run.code] = self
        self._manage(None)
        self.follow()
        run.record("page", "joined")

    @property
    def is_superseded(self) -> bool:
        return self._pages.get(self.run.code) is not self

    def close(self) -> None:
        self.run.record("page", "left")
        if not self.is_superseded:
            del self._pages[self.run.code]
        super().close()

    def follow(self, again: bool = False) -> None:
        """Catches up with whatever the tester, the participant or the clock has changed."""
        if self._turn != turn_of(self.run):  # a new step may belong to another condition
            self._turn = turn_of(self.run)
            self._send([Configured(dict(self._preferences.chosen))])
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
            case protocol.GivenAction(name="repeat") if self._assistant.paused:
                self.follow(again=True)
            case protocol.Reread():
                self.follow(again=True)
            case protocol.Playing():
                self.recorder.playing(message.id)
            case protocol.Spoken():
                self.recorder.spoken(message.id, message.whole)
                super()._on_message(message)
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
        with suppress(HandlensError):  # the Host announces a failure to store
            self.run.flush()  # store the answer before the next question implies that it is safe
        self.follow(again=message.turn == turn_of(self.run))

    def _handle(self, events: list[Event]) -> None:
        self.recorder.events(events)
        super()._handle(events)
