"""Times the gesture loop, through Python and the command line, beside MediaPipe Hands."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from time import perf_counter

import cv2
import numpy as np
import psutil

from assistant.hands.model import HandModel
from assistant.hands.recognizer import Recognizer, recognize_photo
from assistant.lab.data.hands import egogestar_clips, evaluation_photos, ti1k_clips
from assistant.lab.evaluation.peer import MediaPipe
from assistant.lab.evaluation.report import table
from assistant.media import Video, read_photo
from benchmarks.timing import command_seconds, seconds

Frames = list[tuple[float, np.ndarray]]
LOOP_SCRIPT = """
import sys, numpy
from assistant.interaction.assistant import Assistant
Assistant().step(numpy.zeros((480, 640, 3), 'uint8'), 0)
print(flush=True)
from pathlib import Path
from assistant.media import Video
assistant = Assistant()
for time, frame in Video(Path(sys.argv[1])):
    assistant.step(frame, time)
print(flush=True)
sys.stdin.read()
"""


def run() -> None:
    model, peer = HandModel(), MediaPipe()
    whole = [list(Video(clip.path)) for clip in [*egogestar_clips()[::4], *ti1k_clips()]]
    tracked = [frames[len(frames) // 5 : -len(frames) // 5] for frames in whole]
    photos = evaluation_photos()
    scenes = [cv2.resize(read_photo(photo.path), (640, 480)) for photo in photos["COCO scenes"]]
    empty = [[(n / 30, scene) for n in range(60)] for scene in scenes]
    large = [
        [(time, cv2.resize(frame, (1920, 1440))) for time, frame in frames]
        for frames in tracked[::6]
    ]

    def ours(frames: Frames) -> list[float]:
        recognizer = Recognizer(model)
        return [seconds(partial(recognizer.step, frame, time)) for time, frame in frames]

    def theirs(frames: Frames, most: int, still: bool = False) -> list[float]:
        peer.open(still, most)
        return [peer.landmarks(frame)[1] for _, frame in frames]

    rows = []
    for label, clips in (
        ("A tracked frame, 640x480", tracked),
        ("A tracked frame, 1920x1440", large),
        ("A frame with no hand", empty),
    ):
        # The systems take turns on each clip, so that a slow spell affects them all alike.
        times = np.hstack([np.array([ours(c), theirs(c, 2), theirs(c, 1)])[:, 1:] for c in clips])
        rows.append(_row(f"{label}, ms", 1000 * times.mean(1)))
    stills = [(0.0, read_photo(photo.path)) for photo in photos["HaGRID frames"][::3]]
    mine = [seconds(partial(recognize_photo, image, model)) for _, image in stills]
    rows.append(
        _row(
            "A photo, ms",
            1000 * np.mean([mine, theirs(stills, 2, True), theirs(stills, 1, True)], 1),
        )
    )

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "long.mp4")
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 30, (640, 480))
        long = [frame for frames in whole * 3 for _, frame in frames]
        for frame in long:
            writer.write(cv2.resize(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR), (640, 480)))
        writer.release()
        totals = [command_seconds("recognize", "--json", path)]
        for most in (2, 1):
            peer.open(False, most)
            totals.append(peer.call("video", str(path)))
        rows.append(
            _row(
                f"`recognize` on {len(long)} frames (only ours includes start-up), s",
                np.array(totals),
            )
        )
    header = ["", "handlens", "MediaPipe, up to 2 hands", "Ratio", "MediaPipe, 1 hand", "Ratio"]
    table("Hands: mean time", header, rows)
    _alone(ti1k_clips()[0].path)


def _row(label: str, times: np.ndarray) -> list[object]:
    ours, two, one = times
    return [
        label,
        f"{ours:.2f}",
        f"{two:.2f}",
        f"{two / ours:.1f}x",
        f"{one:.2f}",
        f"{one / ours:.1f}x",
    ]


def _alone(clip: Path) -> None:
    started = perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", LOOP_SCRIPT, clip], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as loop:
        assert loop.stdout
        loop.stdout.readline()
        first = perf_counter() - started
        loop.stdout.readline()
        memory = psutil.Process(loop.pid).memory_info().rss
    rows = [
        ["First result after Python starts, s", f"{first:.2f}"],
        ["Memory, MB", round(memory / 1e6)],
    ]
    table("The gesture loop alone", ["", "handlens"], rows)
