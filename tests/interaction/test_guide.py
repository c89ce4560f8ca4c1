import math

import numpy as np
import pytest

from assistant.events import Configured, Doing, Fault
from assistant.interaction import commands as do
from assistant.interaction import handlers
from assistant.scene.naming.identify import IdentifyJob
from tests.support import User, hand, posed, room


def test_a_hand_and_its_gesture_each_sound_once_even_if_the_tracker_flickers():
    user = User().do(1).do(1, hand("loupe")).do(0.2).do(1, hand("loupe")).do(1)
    assert user.cues == ["hand_found", "loupe", "hand_lost"]
    assert User(sounds=False).do(1).do(1, hand("loupe")).do(1).cues == []


def test_a_wait_ticks_until_the_answer_comes():
    user = User(thinking=3).do(0.1).press(do.Read()).do(2.9)
    ticks = user.cues.count("waiting")
    assert ticks >= 4
    assert user.do(3).cues.count("waiting") <= ticks + 1


@pytest.mark.parametrize(
    ("x", "y", "facing", "hint"),
    [
        (635, 200, False, "aim_left"),
        (635, 200, True, "aim_right"),
        (5, 200, False, "aim_right"),
        (320, 3, False, "aim_down"),
        (320, 475, True, "aim_up"),
    ],
)
def test_the_way_to_move_is_the_users_own(x, y, facing, hint):
    assert User(aiming_help=True, facing=facing).do(2, hand("other", x, y)).said == [hint]


def test_hints_grow_rarer_and_a_well_placed_hand_gets_none():
    assert User(5, aiming_help=True).do(120, hand("other", 635)).said == ["aim_left"] * 4
    assert User(5, aiming_help=True).do(60, hand("other")).said == []


def test_darkness_a_restless_finger_and_an_absent_hand_are_mentioned():
    dark = User(5, aiming_help=True)
    dark.view = room() // 12
    assert dark.do(3).said == ["aim_dark"]
    wandering = User(aiming_help=True).do(5, lambda s: hand("point", 320 + 200 * math.sin(20 * s)))
    assert wandering.said == ["aim_still"]
    assert User(5, aiming_help=True).do(200).said == ["aim_no_hand"]


def test_speech_only_ignores_pinch_and_drag_but_not_pointing():
    user = User(speech_only=True).do(1).do(0.5, hand("pinch", gap=0.1)).pinch(0.1, 1.0)
    user.do(1, lambda share: hand("drag", 200 + 200 * share)).do(1)
    assert (user.shown.zoom, user.said, set(user.cues)) == (1, [], {"hand_found", "hand_lost"})
    assert user.do(1.5, hand("point", 150)).said == ["I see the mug."]


def test_detailed_answers_go_on_unasked_and_only_once():
    assert User(detailed=True).do(1).do(4, hand("loupe")).said[:2] == [
        "A kitchen.",
        "It has a table.",
    ]
    user = User(detailed=True).do(1).do(5, hand("point", 150))
    assert user.said == ["I see the mug.", "It is blue."]


def test_speed_and_filter_step_aloud_and_the_page_is_told():
    user = User().do(0.1)
    for _ in range(9):
        user.press(do.Faster())
    user.press(do.NextFilter()).do(2)
    assert [event.changes for event in user.of(Configured)][-2:] == [
        {"speech_rate": 3},
        {"filter": "grey"},
    ]
    assert user.said[-2:] == ["rate_3", "filter_grey"]


def test_turning_the_phone_in_mid_gesture_does_no_harm():
    user = User().do(1).press(do.ZoomBy(2)).do(0.5, hand("point", 150))
    user.view = np.ascontiguousarray(room().transpose(1, 0, 2))
    assert "I see the mug." in user.do(2, hand("point", 150)).do(1, hand("loupe")).said


def test_a_failing_gesture_is_said_once_and_the_others_carry_on(monkeypatch):
    monkeypatch.setattr(handlers.Loupe, "update", lambda *_: 1 / 0)
    user = User()
    user.expects_faults = True
    user.do(1).do(2, hand("loupe")).do(1).do(1.5, hand("point", 150))
    assert user.said == ["gesture_failed", "I see the mug."]
    assert "ZeroDivision" in user.of(Fault)[0].cause


def test_a_failing_hand_model_leaves_the_buttons():
    user = User()
    user.expects_faults, user.step = True, lambda *_: 1 / 0
    assert user.do(1).press(do.Describe()).do(1).said == ["hands_failed", "A kitchen."]


def tutorial(**settings):
    return User(**settings).do(0.2).press(do.Begin("tutorial")).do(1.5)


def test_the_tutorial_checks_each_gesture_and_none_of_them_acts():
    user = tutorial().do(2, posed("point", "point")).do(2, posed("loupe", "loupe"))
    user.do(5.5, posed("closed", "pinch")).do(1, posed("pinch", "pinch"))
    user.do(2, lambda share: posed("drag", "drag", 200 + 200 * share)).do(3)
    assert user.said == [
        *("tutorial", "lesson_point", "learnt_point", "lesson_loupe", "learnt_loupe"),
        *("lesson_pinch", "move_pinch", "learnt_pinch", "lesson_drag", "learnt_drag"),
        "tutorial_end",
    ]
    assert [event.activity for event in user.of(Doing)] == ["tutorial", None]
    assert not user.asked(IdentifyJob) and user.shown.frozen is None


@pytest.mark.parametrize(
    ("lesson", "pose", "phrase"),
    [
        (0, "drag", "finger_middle_0"),
        (0, "rock", "finger_little_0"),
        (0, "fist", "finger_index_1"),
        (0, "pinch", "finger_thumb_0"),
        (1, "palm", "finger_thumb_on_index_1"),
        (3, "three", "finger_ring_0"),
        (3, "point", "finger_middle_1"),
    ],
)
def test_the_tutorial_says_which_finger_is_wrong(lesson, pose, phrase):
    assert tutorial().press(do.Skip(lesson)).do(3, posed(pose)).said[-1] == phrase


def test_the_tutorial_traps_nobody():
    assert "tutorial_end" in tutorial(fps=5, speech_only=True).do(40, posed("fist")).said
    assert tutorial(fps=5).do(70).said[-1] == "activity_abandoned"
    user = tutorial().press(do.Stop()).do(1).do(1, hand("loupe"))
    assert user.said[-2:] == ["activity_left", "A kitchen."]
