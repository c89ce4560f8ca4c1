"""Measures Scan on ZXing's photos, turned to any angle, beside plain zxing-cpp."""

from collections import Counter
from collections.abc import Callable

import numpy as np
import zxingcpp
from PIL import Image

from assistant.findings import Coded
from assistant.lab.data import daily
from assistant.lab.data.everyday import Half
from assistant.lab.evaluation.report import table
from assistant.media import read_photo
from assistant.scene.codes.decoding import as_code, scan
from assistant.scene.photos import Photos

GROUNDS = ("white", "grey")  # each photo is turned once on each


def codes(photos: Photos, half: Half = Half.TESTING) -> None:
    readers: dict[str, Callable[[np.ndarray], list[str]]] = {
        "handlens": lambda image: [code.value for code in photos.scan(image).every(Coded)],
        "Its quick look": lambda image: [code.value for code in scan(image).codes],
        "Plain zxing-cpp": lambda image: list(map(_as_printed, zxingcpp.read_barcodes(image))),
    }
    rng, labelled = np.random.default_rng(1700 + half), daily.codes(half)
    counts: Counter[tuple[str, str]] = Counter()
    for path, truth in labelled.items():
        photo = Image.fromarray(read_photo(path))
        for ground in GROUNDS:
            turned = photo.rotate(
                rng.uniform(0, 360), Image.Resampling.BICUBIC, expand=True, fillcolor=ground
            )
            for name, read in readers.items():
                values = read(np.asarray(turned))
                counts[name, "read"] += truth in values
                counts[name, "wrong" if truth else "invented"] += bool(set(values) - {truth})
    coded = len(GROUNDS) * sum(truth is not None for truth in labelled.values())
    blank = len(GROUNDS) * len(labelled) - coded
    table(
        f"Codes in {coded} turned photos, and {blank} with none",
        ["", "Read", "Missed", "Wrong", "Invented"],
        (
            [name, (n := counts[name, "read"]) / coded, coded - n]
            + [counts[name, fault] for fault in ("wrong", "invented")]
            for name in readers
        ),
    )


def _as_printed(found: zxingcpp.Barcode) -> str:
    """The labels give American codes as they are printed, which must not count against the peer."""
    return as_code(found, np.zeros((4, 2))).value
