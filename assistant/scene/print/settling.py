"""Reads a doubtful figure again in other frames, and lets it stand only when they agree."""

import math
from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np

from assistant.scene.print import boxes
from assistant.scene.print.line import SURE_OF_FIGURE, Line
from assistant.scene.print.printed import PrintInView

MOST_LINES = 12  # the most lines to read again; a page with more doubts needs a better picture


def is_unsettled(line: Line) -> bool:
    return line.figures_sureness < SURE_OF_FIGURE


def settled(earlier: Sequence[Line], shift: np.ndarray, now: PrintInView) -> list[Line]:
    """The earlier frame's lines, checked by this frame, in which the view has moved by `shift`."""
    doubtful = sorted(filter(is_unsettled, earlier), key=lambda line: -line.height)[:MOST_LINES]
    twins = {line: _twin(line, shift, now) for line in doubtful}
    return [agreed(line, twin) if (twin := twins.get(line)) else line for line in earlier]


def agreed(line: Line, twin: Line) -> Line:
    return line.checked_by(twin, _either)


def _twin(line: Line, shift: np.ndarray, now: PrintInView) -> Line | None:
    """The same line in this frame. Two prices can look alike, so its place must match too."""
    expected = line.corners + shift

    def is_there(box: np.ndarray) -> bool:
        is_near = math.dist(box.mean(0), expected.mean(0)) < 1.5 * line.height
        return is_near and boxes.is_level(box, expected)

    for twin in now.read(list(filter(is_there, now.all.boxes))):
        if SequenceMatcher(None, line.letters, twin.letters).ratio() >= 0.5:
            return twin
    return None


def _either(first: float, second: float) -> float:
    """The odds that either reading is right. Frames share faults, so the weaker counts half."""
    stronger, weaker = max(first, second), min(first, second)
    return 1 - (1 - stronger) * (1 - weaker) ** 0.5
