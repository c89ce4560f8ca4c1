"""Measures the reading of banknotes, on photos that set none of its thresholds."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from assistant.findings import Money
from assistant.lab.data import daily, everyday, printed
from assistant.lab.data.daily import NotePhoto
from assistant.lab.data.everyday import Half
from assistant.lab.evaluation.report import table
from assistant.lab.synthetic.lookalikes import lookalikes
from assistant.media import read_photo
from assistant.scene.evidence import Evidence
from assistant.scene.jobs import Job
from assistant.scene.money.notes import money_in
from assistant.scene.print import boxes
from assistant.scene.scene import Scene

RIGHT, PARTLY, UNSURE, WRONG = VERDICTS = "Right", "Partly", "Not sure", "Wrong"
FOLDED = "Folded over a last nought"
LOOKALIKES = 60


def banknotes(scene: Scene) -> None:
    _notes(scene, daily.banknotes(Half.TESTING))
    _other_things(scene, Half.TESTING)


def verdict(said: Money | None, note: NotePhoto) -> str:
    """An answer is partly right if it is true, but leaves out a note or the currency."""
    if not said or not said.values:
        return UNSURE
    if not set(said.values) <= set(note.values) or said.currency not in ("", f"{note.currency}s"):
        return WRONG
    return RIGHT if said.currency and set(said.values) == set(note.values) else PARTLY


def _notes(scene: Scene, notes: Iterable[NotePhoto]) -> None:
    ours: dict[str, Counter[str]] = defaultdict(Counter)
    plain: dict[str, Counter[str]] = defaultdict(Counter)
    for note in notes:
        evidence = scene.evidence(Job(), read_photo(note.path))
        trials = [(evidence, [f"{note.currency.capitalize()}s", "All as photographed"])]
        if (folded := _folded(evidence, note)) is not None:
            trials.append((scene.evidence(Job(), folded), [FOLDED]))
        for shown, labels in trials:
            said, largest = money_in(shown), _largest_number(shown, note)
            for label in labels:
                ours[label][verdict(said, note)] += 1
                plain[label][verdict(largest, note)] += 1
    table(
        "Banknotes",
        ["", "Photos", *VERDICTS, "The largest number read: right", "wrong"],
        (
            [label, ours[label].total(), *(ours[label][each] for each in VERDICTS)]
            + [plain[label][each] for each in (RIGHT, WRONG)]
            for label in sorted(ours, key=lambda label: (label == FOLDED, len(label)))
        ),
    )


def _largest_number(evidence: Evidence, note: NotePhoto) -> Money:
    """The baseline: the number in the tallest print. It is told the currency."""
    numbers = (n for line in evidence.print_on(None) for n in re.findall(r"\d+", line.text))
    return Money(tuple(map(int, numbers))[:1], f"{note.currency}s")


def _folded(evidence: Evidence, note: NotePhoto) -> np.ndarray | None:
    """The photo, blank from the last nought of its tallest value on. None if none is read."""
    ending = "|".join(str(value) for value in note.values if value % 10 == 0)
    for line in evidence.print_on(None) if ending else ():
        if found := re.match(rf"\D?(?:{ending})(?!\d)", line.letters):
            pixels = evidence.picture.pixels.copy()
            start, end = line.corners[[0, 3]].mean(0), line.corners[[1, 2]].mean(0)
            crease = start + (end - start) * (found.end() - 1) / len(line.letters)
            reach = 2 * max(pixels.shape)
            beyond = crease + boxes.upright(0, -reach, reach, reach) @ boxes.axes(line.corners)
            ground = np.median(np.vstack([pixels[0], pixels[-1]]), 0).tolist()
            return cv2.fillConvexPoly(pixels, beyond.astype(np.int32), ground)
    return None


def _other_things(scene: Scene, half: Half) -> None:
    subjects = [subject.path for group in everyday.evident(half).values() for subject in group]
    sets: dict[str, Iterator[np.ndarray]] = {
        "Receipts": (read_photo(receipt.path) for receipt in printed.receipt_photos(half)),
        "Everyday things": map(read_photo, subjects),
        "Blind people's photos": map(read_photo, everyday.blind_photos()),
        "Drawn vouchers, tags, cards, cheques and letters": lookalikes(
            LOOKALIKES, np.random.default_rng(6000 + half)
        ),
    }
    called = {
        label: [money_in(scene.evidence(Job(), image)) is not None for image in images]
        for label, images in sets.items()
    }
    called["All"] = [each for some in called.values() for each in some]
    rows = ([label, len(some), sum(some)] for label, some in called.items())
    table("Other things, called money", ["", "Photos", "Called money"], rows)
