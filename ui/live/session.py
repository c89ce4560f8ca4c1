"""One browser's connection: it feeds an Assistant, and does the work that this asks for."""

import asyncio
import logging
import math
from collections.abc import Callable, Coroutine
from dataclasses import replace
from time import monotonic
from typing import Any

from assistant.errors import BadInput, HandlensError
from assistant.events import Ask, Cancel, Configured, Did, Event, Hush, Learnt, Say
from assistant.hands.recognizer import GestureModel
from assistant.interaction.activities.fitting import FITTED
from assistant.interaction.assistant import Assistant
from assistant.media import decode_frame
from assistant.origin import Origin
from assistant.profile import Profile
from assistant.scene.codes.names import with_notes
from assistant.settings import NAMES, Preferences, Settings
from ui.live import protocol
from ui.live.model_news import ModelNews, why_unanswerable
from ui.live.profiles import Profiles
from ui.live.protocol import PICTURE, Problem, StillWanted
from ui.live.services import ModelStatus, Services
from ui.live.voice import OURS, Voice

log = logging.getLogger(__name__)

STILL_TIMEOUT = COMPLAINT_INTERVAL = 10.0  # seconds
# A file has no left or right of its own to mirror, and cannot be aimed.
ON_A_FILE = {"facing": False, "aiming_help": False}

FOR_THE_SERVER = Ask | Cancel | Did | Learnt  # the page is sent every other event
Send = Callable[[list[Event]], None]


