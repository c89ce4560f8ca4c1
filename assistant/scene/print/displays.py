"""Reads a row of seven-segment digits, through dim glass and reflections."""

import re
from dataclasses import replace

import cv2
import numpy as np

from assistant.paths import EXPORTS
from assistant.runtime import compile_model
from assistant.scene.print import boxes
from assistant.scene.print.lighting import evened
from assistant.scene.print.line import Line
from assistant.scene.print.recogniser import Recogniser, decoded

SIZE = 160, 40  # the network's input in pixels, whatever the row's shape
MARGINS = (0.25, 0.12), (0.5, 0.17)  # beside and above, in heights: one for each look
_READING = re.compile(r"[^\d.]*(?:\d+(?::\d\d){0,2}(?:\.\d+)?|\.\d+)\D*")


class DisplayReader:
    """Our own network and PP-OCR each look twice. They err differently, and check each other."""

    def __init__(self, recogniser: Recogniser):
        self._model, self._recogniser = compile_model(EXPORTS / "digits.onnx"), recogniser

    def read(self, image: np.ndarray, row: np.ndarray) -> Line:
        around, within = surroundings(image, row)
        near, far = (boxes.grown(within, *margins) for margins in MARGINS)
        ours = self._look(around, near).checked_by(self._look(around, far))
        plain, lit = map(self._recogniser.read, around, (near, far))
        line = plain.checked_by(lit).checked_by(ours, _together)
        is_garbled = re.search(r"\d", line.letters) and not _READING.fullmatch(line.letters)
        odds = (0.0,) * len(line.odds) if is_garbled else line.odds
        return replace(line, odds=odds, corners=boxes.grown(row, 0.1, 0.1), on_display=True)

    def _look(self, around: list[np.ndarray], box: np.ndarray) -> Line:
        odds = self._model.create_infer_request().infer([as_seen(around, box)[None]])[0][0]
        return decoded(odds, ["?"] * len(odds), box)


def _together(first: float, second: float) -> float:
    """The odds of a digit on which both networks agree. It is enough that one is very sure."""
    return max((first + second) / 2, max(first, second) ** 2)


def surroundings(image: np.ndarray, row: np.ndarray) -> tuple[list[np.ndarray], np.ndarray]:
    """The picture near a row, as it is and with its light evened; and the row's box in that."""
    height = boxes.height(row)
    around, corner = boxes.cut_round(image, [row], height)
    scale = min(SIZE[1] / height, 1)
    around = cv2.resize(around, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return [around, evened(around, 0.3 * height * scale)], (row - corner) * scale


def as_seen(around: list[np.ndarray], box: np.ndarray) -> np.ndarray:
    return np.dstack([cv2.resize(boxes.strip(picture, box), SIZE) for picture in around])
