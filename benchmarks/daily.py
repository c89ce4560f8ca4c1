"""Times Scan beside plain zxing-cpp, and the live loop during each search."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import cast

import cv2
import numpy as np
import zxingcpp
from PIL import ImageFont

from assistant.lab.data import daily
from assistant.lab.data.everyday import Half
from assistant.lab.drivers.browser import CAMERA_FPS, browser_tab, running_app, write_camera
from assistant.lab.evaluation.composite import PointingHand
from assistant.lab.evaluation.report import table
from assistant.lab.synthetic import keypads
from assistant.lab.synthetic.studio import Studio
from assistant.media import read_photo
from assistant.scene.photos import Photos
from benchmarks.page import pace, panning, start
from benchmarks.timing import command_seconds, median_seconds

PHOTOS, LARGE = 12, 4000


def run() -> None:
    photos = Photos()
    coded = [path for path, value in daily.codes(Half.TESTING).items() if value]
    paths = coded[:: len(coded) // PHOTOS]
    small = list(map(read_photo, paths))
    large = [cv2.resize(i, None, fx=(zoom := LARGE / max(i.shape)), fy=zoom) for i in small]
    notes = [note.path for note in daily.banknotes(Half.TESTING)[::8]]
    rows = [
        ["scan", *(median_seconds(photos.scan, images) for images in (small, large))],
        ["Plain zxing-cpp", *(median_seconds(zxingcpp.read_barcodes, i) for i in (small, large))],
        ["identify, on a banknote", median_seconds(photos.identify, map(read_photo, notes)), ""],
    ]
    commands = [command_seconds("scan", paths[0]), "", command_seconds("identify", notes[0])]
    table(
        "The daily jobs, median seconds",
        ["", "Python", f"Python, {LARGE} px", "Command, with start-up"],
        ([*row, command] for row, command in zip(rows, commands, strict=True)),
    )
    header = ["", "Frames/s", "Lag, median ms", "95th percentile", "Beeps"]
    table("The live loop in a search", header, _searches())


def _searches() -> list[list[object]]:
    searches = {
        "For a code": (panning(), "Scan"),
        "For light": (panning(), "Light"),
        "For a key": (_sliding_past_start(), "Find"),
    }
    rows = []
    with tempfile.TemporaryDirectory() as folder, running_app() as (address, _):
        for name, (frames, button) in searches.items():
            with browser_tab(address, write_camera(frames, Path(folder, "camera.mjpeg"))) as tab:
                start(tab)
                tab.page.fill("#typed", "Start")
                tab.page.get_by_role("button", name=button).click()
                rows.append([name, *pace(tab, 15)[:3], len(tab.events("Beep"))])
    return rows


def _sliding_past_start() -> Iterator[np.ndarray]:
    """A swaying panel, and then a finger that never reaches the key, so the search goes on."""
    rng = np.random.default_rng(0)
    rows = [[*"123"], [*"456"], [*"789"], ["Stop", "0", "Start"]]
    font = cast(keypads.Lettering, ImageFont.load_default)
    panel, sway = keypads.drawn_panel(rows, font, rng), keypads.Sway(rng)
    hand = keypads.cut_out(PointingHand(Studio(), rng).on)
    for time in np.arange(0, 24, 1 / CAMERA_FPS):
        tip = panel.key("2").middle + panel.pitch * (np.sin(2 * time), 0)
        yield keypads.filmed(panel, sway.to_frame(time), (hand, tip) if time > 5 else None)
