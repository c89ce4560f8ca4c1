"""Runs an Assistant over recorded frames, with instant answers and instant speech."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from assistant.events import Ask, Event, Say, Seen
from assistant.interaction.assistant import Assistant
from assistant.result import Result
from assistant.scene.jobs import Job


def replay(
    frames: Iterable[tuple[float, np.ndarray]],
    assistant: Assistant,
    answer: Callable[[Job, np.ndarray], Result],
) -> Iterator[tuple[float, Event]]:
    """Yields each event with its time. `answer` is `Scene.run`, or a stand-in."""
    kept: dict[int, np.ndarray] = {}
    for number, (time, frame) in enumerate(frames):
        kept[number] = frame
        events = assistant.step(frame, time, number)
        keep = next(event.keep for event in events if isinstance(event, Seen))
        while events:
            yield time, (event := events.pop(0))
            if isinstance(event, Ask):
                events += assistant.answer(event.id, answer(event.job, kept[event.job.frame]), time)
            elif isinstance(event, Say):
                events += assistant.spoken(event.id, time)
        kept = {number: kept[number] for number in keep}
