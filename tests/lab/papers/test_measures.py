import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.hands.types import Gesture
from assistant.lab.data.boxes import overlaps
from assistant.lab.evaluation.metrics import bleu, ccp, mean_ap, pareto_front
from assistant.lab.papers.experiments.gestures import voted
from assistant.lab.papers.frames import Frame, paper_split
from assistant.paper.detections import Detections

sides = st.integers(1, 50)
boxes = st.builds(lambda x, y, w, h: np.array([[x, y, x + w, y + h]], float), *[sides] * 4)


def found(*rows):
    table = np.reshape(rows, (-1, 6)).astype(float)
    return Detections(table[:, :4], table[:, 4].astype(int), table[:, 5])


@given(boxes, boxes)
def test_overlap_is_a_symmetric_share(a, b):
    assert 0 <= overlaps(a, b).item() == overlaps(b, a).item() <= 1
    assert (overlaps(a, b).item() == 1) == (a == b).all()


def test_map_counts_the_thresholds_that_a_box_passes():
    truth = [found((0, 0, 100, 100, 0, 1))]
    assert mean_ap(truth, [found((0, 0, 100, 72, 0, 0.9))]) == pytest.approx((0.5, 1))
    assert mean_ap(truth, [found((0, 0, 100, 100, 1, 0.9))]) == (0, 0)
    assert mean_ap(truth, [found()]) == (0, 0)


@pytest.mark.parametrize(
    ("truth", "guess", "right"),
    [
        ([(0, 0, 9, 9, 1, 1)], [(0, 0, 9, 8, 1, 0.9), (0, 0, 9, 9, 2, 0.5)], 1),
        ([(0, 0, 9, 9, 1, 1)], [(0, 0, 9, 9, 2, 0.9)], 0),
        ([(0, 0, 9, 9, 1, 1)], [(7, 7, 16, 16, 1, 0.9)], 0),
        ([(0, 0, 9, 9, 1, 1)], [], 0),
        ([], [(0, 0, 9, 9, 1, 0.9)], 0),
        ([], [], 1),
    ],
)
def test_ccp_needs_the_class_and_the_place(truth, guess, right):
    assert ccp([found(*truth)], [found(*guess)]) == right


def test_bleu_is_the_share_of_words_that_match():
    assert bleu(["A dog runs home."], [["a dog runs away", "no"]], 1) == pytest.approx(0.75)


@given(st.lists(st.tuples(sides, sides), min_size=1))
def test_the_pareto_front_is_whatever_nothing_beats(points):
    def is_beaten(point):
        return any(c <= point[0] and s >= point[1] and (c, s) != point for c, s in points)

    front = [points[index] for index in pareto_front(*zip(*points, strict=True))]
    assert front == sorted({point for point in points if not is_beaten(point)})


def test_a_vote_of_two_hides_a_lone_mistake_and_costs_a_frame():
    seen = [Gesture.POINT] * 3 + [Gesture.DRAG] + [Gesture.POINT] * 2
    assert voted(seen, 1) == seen
    assert [gesture is Gesture.POINT for gesture in voted(seen, 2)] == [False] + [True] * 5


@given(st.integers(1, 120), st.integers(0, 9))
def test_the_split_shares_out_each_class_and_never_tests_on_a_backdrop(count, seed):
    kinds = ("a", Gesture.POINT), ("a", Gesture.OTHER), ("rooms", Gesture.NONE)
    frames = [Frame(source, np.zeros(0), gesture) for source, gesture in kinds * count]
    split = paper_split(frames, seed)
    assert sorted(map(id, split.train + split.validation + split.test)) == sorted(map(id, frames))
    assert abs(sum(frame.gesture is Gesture.POINT for frame in split.test) - count / 5) <= 0.5
    assert all(frame.source != "rooms" for frame in split.test + split.validation)
