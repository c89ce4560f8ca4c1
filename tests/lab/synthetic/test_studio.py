import numpy as np
import pytest

from assistant.hands.types import Gesture, Hand
from assistant.lab.synthetic.camera import cut_off
from tests.support import hand, room


def test_a_seed_gives_the_same_scene(studio):
    first, again, other = (studio.scene(np.random.default_rng(seed)) for seed in (1, 1, 2))
    assert np.array_equal(first.image, again.image)
    assert not np.array_equal(first.landmarks, other.landmarks)


def test_a_loupes_thumb_meets_its_index(studio):
    rng = np.random.default_rng(0)
    seen = (studio.staged(Gesture.LOUPE, "any", rng)[2] for _ in range(50))
    assert np.median([Hand(points, Gesture.LOUPE).gap for points in seen]) < 0.2


def test_a_pinch_sequence_opens(studio):
    rng = np.random.default_rng(0)
    sequences = [studio.pinch_sequence(np.array([0, 0.5, 1]), rng) for _ in range(30)]
    closed, half, wide = np.median([[Hand(p, Gesture.PINCH).gap for p in s] for s in sequences], 0)
    assert closed < half < wide


def test_cutting_off_moves_the_edge_into_the_palm():
    whole = hand("point").landmarks
    image, landmarks = cut_off(room(), whole, 0.5)
    assert len(image) == pytest.approx((whole[0, 1] + whole[9, 1]) / 2, abs=1)
    image, landmarks = cut_off(room(), whole * (1, -1) + (0, 480), 0.5)
    assert landmarks[0, 1] == pytest.approx(-landmarks[9, 1], abs=2)
