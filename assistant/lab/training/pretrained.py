"""Fills our networks with MediaPipe Hands' weights (Apache-2.0), read from its makers' wheel."""

import subprocess
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import tflite
import torch
from filelock import FileLock
from torch import nn

from assistant.lab.training.networks import LandmarkNetwork, PalmNetwork
from assistant.paths import cache_folder

VERSION = "0.10.21"
# From TFLite's weight layouts to torch's.
AXES = {"CONV_2D": (0, 3, 1, 2), "DEPTHWISE_CONV_2D": (3, 0, 1, 2)}


def pretrained_networks() -> tuple[PalmNetwork, LandmarkNetwork]:
    finder, reader = PalmNetwork(), LandmarkNetwork()
    with zipfile.ZipFile(_wheel()) as wheel:
        _fill(finder, wheel.read("mediapipe/modules/palm_detection/palm_detection_full.tflite"))
        _fill(reader, wheel.read("mediapipe/modules/hand_landmark/hand_landmark_full.tflite"))
    return finder.eval(), reader.eval()


def _wheel() -> Path:
    """MediaPipe's wheel, which is downloaded but never installed, as its pins clash with ours."""
    folder, pattern = cache_folder(), f"mediapipe-{VERSION}-*.whl"
    download = [sys.executable, "-m", "pip", "download", "--no-deps", "--dest", str(folder)]
    any_machine = ["--platform", "manylinux_2_28_x86_64", "--python-version", "3.11"]
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "mediapipe.lock"):  # training may run as several processes
        if not any(folder.glob(pattern)):
            subprocess.run([*download, *any_machine, f"mediapipe=={VERSION}"], check=True)
    return next(folder.glob(pattern))


def _fill(network: nn.Module, model: bytes) -> None:
    with torch.no_grad():
        for parameter, weights in zip(network.parameters(), _weights(model), strict=True):
            parameter.copy_(torch.tensor(weights.reshape(parameter.shape)))


def _weights(data: bytes) -> Iterator[np.ndarray]:
    """Every weight, in the order of use. They are stored as float16, behind DEQUANTIZE steps."""
    model = tflite.Model.GetRootAs(data, 0)
    graph = model.Subgraphs(0)
    constants = {}
    for operator in map(graph.Operators, range(graph.OperatorsLength())):
        name = tflite.opcode2name(model.OperatorCodes(operator.OpcodeIndex()).BuiltinCode())
        if name == "DEQUANTIZE":
            tensor = graph.Tensors(operator.Inputs(0))
            values = model.Buffers(tensor.Buffer()).DataAsNumpy().view(np.float16)
            constants[operator.Outputs(0)] = values.reshape(tensor.ShapeAsNumpy())
            continue
        for values in (constants[i] for i in operator.InputsAsNumpy() if i in constants):
            yield values.transpose(AXES[name]) if values.ndim == 4 else values
