"""Makes a participant's Assistant follow their session."""

import re
from dataclasses import dataclass

from assistant.events import Event
from assistant.interaction.assistant import Assistant
from assistant.study.session import SessionRun


@dataclass(frozen=True)
class StudyPrompt(Event, tag="Prompt"):
    """What the participant's page shows of the session."""

    turn: str  # sent back with an answer, so that a second press never answers the next question
    text: str
    answers: tuple[int, ...]
    labels: dict[int, str]
    recording: str  # the notice of what is being recorded; empty while nothing is


def turn_of(run: SessionRun) -> str:
    return f"{run.step.kind} {run.place}"


class Host:
    """Has one Assistant speak the prompts, and pauses it outside the practice and the tasks."""

    def __init__(self, run: SessionRun, assistant: Assistant):
        self._run, self._assistant = run, assistant
        self._state: tuple[str, bool] | None = None
        self._recording = self._trouble = ""

    def follow(self, time: float, again: bool = False) -> list[Event]:
        """The events for whatever has changed. With `again`, the prompt is read once more."""
        run, assistant, events = self._run, self._assistant, []
        step, earlier, self._state = run.step, self._state, (turn_of(run), run.running)
        assistant.paused = not run.hands_on
        if self._state != earlier or again:
            moved = again or not earlier or earlier[0] != turn_of(run)
            recording = _recording(run)
            words = step.prompt if moved else "Please begin." if run.running else "Please wait."
            # The sound check repeats the notice, which a quick camera check may have cut short.
            if recording and (recording != self._recording or step.kind == "sound"):
                words = f"{recording} {words}"
            self._recording = recording
            if moved and not again:
                events += assistant.reset(time)
            events += assistant.tell(re.split(r"(?<=[.!?])\s+", words), time)
            answers = tuple(step.answers)
            events.append(StudyPrompt(turn_of(run), step.prompt, answers, step.labels, recording))
        trouble = run.log.trouble if run.log else ""
        if bool(trouble) != bool(self._trouble):
            events += assistant.announce("log_failed" if trouble else "log_back", time, "log")
        self._trouble = trouble
        return events


def _recording(run: SessionRun) -> str:
    if not run.log or run.step.kind == "end":
        return ""
    return f"This session is being recorded, with{'' if 'video' in run.consents else ' no'} video."
