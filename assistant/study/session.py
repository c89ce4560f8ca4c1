"""One participant's session: where it stands, and what the tester or the participant may do.

Its state follows from its log, so a session that was cut off carries on where it was.
"""

import json
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from importlib.metadata import version
from typing import Any

from assistant.errors import BadInput
from assistant.settings import IN_THE_PAGE, Preferences
from assistant.study import script
from assistant.study.log import Log
from assistant.study.script import YES, Step
from assistant.study.store import Entry, NotStored, SessionRow, Study

MAX_NOTE = 5000
MARKS = ("help", "wrong", "nothing")
CORRECTABLE = ("outcome", "mark", "note", "response")
_EPOCH = time.time() - time.monotonic()


def steady_clock() -> float:
    """Seconds since 1970, which no change of the computer's clock can move while we run."""
    return _EPOCH + time.monotonic()


class SessionRun:
    def __init__(
        self, study: Study, participant: str, model: str, clock: Callable[[], float] = steady_clock
    ):
        """`model` is the hand model's hash."""
        self.study, self.plan, self._model, self._clock = study, study.plan, model, clock
        self.participant, self.code = study.pseudonym(participant), secrets.token_hex(12)
        self.steps, self.place = script.consent_steps(self.plan), 0
        self.consents: list[str] = []
        self.preferences = Preferences(IN_THE_PAGE, self._log_settings)
        self.session: SessionRow | None = None  # this and the log are None until there is consent
        self.log: Log | None = None
        self.last_trigger = ""  # the gesture that acted last
        self._origin, self._spent = clock(), 0.0
        self._running_since: float | None = None
        self.begun = False  # whether the present task has been started
        self.preferences.change(self.plan.settings)
        if session := study.sessions().get(self.participant):
            self._resume(session)

    @property
    def time(self) -> float:
        return self._clock() - self._origin

    @property
    def step(self) -> Step:
        return self.steps[self.place]

    @property
    def running(self) -> bool:
        return self._running_since is not None

    @property
    def task_seconds(self) -> float:
        return self._spent + (0 if self._running_since is None else self.time - self._running_since)

    @property
    def hands_on(self) -> bool:
        """Whether gestures and buttons act."""
        return self.running or self.step.kind == "practice"

    def record(self, kind: str, name: str = "", value: float | None = None, text: str = "") -> None:
        if self.log and self.step.kind != "end":
            self._add(Entry(self.time, self.place, self.running, kind, name, value, text))

    def flush(self) -> None:
        if self.log:
            self.log.flush()

    def answer(self, typed: str, by: str) -> None:
        step, value = self.step, self.step.parse(typed)
        if step.kind == "consent":
            self._consent(value == YES)
        elif step.kind == "sound":
            self.record("check", "sound", float(value == YES))
            self._go_to(self.place + (value == YES))
        else:
            self._respond(value, by)

    def camera_works(self) -> None:
        if self.step.kind == "camera":
            self.record("check", "camera", 1.0)
            self._go_to(self.place + 1)

    def next(self) -> None:
        """Goes on from the practice or an introduction, or passes over a task or a question."""
        if self.step.kind in ("consent", "camera", "sound", "end"):
            raise BadInput("This step cannot be passed over.")
        if self.begun:
            raise BadInput("End the task first, with success or failure.")
        if self.step.kind == "question":
            self._respond(None, "tester")
        else:
            self._go_to(self.place + 1)

    def start(self) -> None:
        if self.step.kind != "task" or self.running:
            raise BadInput("There is no task to start.")
        self.record("task", "resume" if self.begun else "start")

    def pause(self) -> None:
        if not self.running:
            raise BadInput("No task is running.")
        self.record("task", "pause")

    def finish(self, outcome: str, why: str = "") -> None:
        if not self.begun:
            raise BadInput("No task has been started.")
        self.record("outcome", outcome, self.task_seconds, why)
        self._go_to(self.place + 1)

    def tick(self) -> None:
        task = self.running and next(t for t in self.plan.tasks if t.name == self.step.task)
        if task and task.time_limit and self.task_seconds >= task.time_limit:
            self.finish("failure", "time limit")

    def mark(self, name: str, gesture: str = "") -> None:
        """Logs a mark. Its gesture defaults to the last that acted, or the one the task expects."""
        self._require_log()
        expected = [
            g for task in self.plan.tasks if task.name == self.step.task for g in task.expect
        ]
        likely = {"wrong": self.last_trigger, "nothing": expected[0] if len(expected) == 1 else ""}
        self.record("mark", name, text="" if name == "help" else gesture or likely[name])

    def note(self, text: str, ago: float = 0) -> None:
        """`ago` is how many seconds earlier the tester began to type."""
        self._require_log(even_after=True)
        if not 0 < len(text.strip()) <= MAX_NOTE:
            raise BadInput(f"A note needs from 1 to {MAX_NOTE} letters.")
        moment = max(self.time - max(ago, 0), 0)
        self._add(Entry(moment, self.place, self.running, "note", text=text.strip()))

    def correct(self, number: int, replacement: str | None) -> None:
        """Adds an entry that stands in for an earlier one or, with no replacement, retracts it."""
        session = self._require_log(even_after=True)
        self.flush()
        entries = self.study.entries(session.id, *CORRECTABLE, "retraction")
        old = entries.get(number)
        if not old or old.kind == "retraction" or number in {e.corrects for e in entries.values()}:
            raise BadInput(f"Entry {number} cannot be corrected, or has been already.")
        new = old._replace(time=self.time, corrects=number)
        typed = (replacement or "").strip()
        if replacement is None:
            new = new._replace(kind="retraction", name=old.kind, value=None, text="")
        elif old.kind == "response":
            new = new._replace(value=self.steps[old.step].parse(typed), text="tester")
        elif old.kind == "note":
            new = new._replace(text=typed[:MAX_NOTE])
        elif typed.lower() in (names := MARKS if old.kind == "mark" else ("success", "failure")):
            new = new._replace(name=typed.lower())
        else:
            raise BadInput(f"Entry {number} can become only: {', '.join(names)}.")
        assert self.log
        self.log.entries.append(new)

    def end(self) -> None:
        """Ends the session early. A task that is under way gets no outcome."""
        if self.session:
            self._go_to(len(self.steps) - 1)
        else:
            self.close(script.DECLINED)

    def close(self, last: Step) -> None:
        """Drops the log, so that nothing more is stored, and leaves `last` as the only step."""
        self.steps, self.place, self.log, self.session = [last], 0, None, None
        self._running_since, self.begun = None, False

    def _require_log(self, even_after: bool = False) -> SessionRow:
        if not self.session or (self.step.kind == "end" and not even_after):
            raise BadInput("Nothing is recorded before consent, or after the end.")
        return self.session

    def _respond(self, value: int | None, by: str) -> None:
        self.record("response", f"{self.step.questionnaire} {self.step.item}", value, by)
        self._go_to(self.place + 1)

    def _consent(self, given: bool) -> None:
        kind = self.step.questionnaire
        if not given and kind == "logging":
            self.close(script.DECLINED)
            return
        consents = [*self.consents, *[kind] * given]
        if self.place + 1 < len(self.steps):
            self.consents, self.place = consents, self.place + 1
            return
        session = self.study.begin(self.participant, self._clock(), " ".join(consents), self.code)
        self._resume(session)

    def _resume(self, session: SessionRow) -> None:
        self.code, self.consents = session.code, session.consents.split()
        self.steps, self.place = self.study.steps(session.id), 0
        for entry in self.study.entries(session.id, "step", "task", "setting").values():
            self._follow(entry)
        # The log opens only now, so that the settings which were read from it are not added again.
        self.session, self.log = session, Log(self.study, session.id)
        last = next(iter(self.study.entries(session.id, last=1).values()), None)
        self._origin = min(session.started, self._clock() - (last.time if last else 0))
        if last and self.running:  # the time for which we were away is not the participant's
            self._add(
                Entry(max(last.time, self._running_since or 0), self.place, True, "task", "pause")
            )
        self.record("session", "resume" if last else "start", text=version("handlens"))
        self.record("model", text=self._model)
        if not last:
            self._log_settings(asdict(IN_THE_PAGE) | self.preferences.chosen)
        with suppress(NotStored):  # the tester is shown `log.trouble`
            self.flush()
            self.record("check", "log", float(bool(self.study.entries(session.id, "model"))))

    def _go_to(self, place: int) -> None:
        self._add(Entry(self.time, place, False, "step", self.steps[place].kind))
        self.preferences.change(self.plan.settings_in(self.step.condition))

    def _log_settings(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            self.record("setting", name, text=json.dumps(value))

    def _add(self, entry: Entry) -> None:
        assert self.log
        self.log.entries.append(entry)
        if entry.kind in ("step", "task"):
            self._follow(entry)

    def _follow(self, entry: Entry) -> None:
        if entry.kind == "setting":
            self.preferences.change({entry.name: json.loads(entry.text)})
        elif entry.kind == "step":
            self.place, self._spent, self._running_since = entry.step, 0.0, None
            self.begun, self.last_trigger = False, ""
        elif entry.name == "pause":
            self._spent += entry.time - (self._running_since or 0)
            self._running_since = None
        else:
            self._running_since, self.begun = entry.time, True
