"""Whether a trembling finger, seen by a swaying camera, asks for a name exactly once."""

from collections.abc import Iterator

import cv2
import numpy as np

from assistant.events import Say
from assistant.interaction.assistant import Assistant
from assistant.interaction.replay import replay
from assistant.lab.data.hands import evaluation_photos
from assistant.lab.evaluation.composite import PointingHand
from assistant.lab.evaluation.hands import Systems
from assistant.lab.evaluation.report import table
from assistant.lab.synthetic.studio import Studio
from assistant.media import read_photo
from assistant.result import Result
from assistant.scene.jobs import Job
from assistant.scene.naming.identify import IdentifyJob

FPS, SECONDS, SIZE = 25, 3.0, (640, 480)


def tremor(systems: Systems, count: int = 40) -> None:
    studio, rng = Studio(), np.random.default_rng(2000)
    scenes = evaluation_photos()["COCO scenes"]
    once = dict.fromkeys(systems, 0)
    for trial in range(count):
        background = cv2.resize(read_photo(scenes[trial % len(scenes)].path), SIZE)
        frames = list(_film(background, PointingHand(studio, rng), rng))
        for name, system in systems.items():
            events = replay(frames, Assistant(recognizer=system.stream()), _new_name)
            once[name] += sum(isinstance(e, Say) and not e.phrase for _, e in events) == 1
    label = f"Of {count} points held for 3 s, those that speak exactly once"
    table(
        "Tremor and sway (synthetic)",
        ["", *systems],
        [[label, *(n / count for n in once.values())]],
    )


def _new_name(job: Job, _: np.ndarray) -> Result:
    """Gives a new name each time, so that a second request cannot be mistaken for the first."""
    return Result(f"Thing {job.frame} {job.at}" if isinstance(job, IdentifyJob) else "")


def _film(
    background: np.ndarray, hand: PointingHand, rng: np.random.Generator
) -> Iterator[tuple[float, np.ndarray]]:
    """The tip shakes 4-10 px each way at 4-8 Hz; the camera sways 5-15 px at 0.3-1 Hz."""
    tip = rng.uniform((180, 120), (460, 260))
    shake, sway = rng.uniform(4, 10, 2), rng.uniform(5, 15, 2)
    shake_hz, sway_hz, phases = (
        rng.uniform(4, 8),
        rng.uniform(0.3, 1, 2),
        rng.uniform(0, 2 * np.pi, (2, 2)),
    )
    for time in np.arange(0, 1 + SECONDS, 1 / FPS):
        shift = sway * np.sin(2 * np.pi * sway_hz * time + phases[0])
        frame = cv2.warpAffine(
            background, np.column_stack([np.eye(2), shift]), SIZE, borderMode=cv2.BORDER_REFLECT
        )
        if time >= 1:
            frame = hand.on(
                frame, tip + shift + shake * np.sin(2 * np.pi * shake_hz * time + phases[1])
            )
        yield float(time), frame
