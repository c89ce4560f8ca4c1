"""The two searches that are led by sound: for a code, and for light."""

import numpy as np
import pytest

from assistant.events import Beep, Doing, Transcript
from assistant.findings import Coded, CodeInSight
from assistant.interaction import commands as do
from assistant.profile import parse_profile
from assistant.scene.codes.scanning import ScanJob
from assistant.speech.wording import worded
from tests.support import User, default_answer

TIN, COAT = Coded("EAN-13", "50001570", "tin", "00000050001570"), Coded("QR Code", "Coat", "coat")


def showing(user, *findings):
    user.answer = lambda job: worded(*findings) if type(job) is ScanJob else default_answer(job)
    return user


def beeps_in(user, seconds):
    before = len(user.of(Beep))
    return user.do(seconds).of(Beep)[before:]


@pytest.mark.parametrize(
    "command", [do.Scan(), do.Find("barcode"), do.Question("find the QR code")]
)
def test_the_beeps_quicken_until_the_code_is_read(command):
    user = showing(User(fps=15), CodeInSight(0)).do(0.2).press(command)
    counts = [len(beeps_in(showing(user, CodeInSight(near)), 2)) for near in (0, 0.5, 1)]
    assert 0 < counts[0] < counts[1] < counts[2]
    assert any(job.thorough for job in user.asked(ScanJob))
    assert showing(user, TIN).do(0.5).said == ["scanning", "Barcode 50001570."]
    assert user.of(Transcript)[-1].text == "50001570" and not beeps_in(user, 2)


def test_a_code_in_view_is_told_with_no_instructions():
    assert showing(User(), COAT).do(0.2).press(do.Scan()).said == ["A QR code that says: Coat."]


@pytest.mark.parametrize("search", [do.Scan(), do.SenseLight()])
def test_a_search_ends_on_quiet_on_another_question_or_with_a_word(search):
    for command in (do.Stop(), do.Describe()):
        user = showing(User(fps=10), CodeInSight(1)).do(0.2).press(search)
        assert beeps_in(user, 0.5) and not beeps_in(user.press(command), 1.5)
    user = showing(User(fps=0.5), CodeInSight(0)).do(2).press(search).do(126)
    assert user.said[-1] == "search_ended"


def test_a_note_is_kept_and_spoken():
    user = showing(User(fps=10), CodeInSight(0)).do(0.2).press(do.Begin("code", " Chick  peas "))
    assert showing(user.do(1), TIN).do(2).said == [
        "teach_code",
        "This code is now named: Chick peas.",
    ]
    assert user.of(Doing)[-1].activity is None
    user.assistant.profile = parse_profile("saved", user.assistant.profile.to_bytes())
    assert user.press(do.Scan()).said[-1] == "You named this code: Chick peas."


def test_a_note_goes_to_no_code_when_several_are_in_view():
    user = showing(User(), TIN, COAT).do(0.2).press(do.Begin("code", "Peas")).do(0.2)
    assert "several codes" in user.said[-1] and not user.assistant.profile.codes


def test_the_tone_rises_as_the_camera_turns_to_a_lamp():
    user, pitches = User(fps=10, sounds=False), []
    user.view = np.full((480, 640, 3), 8, np.uint8)
    assert user.do(0.2).press(do.SenseLight()).do(1).said == ["It is dark.", "light_tone"]
    for left in (640, 520, 390, 260):
        user.view = np.full((480, 640, 3), 8, np.uint8)
        user.view[160:320, left : left + 120] = 255
        pitches.append(beeps_in(user, 0.4)[-1].hertz)
    assert pitches == sorted(set(pitches))
    assert not beeps_in(user.press(do.SenseLight()), 1)
