"""Reads the panel in a picture, and tells it from a page, a table or a packet."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from assistant.notation import UNCLEAR
from assistant.scene.evidence import Evidence
from assistant.scene.panel.labels import digit_on, is_control, is_short
from assistant.scene.panel.layout import KeyArea, Panel, spread
from assistant.scene.panel.pad import with_pad_filled
from assistant.scene.picture import Picture
from assistant.scene.print import boxes
from assistant.scene.print.line import Line

LEAST_KEYS, MOST_KEYS = 4, 60
LEAST_CONTROLS = 3  # labels such as Start that a panel needs, if it has no number pad
MOSTLY = 0.7  # the share of the print that must be short labels
LONGEST = 9  # the widest label, in its heights
SAMPLED = 8  # lines that are read to judge whether the rest are worth reading
SURE = 0.8  # the odds that each letter of a label needs
LEADING = 0.3  # lines that are closer than this, in their heights, are one label
LARGEST = 2.2  # print of this many times the usual height is a display or a brand
# What is left of a hidden word, a misread digit or symbol, and a row of keys that was read as one.
_SCRAP = re.compile(r"(?!on|up|ok)[a-z]{1,2}|[IO]|[^A-Za-z\d+#*]|\d( \d)+")


def panel_in(evidence: Evidence) -> Panel | None:
    if not _is_worth_reading(evidence):
        return None
    lines = [line for line in evidence.print.page if line.letters]
    if len(lines) < LEAST_KEYS:
        return None
    height = float(np.median([line.height for line in lines]))
    lines = [line for line in lines if line.height < LARGEST * height and not _is_a_reading(line)]
    picture, axes = evidence.picture, _axes(lines)
    labels = _stacked([_label(line, axes, picture) for line in lines], height)
    short = [key for key in labels if is_short(key.label)]
    if len(short) < max(LEAST_KEYS, MOSTLY * len(labels)):
        return None
    padded = with_pad_filled(short)
    if not padded and len({key.label for key in short if is_control(key.label)}) < LEAST_CONTROLS:
        return None
    keys = spread(_without_twin_digits(padded or short), height)
    return Panel(keys, picture.origin, axes / picture.scale)


def _is_worth_reading(evidence: Evidence) -> bool:
    """Judges by the shapes of the larger lines, and only then by the words of a few of them."""
    found = evidence.print.large.boxes
    short = [box for box in found if boxes.aspect(box) < LONGEST]
    if not max(2, MOSTLY * len(found)) <= len(short) <= MOST_KEYS:
        return False
    lone = [box for box in short if sum(_is_beside(box, other) for other in found) <= 2]
    if len(lone) < MOSTLY * len(short):
        return False
    texts = [line.text for line in evidence.print.legible(lone[:SAMPLED])]
    return sum(is_control(text) or digit_on(text) is not None for text in texts) >= 2


def _is_beside(box: np.ndarray, other: np.ndarray) -> bool:
    return boxes.overlap(other, boxes.grown(box, 0, LEADING)) > 0


def _is_a_reading(line: Line) -> bool:
    """Whether a display shows it. It will have changed by the time that a finger gets there."""
    return (line.on_display and len(line.letters) > 1) or bool(re.search(r"\d:\d", line.letters))


def _axes(lines: Sequence[Line]) -> np.ndarray:
    """The unit vectors along the print and down it. Long lines show them best."""
    along, down = sum(
        (boxes.axes(line.corners) * boxes.aspect(line.corners) ** 2 for line in lines),
        1e-6 * np.eye(2),
    )
    along /= np.hypot(*along)
    square = np.array([-along[1], along[0]])
    return np.array([along, square if square @ down > 0 else -square])


def _label(line: Line, axes: np.ndarray, picture: Picture) -> KeyArea:
    """A label that is in doubt keeps its place, but has no words."""
    rim = boxes.grown(line.corners, 0.3, 0.2)
    rim = np.linspace(rim, np.roll(rim, 1, 0), 8).reshape(-1, 2)
    # Part of a label can be another label: "Stop" of "Stop timer", or the 3 in an 8.
    is_cut = picture.is_hidden(rim).any() or not ((rim >= 0) & (rim < picture.size)).all()
    is_scrap = bool(_SCRAP.fullmatch(line.text))
    is_sure = line.sureness >= SURE and UNCLEAR not in line.text and not (is_cut or is_scrap)
    half = np.array([boxes.width(line.corners), line.height]) / 2
    return KeyArea(line.text if is_sure else "", line.corners.mean(0) @ axes.T, half)


def _stacked(lines: Sequence[KeyArea], height: float) -> list[KeyArea]:
    """Joins the lines of each label, and so also those of a paragraph."""
    labels: list[KeyArea] = []
    for line in sorted(lines, key=lambda key: key.middle[1]):
        above = next((key for key in labels if _runs_on(key, line, height)), None)
        if above:
            labels.remove(above)
            both = np.vstack([above.corners, line.corners])
            text = f"{above.label} {line.label}" if above.label and line.label else ""
            labels.append(KeyArea(text, (both.min(0) + both.max(0)) / 2, np.ptp(both, axis=0) / 2))
        else:
            labels.append(line)
    return labels


def _runs_on(above: KeyArea, line: KeyArea, height: float) -> bool:
    across, down = np.abs(line.middle - above.middle) - line.half - above.half
    are_digits = digit_on(above.label) is not None and digit_on(line.label) is not None
    return bool(across < -height / 2 and down < LEADING * height) and not are_digits


def _without_twin_digits(labels: Sequence[KeyArea]) -> list[KeyArea]:
    """Of two keys with one digit, one is most likely misread, and we cannot tell which."""
    counts = Counter(key.label for key in labels if digit_on(key.label) is not None)
    return [replace(key, label="") if counts[key.label] > 1 else key for key in labels]
