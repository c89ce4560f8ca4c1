import pytest

from assistant.events import Transcript
from assistant.findings import Page
from assistant.interaction import commands as do
from assistant.scene.ask import QuestionJob
from assistant.scene.print.boxes import upright
from assistant.scene.print.line import Line
from assistant.scene.print.read import ReadJob
from assistant.speech.wording import worded
from tests.support import User, default_answer, room


def reading(seconds=1.5, **user):
    """With the usual timing, the second of three sentences is being said."""
    return User(speaking=1, **user).do(1).press(do.Read()).do(seconds)


@pytest.mark.parametrize(
    ("ending", "last"), [(do.Pause(), "Two."), (do.Stop(), "Two."), (do.ZoomBy(1), "Three.")]
)
def test_say_again_repeats_the_last_sentence_however_a_reading_ended(ending, last):
    user = reading().press(ending).do(6)
    before = len(user.said)
    assert user.press(do.Repeat()).do(4).said[before:] == [last]


def test_a_paused_reading_goes_on_after_say_again():
    user = reading().press(do.Pause()).do(2).press(do.Repeat()).do(2).press(do.Pause()).do(4)
    assert user.said[-3:] == ["Two.", "Three.", "end_of_text"]


@pytest.mark.parametrize("ending", [do.Stop(), do.Describe(), do.Reset(), do.ZoomBy(1)])
def test_pause_never_restarts_an_old_reading(ending):
    user = reading().press(ending).do(6)
    before = len(user.said)
    assert user.press(do.Pause()).do(4).said[before:] == ["nothing_paused"]


def test_pause_pauses_any_answer():
    user = reading(6).press(do.Describe()).do(0.3).press(do.Pause()).do(3)
    assert user.cut_off == ["A kitchen."]
    assert user.press(do.Pause()).do(3).said[-3:] == ["A kitchen.", "paused", "A kitchen."]


def long_page(job):
    if getattr(job, "opening", False):
        return worded(Page(("One.",), ("One.",), is_opening=True))
    return default_answer(job)


@pytest.mark.parametrize("thinking", [0.3, 0.9, 3])
def test_a_long_page_begins_before_it_is_all_read_and_nothing_is_said_twice(thinking):
    user = User(thinking=thinking)
    user.answer = long_page
    said = user.do(0.2).press(do.Read()).do(10).said
    assert [each for each in said if each != "looking"] == ["One.", "Two.", "Three.", "end_of_text"]
    assert [event.text for event in user.of(Transcript)] == ["", "One. Two. Three."]


def test_an_opening_that_was_cut_short_never_passes_for_the_whole_text():
    user = User(thinking=0.9)
    user.answer = long_page
    user.do(0.2).press(do.Read()).do(1.2).press(do.Stop()).do(2).press(do.Skip(1)).do(2)
    assert user.said == ["One.", "nothing_read"]


DOUBTFUL = (Line("5 mg", upright(0, 0, 90, 30), (0.7, 1, 1, 1)),)


def settles_on_look(number):
    looks = []

    def answer(job):
        if not isinstance(job, ReadJob | QuestionJob):
            return default_answer(job)
        looks.append(job)
        is_settled = len(looks) == number
        text = "5 mg" if is_settled else "[unclear] mg"
        return worded(Page((text,), (text,), unsettled=() if is_settled else DOUBTFUL))

    return answer, looks


@pytest.mark.parametrize("command", [do.Read(), do.Question("What is the dose?")])
@pytest.mark.parametrize(("needed", "heard"), [(2, "5 mg"), (3, "5 mg"), (4, "[unclear] mg")])
def test_a_doubtful_figure_is_read_in_up_to_two_newer_frames(command, needed, heard):
    user = User(thinking=0.2)
    user.answer, looks = settles_on_look(needed)
    assert user.do(0.2).press(command).do(2).said[0] == heard
    assert len({job.frame for job in looks}) == len(looks) == min(needed, 3)
    assert all(job.earlier.lines == DOUBTFUL for job in looks[1:])


def test_a_locked_picture_is_not_taken_for_its_own_second_witness():
    user = User(thinking=0.2)
    user.answer, looks = settles_on_look(2)
    assert "[unclear] mg" in user.do(0.5).press(do.Lock()).press(do.Read()).do(3).said
    assert len(looks) == 1


def test_another_view_settles_nothing():
    user = User(thinking=0.2)
    user.answer, looks = settles_on_look(2)
    user.do(0.5).press(do.Read()).view = room(1)
    assert "[unclear] mg" in user.do(3).said
    assert len(looks) == 1
