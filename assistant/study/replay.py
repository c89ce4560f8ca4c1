"""Runs recorded hands through the gesture logic again, with other settings."""

import json
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from assistant.errors import BadInput
from assistant.events import Did, Event
from assistant.gestures import ACTING, BUILT_IN
from assistant.hands.smoothing import Vote
from assistant.hands.types import Gesture, Hand, Recognition
from assistant.interaction.assistant import Assistant
from assistant.settings import DEFAULTS, Preferences, Settings
from assistant.study.landmarks import unpack
from assistant.study.recorder import Actions
from assistant.study.store import Study

BEFORE_RECORDING = {"pinch_interval", "smoothing"}  # these act before hands are recorded
SIDE = 80  # the longer side of the blank frames that stand in for the camera's


class Playback:
    """An Assistant that is shown hands, with no picture around them."""

    def __init__(self, preferences: Preferences):
        self.assistant, self._vote = Assistant(preferences, self), Vote()
        self._hands: tuple[Hand, ...] = ()

    def show(self, time: float, size: tuple[int, int], hands: tuple[Hand, ...]) -> list[Event]:
        scale = SIDE / max(size)
        self._hands = tuple(replace(hand, landmarks=hand.landmarks * scale) for hand in hands)
        blank = np.full((round(size[1] * scale), round(size[0] * scale), 3), 128, np.uint8)
        return self.assistant.step(blank, time)

    def step(self, frame: np.ndarray, time: float, settings: Settings = DEFAULTS) -> Recognition:
        seen = self._hands[0].gesture if self._hands else Gesture.NONE
        return Recognition(self._vote.update(seen, time, settings), self._hands)


@dataclass(frozen=True)
class Firing:
    time: float
    condition: str
    task: str  # empty in the practice
    gesture: str
    command: str


def replay(study: Study, participant: str, changes: Mapping[str, Any]) -> Iterator[Firing]:
    """Yields what would have fired, had these changes been made to the session's settings."""
    session = study.session(participant)
    if "landmarks" not in session.consents.split():
        raise BadInput(
            f"{session.participant} did not consent to hand landmarks, so none are kept."
        )
    if fixed := BEFORE_RECORDING & changes.keys():
        raise BadInput(f"{min(fixed)} acts before the landmarks are recorded, so it cannot change.")
    preferences = Preferences(DEFAULTS.changed(changes))
    steps, playback, actions = study.steps(session.id), Playback(preferences), Actions()
    coming, step = deque(study.entries(session.id, "step", "setting").values()), steps[0]
    for _, data in study.recordings(session.id, "landmarks"):
        for time, size, hands in unpack(data):
            while coming and coming[0].time <= time:
                entry = coming.popleft()
                if entry.kind == "step":
                    step, playback = steps[entry.step], Playback(preferences)
                elif entry.name not in changes:
                    preferences.change({entry.name: json.loads(entry.text)})
            for did in playback.show(time, size, hands):
                if isinstance(did, Did) and did.source in ACTING and actions.is_new(did, time):
                    yield Firing(time, step.condition, step.task, did.source, did.command)


def compared(study: Study, participant: str, changes: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Counts each gesture's actions in the log, in a plain replay, and in one with the changes."""
    replays = [[f.gesture for f in replay(study, participant, given)] for given in ({}, changes)]
    entries = study.entries(study.session(participant).id, "action").values()
    columns = dict(
        zip(("logged", "replayed", "changed"), ([e.text for e in entries], *replays), strict=True)
    )
    return [
        {"gesture": gesture, **{name: fired.count(gesture) for name, fired in columns.items()}}
        for gesture in BUILT_IN
    ]


def parse_changes(pairs: list[str]) -> dict[str, str]:
    if odd := next((pair for pair in pairs if pair.count("=") != 1), None):
        raise BadInput(f"{odd}: write a setting as name=value, such as dwell_time=0.4.")
    return {name.strip().lower(): value.strip() for name, value in (p.split("=") for p in pairs)}
