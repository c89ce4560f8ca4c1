"""The exported graph: what goes in, what comes out, and the notes that are stored with it."""

import json
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from assistant.errors import ModelUnavailable
from assistant.hands.types import GESTURES, Gesture
from assistant.paper.inputs import squashed
from assistant.runtime import compile_model, metadata, ov

PAPER_FILE, NOTES_KEY = "paper.onnx", "handlens"
OWN_CHOICE = -1  # the value of the "switch" input that lets the classify head choose


@dataclass(frozen=True)
class Notes:
    pixels: int
    beta: float  # Filter Selection's threshold for joints
    kernel: int
    words: list[str]  # the captioner's vocabulary
    things: list[list[str]]  # each a name, and then its broader words
    sure: float  # the belief that a name needs


class Outputs(NamedTuple):
    """The graph's outputs. A head that did not run gives zeros."""

    gesture: np.ndarray  # probabilities in the order of GESTURES
    features: np.ndarray
    joints: np.ndarray  # a map for each of JOINTS
    things: np.ndarray  # a belief in each thing
    places: np.ndarray  # a map for each thing
    caption: np.ndarray  # indices into Notes.words
    zoom: np.ndarray  # probabilities in the order of ZOOMS


@cache
def _loaded(path: Path, threads: int, _modified: float) -> tuple[ov.CompiledModel, Notes]:
    compiled = compile_model(path, threads, exact=True)
    try:
        return compiled, Notes(**json.loads(metadata(path, NOTES_KEY)))
    except (RuntimeError, TypeError, ValueError) as error:
        raise ModelUnavailable(f"{path}: this is not an export of the paper's model.") from error


class PaperGraph:
    """Runs the exported graph. Any thread may call it, as each has buffers of its own."""

    def __init__(self, path: Path, threads: int):
        modified = path.stat().st_mtime if path.exists() else 0
        self._compiled, self.notes = _loaded(path, threads, modified)
        self._still = np.zeros(tuple(self._compiled.input("earlier").shape), np.float32)[0]
        self._local = threading.local()

    def __call__(
        self, image: np.ndarray, earlier: np.ndarray | None = None, head: Gesture | None = None
    ) -> Outputs:
        """`earlier` is a past frame's features (the paper's t-d). `head` forces a head to run."""
        if not hasattr(self._local, "request"):
            self._local.request = self._compiled.create_infer_request()
        results = self._local.request.infer(
            {
                "frame": squashed(image, self.notes.pixels)[None],
                "earlier": (self._still if earlier is None else earlier)[None],
                "switch": np.array([GESTURES.index(head) if head else OWN_CHOICE], np.int32),
            }
        )
        return Outputs(*(results[name][0] for name in Outputs._fields))
