import sys
from pathlib import Path

import numpy as np
import pytest
import torch

from assistant.lab.training.loop import Schedule, fit, join_processes, rank
from tests.support import on_two_processes


class Line(torch.nn.Linear):
    def __init__(self):
        torch.manual_seed(0)
        super().__init__(1, 1)

    def forward(self, x, y):
        return (super().forward(x) - y).square().mean()


def sample(rng):
    x = rng.random((8, 1), np.float32)
    return x, 2 * x + 1


CHECKS = [sample(np.random.default_rng(99))]
SCHEDULE = Schedule(epochs=6, steps=40, rate=0.2)


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    calls = iter(range(100))

    def dying(rng):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return sample(rng)

    with pytest.raises(KeyboardInterrupt):
        fit(Line(), dying, CHECKS, SCHEDULE, tmp_path / "line.pt")
    resumed, unbroken, steps = Line(), Line(), []
    fit(resumed, lambda rng: steps.append(1) or sample(rng), CHECKS, SCHEDULE, tmp_path / "line.pt")
    fit(unbroken, sample, CHECKS, SCHEDULE)
    assert len(steps) == 4 * 40
    assert resumed.weight.item() == unbroken.weight.item() == pytest.approx(2, abs=0.01)


def test_it_stops_early_when_validation_stops_improving():
    steps, (x, y) = [], CHECKS[0]
    fit(
        Line(),
        lambda rng: steps.append(1) or sample(rng),
        [(x, -y)],
        Schedule(50, 2, 0.02, patience=3),
    )
    assert len(steps) == 2 * 4


def test_two_processes_see_different_data_and_agree_on_the_weights(tmp_path):
    on_two_processes(__file__, tmp_path)
    (weight, first), (other_weight, other_first) = (
        np.loadtxt(tmp_path / f"{n}.txt") for n in range(2)
    )
    assert weight == other_weight == pytest.approx(2, abs=0.01)
    assert first != other_first


if __name__ == "__main__":
    join_processes()
    line, seen = Line(), []
    fit(
        line,
        lambda rng: seen.append(sample(rng)) or seen[-1],
        CHECKS,
        SCHEDULE,
        Path(sys.argv[1], "line.pt"),
    )
    np.savetxt(Path(sys.argv[1], f"{rank()}.txt"), [line.weight.item(), seen[0][0][0, 0]])
