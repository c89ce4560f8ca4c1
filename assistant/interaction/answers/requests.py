"""Keeps track of the jobs that are out: those awaited, and those started ahead of need."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

from assistant.events import Ask, Cancel, Event
from assistant.result import Result
from assistant.scene.jobs import Job

Receiver = Callable[[Result], None]


@dataclass
class _Request:
    id: int
    job: Job
    receiver: Receiver | None = None  # None while nobody waits for it
    result: Result | None = None


class Requests:
    def __init__(self, emit: Callable[[Event], None]):
        self._emit = emit
        self._ids = itertools.count(1)
        self._requests: list[_Request] = []
        self._failed: Job | None = None  # the last job that failed, which `prepare` will not retry

    @property
    def awaited(self) -> bool:
        return any(request.receiver for request in self._requests)

    @property
    def frames(self) -> set[int]:
        return {request.job.frame for request in self._requests if request.result is None}

    def is_done(self, job: Job) -> bool:
        return bool((request := self._find(job)) and request.result)

    def prepare(self, job: Job) -> None:
        """Starts a job that may be wanted soon, in place of other such work that is unfinished."""
        if job != self._failed and not self._find(job):
            self._drop(lambda request: not request.receiver and not request.result)
            self._start(job)

    def ask(self, job: Job, receiver: Receiver, follows: bool = False) -> None:
        """Awaits a job, and cancels other unfinished ones. With `follows`, awaited ones go on."""
        request = self._find(job)
        self._drop(lambda r: r is not request and not r.result and not (follows and r.receiver))
        request = request or self._start(job)
        request.receiver = receiver
        if request.result:
            self.deliver(request.id, request.result)

    def deliver(self, request_id: int, result: Result) -> None:
        for request in [request for request in self._requests if request.id == request_id]:
            request.result = result
            receiver, request.receiver = request.receiver, None
            if receiver:
                receiver(result)

    def fail(self, request_id: int) -> bool:
        """Forgets a request that has failed. Returns whether the user was waiting for it."""
        failed = [request for request in self._requests if request.id == request_id]
        self._requests = [request for request in self._requests if request.id != request_id]
        self._failed = failed[0].job if failed else self._failed
        return any(request.receiver for request in failed)

    def cancel(self) -> None:
        self._drop(lambda request: request.receiver is not None)

    def _find(self, job: Job) -> _Request | None:
        return next((request for request in self._requests if request.job == job), None)

    def _start(self, job: Job) -> _Request:
        # The latest result of each kind is kept, in case the same is asked again.
        self._drop(lambda old: old.result is not None and type(old.job) is type(job))
        self._requests.append(request := _Request(next(self._ids), job))
        self._emit(Ask(request.id, job))
        return request

    def _drop(self, unwanted: Callable[[_Request], bool]) -> None:
        for request in list(filter(unwanted, self._requests)):
            self._requests.remove(request)
            if not request.result:
                self._emit(Cancel(request.id))
