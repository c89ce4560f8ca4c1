import math

import numpy as np
import pytest

from assistant.events import Answer
from assistant.interaction import commands as do
from assistant.result import Result
from assistant.scene.naming.identify import IdentifyJob
from tests.support import HEIGHT, WIDTH, User, hand, room


@pytest.mark.parametrize("fps", [5, 10, 30, 60])
def test_a_resting_finger_speaks_once_and_outlines(fps):
    user = User(fps).do(1).do(2.5, hand("point", 150)).do(1)
    assert user.said == ["I see the mug."]
    assert user.of(Answer)[0].outline


def test_a_moving_finger_says_nothing():
    user = User().do(1).do(2, lambda share: hand("point", 100 + 450 * share))
    assert user.said == []


def test_tremor_speaks_once():
    user = (
        User()
        .do(1)
        .do(3, lambda share: hand("point", 150 + 14 * math.sin(share * 3 * 5 * math.tau)))
    )
    assert user.said == ["I see the mug."]


def test_another_object_speaks_but_another_place_on_the_same_does_not():
    user = User().do(1).do(1.5, hand("point", 100)).do(1.5, hand("point", 190))
    assert user.said == ["I see the mug."]
    assert user.do(1.5, hand("point", 500)).said == ["I see the mug.", "I see the key."]


def test_pointing_afresh_says_the_same_words_again():
    user = User().do(1).do(1.5, hand("point", 150)).do(1.5).do(1.5, hand("point", 150))
    assert user.said == ["I see the mug.", "I see the mug."]


def test_turning_the_camera_under_a_still_finger_asks_again():
    user = User().do(1).do(1.5, hand("point", 150))
    user.view = room(1)
    user.answer = lambda job: Result("Lamp.")
    assert user.do(1.5, hand("point", 150)).said == ["I see the mug.", "Lamp."]


def test_keeping_the_finger_there_adds_a_sentence_without_cutting_in():
    user = User(speaking=4).do(1).do(6, hand("point", 150))
    assert user.said == ["I see the mug.", "It is blue."]
    assert not user.cut_off


def test_the_answer_is_worked_out_during_the_dwell():
    user = User(thinking=0.35).do(1).do(0.15 + 0.6 + 0.1, hand("point", 150))
    assert user.said == ["I see the mug."]


def test_a_hand_free_frame_is_used_and_the_point_follows_the_sway():
    user = User().do(1)
    user.view = np.roll(user.view, 32, axis=1)
    (job,) = user.do(1.2, hand("point", 200)).asked(IdentifyJob)
    assert not user.frames[job.frame]
    assert job.at == pytest.approx(((200 - 32) / WIDTH, 200 / HEIGHT), abs=0.01)


def test_a_thing_that_came_with_the_hand_is_not_looked_for_in_an_older_frame():
    user = User().do(1)
    user.view = user.view.copy()
    user.view[110:190, 110:190] = 255 - user.view[110:190, 110:190]
    (job,) = user.do(1.2, hand("point", 150)).asked(IdentifyJob)
    assert user.frames[job.frame]
    assert job.hands


def test_a_fingertip_out_of_frame_is_explained():
    assert User().do(1).do(1.5, hand("point", y=-20)).said == ["finger_outside"]


@pytest.mark.parametrize("facing", [False, True])
def test_under_zoom_the_finger_still_means_the_real_thing(facing):
    user = User(facing=facing).do(1).press(do.ZoomBy(4)).do(1.5, hand("point", 128))
    assert user.asked(IdentifyJob)[-1].at[0] == pytest.approx(0.2, abs=0.01)
    assert user.shown.frozen is None


@pytest.mark.parametrize(("facing", "x"), [(False, 0.35), (True, 0.65)])
def test_on_a_locked_picture_the_finger_is_a_cursor(facing, x):
    user = (
        User(facing=facing)
        .do(1)
        .press(do.ZoomBy(2))
        .press(do.Lock())
        .do(3)
        .do(1.5, hand("point", 128))
    )
    job = user.asked(IdentifyJob)[-1]
    assert (job.frame, job.at[0]) == (user.shown.frozen, pytest.approx(x, abs=0.01))
    assert user.said[-1].startswith("In the frozen picture")


def test_other_poses_do_nothing():
    user = User().do(3, hand("other"))
    assert user.said == []
    assert user.shown.frozen is None


def test_pointing_with_the_thumb_out_names_once_even_if_the_reading_wavers():
    user = User().do(1).do(1.6, hand("pinch", 150, gap=1.0))
    assert user.said == ["I see the mug."]
    assert user.do(0.5, hand("point", 150)).do(0.8, hand("pinch", 150, gap=1.0)).said == [
        "I see the mug."
    ]


def test_not_being_sure_is_said_for_each_new_place():
    user = User().do(1)
    user.answer = lambda job: Result("Not sure.")
    assert user.do(1.5, hand("point", 100)).do(1.5, hand("point", 500)).said == ["Not sure."] * 2


def test_the_aimed_frame_is_still_there_when_its_early_job_was_cancelled():
    user = User(thinking=0.3).do(0.45, hand("point", 150)).press(do.Read())
    assert user.do(1.5, hand("point", 150)).said[-1] == "I see the mug."
