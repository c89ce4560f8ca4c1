import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from assistant.hands.types import Gesture, Hand
from assistant.paper.blobs import blob_boxes, blobs, centre
from assistant.paper.pointing import beliefs_at
from assistant.paper.sketch import SMALLEST, sketch
from assistant.paper.words import END, SPECIAL, sentence
from tests.support import room

inner = st.floats(0.15, 0.85)


def peak(x, y, side=14):
    cells = (np.arange(side) + 0.5) / side
    return np.exp(-((cells - x) ** 2 + (cells[:, None] - y) ** 2) * side**2 / 2).astype("f4")


@given(inner, inner)
def test_a_peak_is_found_to_a_fraction_of_a_cell(x, y):
    assert np.abs(centre(peak(x, y), 0.7, 7, 224) - (x, y)).max() * 14 < 0.15


def test_the_stronger_of_two_peaks_wins():
    heat = peak(0.25, 0.25) + 0.85 * peak(0.75, 0.75)
    assert len(blobs(heat, 0.6, 5, 224).boxes) == 2
    assert centre(heat, 0.6, 5, 224) == pytest.approx((0.25, 0.25), abs=0.01)


def test_dilation_joins_near_blobs_and_grows_their_box():
    heat = np.zeros((20, 20), "f4")
    heat[10, [8, 11]] = 1
    assert len(blob_boxes(heat, 0.5, 1)) == 2
    assert blob_boxes(heat, 0.5, 3).tolist() == [[7, 9, 13, 12]]


def test_a_flat_map_marks_nothing():
    flat = np.zeros((14, 14), "f4")
    assert not len(blobs(flat, 0.6, 5, 224).boxes)
    assert centre(flat, 0.6, 5, 224).tolist() == [0.5, 0.5]


@given(arrays(float, (5, 2), elements=st.floats(0, 2000)), st.sampled_from(list(Gesture)))
def test_any_joints_give_a_usable_hand_through_the_index_tip(joints, gesture):
    hand = Hand(sketch(joints, gesture), gesture)
    assert hand.landmarks.shape == (21, 2)
    assert np.isfinite([*hand.box, *hand.direction]).all()
    assert hand.size >= SMALLEST - 1e-6
    assert hand.index == pytest.approx(joints[1], abs=1e-6)
    if gesture is Gesture.PINCH:
        assert hand.thumb == pytest.approx(joints[0], abs=1e-6)


def test_a_thing_counts_only_where_its_own_filters_mark_the_point():
    def look(crop):
        return np.array([0.6, 0.3]), np.array([peak(0.1, 0.1, 7), peak(0.5, 0.5, 7)])

    proposed, confirmed = beliefs_at(look, room(), (0.5, 0.5))
    assert proposed == pytest.approx([0.6, 0.3])
    assert confirmed == pytest.approx([0, 0.3])


def test_a_sentence_stops_at_its_end():
    assert sentence([3.0, 4.0, END, 3.0], [*SPECIAL, "a", "dog"]) == "a dog"
