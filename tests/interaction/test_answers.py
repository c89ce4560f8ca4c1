import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.errors import BadInput
from assistant.events import Ask, Cancel, Say, Seen
from assistant.interaction import commands as do
from assistant.interaction.assistant import Assistant
from assistant.scene import jobs
from assistant.speech.phrases import PHRASES
from tests.support import User, hand, room
from ui.page import CONTROLS


def test_the_loupe_describes_a_hand_free_frame_and_lowering_does_not_cut_it_off():
    user = User(speaking=3).do(1).do(1, hand("loupe")).do(4)
    assert user.said == ["A kitchen."]
    assert not user.frames[user.asked(jobs.DescribeJob)[0].frame]
    assert not user.cut_off


def test_a_steady_view_is_captioned_ahead_in_silence():
    user = User(thinking=1).do(3)
    assert (len(user.of(Ask)), user.said) == (1, [])
    assert user.do(0.25, hand("loupe")).said == ["A kitchen."]


def test_a_caption_of_a_view_that_was_left_is_not_spoken():
    user = User().do(2)
    user.view, user.answer = room(1), lambda job: jobs.Result("A garden.")
    assert user.do(1, hand("loupe")).said == ["A garden."]
    assert user.asked(jobs.DescribeJob)[-1].hands


def test_holding_or_repeating_adds_detail_after_the_first_sentence():
    held = User(speaking=4).do(1).do(9, hand("loupe"))
    repeated = User(speaking=4).do(1).do(1, hand("loupe")).do(1.5).do(1, hand("loupe")).do(4)
    for user in (held, repeated):
        assert user.said == ["A kitchen.", "It has a table."]
        assert not user.cut_off


def test_a_flicker_does_not_start_the_loupe_again():
    user = User().do(1).do(0.8, hand("loupe")).do(0.4).do(0.8, hand("loupe"))
    assert user.said == ["A kitchen."]


def test_a_key_and_a_gesture_ask_the_same():
    by_key, by_hand = User().do(0.5).press(do.Describe()), User().do(0.5).do(0.3, hand("loupe"))
    assert by_key.asked(jobs.DescribeJob) == by_hand.asked(jobs.DescribeJob)
    assert by_key.said == by_hand.said == ["A kitchen."]


def test_a_new_request_cancels_the_stale_one_and_a_wait_is_announced():
    user = User(thinking=2).do(0.1).press(do.Describe()).do(0.5).press(do.Name()).do(3)
    assert Cancel(user.of(Ask)[0].id) in user.events
    assert user.said == ["looking", "I see the key."]


def test_when_zoomed_answers_are_about_what_is_in_view():
    user = (
        User()
        .do(1)
        .press(do.ZoomBy(2))
        .press(do.PanBy(-1, -1))
        .press(do.Read())
        .press(do.Describe())
    )
    assert (
        user.asked(jobs.ReadJob)[-1].region
        == user.asked(jobs.DescribeJob)[-1].region
        == (0, 0, 0.5, 0.5)
    )


def test_a_failure_is_said_only_when_the_user_was_waiting():
    user = User(thinking=99).do(2)
    assert user.assistant.fail(user.of(Ask)[-1].id, "not_ready", user.time) == []
    user.press(do.Name())
    (say,) = user.assistant.fail(user.of(Ask)[-1].id, "not_ready", user.time)
    assert say.phrase == "not_ready"


def test_reading_goes_a_sentence_at_a_time_with_pause_back_and_forward():
    user = User(speaking=1).do(1).press(do.Read()).do(1.5).press(do.Pause()).do(5)
    assert user.said == ["One.", "Two.", "paused"]
    user.press(do.Pause()).press(do.Skip(-1)).press(do.Skip(1)).press(do.Skip(1)).do(3)
    assert user.said[3:] == ["Two.", "One.", "Two.", "Three.", "end_of_text"]


def test_finding_follows_the_camera_until_stopped():
    user = User(thinking=0.3).do(0.3).press(do.Find("keys")).do(2)
    user.answer = lambda job: jobs.Result("keys, in the middle.")
    assert user.do(2).said == ["keys, at 3 o'clock.", "keys, in the middle."]
    asked = len(user.press(do.Stop()).asked(jobs.FindJob))
    assert len(user.do(3).asked(jobs.FindJob)) == asked


def test_a_command_before_any_frame_is_explained():
    assert [event.phrase for event in Assistant().command(do.Describe(), 0)] == ["not_started"]


@pytest.mark.parametrize("make", [lambda: do.ZoomBy(float("nan")), lambda: do.Question("?" * 501)])
def test_senseless_commands_are_refused(make):
    with pytest.raises(BadInput):
        make()


COMMANDS = [control.command for group in CONTROLS.values() for control in group] + [do.Find("cup")]
POSES = st.tuples(
    st.sampled_from(["point", "loupe", "pinch", "drag", "other"]), st.integers(-50, 700)
)


@settings(max_examples=25)
@given(st.lists(st.sampled_from(COMMANDS) | POSES, max_size=14), st.sampled_from([0, 0.7]))
def test_whatever_happens_events_serialise_few_frames_are_kept_and_the_view_thaws(steps, thinking):
    user = User(fps=8, thinking=thinking).do(0.5)
    for step in steps:
        if isinstance(step, do.Command):
            user.press(step)
        else:
            user.do(1, hand(*step))
    user.do(5)
    assert user.shown.frozen is None or user.shown.locked
    assert all(json.loads(json.dumps(event.to_json()))["type"] for event in user.events)
    assert all(len(seen.keep) <= 10 for seen in user.of(Seen))
    assert all(say.phrase in (None, *PHRASES) for say in user.of(Say))


def test_finding_waits_while_the_picture_is_frozen():
    user = User(thinking=0.3).do(0.3).press(do.Find("keys")).do(1).do(3, hand("drag"))
    assert (user.said.count("frozen"), user.said.count("live")) == (1, 0)
