"""What all users share: the scene worker, the voice, and the state of their first download."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from assistant.errors import HandlensError
from assistant.events import Event
from assistant.runtime import return_freed_memory
from assistant.scene.codes.products import Products
from assistant.scene.jobs import NAMING
from assistant.scene.models.store import MODELS, converted, is_converted
from assistant.scene.models.worker import SceneWorker
from assistant.scene.scene import SceneOptions
from assistant.specs import VOICE
from assistant.speech.voices import LocalVoice

log = logging.getLogger(__name__)
Stage = Literal["loading", "downloading", "preparing", "ready", "failed"]
PARTS = ("voice", "namer", "segmenter", "captioner", "reader")


@dataclass(frozen=True)
class ModelStatus(Event, tag="Models"):
    stage: Stage
    percent: int = 0
    problem: str = ""
    broken: tuple[str, ...] = ()  # the parts that failed


class Services:
    def __init__(self, options: SceneOptions):
        self.worker, self.voice = SceneWorker(options), LocalVoice()
        self.products = Products()
        self.models = ModelStatus("loading")
        self.listeners: set[Callable[[ModelStatus], None]] = set()
        self.options, self._closed = options, False
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        """Fetches and loads the models in the background. After a failure, call it to try again."""
        if self.models.stage != "ready" and (not self._task or self._task.done()):
            self._publish(ModelStatus("loading"))
            self._task = asyncio.create_task(self._prepare())

    def close(self) -> None:
        self._closed = True
        if self._task:
            self._task.cancel()
        self.worker.close()

    async def _prepare(self) -> None:
        """Fetches and loads every part. One part's failure leaves the others working."""
        problems = await asyncio.to_thread(self._fetch, asyncio.get_running_loop())

        async def load(part: str) -> None:
            with _noting(problems, part):
                await (
                    asyncio.to_thread(self._warm_voice)
                    if part == "voice"
                    else self.worker.load(part)
                )

        await asyncio.gather(*(load(part) for part in PARTS if part not in problems))
        return_freed_memory()
        if problems:
            problem = " ".join(problems.values())
            self._publish(ModelStatus("failed", problem=problem, broken=tuple(problems)))
        else:
            self._publish(ModelStatus("ready", 100))

    def _warm_voice(self) -> None:
        try:
            self.voice("Ready.")
        except Exception:  # the file is damaged, and each library has its own error for that
            VOICE.fetch(afresh=True)
            self.voice("Ready.")

    def _fetch(self, loop: asyncio.AbstractEventLoop) -> dict[str, str]:
        names = list(NAMING) if self.options.captioner else list(MODELS)
        names = [name for name in names if not is_converted(name, checked=False)]
        needed = {"voice": VOICE} | {name: MODELS[name] for name in names}
        wanted = {part: model for part, model in needed.items() if not model.local()}
        total, done = sum(model.megabytes for model in wanted.values()), 0
        problems: dict[str, str] = {}

        def publish(stage: Stage, megabytes: float) -> None:
            if self._closed:  # abandon the download, so that Ctrl+C need not wait for it
                raise asyncio.CancelledError
            loop.call_soon_threadsafe(
                self._publish, ModelStatus(stage, int(100 * megabytes / max(total, 1)))
            )

        def downloaded(share: float) -> None:
            publish("downloading", done + share * model.megabytes)

        for part, model in wanted.items():
            with _noting(problems, part):
                downloaded(0)
                model.fetch(downloaded)
            done += model.megabytes
        for name in (name for name in names if name not in problems):
            with _noting(problems, name):
                converted(name, lambda stage, share: publish("preparing", total))
        return problems

    def _publish(self, models: ModelStatus) -> None:
        if models != self.models:
            self.models = models
            for listener in list(self.listeners):
                listener(models)


@contextmanager
def _noting(problems: dict[str, str], part: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        log.error("%s", error, exc_info=not isinstance(error, HandlensError))
        problems[part] = str(error)
