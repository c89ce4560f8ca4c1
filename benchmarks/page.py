"""Times the app from its page, in Chromium with a 720p, 30 frames/s camera, on the same cores."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from assistant.lab.assets import sample
from assistant.lab.data.hands import evaluation_photos
from assistant.lab.data.pictures import receipts
from assistant.lab.drivers.browser import CAMERA_FPS, Tab, browser_tab, running_app, write_camera
from assistant.lab.evaluation.report import table
from assistant.lab.synthetic.studio import Studio
from assistant.media import Video, read_photo
from assistant.settings import Settings
from benchmarks.answers import detr_seconds, transformers_caption_seconds
from benchmarks.timing import megabytes
from ui.page import STATIC

SIZE, SCENES, SCENE_SECONDS = (sample.WIDTH, sample.HEIGHT), 6, 14


def run() -> None:
    with tempfile.TemporaryDirectory() as folder, running_app() as (address, app):

        def watch(name: str, frames: Iterator[np.ndarray]) -> Any:
            return browser_tab(address, write_camera(frames, Path(folder, f"{name}.mjpeg")))

        with watch("sample", (frame for _, frame in Video(STATIC / "sample.webm"))) as tab:
            start(tab)
            rows = [["The sample's four gestures", *pace(tab, 25)]]
        with watch("panning", panning()) as tab:
            start(tab)
            for label, key in (("Captioning", "d"), ("Naming", "n"), ("Reading", "r")):
                rows.append([f"{label}, without a break", *pace(tab, 15, key)])
            tab.page.fill("#typed", "a garden gnome")
            tab.page.get_by_role("button", name="Find").click()
            rows.append(["Finding, without a break", *pace(tab, 15)])
        memory = megabytes(app.pid)
        with watch("gestures", _gestures()) as tab:
            start(tab)
            tab.page.wait_for_timeout(1000 * SCENES * SCENE_SECONDS)
            loupe, point = _latencies(tab.page.evaluate("log"))

    header = ["", "Frames/s", "Lag, median ms", "95th percentile", "Median of the last fifth"]
    table("The live loop", header, rows)
    waits = [
        (
            "Loupe made to first sound, after a steady view",
            loupe,
            transformers_caption_seconds(),
            "transformers caption",
        ),
        ("End of the dwell to first sound", point, detr_seconds(), "DETR pass"),
    ]
    rows = [
        [
            f"{label} ({len(times)})",
            f"{np.median(times):.2f}",
            f"{max(times):.2f}",
            f"{peer:.2f} ({name})",
            f"{peer / np.median(times):.1f}x",
        ]
        for label, times, peer, name in waits
    ]
    table("Waits in the page, seconds", ["", "Median", "Longest", "Peer", "Ratio"], rows)
    table(
        "Memory",
        ["", "MB"],
        [["Server and worker, with every model loaded and used", memory]],
    )


def start(tab: Tab) -> None:
    tab.wait_for_models()
    tab.page.click("#start")
    tab.wait("e.type === 'Seen'")


def pace(tab: Tab, seconds: float, key: str = "") -> list[object]:
    """The frame rate and the lags. If `key` is given, it is pressed again after each answer."""
    tab.forget()
    again = "window.again = ({detail}) => detail.type === 'Answer' && press();"
    press = (
        f"window.press = () => document.querySelector('[data-key=\"{key}\"]')?.click(); press();"
    )
    tab.page.evaluate(f"() => {{ {press} {again} addEventListener('handlens:event', again); }}")
    tab.page.wait_for_timeout(1000 * seconds)
    tab.page.evaluate("removeEventListener('handlens:event', again)")
    seen = tab.events("Seen")
    lags = [frame["lag"] for frame in seen]
    rate = (len(seen) - 1) / (seen[-1]["at"] - seen[0]["at"])
    return [
        f"{rate:.1f}",
        *(round(ms) for ms in (*np.percentile(lags, (50, 95)), np.median(lags[-len(lags) // 5 :]))),
    ]


def _latencies(log: list[dict[str, Any]]) -> tuple[list[float], list[float]]:
    """The seconds until speech starts, after each loupe and after each point.

    A loupe's wait includes the vote. A point's runs from the end of the dwell, which comes 70% of
    the dwell time after the still is asked for.
    """
    loupe, point, gesture, settings = [], [], None, Settings()
    for index, event in enumerate(log):
        if event["type"] == "Seen" and event["gesture"] != gesture:
            gesture, later = event["gesture"], log[max(index - 3, 0) :]
            answer = next((e for e in later if e["type"] == "Answer"), None)
            sound = answer and next(
                (
                    e
                    for e in later
                    if e["type"] == "Sound" and e["text"].lower().endswith(answer["text"].lower())
                ),
                None,
            )
            if sound and gesture == "loupe":
                loupe.append(sound["at"] - event["at"] + settings.vote_time)
            elif sound and gesture == "point":
                aimed = max(
                    e["at"] for e in later if e["type"] == "StillWanted" and e["at"] < sound["at"]
                )
                point.append(sound["at"] - aimed - 0.7 * settings.dwell_time)
    return loupe, point


def _scenes() -> list[np.ndarray]:
    return [
        cv2.resize(read_photo(photo.path), SIZE)
        for photo in evaluation_photos()["COCO scenes"][-SCENES:]
    ]


def panning() -> Iterator[np.ndarray]:
    """A moving view with print in it, so that no answer can be reused."""
    scene = _scenes()[0]
    scene[:, :400] = cv2.resize(read_photo(next(iter(receipts()))), (400, SIZE[1]))
    return (np.roll(scene, 8 * step, axis=1) for step in range(SIZE[0] // 8))


def _gestures() -> Iterator[np.ndarray]:
    studio = Studio()
    for scene in _scenes():
        for gesture, before in (("loupe", 6.0), ("point", 4.0)):
            pose = np.array(sample.POSES[gesture], float)
            yield from [scene] * round(before * CAMERA_FPS)
            yield from (
                [sample.draw_hand(studio, scene, pose, sample.YAWS[gesture], (720, 560), 88)]
                * 2
                * CAMERA_FPS
            )
