from dataclasses import replace

import numpy as np
import pytest
import torch
from PIL import Image

from assistant.lab.synthetic.printed.fonts import font_at
from assistant.lab.synthetic.printed.press import Press
from assistant.lab.training.readers.__main__ import RECIPES, train
from assistant.paths import EXPORTS
from assistant.runtime import compile_model
from tests.scene.printing import FONT
from tests.support import room


@pytest.mark.parametrize("name", RECIPES)
def test_a_reader_learns_and_its_export_fits_in_place_of_ours(name, tmp_path, monkeypatch):
    font = font_at(str(FONT))
    monkeypatch.setattr(
        "assistant.lab.synthetic.printed.press.bitmap_fonts", lambda: [font.sized(11)]
    )
    Image.fromarray(room()).save(tmp_path / "room.png")
    torch.manual_seed(0)
    task, sample, schedule = RECIPES[name](Press([[font]], [tmp_path / "room.png"]))
    batch = sample(np.random.default_rng(0))

    def loss():
        return task.train()(*map(torch.as_tensor, batch)).item()

    before, path = loss(), tmp_path / f"{name}.onnx"
    train(path, task, lambda _: batch, replace(schedule, epochs=1, steps=4, rate=3e-4))
    assert loss() < before
    new, ours = (
        [(port.any_name, str(port.partial_shape)) for port in (*model.inputs, *model.outputs)]
        for model in map(compile_model, (path, EXPORTS / path.name))
    )
    assert new == ours
