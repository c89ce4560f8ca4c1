"""Exports a graph to ONNX, checks it against torch, and shrinks it to float16 or int8.

A graph is a module with lists of names called INPUTS and OUTPUTS. It may also have FREE_AXES: for
each of those names, the axes whose length varies.
"""

import itertools
import logging
import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import numpy as np
import onnx
import onnxruntime
import torch
from onnx import numpy_helper
from torch import nn

from assistant.runtime import compile_model

Inputs = tuple[np.ndarray, ...]  # one case, with a batch axis of 1
FLOAT_TOLERANCE = 2e-3
INT8_TOLERANCE = 0.02  # on the mean error of outputs, all of which lie in about 0..1


def export(graph: nn.Module, path: Path, cases: Sequence[Inputs], fold: bool = True) -> float:
    """Writes a float graph, and returns its largest difference from torch."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings(action="ignore"):  # the tracer warns about constant shapes
        given = tuple(map(torch.tensor, cases[0]))
        # The exporter's own tracer cannot enter a scripted module, which is how a graph branches.
        branches = any(isinstance(part, torch.jit.ScriptModule) for part in graph.eval().modules())
        torch.onnx.export(
            torch.jit.trace(graph, given, check_trace=False) if branches else graph,
            given,
            path,
            input_names=_names(graph.INPUTS),
            output_names=_names(graph.OUTPUTS),
            dynamic_axes=getattr(graph, "FREE_AXES", None),
            opset_version=17,
            do_constant_folding=fold,
            dynamo=False,
        )
    return _checked(graph, path, cases)


def export_half(
    graph: nn.Module, path: Path, cases: Sequence[Inputs], notes: dict[str, str]
) -> float:
    """Stores the larger weights as float16, and rounds `graph`'s to match. Sums stay float32."""
    for weights in graph.state_dict().values():
        if weights.is_floating_point() and weights.ndim > 1:
            weights.copy_(weights.half())
    draft = path.with_suffix(".partial.onnx")
    export(graph, draft, cases, fold=False)  # folding batch norm would undo the rounding
    model = onnx.load(draft)
    for stored in model.graph.initializer:
        values, name = numpy_helper.to_array(stored), stored.name
        if values.dtype == np.float32 and values.ndim > 1 and (values == values.astype("f2")).all():
            stored.CopyFrom(numpy_helper.from_array(values.astype("f2"), f"{name}.half"))
            widen = onnx.helper.make_node("Cast", [stored.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, widen)
    onnx.helper.set_model_props(model, notes)
    onnx.save(model, draft)
    worst = _checked(graph, draft, cases)
    draft.replace(path)
    return worst


def _names(listed: object) -> list[str]:
    """Casts a graph's list of names, which torch's type hints take for a tensor or a module."""
    return cast(list[str], listed)


def _checked(graph: nn.Module, path: Path, cases: Sequence[Inputs]) -> float:
    outputs = itertools.product(("ONNX Runtime", "OpenVINO"), _names(graph.OUTPUTS))
    errors = (float(each.max()) for each in _errors(graph, path, cases[:8]))
    worst, (runtime, output) = max(zip(errors, outputs, strict=True))
    if worst > FLOAT_TOLERANCE:
        raise ValueError(f"{path}: {output} in {runtime} differs from torch by {worst:.4f}")
    return worst


def export_int8(
    graph: nn.Module, path: Path, cases: Sequence[Inputs], tolerance: float = INT8_TOLERANCE
) -> float:
    """Calibrates on `cases`, and returns the worst output's mean difference from torch."""
    os.environ["NNCF_CI"] = "1"  # NNCF's switch for its usage reports
    import nncf

    nncf.set_log_level(logging.ERROR)
    export(graph, path, cases)
    model = onnx.load(path)
    trunk = ("/reader/backbone/", "/finder/")
    in_float = [
        node.name
        for node in model.graph.node
        if node.op_type != "Constant" and not node.name.startswith(trunk)
    ]
    quantised = nncf.quantize(
        model,
        nncf.Dataset([dict(zip(_names(graph.INPUTS), case, strict=True)) for case in cases]),
        preset=nncf.QuantizationPreset.PERFORMANCE,  # symmetric: zero points are slow
        subset_size=len(cases),
        ignored_scope=nncf.IgnoredScope(names=in_float, validate=False),
        # Processors without VNNI overflow on full 8-bit weights.
        advanced_parameters=nncf.AdvancedQuantizationParameters(
            overflow_fix=nncf.OverflowFix.ENABLE
        ),
    )
    onnx.save(quantised, path)
    worst = max(float(errors.mean()) for errors in _errors(graph, path, cases[:64]))
    if worst > tolerance:
        raise ValueError(f"{path} differs from torch by {worst:.4f} on average")
    return worst


def _errors(graph: nn.Module, path: Path, cases: Sequence[Inputs]) -> list[np.ndarray]:
    """Differences from torch, for each output in each of the two runtimes."""
    session, compiled = (
        onnxruntime.InferenceSession(path),
        compile_model(path, threads=1, exact=True),
    )
    rows = []
    for case in cases:
        with torch.no_grad():
            expected = [output.numpy() for output in graph(*map(torch.tensor, case))]
        feed = dict(zip(_names(graph.INPUTS), case, strict=True))
        actual = [*session.run(None, feed), *compiled(feed).to_tuple()]
        rows.append([np.abs(a - b) for a, b in zip(actual, expected * 2, strict=True)])
    return [np.concatenate(column, axis=None) for column in zip(*rows, strict=True)]
