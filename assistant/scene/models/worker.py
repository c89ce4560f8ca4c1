"""Runs scene jobs for all users in one low-priority process, so that frames never wait for them."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from ctypes import c_bool
from typing import TypeVar

from assistant.media import decode_frame
from assistant.result import Result
from assistant.runtime import return_freed_memory
from assistant.scene.jobs import Job
from assistant.scene.scene import Scene, SceneOptions

T = TypeVar("T")


class SceneWorker:
    def __init__(self, options: SceneOptions):
        self._options = options
        self._turn = asyncio.Lock()
        self._pool: ProcessPoolExecutor | None = None

    async def load(self, part: str) -> None:
        await self._call(_load, part)

    async def run(self, job: Job, jpeg: bytes) -> Result:
        """Cancelling this stops the job at its next step."""
        return await self._call(_run, job, jpeg)

    def close(self) -> None:
        if self._pool:
            for process in multiprocessing.active_children():  # it may be deep in a model's load
                process.terminate()
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    async def _call(self, function: Callable[..., T], *arguments: object) -> T:
        async with self._turn:
            if not self._pool:
                context = multiprocessing.get_context("spawn")
                self._stop = context.RawValue(c_bool)
                self._pool = ProcessPoolExecutor(1, context, _start, (self._options, self._stop))
            try:
                self._stop.value = False
                work = asyncio.wrap_future(self._pool.submit(function, *arguments))
                try:
                    return await asyncio.shield(work)
                except asyncio.CancelledError:
                    self._stop.value = True
                    await asyncio.gather(work, return_exceptions=True)
                    raise
            except BrokenProcessPool:
                self._pool = None  # the next job starts a new process
                raise


class _Stopped(Exception):
    pass


_scene: Scene


def _start(options: SceneOptions, stop: c_bool) -> None:
    def check() -> None:
        if stop.value:
            raise _Stopped

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    global _scene
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=leave_with_parent, daemon=True).start()
    _scene = options.scene(check=check)


def _load(part: str) -> None:
    _scene.load(part)
    return_freed_memory()


def _run(job: Job, jpeg: bytes) -> Result:
    try:
        return _scene.run(job, decode_frame(jpeg, f"Frame {job.frame}"))
    finally:
        return_freed_memory()
