"""Compares the time and memory of one shared backbone with those of a backbone for each head."""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from timeit import repeat

import numpy as np
import psutil

from assistant.hands.types import GESTURES, Gesture
from assistant.lab.evaluation.report import table
from assistant.paper.graph import PAPER_FILE
from assistant.runtime import compile_model, ov, return_freed_memory

HEADS = {
    Gesture.NONE: ["gesture"],
    Gesture.POINT: ["joints", "things", "places"],
    Gesture.LOUPE: ["caption"],
    Gesture.PINCH: ["zoom", "features"],
}


def sharing(exported: Path) -> None:
    """The separate networks are cut from the export, so that only the sharing differs."""
    with tempfile.TemporaryDirectory() as scratch:

        def cut(name: str, outputs: list[str]) -> Path:
            whole = ov.Core().read_model(exported / PAPER_FILE)
            results = [whole.output(output).get_node() for output in outputs]
            ov.save_model(
                ov.Model(results, whole.get_parameters()), path := Path(scratch, f"{name}.xml")
            )
            return path

        one = cut("shared", [name for outputs in HEADS.values() for name in outputs])
        own = {gesture: cut(gesture, outputs) for gesture, outputs in HEADS.items()}
        designs = {
            "Shared": {gesture: [one] for gesture in HEADS},
            "Separate": {g: list(dict.fromkeys([own[Gesture.NONE], own[g]])) for g in HEADS},
        }
        rows = []
        for label, files in designs.items():
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                costs = fresh.submit(_costs, files).result()
            rows.append([label, *(f"{cost:.1f}" for cost in costs)])
    header = [
        "",
        *(f"{gesture.capitalize()}, ms" for gesture in HEADS),
        "Weights, MB",
        "Memory, MB",
    ]
    table("Shared and separate backbones", header, rows)


def _costs(files: dict[Gesture, list[Path]]) -> list[float]:
    """A frame's milliseconds with each gesture, then the megabytes of weights and of memory."""

    def resident() -> int:
        return_freed_memory()
        return psutil.Process().memory_info().rss

    paths = {path for needed in files.values() for path in needed}
    compile_model(min(paths), threads=1, exact=True)  # so that OpenVINO's own size is left out
    before = resident()
    requests = {p: compile_model(p, threads=1, exact=True).create_infer_request() for p in paths}

    def milliseconds(gesture: Gesture) -> float:
        running = [requests[path] for path in files[gesture]]
        for request in running:
            for tensor in request.input_tensors:
                tensor.data[:] = 0
            request.get_tensor("switch").data[:] = GESTURES.index(gesture)
        times = repeat(lambda: [request.infer() for request in running], number=1, repeat=100)
        return 1000 * float(np.median(times))

    weights = sum(path.with_suffix(".bin").stat().st_size for path in paths)
    return [*map(milliseconds, files), weights / 1e6, (resident() - before) / 1e6]
