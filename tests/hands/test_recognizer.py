import subprocess
import sys

import cv2
import numpy as np
import onnx
import onnxruntime
import pytest

from assistant.errors import ModelUnavailable
from assistant.hands.model import HandModel
from assistant.hands.recognizer import Recognizer, recognize_photo
from assistant.hands.types import Gesture
from assistant.lab.synthetic.camera import dim
from assistant.paths import EXPORTS

GESTURES = ["point", "loupe", "pinch", "drag"]


def watch(recognizer, frames, start=0):
    return [recognizer.step(frame, (start + index) / 30) for index, frame in enumerate(frames)]


@pytest.mark.parametrize("gesture", GESTURES)
def test_each_gesture_with_either_hand_at_any_size_and_in_dim_light(model, stills, gesture):
    image = stills[gesture]
    variants = (
        image,
        image[:, ::-1],
        cv2.resize(image, None, fx=3, fy=3),
        dim(image, 0.2, 1, np.random.default_rng(0)),
    )
    plain, mirrored, large, dark = (recognize_photo(variant, model) for variant in variants)
    assert plain.gesture == mirrored.gesture == large.gesture == dark.gesture == gesture
    assert large.hands[0].index / 3 == pytest.approx(plain.hands[0].index, abs=8)


def test_no_hand_is_none(model, stills):
    assert recognize_photo(stills["empty"], model).gesture is Gesture.NONE
    assert {seen.gesture for seen in watch(Recognizer(model), [stills["empty"]] * 20)} == {
        Gesture.NONE
    }


def test_tracking_holds_through_a_short_loss_and_recovers_at_once(model, stills):
    seen = watch(
        Recognizer(model), [stills["point"]] * 10 + [stills["empty"]] * 5 + [stills["point"]] * 3
    )
    assert all(result.gesture is Gesture.POINT for result in seen[6:])
    assert seen[15].hands


def test_a_pointing_hand_takes_over_from_a_motionless_pinch(model, stills):
    both = np.hstack([stills["point"][:, :560], stills["pinch"][:, 560:]])
    seen = watch(Recognizer(model), [stills["pinch"]] * 10 + [both] * 40)
    assert (seen[9].gesture, seen[-1].gesture) == (Gesture.PINCH, Gesture.POINT)
    assert [hand.gesture for hand in seen[-1].hands] == [Gesture.POINT, Gesture.PINCH]


@pytest.mark.parametrize("name", ["finder.onnx", "hand.onnx"])
def test_exports_are_int8_with_standard_operators_and_load_in_onnx_runtime(name):
    graph = onnx.load(EXPORTS / name).graph
    assert {node.domain for node in graph.node} == {""}
    assert "QuantizeLinear" in {node.op_type for node in graph.node}
    assert onnxruntime.InferenceSession(EXPORTS / name).get_outputs()


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(ModelUnavailable, match=r"finder\.onnx"):
        HandModel(tmp_path)


def test_run_time_code_loads_no_torch_no_training_code_and_no_usage_reporter():
    code = "import sys, assistant.cli.serve, assistant.cli.recognize\n"
    code += "print(*(name for name, module in sys.modules.items() if module))"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "assistant.hands.model" in loaded
    assert not loaded & {
        "torch",
        "assistant.lab.training",
        "assistant.lab.data",
        "openvino_telemetry",
    }
