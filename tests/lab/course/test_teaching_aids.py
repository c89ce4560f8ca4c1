import numpy as np
import pandas as pd
import pytest
import torch

from assistant.hands.search import decide
from assistant.lab.course import play as play_module
from assistant.lab.course import plots
from assistant.lab.course.exercise import Verdict, check
from assistant.lab.course.film import FPS, record
from assistant.lab.course.progress import watched
from assistant.lab.course.show import source
from assistant.lab.training.loop import Schedule, fit
from tests.support import SAMPLE


@pytest.mark.parametrize(
    ("answer", "expected", "verdict"),
    [
        (..., 1.0, Verdict.UNTRIED),
        ([..., ...], [1, 2], Verdict.UNTRIED),
        (0.7272, 0.727, Verdict.RIGHT),
        (0.73, 0.727, Verdict.WRONG),
        (["a", "b"], ["a", "b"], Verdict.RIGHT),
        (True, [True, True], Verdict.WRONG),
        ("half", 0.5, Verdict.WRONG),
        (None, 0.5, Verdict.WRONG),
        ([[1], [1, 2]], [1, 2], Verdict.WRONG),
        (torch.ones(2), np.ones(2), Verdict.RIGHT),
    ],
)
def test_answers_are_checked(answer, expected, verdict):
    assert check(answer, expected) is verdict


def test_alt_text_holds_a_plots_figures_and_is_escaped():
    picture = plots.bars({'"a" <b>': 0.25, "c": 0.5}, "share")
    assert '"a" <b> 0.25, c 0.50' in picture.alt
    assert picture._repr_html_().startswith('<img alt="Bar chart: share. &quot;a&quot; &lt;b&gt;')
    long = plots.lines(pd.DataFrame({"loss": np.linspace(3, 1, 50)}), "step", "loss")
    assert "starts at 3.00, ends at 1.00" in long.alt


def test_source_is_the_librarys_own(notes):
    source(decide)
    assert notes[0].startswith("From `assistant.hands.search`")
    assert "def decide(" in notes[0]


def test_a_control_redraws_the_static_picture(monkeypatch):
    shown, panels = [], []

    class Handle:
        update = shown.append

    monkeypatch.setattr(play_module, "display", lambda item, **_: shown.append(item) or Handle)
    monkeypatch.setattr("ipywidgets.Box.get_view_spec", lambda panel: panels.append(panel))
    play_module.play(lambda k, way: f"{k} {way}", k=(2, 1, 5, 1), way=["up", "down"])
    assert shown[-1] == "2 up"
    panels[0].children[0].value = 4
    panels[0].children[1].value = "down"
    assert shown[-2:] == ["4 up", "4 down"]


def test_training_is_watched_step_by_step_and_only_within_the_block():
    class Task(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.weight = torch.nn.Parameter(torch.tensor(2.0))

        def forward(self, wanted):
            return (self.weight - wanted).square().mean()

    batch, schedule = [np.zeros(1, "f")], Schedule(2, 5, 0.1)
    with watched("test", schedule) as losses:
        fit(Task(), lambda rng: batch, [batch], schedule)
    fit(Task(), lambda rng: batch, [batch], schedule)
    assert len(losses) == 10
    assert losses[0] == 4 > losses[-1]


def test_a_recording_has_the_lessons_rate_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(record(str(SAMPLE), 2)) == 2 * FPS
    assert not any(tmp_path.iterdir())
