from dataclasses import replace

import numpy as np
import pytest
from PIL import ImageFont

from assistant.events import Beep, Say
from assistant.findings import Named, PanelKey
from assistant.hands.types import WRIST, Gesture
from assistant.interaction import commands as do
from assistant.interaction.answers.key_guide import ARRIVED, NO_PANEL
from assistant.interaction.answers.panel_watch import NO_KEY
from assistant.lab.synthetic import keypads
from assistant.scene.naming.find import FindJob
from assistant.scene.naming.identify import IdentifyJob
from assistant.scene.panel.keys import PanelJob, PanelSeen
from assistant.scene.panel.layout import KeyArea, Panel
from assistant.speech.wording import worded
from tests.support import HEIGHT, WIDTH, User, default_answer, hand, room

ROWS = [[*"123"], [*"456"], [*"789"], ["Stop", "0", "Start"]]
DRAWN = keypads.drawn_panel(ROWS, ImageFont.load_default, np.random.default_rng(2))
CORNER = (keypads.WALL - (2 * WIDTH, 2 * HEIGHT)) // 2
VIEW = DRAWN.picture[CORNER[1] : -CORNER[1] : 2, CORNER[0] : -CORNER[0] : 2]
KEYS = {k.label: KeyArea(k.label, (k.middle - CORNER) / 2, 0.2 * DRAWN.pitch) for k in DRAWN.keys}
PANEL = Panel(tuple(KEYS.values()), np.zeros(2), np.diag([1 / WIDTH, 1 / HEIGHT]))


def on(*labels):
    return hand("point", *np.mean([KEYS[label].middle for label in labels], 0))


def at_the_panel(first=None, **settings):
    def answer(job):
        if isinstance(job, PanelJob):
            return worded(PanelSeen(PANEL)) if user.view is VIEW else worded()
        is_panel = isinstance(job, IdentifyJob) and job.at and job.at[0] > 0.2
        return worded(first or PanelKey("5")) if is_panel else default_answer(job)

    user = User(fps=10, speaking=0.2, **settings)
    user.view, user.answer = VIEW, answer
    return user.do(0.8)


def test_each_key_is_said_once_from_a_frame_without_the_hand():
    user = at_the_panel().do(2, on("5")).do(0.1, on("8")).do(1.2, on("0")).do(0.4, on("Start"))
    assert user.said == ["5.", "0.", "Start."]
    assert all(say.printed for say in user.of(Say))
    (job,) = user.asked(PanelJob)
    assert not user.frames[job.frame]
    assert len(user.asked(IdentifyJob)) == 1


def test_a_panel_that_is_named_as_a_whole_is_followed_too():
    assert at_the_panel(Named("keypad")).do(1.3, on("2")).said == ["I see the keypad.", "2."]


def test_the_key_changes_when_the_camera_moves_under_a_still_finger():
    user = at_the_panel().do(1, on("5"))
    user.view = np.roll(VIEW, round(DRAWN.pitch[1] / 2), 0)
    assert user.do(0.4, on("5")).said == ["5.", "2."]


def test_no_key_is_said_between_keys_or_once_the_panel_is_lost():
    user = at_the_panel().do(1, on("5")).do(1.2, on("8", "9"))
    assert user.said == ["5.", NO_KEY]
    user.view = room()
    assert user.do(0.5, on("1")).said == ["5.", NO_KEY]


@pytest.mark.parametrize(("wrist", "said"), [(HEIGHT + 20, ["5.", "8."]), (HEIGHT - 20, ["5."])])
def test_only_a_hand_that_is_cut_off_may_stop_looking_like_a_pointing_one(wrist, said):
    def sliding(share):
        finger = on("5").landmarks + min(share * 2, 1) * (KEYS["8"].middle - KEYS["5"].middle)
        finger[WRIST, 1] = wrist
        return replace(on("5"), landmarks=finger, gesture=Gesture.OTHER)

    assert at_the_panel().do(1, on("5")).do(1, sliding).said == said


def test_other_things_are_named_as_ever_and_stop_ends_the_watch():
    user = at_the_panel().do(1, hand("point", 60))
    assert not user.asked(PanelJob)
    user.do(1.2, on("5")).do(1.2, hand("point", 60)).press(do.Stop()).do(0.4, on("1"))
    assert user.said == ["I see the mug.", "5.", "I see the mug."]


@pytest.mark.parametrize(("facing", "across"), [(False, "Right."), (True, "Left.")])
def test_find_guides_the_finger_to_a_key(facing, across):
    user = at_the_panel(facing=facing).press(do.Question("Where is the start button?")).do(0.3)
    user.do(1.2, on("1")).do(0.4, on("Stop")).do(0.4, on("0")).do(1, on("Start")).do(0.4, on("9"))
    assert user.said == [
        "I see Start. Point a finger at the keys.",
        "Down.",
        across,
        "You are on Start.",
        "9.",
    ]
    *pitches, last = (beep.hertz for beep in user.of(Beep))
    assert pitches[0] < pitches[-1] < last == ARRIVED.hertz
    assert not user.asked(FindJob)


def test_find_ends_at_once_if_the_finger_is_there_and_tells_of_a_lost_panel():
    user = at_the_panel().do(1.3, on("5")).press(do.Find("five")).do(0.4, on("5"))
    assert user.said == ["5.", "You are on 5."]
    user.press(do.Find("stop")).view = room()
    assert user.do(1.3).said[-1] == NO_PANEL
    assert not user.asked(FindJob)


@pytest.mark.parametrize("thing", ["mug", "clock"])
def test_any_other_find_is_a_search_for_a_thing(thing):
    user = at_the_panel().press(do.Find(thing)).do(0.3)
    assert user.said == [f"{thing}, at 3 o'clock."]
    assert bool(user.asked(PanelJob)) == (thing == "clock")
