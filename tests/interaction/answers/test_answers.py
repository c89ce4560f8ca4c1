import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.errors import BadInput
from assistant.events import Answer, Ask, Cancel, Say, Seen
from assistant.interaction import commands as do
from assistant.interaction.assistant import Assistant
from assistant.interaction.bindings import ACTIONS
from assistant.result import Result
from assistant.scene import jobs
from assistant.scene.captions.describe import DescribeJob
from assistant.scene.naming.find import FindJob
from assistant.scene.print.read import ReadJob
from assistant.speech.phrases import PHRASES
from tests.support import User, hand, room


def test_the_loupe_describes_a_hand_free_frame_and_lowering_does_not_cut_it_off():
    user = User(speaking=3).do(1).do(1, hand("loupe")).do(4)
    assert user.said == ["A kitchen."]
    assert not user.frames[user.asked(DescribeJob)[0].frame]
    assert not user.cut_off


def test_a_steady_view_is_captioned_ahead_in_silence():
    user = User(thinking=1).do(3)
    assert [type(ask.job) for ask in user.of(Ask)] == [jobs.SurveyJob, DescribeJob]
    assert user.said == []
    assert user.do(0.25, hand("loupe")).said == ["A kitchen."]


def test_a_caption_of_a_view_that_was_left_is_not_spoken():
    user = User().do(2)
    user.view, user.answer = room(1), lambda job: Result("A garden.")
    assert user.do(1, hand("loupe")).said == ["A garden."]
    assert user.asked(DescribeJob)[-1].hands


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
    assert by_key.asked(DescribeJob) == by_hand.asked(DescribeJob)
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
    assert user.asked(ReadJob)[-1].region == user.asked(DescribeJob)[-1].region == (0, 0, 0.5, 0.5)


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
    user.answer = lambda job: Result("keys, in the middle.")
    assert user.do(2).said == ["keys, at 3 o'clock.", "keys, in the middle."]
    asked = len(user.press(do.Stop()).asked(FindJob))
    assert len(user.do(3).asked(FindJob)) == asked


def test_a_command_before_any_frame_is_explained():
    assert [event.phrase for event in Assistant().command(do.Describe(), 0)] == ["not_started"]


@pytest.mark.parametrize("make", [lambda: do.ZoomBy(float("nan")), lambda: do.Question("?" * 501)])
def test_senseless_commands_are_refused(make):
    with pytest.raises(BadInput):
        make()


COMMANDS = [*(a.command for a in ACTIONS.values() if a.command), do.Question(), do.Find("cup")]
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


@pytest.mark.parametrize("between", [do.Stop(), do.Reset(), do.Name(), do.Colour(), do.Skip(1)])
def test_describe_after_anything_else_gives_the_caption_again(between):
    user = User().do(1).press(do.Describe()).do(0.1).press(between).do(2).press(do.Describe())
    assert user.do(2).said[-1] == user.of(Answer)[-1].text == "A kitchen."


def test_a_name_that_was_silenced_gets_no_detail():
    user = User().do(1).do(1.2, hand("point", 150)).press(do.Stop()).do(4, hand("point", 150))
    assert user.said == ["I see the mug."]


def test_say_again_neither_moves_an_old_answer_into_the_locked_picture_nor_outlines_it_there():
    user = User().do(1).press(do.Name()).do(1)
    assert user.press(do.Repeat()).of(Answer)[-1].outline
    user.view = room(1)
    user.do(1).press(do.Lock()).do(1).press(do.Repeat())
    assert (user.said[-1], user.of(Answer)[-1].outline) == ("I see the key.", ())


def test_an_answer_is_about_the_picture_that_it_was_asked_of():
    user = User(thinking=0.6).do(1).press(do.Name()).press(do.Lock()).do(2)
    assert "I see the key." in user.said
    user.press(do.Colour()).press(do.Lock()).do(2)
    assert "In the frozen picture: The colour is red." in user.said


@pytest.mark.parametrize("asking", [do.Colour(), do.Question("What colour is it?")])
def test_this_means_the_thing_that_was_clicked_until_the_camera_turns(asking):
    user = User().do(1).press(do.Name((0.2, 0.3))).do(1).press(asking)
    assert user.of(Ask)[-1].job.at == pytest.approx((0.2, 0.3), abs=0.01)
    user.view = room(1)
    assert user.do(1).press(asking).of(Ask)[-1].job.at is None


@pytest.mark.parametrize("asking", [do.Colour(), do.Question("What is this?")])
def test_a_fingertip_out_of_frame_is_never_taken_for_the_edge(asking):
    user = User().do(1).do(0.3, hand("point", y=-20)).press(asking)
    assert user.said == ["finger_outside"]


@pytest.mark.parametrize("button", [do.Question, do.Find])
def test_the_words_decide_between_a_question_and_a_search(button):
    user = User().do(0.2).press(button("What colour is the mug?")).do(1)
    assert (user.said, user.asked(FindJob)) == (["An answer."], [])
    assert user.press(button("Where are my keys?")).do(1).said[-1] == "keys, at 3 o'clock."


@pytest.mark.parametrize("then", [do.Describe(), do.Find("keys"), do.Reset(), do.Begin("tutorial")])
def test_a_warning_is_heard_to_its_end_whatever_cuts_in(then):
    user = User(speaking=1).do(0.2)
    user.hear("log_failed").do(0.1).press(then).do(5)
    assert user.said.count("log_failed") > user.cut_off.count(PHRASES["log_failed"]) >= 1