class Session:
    STORES_PROFILES = True

    def __init__(
        self,
        services: Services,
        model: GestureModel,
        send: Send,
        preferences: Preferences | None = None,
    ):
        self._services, self._model, self._send = services, model, send
        self._tasks: dict[object, asyncio.Task[None]] = {}
        self._stills: dict[int, asyncio.Future[bytes]] = {}
        self._preferences = preferences or Preferences()
        self._origin: Origin | None = None  # None unless the frames come from a file
        self._profiles = Profiles(self.STORES_PROFILES)
        self._assistant = self._new_assistant()
        self._voice = Voice(services.voice, self._announce)
        self._news: ModelNews | None = None  # None, and so silent, until frames have a source
        self._complained_at = -math.inf
        self._ticker = asyncio.create_task(self._tick())
        services.listeners.add(self._on_models)
        self._on_models(services.models)

    @property
    def is_superseded(self) -> bool:
        """Whether a newer window has taken its place."""
        return False

    def close(self) -> None:
        self._services.listeners.discard(self._on_models)
        self._ticker.cancel()
        self._cancel_tasks()

    def receive(self, data: bytes | str) -> None:
        try:
            if isinstance(data, str):
                self._on_message(protocol.parse(data))
            elif len(data) < PICTURE.size:
                raise BadInput("The page sent a frame with no header.")
            else:
                is_still, number = PICTURE.unpack_from(data)
                self._on_picture(is_still, number, data[PICTURE.size :])
        except HandlensError as error:
            self._send([Problem(str(error))])
            self._announce("command_failed")

    def refuse(self, data: bytes | str, cause: str) -> None:
        """Tells the page that this message or frame was dropped, because it came too fast."""
        frame = None
        if isinstance(data, bytes) and len(data) >= PICTURE.size and not data[0]:
            _, frame = PICTURE.unpack_from(data)
        self._send([Problem(cause, frame)])
        self._complain("too_fast")

    def _complain(self, phrase: str) -> None:
        if monotonic() - self._complained_at > COMPLAINT_INTERVAL:
            self._complained_at = monotonic()
            self._announce(phrase)

    def _on_picture(self, is_still: bool, number: int, jpeg: bytes) -> None:
        if is_still:
            if wanted := self._stills.pop(number, None):
                wanted.set_result(jpeg)
            return
        try:
            self._on_frame(jpeg, number)
        except BadInput as error:
            self._send([Problem(str(error), number)])
            self._complain("bad_frame")

    def _on_frame(self, jpeg: bytes, number: int) -> None:
        frame = decode_frame(jpeg, f"Frame {number}")
        self._handle(self._assistant.step(frame, monotonic(), number))

    def _on_message(self, message: protocol.Message) -> None:
        match message:
            case protocol.GivenCommand() | protocol.GivenAction():
                self._handle(self._assistant.command(message.command(), monotonic()))
            case protocol.Spoken():
                self._handle(self._assistant.spoken(message.id, monotonic()))
            case protocol.Notice():
                self._announce(message.phrase, message.phrase.split("_")[0])
            case protocol.Configure():
                self._configure(message.model_extra or {})
            case protocol.Manage():
                self._manage(message)
            case protocol.Retry():
                self._services.start()
            case protocol.Start():
                self._start(message)

    def _configure(self, changes: dict[str, Any]) -> None:
        """Applies each setting by itself. For a bad value, the page is sent back the old one."""
        preferences, earlier = self._preferences, self._preferences.settings
        for name in (name for name in NAMES if name in changes):
            try:
                preferences.change({name: changes[name]})
            except BadInput as error:
                kept = preferences.chosen.get(name, getattr(earlier, name))
                self._send([Configured({name: kept}), Problem(str(error))])
        if preferences.settings.voice == "google" != earlier.voice:
            self._announce("google_voice")
        if preferences.settings.products_online > earlier.products_online:
            self._announce("products_online")
        if "profile" in changes:
            self._manage(None)

    def _manage(self, request: protocol.Manage | None) -> None:
        """Carries out a request on the profile or, with none, loads the one in the settings."""
        profiles, phrase = self._profiles, ""
        try:
            if request:
                phrase = profiles.manage(request)
            else:
                profiles.use(self._preferences.settings.profile)
        except HandlensError as error:
            self._send([Problem(str(error))])
            self._handle(self._assistant.tell([str(error)], monotonic()))
        self._assistant.profile = profiles.profile
        self._send([profiles.exported() if phrase == "profile_exported" else profiles.shown()])
        if phrase and request and request.action in ("use", "import"):
            usual = {name: getattr(Settings, name) for name in FITTED}
            self._configure(changes := usual | profiles.profile.fit | {"profile": profiles.name})
            self._send([Configured(changes)])
        if phrase:
            self._announce(phrase, "profile")

    def _keep(self, more: Profile) -> None:
        try:
            self._profiles.change(lambda profile: profile | more)
            self._assistant.profile = self._profiles.profile
            self._send([self._profiles.shown()])
        except HandlensError as error:
            self._send([Problem(str(error))])
            asyncio.get_running_loop().call_soon(self._announce, "profile_failed")

    def _start(self, message: protocol.Start) -> None:
        self._cancel_tasks()
        self._origin = message.origin if message.source == "file" else None
        self._preferences.overrule(**(ON_A_FILE if self._origin else {}))
        earlier, self._assistant = self._assistant, self._new_assistant()
        self._assistant.take_warnings(earlier)
        self._news = None if message.source == "none" else ModelNews()
        camera = "started_facing" if self._assistant.settings.facing else "started"
        file = "started_pages" if message.origin.pages > 1 else "started_file"
        greetings = {} if message.turned else {"camera": camera, "file": file}
        if greeting := message.greeting or greetings.get(message.source):
            self._announce(greeting)
            if self._profiles.damaged:
                self._announce("profile_damaged")
        self._on_models(self._services.models)

    def _on_models(self, models: ModelStatus) -> None:
        self._send([models])
        if self._news and (phrase := self._news.phrase(models)):
            self._announce(phrase, "models")

    def _handle(self, events: list[Event]) -> None:
        # Stills are asked for before any Seen that would let the page drop their frames.
        wanted = {e.job.frame for e in events if isinstance(e, Ask)} - set(self._stills)
        self._stills |= {frame: asyncio.get_running_loop().create_future() for frame in wanted}
        for event in events:
            match event:
                case Ask():
                    self._spawn(event.id, self._answer(event, self._stills[event.job.frame]))
                case Learnt():
                    self._keep(event.more)
                case Cancel() if event.id in self._tasks:
                    self._tasks[event.id].cancel()
                case Say(phrase=None) if self._assistant.settings.voice in OURS:
                    self._spawn("speech", self._speak(event))
                case Say() | Hush() if "speech" in self._tasks:
                    self._tasks["speech"].cancel()
        for_page = [event for event in events if not isinstance(event, FOR_THE_SERVER)]
        if wanted or for_page:
            self._send([*map(StillWanted, wanted), *for_page])

    async def _answer(self, ask: Ask, still: asyncio.Future[bytes]) -> None:
        if phrase := why_unanswerable(self._services.models, self._services.options.needs(ask.job)):
            self._handle(self._assistant.fail(ask.id, phrase, monotonic()))
            return
        try:
            jpeg = await asyncio.wait_for(asyncio.shield(still), STILL_TIMEOUT)
            result = await self._services.worker.run(replace(ask.job, origin=self._origin), jpeg)
        except Exception as error:  # one failed answer must not end the session
            log.error("%r", error, exc_info=not isinstance(error, HandlensError))
            self._stills.pop(ask.job.frame, None)
            if isinstance(error, HandlensError):
                self._send([Problem(str(error))])
            self._handle(self._assistant.fail(ask.id, "answer_failed", monotonic()))
            return
        if self._assistant.settings.products_online:
            noted = with_notes(result, self._assistant.profile.codes)
            result = await asyncio.to_thread(self._services.products.named, noted)
        self._handle(self._assistant.answer(ask.id, result, monotonic()))
        if result.text and not result.sentences and self._assistant.settings.voice == "local":
            await self._voice.rehearse(result.speech)

    async def _speak(self, say: Say) -> None:
        async for audio in self._voice.sounds_of(say, self._assistant.settings.voice):
            self._send([audio])

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(0.2)
            self._handle(self._assistant.tick(monotonic()))

    def _announce(self, phrase: str, topic: str = "") -> None:
        self._handle(self._assistant.announce(phrase, monotonic(), topic))

    def _new_assistant(self) -> Assistant:
        return Assistant(self._preferences, self._model.stream(), self._profiles.profile)

    def _spawn(self, key: object, work: Coroutine[Any, Any, None]) -> None:
        """Starts a task, and cancels any earlier one with this key."""
        self._tasks = {name: task for name, task in self._tasks.items() if not task.done()}
        if key in self._tasks:
            self._tasks[key].cancel()
        self._tasks[key] = asyncio.create_task(work)

    def _cancel_tasks(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        self._stills.clear()
