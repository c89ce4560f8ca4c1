"""The scores themselves, and floors under the figures of the committed model."""

import pytest

from assistant.hands.recognizer import CropModel
from assistant.hands.types import Gesture
from assistant.lab.data.hands import evaluation_photos
from assistant.lab.evaluation.hands import clip_scores
from assistant.lab.evaluation.metrics import cider, f1_by_class, macro_f1, word_overlap
from assistant.media import read_photo


def test_other_and_none_are_one_class():
    truth = [Gesture.POINT, Gesture.POINT, Gesture.NONE, Gesture.OTHER]
    guesses = [Gesture.POINT, Gesture.DRAG, Gesture.OTHER, Gesture.NONE]
    assert f1_by_class(truth, guesses) == {"point": pytest.approx(2 / 3), "negative": 1}


def test_cider_is_ten_for_the_reference_and_zero_for_a_stranger():
    references = [["a dog runs on grass"], ["two cats sleep indoors today"]]
    assert cider([texts[0] for texts in references], references) == pytest.approx(10)
    assert cider(["blue sky", "red bus"], references) == 0


def test_word_overlap_counts_repeats_and_ignores_case():
    assert word_overlap(["TEA tea cake, 2"], ["tea cake pie"]) == (0.5, pytest.approx(2 / 3))


def test_gestures_in_real_photos(data, model):
    photos = [photo for photos in evaluation_photos().values() for photo in photos]
    guesses = [CropModel(model).photo(read_photo(photo.path)).gesture for photo in photos]
    assert macro_f1([photo.gesture for photo in photos], guesses) >= 0.98  # the docs state 0.985


def test_first_person_clips(data, model):
    ego, tips, right_way, still = (
        next(score for label, score in scores.items() if key in label)
        for scores in [clip_scores(CropModel(model))]
        for key in ("EgoGestAR", "20 px", "direction", "when still")
    )
    assert ego >= 0.96  # the docs state 0.966, and 1 for the other three
    assert min(tips, right_way, still) >= 0.99
