"""Runs ONNX files on the CPU with OpenVINO, the fastest runtime that we measured."""

import ctypes
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

# OpenVINO reports its own import unless this package is missing, and has no switch for it.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]

import openvino as ov  # noqa: E402

from assistant.errors import ModelUnavailable  # noqa: E402

__all__ = ["abilities", "compile_model", "metadata", "ov", "return_freed_memory"]


@cache
def _core() -> ov.Core:
    return ov.Core()


def abilities() -> list[str]:
    """The number types that this processor is fast at."""
    return _core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")


def compile_model(
    path: Path,
    threads: int = 0,
    exact: bool = False,
    shapes_vary: bool = False,
    outputs: Sequence[str] = (),
) -> ov.CompiledModel:
    """`threads` of 0 uses every core. Unless `exact`, bfloat16 is used where it is native.

    `outputs` names inner tensors to return, in place of the graph's own results.
    """
    # Threads are not pinned to cores, since our two processes could then end up sharing one.
    config: dict[str, object] = {"INFERENCE_NUM_THREADS": threads, "ENABLE_CPU_PINNING": False}
    if exact or "BF16" not in abilities():
        config["INFERENCE_PRECISION_HINT"] = "f32"
    if shapes_vary:  # limit the cache, which otherwise keeps a kernel for every input size
        config["CPU_RUNTIME_CACHE_CAPACITY"] = 200
    try:
        graph = _cut_at(_core().read_model(path), outputs) if outputs else path
        return _core().compile_model(graph, "CPU", config)
    except RuntimeError as error:
        raise ModelUnavailable(f"{path}: this model file is missing or damaged.") from error


def _cut_at(graph: ov.Model, tensors: Sequence[str]) -> ov.Model:
    results = [output.get_node().input_value(0) for output in graph.add_outputs(list(tensors))]
    return ov.Model(results, graph.get_parameters())


def metadata(path: Path, key: str) -> str:
    return _core().read_model(path).get_rt_info(["framework", key]).astype(str)


def return_freed_memory() -> None:
    """Asks glibc to give freed memory back to the system. It would keep hundreds of megabytes."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
