"""Measures how soon print is heard, and what long pages, long sentences and documents cost."""

import itertools
import tempfile
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image

from assistant.lab.data.everyday import Half
from assistant.lab.data.printed import pages
from assistant.lab.drivers.browser import Tab, browser_tab, running_app
from assistant.lab.evaluation.printed import rapidocr
from assistant.lab.evaluation.report import table
from assistant.media import read_photo
from assistant.scene.photos import Photos
from assistant.scene.print.boxes import upright
from assistant.scene.print.layout import paragraphs
from assistant.scene.print.line import Line
from assistant.speech.voices import LocalVoice
from assistant.speech.words.pieces import pieces
from benchmarks.timing import command_seconds, megabytes, seconds

FOODS = "wheat flour, water, chicken breast (18%), tomato puree, smoked bacon, yeast, sugar, "


def run() -> None:
    _pages()
    _sentences()
    _layout()


def _pages() -> None:
    paths, photos, rows = list(pages(Half.TESTING)), Photos(), []
    for read in (photos.read, rapidocr):
        read(read_photo(next(iter(pages(Half.CHOOSING)))))
    with running_app() as (address, _), browser_tab(address) as tab:
        tab.wait_for_models()
        for path in paths:
            image, first = read_photo(path), _first_sound(tab, path)
            tab.page.reload()  # so that the page leaves the cores alone
            ours, theirs = (seconds(lambda: read(image)) for read in (photos.read, rapidocr))  # noqa: B023
            rows.append([path.stem, first, ours, theirs, first / theirs])
    rows.append(["Median", *map(median, list(zip(*rows, strict=True))[1:])])
    header = [
        "",
        "First sound in the page",
        "All of it, in Python",
        "rapidocr",
        "First sound over rapidocr",
    ]
    table("Dense pages, seconds", header, rows)
    with tempfile.TemporaryDirectory() as folder:
        sheets = [Image.open(path).convert("RGB") for path in paths]
        sheets[0].save(scan := Path(folder, "scan.pdf"), save_all=True, append_images=sheets[1:])
        commands = {
            f"`read` of those {len(paths)} pages as one PDF": command_seconds("read", scan),
            "`say`": command_seconds("say", "£3.50"),
            "`say --out`": command_seconds("say", "£3.50", "--out", Path(folder, "said.wav")),
        }
    table("Commands, with start-up", ["", "Seconds"], commands.items())


def _first_sound(tab: Tab, path: Path) -> float:
    tab.page.wait_for_selector("[data-ready]")
    tab.page.set_input_files("#file", path)
    tab.hear("File open")
    tab.page.wait_for_timeout(3000)  # as long as a user takes to hear that, and to find the key
    tab.forget()
    pressed = tab.page.evaluate("performance.now() / 1000")
    tab.page.keyboard.press("r")
    return float(tab.wait("e.type === 'Sound' && !/still looking/.test(e.text)")["at"] - pressed)


def _sentences() -> None:
    voice, rows, firsts = LocalVoice(), [], itertools.count(21)
    voice("Ready.")
    for letters in (25, 70, 700, 7000):
        # The voice remembers what it has said, so no two trials begin alike.
        texts = [f"{next(firsts)} {FOODS * 100}"[:letters] for _ in range(5)]
        first = median(seconds(lambda: voice(next(pieces(text)))) for text in texts)  # noqa: B023
        before, most = megabytes(), 0
        for piece in pieces(texts[0]):
            voice(piece)
            most = max(most, megabytes() - before)
        rows.append([letters, first, most])
    table("One sentence", ["Letters", "Seconds to its first sound", "Memory added, MB"], rows)


def _layout() -> None:
    rows, paper = [], np.full((100, 100, 3), 255, np.uint8)
    for count in (600, 6000):
        places = ((400 * (n % 3), 30 * (n // 3)) for n in range(count))
        lines = [
            Line.certain("and so the words go on", upright(x, y, x + 340, y + 24))
            for x, y in places
        ]
        rows.append([count, seconds(lambda: paragraphs(lines, paper))])  # noqa: B023
    table("Layout of three columns", ["Lines", "Seconds"], rows)
