"""Trains the stroke network on generated paths, and on public tracks that are not strokes."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from assistant.hands.specs import STROKE
from assistant.hands.strokes import DIRECTIONS, path_features
from assistant.lab.data import sources
from assistant.lab.training.export import export
from assistant.lab.training.loop import Batch, Schedule, fit, stack

SCHEDULE, PATHS = Schedule(epochs=15, steps=300, rate=3e-3, decay=0.02), 60_000
NONE = len(DIRECTIONS)
Leg = tuple[np.ndarray, float]  # a path from 0, as complex numbers in palms, and its seconds
Case = tuple[np.ndarray, int]


class StrokeNetwork(nn.Module):
    INPUTS, OUTPUTS = ("path",), ("odds",)

    def __init__(self, features: int):
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(features, 96),
            nn.ReLU(),
            nn.Linear(96, 64),
            nn.ReLU(),
            nn.Linear(64, NONE + 1),
        )

    def forward(self, path: Tensor) -> tuple[Tensor]:
        return (self.layers(path).softmax(1),)


class _Task(nn.Module):
    def __init__(self, network: StrokeNetwork):
        super().__init__()
        self.network = network

    def forward(self, paths: Tensor, labels: Tensor) -> Tensor:
        return F.cross_entropy(self.network.layers(paths), labels)


def train_strokes(target: Path, schedule: Schedule = SCHEDULE, count: int = PATHS) -> None:
    torch.manual_seed(0)
    rng = np.random.default_rng(7)
    cases = [generated(rng) for _ in range(count)] + list(_circling(rng))
    paths, labels = stack([cases[index] for index in rng.permutation(len(cases))])
    network, cut = StrokeNetwork(paths.shape[1]), len(paths) // 10

    def sample(rng: np.random.Generator) -> Batch:
        chosen = rng.integers(cut, len(paths), 256)
        return paths[chosen], labels[chosen]

    fit(_Task(network), sample, [(paths[:cut], labels[:cut])], schedule)
    export(network, target / STROKE.file, [(path[None],) for path in paths[:8]])


def generated(rng: np.random.Generator) -> Case:
    times, path, entered, left, label = random_movement(rng)
    return path_features(times, path, entered, left), label


def random_movement(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, bool, bool, int]:
    """Times, places, whether the hand came into view and left it, and the class."""
    kind = rng.choice(
        ["stroke", "short", "wander", "corner", "passing"], p=(0.5, 0.08, 0.16, 0.13, 0.13)
    )
    entered, left = (rng.random(2) < 0.2).tolist()
    label, angle = NONE, rng.uniform(0, 2 * np.pi)
    if kind == "stroke":
        label = int(rng.integers(NONE))
        # People mean the axes more often than the diagonals, so those get the wider share.
        angle = label * np.pi / 4 + np.radians(rng.triangular(-1, 0, 1) * (20 if label % 2 else 30))
        legs = [_leg(rng, _between(rng, 1.0, 7), angle, _between(rng, 0.25, 4))]
        if rng.random() < 0.3:  # a small move to get ready, or to recover
            hook = _leg(rng, abs(legs[0][0][-1]) * rng.uniform(0.05, 0.25), rng.uniform(0, 7), 0.3)
            legs.insert(rng.integers(2), hook)
        slow = sum(seconds for _, seconds in legs) > 1.3  # too slow for a hand that comes or goes
        for wanted, place in ((entered, 0), (left, len(legs) + 1)):
            way = _passing(rng, abs(legs[0][0][-1]), entering=not place)
            # An entry or an exit can be told from the stroke only by a corner between them.
            if wanted and abs(np.sin(np.angle(way[0][-1]) - angle)) > 0.6 and rng.random() < 0.6:
                legs.insert(place, way)
            elif wanted and not slow:
                entered, left = entered and bool(place), left and not place
    elif kind == "short":
        legs = [_leg(rng, rng.uniform(0.3, 0.85), angle, _between(rng, 0.2, 3))]
    elif kind == "wander":
        turning = np.cumsum(rng.normal(rng.normal(0, 0.12), rng.uniform(0.1, 0.45), 40))
        path = np.cumsum(np.exp(1j * (angle + turning))) * _between(rng, 1.5, 14) / 40
        if abs(path[-1]) > 0.72 * 40 * abs(path[0]):
            return random_movement(rng)  # it came out straight
        legs = [(path, _between(rng, 0.6, 6))]
    elif kind == "corner":
        length, seconds, legs = _between(rng, 0.8, 5), _between(rng, 0.25, 2), []
        for _ in range(rng.choice([2, 2, 3, 4, 5])):
            legs.append(
                _leg(rng, length * rng.uniform(0.6, 1.4), angle, seconds * rng.uniform(0.7, 1.3))
            )
            angle += rng.choice([-1, 1]) * rng.uniform(1.2, np.pi)
        entered, left = entered and len(legs) > 3, left and len(legs) > 3
    else:
        entered, left = [(True, False), (False, True), (True, True)][rng.integers(3)]
        legs = [_leg(rng, _between(rng, 0.6, 7), angle, _between(rng, 0.12, 1.0))]
        if entered and left and rng.random() < 0.6:
            legs.append(_leg(rng, abs(legs[0][0][-1]), angle + rng.normal(np.pi, 0.3), legs[0][1]))
    return *_filmed(rng, legs, entered, left), entered, left, label


def _between(rng: np.random.Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def _leg(rng: np.random.Generator, length: float, angle: float, seconds: float) -> Leg:
    """One leg of a path. It is slightly bowed, because an arm turns about its joints."""
    share = np.linspace(0, 1, 24)
    bow = rng.normal(0, 0.07) * np.sin(np.pi * share) + rng.normal(0, 0.025) * np.sin(
        2 * np.pi * share
    )
    return length * np.exp(1j * angle) * (share + 1j * bow), seconds


def _passing(rng: np.random.Generator, stroke: float, entering: bool) -> Leg:
    """The leg on which a hand enters the view from below, or leaves it downward."""
    angle = rng.normal(-np.pi / 2 if entering else np.pi / 2, 0.4)
    return _leg(rng, min(stroke * rng.uniform(0.2, 1), 3), angle, rng.uniform(0.12, 0.5))


def _filmed(
    rng: np.random.Generator, legs: list[Leg], entered: bool, left: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Times and places along the legs, with rests, an uneven pace, tremor and tracking slips."""
    fps = rng.choice([10, 15, 30])
    places = [0j] * (1 + (not entered) * rng.integers(fps + 1))
    for path, seconds in legs:
        share = np.linspace(0, 1, max(round(seconds * fps), 2) + 1)[1:]
        share -= rng.uniform(0, 1) * np.sin(2 * np.pi * share) / (2 * np.pi)
        places += list(places[-1] + np.interp(share, np.linspace(0, 1, len(path)), path))
    places += [places[-1]] * ((not left) * rng.integers(fps + 1))
    times = np.arange(len(places)) / fps
    tremor = _between(rng, 0.005, 0.1) * np.sin(2 * np.pi * rng.uniform(3, 8) * times)
    noise = 0.015 * (rng.standard_normal((len(times), 2)) @ (1, 1j))
    for _ in range(rng.choice([0, 0, 1, 3])):  # the wrong finger is taken for the index
        start = rng.uniform(0, times[-1])
        slipped = (times >= start) & (
            times < start + rng.uniform(0.03, min(0.25, times[-1] / 8 + 0.03))
        )
        noise[slipped] += rng.uniform(0.2, 0.9) * np.exp(1j * rng.uniform(0, 7))
    return times, np.array(places) + tremor * np.exp(1j * rng.uniform(0, 7)) + noise


def _circling(rng: np.random.Generator) -> Iterator[Case]:
    """Real fingertips that rest or circle, in shares of a 960 by 540 frame, at 30 frames/s."""
    path = sources.KINIVI.folder / "model/point_history_classifier/point_history.csv"
    for label, *track in np.loadtxt(path, delimiter=","):
        places = np.reshape(track, (-1, 2)) @ (960, 540j) / rng.uniform(70, 140)
        straight = abs(places[-1]) > 0.72 * np.abs(np.diff(places)).sum()
        if label < 3 and not straight:
            yield path_features(np.arange(len(places)) / 30, places, False, False), NONE
