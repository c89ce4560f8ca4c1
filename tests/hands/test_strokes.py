import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.hands.recognizer import Recognizer
from assistant.hands.sift import SiftTracker
from assistant.hands.strokes import DIRECTIONS, Strokes
from assistant.lab.data.hands import egogestar_clips
from assistant.media import Video
from tests.support import PALM, hand


def strokes(*legs, fps=30, start=320 + 240j):
    """Each leg is seconds and a step in palms, or None while the hand is out of view."""
    detector, found, time, place = Strokes(), [], 0.0, start
    for seconds, step in legs:
        for _ in range(count := round(seconds * fps)):
            time, place = time + 1 / fps, place + (step or 0) * PALM / count
            hands = () if step is None else (hand("other", place.real, place.imag),)
            found.append(detector.update(hands, time))
    return [stroke.direction for stroke in (*found, detector.finish()) if stroke]


@given(
    st.integers(0, 7),
    st.floats(1.5, 5),
    st.floats(0.4, 2.5),
    st.sampled_from([10, 15, 30, 60]),
    st.complex_numbers(max_magnitude=2000),
)
def test_each_direction_from_anywhere_at_any_pace(eighths, length, seconds, fps, start):
    step = length * np.exp(1j * eighths * np.pi / 4)
    found = strokes((0.6, 0), (seconds, step), (1, 0), fps=fps, start=start)
    assert found == [DIRECTIONS[eighths]]


@pytest.mark.parametrize(
    "legs",
    [
        [(1, None), (0.4, -3j), (1, 0), (0.4, 3j), (1, None)],
        [(1, 0), *[(0.3, side * 2) for side in (1, -1, 1, -1)], (1, 0)],
        [(1, 0), *[(0.1, 0.6 * np.exp(1j * turn / 3)) for turn in range(19)], (1, 0)],
        [(1, 0), (0.4, 0.5), (1, 0)],
    ],
    ids=["coming and going", "waving", "circling", "a nudge"],
)
def test_what_is_no_stroke(legs):
    assert strokes(*legs) == []


def test_the_way_back_is_no_stroke_unless_the_hand_waits_first():
    there = [(1, 0), (0.5, 3)]
    assert strokes(*there, (0.7, 0), (0.5, -3), (0.7, 0), (0.5, 3)) == ["right", "right"]
    assert strokes(*there, (2.5, 0), (0.5, -3)) == ["right", "left"]


def test_real_strokes(data, model):
    for name in ("up", "down", "left", "right"):
        clip = next(clip for clip in egogestar_clips() if clip.name == name)
        recognizer, detector = Recognizer(model), Strokes()
        found = [detector.update(recognizer.step(f, t).hands, t) for t, f in Video(clip.path)]
        assert [stroke.direction for stroke in (*found, detector.finish()) if stroke] == [name]


def test_the_sift_tracker_follows_by_matching_and_detects_again_when_it_must(model, stills):
    tracker = SiftTracker(model)
    recognizer = Recognizer(model, tracker=lambda _: tracker)
    tips = [
        recognizer.step(np.roll(stills["point"], 8 * step, 1), step / 30).hands[0].index
        for step in range(8)
    ]
    assert tips[-1] - tips[0] == pytest.approx((56, 0), abs=6)
    assert tracker.detections < 8
    assert recognizer.step(np.zeros_like(stills["point"]), 1).hands == ()
    assert recognizer.step(stills["loupe"], 1.1).hands[0].gesture == "loupe"
