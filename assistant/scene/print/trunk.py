"""PP-OCR's recogniser, from rapidocr's package, opened up so that our own head can read from it."""

import string
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from assistant.notation import FRACTIONS
from assistant.runtime import compile_model, metadata

SIGNS = "£€¢₹°\N{MICRO SIGN}≤≥±\N{MULTIPLICATION SIGN}\N{EN DASH}"
# The head scores these. The first is CTC's blank, and the second stands for any other letter.
ALPHABET = f"\0\1 {string.digits}{string.ascii_letters}{string.punctuation}{FRACTIONS}{SIGNS}"
BLANK, OTHER, SPACE = range(3)
UNLIKELIEST = -14.0  # the lowest score, against 0 for the likeliest letter
_TAPS = ("p2o.pd_op.add.51.0", "p2o.pd_op.add.64.0", "p2o.pd_op.add.79.0")


class StripFeatures(NamedTuple):
    """What PP-OCR sees in a strip. The first three feed our head, with steps as their last axis."""

    strokes: np.ndarray  # the features of the last stage but one
    shapes: np.ndarray  # those of the last stage
    scores: np.ndarray  # PP-OCR's own, for each letter of ALPHABET
    others: list[str]  # the likeliest letter outside it, at each step


class Trunk:
    def __init__(self, threads: int = 0):
        path = ppocr_file("rec")
        self._model = compile_model(path, threads, shapes_vary=True, outputs=_TAPS)
        self._letters = ["\0", *metadata(path, "character").splitlines(), " "]
        places = {letter: place for place, letter in enumerate(self._letters)}
        self._known = [index for index, letter in enumerate(ALPHABET) if letter in places]
        self._places = [places[ALPHABET[index]] for index in self._known]
        # PP-OCR can take a wide letter for its full-width form, so the two scores are merged.
        wide = {chr(ord(letter) + 0xFEE0): letter for letter in ALPHABET if "!" <= letter <= "~"}
        self._twins = np.array([(places[w], places[wide[w]]) for w in wide if w in places]).T

    def see(self, strip: np.ndarray) -> StripFeatures:
        request = self._model.create_infer_request()
        strokes, shapes, (logits,) = request.infer([as_blob(strip)], share_outputs=True).to_tuple()
        wide, plain = self._twins
        logits[:, plain], logits[:, wide] = np.logaddexp(logits[:, plain], logits[:, wide]), -np.inf
        scores = np.full((len(ALPHABET), len(logits)), -np.inf, np.float32)
        scores[self._known] = logits[:, self._places].T
        logits[:, self._places] = -np.inf
        others = logits.argmax(1)
        scores[OTHER] = logits[np.arange(len(logits)), others]
        scores = (scores - scores.max(0)).clip(UNLIKELIEST)
        letters = [self._letters[place] for place in others]
        return StripFeatures(strokes.copy(), shapes.copy(), scores[None], letters)

    def release_memory(self) -> None:
        self._model.release_memory()


def ppocr_file(part: str) -> Path:
    package = find_spec("rapidocr")  # which finds it without the cost of importing it
    assert package and package.origin
    return Path(package.origin).with_name("models") / f"PP-OCRv6_{part}_small.onnx"


def as_blob(image: np.ndarray) -> np.ndarray:
    return cv2.dnn.blobFromImage(image, 1 / 127.5, mean=(127.5,) * 3, swapRB=True)
