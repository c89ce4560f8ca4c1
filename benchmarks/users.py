"""Measures the frame rate for several users at once, and for one beside Gradio's streaming."""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from time import monotonic, sleep

import cv2

from assistant.lab.drivers.browser import (
    CAMERA_FPS,
    browser,
    browser_tab,
    running_app,
    write_camera,
)
from assistant.lab.drivers.client import Client, jpeg
from assistant.lab.evaluation.report import table
from assistant.media import Video
from ui.page import STATIC

SECONDS = 25


@cache
def sample_frames() -> list[bytes]:
    return [jpeg(frame) for _, frame in Video(STATIC / "sample.webm")]


def replay(client: Client, seconds: float, first: int = 0) -> float:
    """Plays the sample as a camera would, with one frame in flight. Returns frames a second."""
    frames, started, count = sample_frames(), monotonic(), 0
    while (elapsed := monotonic() - started) < seconds:
        place = int(elapsed * CAMERA_FPS)
        count += client.show(frames[(first + place) % len(frames)])["type"] == "Seen"
        sleep(max(started + (place + 1) / CAMERA_FPS - monotonic(), 0))
    return count / elapsed


def run() -> None:
    with tempfile.TemporaryDirectory() as folder, running_app() as (address, _):
        crowds = [_crowd(address, users) for users in (1, 4, 8)]
        rates = [_beside_stock(address, folder, size) for size in ((1280, 720), (1920, 1080))]
    table("Replay clients at once", ["Users", "Frames/s, slowest user", "Answers in all"], crowds)
    header = ["Camera", "handlens", "Stock, returning the picture", "Stock, returning only words"]
    table("From the page to the same model, frames/s", header, rates)


def _beside_stock(address: str, folder: str, size: tuple[int, int]) -> list[str]:
    frames = (cv2.resize(frame, size) for _, frame in Video(STATIC / "sample.webm"))
    camera = write_camera(frames, Path(folder, "sample.mjpeg"))
    with browser_tab(address, camera) as tab:
        tab.page.click("#start")
        tab.page.wait_for_timeout(1000 * SECONDS)
        ours = _rate([event["at"] for event in tab.events("Seen")])
    stocks = [_stock(camera, folder, returned) for returned in ("picture", "words")]
    return [f"{size[1]}p", f"{ours:.1f}", *(f"{rate:.1f} ({ours / rate:.1f}x)" for rate in stocks)]


def _crowd(address: str, users: int) -> list[object]:
    def use(index: int) -> tuple[float, int]:
        with Client(address) as client:
            client.wait_for_models()
            return replay(client, SECONDS, 97 * index), len(client.of("Answer"))

    sample_frames()
    with ThreadPoolExecutor(users) as pool:
        rates, answers = zip(*pool.map(use, range(users)), strict=True)
    return [users, f"{min(rates):.1f}", sum(answers)]


def _stock(camera: Path, scratch: str, returned: str) -> float:
    command = [sys.executable, "-m", "benchmarks.stock", returned]
    environment = os.environ | {"GRADIO_TEMP_DIR": scratch}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as peer:
        assert peer.stdout
        try:
            address = peer.stdout.readline().strip()
            with browser(camera) as started:
                page = started.new_page()
                page.route(lambda url: not url.startswith(address), lambda route: route.abort())
                page.goto(address)
                page.get_by_text("Click to Access Webcam").click()
                page.get_by_role("button", name="capture photo").click()
                page.wait_for_timeout(1000 * SECONDS)
        finally:
            peer.terminate()
        return _rate([float(line.split()[1]) for line in peer.stdout if line.startswith("frame")])


def _rate(times: list[float]) -> float:
    return (len(times) - 1) / (times[-1] - times[0])
