"""Times the other commands from a cold start, and how `recognize` scales with a video's length."""

import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter, sleep

import cv2
import psutil

from assistant.lab.drivers.browser import browser_tab, running_app
from assistant.lab.drivers.client import Client
from assistant.lab.evaluation.report import table
from assistant.media import Video
from assistant.study.plan import EXAMPLE
from benchmarks.timing import command_seconds
from ui.page import STATIC

STUDY = "gestures-against-buttons"


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HANDLENS_HOME"], folder = scratch, Path(scratch)
        (people := folder / "people.csv").write_text("id\n" + "\n".join(map(str, range(5000))))
        commands: dict[str, list[str | Path]] = {
            "--help": ["--help"],
            "doctor": ["doctor"],
            "profile list": ["profile", "list"],
            "study new": ["study", "new", EXAMPLE],
            "study import, 5,000 rows": ["study", "import", STUDY, people],
            "study simulate, 12 participants": ["study", "simulate", EXAMPLE],
            "study replay": ["study", "replay", f"{STUDY}-simulated", "SIM01", "dwell_time=1"],
            "study withdraw": ["study", "withdraw", f"{STUDY}-simulated", "SIM01", "--yes"],
        }
        rows = [[label, command_seconds(*command)] for label, command in commands.items()]
        rows += _start_of_app()
        videos = [[frames, *_cost_of_video(folder, frames)] for frames in (800, 8000)]
        del os.environ["HANDLENS_HOME"]
    table("From a cold start", ["", "Seconds"], [[label, f"{s:.2f}"] for label, s in rows])
    table("`recognize` on a 640x360 video", ["Frames", "Seconds", "Most memory, MB"], videos)


def _start_of_app() -> list[list[object]]:
    started = perf_counter()
    with running_app() as (address, _):
        listening = perf_counter() - started
        with Client(address) as client:
            client.wait_for_models()
        ready = perf_counter() - started
        with browser_tab(address) as tab:
            loaded = tab.page.evaluate("performance.now()") / 1000
    return [
        ["The app, until it listens", listening],
        ["The app, until every model is ready", ready],
        ["The page, until Start works", loaded],
    ]


def _cost_of_video(folder: Path, frames: int) -> list[object]:
    path, size = folder / f"{frames}.mp4", (640, 360)
    sample = [cv2.resize(frame[..., ::-1], size) for _, frame in Video(STATIC / "sample.webm")]
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 30, size)
    for frame in itertools.islice(itertools.cycle(sample), frames):
        writer.write(frame)
    writer.release()
    command = [sys.executable, "-m", "assistant.cli.main", "recognize", "--json", path]
    started, most = perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            most = max(most, process.memory_info().rss)
            sleep(0.05)
    return [f"{perf_counter() - started:.1f}", round(most / 1e6)]
