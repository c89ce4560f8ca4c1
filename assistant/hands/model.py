"""The two exported networks: a palm finder, and the multi-head model that reads one hand."""

import math
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from assistant.hands.crops import Crop
from assistant.hands.specs import FINDER, HAND
from assistant.paths import EXPORTS
from assistant.runtime import compile_model, ov


@dataclass(frozen=True, eq=False)
class HandReading:
    """What the heads say about one crop."""

    presence: float
    landmarks: np.ndarray  # (21, 2) frame pixels
    gestures: np.ndarray  # probabilities in the order of GESTURES, without Gesture.NONE
    zooms: np.ndarray  # probabilities in the order of ZOOMS


@cache
def _compiled(path: Path, threads: int, _modified: float) -> ov.CompiledModel:
    return compile_model(path, threads, exact=True)


class Graph:
    """Runs one network. Graphs of the same file share its weights, but each has its own buffers."""

    def __init__(self, path: Path, threads: int):
        modified = path.stat().st_mtime if path.exists() else 0
        self._request = _compiled(path, threads, modified).create_infer_request()
        self._lock = threading.Lock()
        # Writing straight into these arrays saves a tenth of a frame's time.
        self._inputs = [tensor.data for tensor in self._request.input_tensors]
        self._outputs = [tensor.data for tensor in self._request.output_tensors]

    def __call__(self, *inputs: np.ndarray | float) -> list[np.ndarray]:
        with self._lock:
            for buffer, values in zip(self._inputs, inputs, strict=True):
                buffer[0] = values
            self._request.infer(share_outputs=True)
            return [buffer[0].copy() for buffer in self._outputs]


@cache
def landmark_graph(name: str) -> Graph:
    """Loads the finger or stroke network. These read only landmarks, so any hand model will do."""
    return Graph(EXPORTS / name, threads=1)


class HandModel:
    def __init__(self, folder: Path = EXPORTS, threads: int = 2):
        """One thread is better where the cores are shared with a browser."""
        self._finder = Graph(folder / FINDER.file, threads)
        self._hand = Graph(folder / HAND.file, threads)

    def find(self, image: np.ndarray, region: Crop, threshold: float) -> list[Crop]:
        """Crops that may hold a hand, the likeliest first."""
        scores, palms = self._finder(region.finder_input(image))
        likely = scores > threshold
        scores, palms = scores[likely], palms[likely]  # palms: x, y, side, direction x, y
        crops = []
        while len(scores):
            best = palms[scores.argmax()]
            same = np.hypot(*(palms[:, :2] - best[:2]).T) <= 0.6 * abs(best[2])
            palm = scores[same] @ palms[same] / scores[same].sum()
            centre = region.to_frame(palm[:2])
            direction = region.to_frame(palm[:2] + palm[3:]) - centre
            crops.append(Crop.around_palm(centre, float(palm[2]) * region.side, direction))
            scores, palms = scores[~same], palms[~same]
        return crops

    def read(self, image: np.ndarray, crop: Crop, earlier: np.ndarray | None = None) -> HandReading:
        """`earlier` holds this hand's landmarks at t-d, for the pinch head."""
        before = 0.0 if earlier is None else crop.from_frame(earlier)
        presence, landmarks, gestures, zooms = self._hand(
            crop.hand_input(image), math.cos(crop.angle), before
        )
        return HandReading(float(presence[0]), crop.to_frame(landmarks), gestures, zooms)
