import pytest

from assistant.events import Say
from assistant.speech.queue import FREEZE, SpeechQueue


class Speaker(SpeechQueue):
    def __init__(self):
        self.events = []
        super().__init__(self.events.append)

    def play_all(self):
        for _ in range(9):
            self.tick(0)
            self.finished(getattr(self.events[-1], "id", 0))
        return [event.phrase or event.text for event in self.events if isinstance(event, Say)]


@pytest.fixture
def speech():
    return Speaker()


def test_a_new_answer_cancels_stale_ones(speech):
    speech.answer("Old.")
    speech.add("More of the old.")
    speech.tick(0)
    speech.answer("New.")
    assert speech.play_all() == ["Old.", "New."]


def test_the_same_words_twice_play_twice(speech):
    speech.answer("Mug.")
    speech.play_all()
    speech.answer("Mug.")
    assert speech.play_all() == ["Mug.", "Mug."]


def test_status_waits_for_an_answer_and_only_its_latest_news_is_said(speech):
    speech.answer("Mug.")
    speech.tick(0)
    speech.status("zoom_2", "zoom")
    speech.status("zoom_4", "zoom")
    speech.tick(1)
    assert len(speech.events) == 1
    assert speech.play_all() == ["Mug.", "zoom_4"]


def test_news_of_a_freeze_survives_an_answer(speech):
    speech.status("frozen", FREEZE)
    speech.tick(0)
    speech.answer("Mug.")
    assert speech.play_all() == ["frozen", "Mug.", "frozen"]


def test_a_player_that_never_reports_does_not_silence_the_queue(speech):
    speech.answer("Mug.")
    speech.status("live")
    speech.tick(0)
    speech.tick(60)
    assert speech.events[-1].phrase == "live"


@pytest.mark.parametrize("warning", ["google_voice", "no_browser_voice", "log_failed"])
def test_a_warning_is_said_again_after_an_answer_cuts_it_off(speech, warning):
    speech.status(warning)
    speech.tick(0)
    speech.answer("Mug.")
    assert speech.play_all() == [warning, "Mug.", warning]


def test_quiet_silences_the_warning_that_is_heard_but_not_one_to_come(speech):
    for phrase in ("google_voice", "live", "log_failed"):
        speech.status(phrase)
    speech.tick(0)
    speech.quiet()
    assert speech.play_all() == ["google_voice", "log_failed"]


def test_a_new_queue_takes_up_an_unfinished_warning(speech):
    (earlier := Speaker()).status("google_voice")
    earlier.tick(0)
    speech.take_warnings(earlier)
    assert speech.play_all() == ["google_voice"]


def test_a_voice_is_given_words_and_the_screen_the_print(speech):
    speech.answer("Take ½ tablet.")
    speech.tick(0)
    assert (speech.events[0].text, speech.events[0].spoken) == (
        "Take ½ tablet.",
        "Take half a tablet.",
    )


def test_more_of_a_paused_answer_waits_with_it(speech):
    speech.answer("Mug.")
    speech.tick(0)
    speech.toggle_pause()
    speech.add("It is blue.")
    assert speech.play_all() == ["Mug.", "paused"]
    speech.toggle_pause()
    assert speech.play_all()[2:] == ["Mug.", "It is blue."]
