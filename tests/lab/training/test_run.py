import numpy as np
import torch

from assistant.hands.crops import Crop
from assistant.hands.fingers import FOUR_FINGERS
from assistant.hands.model import Graph, HandModel
from assistant.hands.recognizer import recognize_photo
from assistant.hands.specs import FINGERS_FILE, STROKE
from assistant.hands.strokes import path_features
from assistant.lab.training.heads import OTHER, GestureHead
from assistant.lab.training.run import TrainingRun
from tests.support import on_two_processes, posed


def test_a_small_run_on_two_processes_exports_a_model_that_finds_hands(data, tmp_path, stills):
    train = [
        "-m",
        "assistant.training",
        "--scale",
        "0.01",
        "--runs",
        tmp_path,
        "--out",
        tmp_path / "model",
    ]
    on_two_processes(*train)
    (hand,) = recognize_photo(stills["point"], HandModel(tmp_path / "model")).hands
    assert abs(hand.index - (272, 228)).max() < 25


def test_a_pose_far_from_every_prototype_is_other():
    torch.manual_seed(0)
    head = GestureHead().eval()
    inputs = torch.zeros(1, 1152), torch.rand(1, 21, 2), torch.ones(1, 1)
    head.classify.bias.data[0] = head.appearance[-1].bias.data[0] = 20
    assert head(*inputs).argmax() == 0
    head.radii[:OTHER] = 0.001
    assert head(*inputs)[0, OTHER] == 1


def test_the_small_networks_train_and_export(data, tmp_path):
    TrainingRun(tmp_path, 0.08).train_small(tmp_path)
    seen = [
        Graph(tmp_path / FINGERS_FILE, 1)(Crop.around_hand(points).from_frame(points))[0]
        for points in (posed("fist").landmarks, posed("palm").landmarks)
    ]
    assert seen[0][FOUR_FINGERS].max() < 0.5 < seen[1][FOUR_FINGERS].min()
    rightward = path_features(np.linspace(0, 1, 30), np.linspace(0j, 3, 30), False, False)
    assert Graph(tmp_path / STROKE.file, 1)(rightward)[0].argmax() == 0
