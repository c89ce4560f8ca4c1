"""Finds and reads lines of print at any angle, with the PP-OCR models that rapidocr ships."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from assistant.media import shrink
from assistant.runtime import compile_model, metadata, ov

SURE, GLIMPSED = 0.75, 0.45  # confidence to speak a line, and to admit that one was there
LINE_PIXELS = 48


@dataclass(frozen=True, eq=False)
class Line:
    text: str  # empty for print that could not be made out
    corners: np.ndarray  # (4, 2) pixels, clockwise from the top left of the text as it reads
    sureness: float = 1.0  # of its least certain letter

    @property
    def height(self) -> float:
        return float(np.hypot(*(self.corners[3] - self.corners[0])))


class Ocr:
    """rapidocr's models and decoders, on our own runtime, which lets us give memory back."""

    def __init__(self) -> None:
        import rapidocr
        from rapidocr.ch_ppocr_det.utils import DBPostProcess

        self._models = Path(rapidocr.__file__).with_name("models")
        self._detector = compile_model(self._models / "PP-OCRv6_det_small.onnx", shapes_vary=True)
        self._to_boxes = DBPostProcess(box_thresh=0.5, unclip_ratio=1.6, use_dilation=True)

    @cached_property
    def _recogniser(self) -> tuple[ov.CompiledModel, Any]:
        from rapidocr.ch_ppocr_rec.utils import CTCLabelDecode

        path = self._models / "PP-OCRv6_rec_small.onnx"
        letters = metadata(path, "character").splitlines()
        return compile_model(path, shapes_vary=True), CTCLabelDecode(letters)

    def boxes(self, image: np.ndarray, longest: int) -> list[np.ndarray]:
        """Each is clockwise, with a long side first."""
        scale = min(longest / max(image.shape[:2]), 2)
        sized = (
            shrink(image, longest)
            if scale < 1
            else cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
        )
        below, beside = (-side % 32 for side in sized.shape[:2])  # as the network needs
        padded = cv2.copyMakeBorder(
            sized, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=cv2.mean(sized)
        )
        found, _ = self._to_boxes(_run(self._detector, padded), padded.shape[:2])
        self._detector.release_memory()  # 200 MB for a whole page
        boxes = [box / scale for box in found]
        return [np.roll(box, -1, 0) if aspect(box) < 1 else box for box in boxes]

    def lines(
        self, image: np.ndarray, boxes: list[np.ndarray], check: Callable[[], None]
    ) -> list[Line]:
        if not boxes:
            return []
        along = self._reading_direction(image, boxes)
        lines = []
        for box in boxes:
            check()
            turns = [_turned(box, along)]
            if aspect(turns[0]) < 0.4:  # a line that runs across the others, or one thin letter
                turns += [box, np.roll(box, 2, 0)]
            (text, confidence, least), corners = max(
                ((self._read(image, t), t) for t in turns), key=lambda r: r[0][1]
            )
            # One or two characters are as often a knob, a handle or a pattern.
            needed = SURE if len(text) > 2 else 0.9 if text.isascii() else math.inf
            if confidence >= needed:
                lines.append(Line(text, corners, least))
            elif confidence >= GLIMPSED and len(text) > 3:
                lines.append(Line("", corners, least))
        self._recogniser[0].release_memory()
        return lines

    def _reading_direction(self, image: np.ndarray, boxes: list[np.ndarray]) -> np.ndarray:
        longest = sorted(boxes, key=aspect, reverse=True)
        # Doubling the angles makes a line and its reverse agree.
        axis = (
            np.angle(sum(complex(*(box[1] - box[0])) ** 2 for box in boxes if aspect(box) > 1.5))
            / 2
        )
        along = np.array([math.cos(axis), math.sin(axis)])

        def legibility(direction: np.ndarray) -> float:
            readings = (self._read(image, _turned(box, direction)) for box in longest[:3])
            return sum(len(text) * confidence**4 for text, confidence, _ in readings)

        return -along if legibility(-along) > 1.1 * legibility(along) else along

    def _read(self, image: np.ndarray, corners: np.ndarray) -> tuple[str, float, float]:
        """The text, and the confidence of its letters: their mean, and the least."""
        height = max(round(float(np.hypot(*(corners[3] - corners[0])))), LINE_PIXELS)
        width = min(max(round(height * aspect(corners)), 8), 80 * height)
        matrix = cv2.getAffineTransform(
            corners[[0, 1, 3]].astype(np.float32),
            np.array([[0, 0], [width, 0], [0, height]], np.float32),
        )
        strip = cv2.warpAffine(
            image, matrix, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
        )
        strip = cv2.resize(
            strip,
            (max(32 * math.ceil(width * LINE_PIXELS / height / 32), 64), LINE_PIXELS),
            interpolation=cv2.INTER_AREA,
        )
        model, decode = self._recogniser
        odds = _run(model, strip)
        ((text, confidence),), _ = decode(odds)
        # A letter lasts for a run of steps. The first class is the blank, and the last the space.
        letters, best = odds[0].argmax(1), odds[0].max(1)
        starts = np.flatnonzero(np.diff(letters, prepend=-1))
        inked = (letters[starts] > 0) & (letters[starts] < odds.shape[2] - 1)
        least = np.maximum.reduceat(best, starts)[inked].min(initial=1)
        return text.strip(), float(confidence), float(least)


def _run(model: ov.CompiledModel, image: np.ndarray) -> np.ndarray:
    return model.create_infer_request().infer(
        [cv2.dnn.blobFromImage(image, 1 / 127.5, mean=(127.5,) * 3, swapRB=True)]
    )[0]


def aspect(box: np.ndarray) -> float:
    return float(np.hypot(*(box[1] - box[0])) / max(np.hypot(*(box[3] - box[0])), 1))


def _turned(box: np.ndarray, along: np.ndarray) -> np.ndarray:
    """The box, begun at the corner from which its first side runs most nearly `along`."""
    sides = np.roll(box, -1, 0) - box
    return np.roll(box, -int((sides @ along / np.hypot(*sides.T).clip(1)).argmax()), 0)
