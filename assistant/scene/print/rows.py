"""Finds rows of seven-segment digits and of printed dots, which PP-OCR's detector often misses."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import cv2
import numpy as np

from assistant.media import shrink
from assistant.paths import EXPORTS
from assistant.runtime import compile_model
from assistant.scene.print import boxes
from assistant.scene.print.lighting import evened

STRIDE = 4  # pixels for each of the network's marks
INSET = 0.25  # a row's core lies this share of its shorter side within it, so that rows stay apart
LIKELY, SURE = 0.7, 0.8  # the mean mark that a core needs to be a row, and to be a sure one
LEAST_HEIGHT, BEST_HEIGHT = 10, 44  # pixels, as the network sees them


class Kind(IntEnum):
    SEGMENTS = 0
    DOTS = 1


class FigureRow(NamedTuple):
    box: np.ndarray
    is_sure: bool


class RowFinder:
    def __init__(self) -> None:
        self._model = compile_model(EXPORTS / "rows.onnx", shapes_vary=True)

    def closer(self, image: np.ndarray, found: list[np.ndarray]) -> list[FigureRow]:
        """Looks again near the rows found, at the best size, as a row is easily cut or missed."""
        height = float(np.median([boxes.height(row) for row in found]))
        around, corner = boxes.cut_round(image, found, 3 * height)
        longest = min(round(max(around.shape) * BEST_HEIGHT / height), 704)
        rows = self.rows(around, longest)[Kind.SEGMENTS]
        return [FigureRow(box + corner, is_sure) for box, is_sure in rows]

    def rows(
        self, image: np.ndarray, longest: int, tallest: float = np.inf
    ) -> dict[Kind, list[FigureRow]]:
        view = as_seen(shrink(image, longest))
        below, beside = (-side % 32 for side in view.shape[:2])
        padded = cv2.copyMakeBorder(
            view, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=(128,) * 3
        )
        cores = self._model.create_infer_request().infer([padded[None]])[0][0]
        scale = image.shape[1] / view.shape[1]
        return {
            kind: [
                FigureRow(scale * box, is_sure)
                for box, is_sure in _rows(cores[kind])
                if boxes.height(box) < tallest
            ]
            for kind in Kind
        }


def as_seen(image: np.ndarray) -> np.ndarray:
    return evened(image, 10)


def _rows(cores: np.ndarray) -> Iterator[FigureRow]:
    marks = cv2.resize(cores, None, fx=STRIDE, fy=STRIDE)
    is_core = (marks > 0.5).astype(np.uint8)
    for outline in cv2.findContours(is_core, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        own = np.zeros((height, width), np.uint8)
        cv2.drawContours(own, [outline], 0, 1, cv2.FILLED, offset=(-x, -y))
        pixels = np.argwhere(own)[:, ::-1] + (x, y)
        # A rectangle with the same spread is not swollen by a bump, as one drawn round it would be.
        angle = np.radians(cv2.minAreaRect(outline)[2])
        axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        half = np.sqrt(3 * (pixels @ axes.T).var(0))
        half += 2 * half.min() * INSET / (1 - 2 * INSET)
        mark = float(marks[pixels[:, 1], pixels[:, 0]].mean())
        if 2 * half.min() >= LEAST_HEIGHT and mark >= LIKELY:
            box = pixels.mean(0) + 0.5 + boxes.upright(*-half, *half) @ axes
            yield FigureRow(boxes.lying(box), mark >= SURE)
