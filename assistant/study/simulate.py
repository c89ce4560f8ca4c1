"""Scripted participants, to try a plan and see its report. They say nothing about real people."""

import random
from collections import deque
from collections.abc import Iterator

import numpy as np

from assistant.events import Ask, Event, Say
from assistant.hands.types import Gesture, Hand, Zoom
from assistant.interaction import commands as do
from assistant.result import Result
from assistant.study.host import Host
from assistant.study.participants import Participant
from assistant.study.plan import Plan
from assistant.study.recorder import Recorder
from assistant.study.replay import Playback
from assistant.study.session import SessionRun, steady_clock
from assistant.study.store import Study

SIZE, PALM, FPS = (640, 480), 80, 10
BUTTONS = {
    "point": do.Name(),
    "loupe": do.Describe(),
    "pinch": do.ZoomBy(2),
    "drag": do.PanBy(0.2, 0),
}


def stick_hand(
    gesture: str, x: float = 320, y: float = 200, gap: float = 0.5, zoom: Zoom = Zoom.HOLD
) -> Hand:
    """An upright hand with its index tip at x, y, and its thumb `gap` palms from it."""
    points = np.zeros((21, 2))
    points[0] = 0.2, 1.8
    for finger in range(5):
        points[1 + 4 * finger : 5 + 4 * finger] = 0.2 * (finger - 1), 0.8
    points[6:9] = (0, 0.5), (0, 0.25), (0, 0)
    points[4] = -0.6 * gap, 0.8 * gap
    return Hand(points * PALM + (x, y), Gesture(gesture), zoom=zoom)


def simulate(plan: Plan, count: int, seed: int = 0) -> Study:
    """Makes a study of its own, so that simulated and real data never mix."""
    study = Study.create(plan, simulated=True)
    participants = [Participant(f"SIM{number:02}") for number in range(1, count + 1)]
    study.add(participants)
    for participant in participants:
        _Actor(study, participant.pseudonym, random.Random(f"{seed}{participant}")).act()
    return study


class _Actor:
    """Plays both the participant and the tester, on a clock of its own."""

    def __init__(self, study: Study, pseudonym: str, chance: random.Random):
        self._now, self._chance, self._skill = steady_clock(), chance, chance.uniform(0.5, 0.95)
        self._run = SessionRun(study, pseudonym, "simulated", lambda: self._now)
        self._run.preferences.overrule(aiming_help=False)  # a script has no aim to correct
        self._playback = Playback(self._run.preferences)
        self._assistant = self._playback.assistant
        self._recorder, self._host = Recorder(self._run), Host(self._run, self._assistant)

    def act(self) -> None:
        run, chance = self._run, self._chance
        while (step := run.step).kind != "end":
            self._take(self._host.follow(self._now))
            self._now += chance.uniform(2, 6)
            if step.kind == "camera":
                run.camera_works()
            elif step.kind == "task":
                self._do_task()
            elif step.kind == "question":
                run.answer(str(self._opinion()), "participant")
            elif step.answers:
                run.answer("no" if step.questionnaire == "video" else "yes", "participant")
            else:
                run.next()
        run.flush()

    def _opinion(self) -> int:
        step = self._run.step
        worded_against = step.questionnaire == "NASA-TLX" or step.item % 2 == 0
        share = self._chance.gauss(1 - self._skill if worded_against else self._skill, 0.15)
        return step.answers[round(min(max(share, 0), 1) * (len(step.answers) - 1))]

    def _do_task(self) -> None:
        run, chance = self._run, self._chance
        run.start()
        self._take(self._host.follow(self._now))
        for gesture in next(task.expect for task in run.plan.tasks if task.name == run.step.task):
            self._now += chance.lognormvariate(2, 0.6) / self._skill
            if chance.random() > self._skill:
                self._make(chance.choice(list(BUTTONS)), chance.uniform(0.3, 1.5))
                run.mark(chance.choice(["help", "wrong", "nothing"]))
            self._make(gesture, 1.5)
        if chance.random() < 0.3:
            run.note("A simulated note.")
        self._now += 1
        run.finish("success" if chance.random() < self._skill + 0.15 else "failure")

    def _make(self, gesture: str, seconds: float) -> None:
        if self._assistant.settings.controls == "buttons":
            self._take(self._playback.show(self._now, SIZE, ()))
            self._take(self._assistant.command(BUTTONS[gesture], self._now))
            return
        for hands in _movement(gesture, seconds):
            self._now += 1 / FPS
            events = self._playback.show(self._now, SIZE, hands)
            self._recorder.frame(b"", SIZE, hands, 0.0)
            self._take(events)

    def _take(self, events: list[Event]) -> None:
        waiting = deque(events)
        while waiting:
            self._recorder.events([event := waiting.popleft()])
            if isinstance(event, Ask):
                waiting += self._assistant.answer(
                    event.id, Result("A simulated answer."), self._now
                )
            elif isinstance(event, Say):
                self._recorder.spoken(event.id, True)
                waiting += self._assistant.spoken(event.id, self._now)


def _movement(gesture: str, seconds: float) -> Iterator[tuple[Hand, ...]]:
    for share in np.linspace(0, 1, round(seconds * FPS)):
        opening = gesture == "pinch" and share > 0.4
        x, gap = 250 + 150 * share * (gesture == "drag"), 0.1 + 1.5 * (share - 0.4) * opening
        yield (stick_hand(gesture, x, gap=gap, zoom=Zoom.IN if opening else Zoom.HOLD),)
    yield from [()] * FPS
