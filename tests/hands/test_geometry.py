import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.hands.crops import Crop
from assistant.hands.smoothing import OneEuro, Vote
from assistant.hands.types import Gesture
from tests.support import hand


@given(
    st.builds(Crop, st.floats(90, 110), st.floats(90, 110), st.floats(100, 200), st.floats(-4, 4))
)
def test_a_crop_shows_each_point_where_it_says(crop):
    image = np.zeros((200, 200), np.uint8)
    image[88:92, 108:112] = 255
    moments = cv2.moments(crop.warp(image, 224, cv2.BORDER_CONSTANT))
    seen = (np.array([moments["m10"], moments["m01"]]) / moments["m00"] + 0.5) / 224
    assert crop.to_frame(seen) == pytest.approx((110, 90), abs=0.2)
    assert crop.from_frame(crop.to_frame(seen)) == pytest.approx(seen)


@pytest.mark.parametrize("fps", [10, 30, 60])
def test_the_vote_is_set_in_time_and_outlasts_a_short_loss(fps):
    vote, times = Vote(), np.arange(2 * fps) / fps
    seen = [Gesture.POINT if time < 0.5 or 0.7 <= time < 1.2 else Gesture.NONE for time in times]
    active = times[[vote.update(*pair) is Gesture.POINT for pair in zip(seen, times, strict=True)]]
    assert 0.15 <= active[0] <= 0.2
    assert active[-1] == pytest.approx(1.45, abs=0.06)
    assert np.diff(active).max() == pytest.approx(1 / fps)


def test_one_frame_never_counts_however_slow_the_camera():
    vote = Vote()
    seen = [Gesture.POINT, Gesture.LOUPE, Gesture.NONE, Gesture.POINT]
    assert not any(vote.update(gesture, time).acts for time, gesture in enumerate(seen))


def test_smoothing_damps_tremor_but_keeps_up_with_a_move():
    start, times = hand("point").landmarks, np.arange(60) / 30

    def follow(offsets):
        smoother = OneEuro(start)
        return (
            np.array([smoother.update(start + offset, 1 / 30)[8, 0] for offset in offsets])
            - start[8, 0]
        )

    tremor = 5 * np.sin(2 * np.pi * 6 * times)
    assert follow(tremor)[20:].std() < 0.6 * tremor.std()
    assert abs(follow(200 * times)[-1] - 200 * times[-1]) < 3
