"""Times Scan beside plain zxing-cpp, and the live loop during each search."""

import tempfile
from pathlib import Path

import cv2
import zxingcpp

from assistant.lab.data import daily
from assistant.lab.data.everyday import Half
from assistant.lab.drivers.browser import browser_tab, running_app, write_camera
from assistant.lab.evaluation.report import table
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
    table("The live loop in a search", ["", "Frames/s", "Lag, median ms", "95th"], _searches())


def _searches() -> list[list[object]]:
    searches = {
        "For a code": (panning(), "i"),
        "For light": (panning(), ";"),
    }
    rows = []
    with tempfile.TemporaryDirectory() as folder, running_app() as (address, _):
        for name, (frames, key) in searches.items():
            with browser_tab(address, write_camera(frames, Path(folder, "camera.mjpeg"))) as tab:
                start(tab)
                tab.page.keyboard.press(key)
                rows.append([name, *pace(tab, 15)[:3]])
    return rows
