import cv2
import numpy as np
import pytest

from assistant.interaction import commands as do
from assistant.lab.evaluation.framing import follow_directions
from assistant.lab.synthetic import pages
from assistant.lab.synthetic.pages import PagePose
from assistant.scene.print.read import ReadJob
from tests.support import User, page, room

LETTER, _ = pages.letter(np.random.default_rng(0))
TABLE = pages.table_top((640, 480), np.random.default_rng(0))
SIGN = pages.typed([(60, 200, "PLATFORM 4"), (60, 420, "Way out")], pages.A4, 120)
CLOSE_UP = page(
    [(-9, y, "the print runs off both sides " * 4) for y in range(0, 480, 30)], (640, 480), 20
)
OFF_LEFT = PagePose(x=-0.55, height=0.7)


def seeing(view, **settings):
    user = User(fps=10, **{"aiming_help": True} | settings)
    user.view = pages.on_table(LETTER, view, TABLE) if isinstance(view, PagePose) else view
    return user.do(0.3)


@pytest.mark.parametrize(
    ("pose", "held_over", "held_up"),
    [
        (OFF_LEFT, "camera_left", "sheet_left"),
        (PagePose(x=0.55, height=0.7), "camera_right", "sheet_right"),
        (PagePose(y=-0.3, height=0.75), "camera_up", "sheet_down"),
        (PagePose(y=0.3, height=0.75), "camera_down", "sheet_up"),
        (PagePose(height=1.4, roll=8), "camera_further", "sheet_further"),
    ],
)
def test_the_way_to_move_is_said_at_once(pose, held_over, held_up):
    for facing, phrase in ((False, held_over), (True, held_up)):
        user = seeing(pose, facing=facing).press(do.Read())
        assert (user.said, user.asked(ReadJob)) == ([phrase], [])


def test_the_sharpest_frame_of_the_whole_page_is_read():
    user = seeing(OFF_LEFT).press(do.Read()).do(0.5)
    whole = pages.on_table(LETTER, PagePose(), TABLE)
    blurred = cv2.blur(whole, (7, 1))
    for user.view, seconds in ((blurred, 0.3), (whole, 0.1), (blurred, 1)):
        user.do(seconds)
    assert [job.frame for job in user.asked(ReadJob)] == [11]
    assert user.said[:3] == ["camera_left", "sheet_whole", "One."]


@pytest.mark.parametrize(
    "view",
    [PagePose(), room(), CLOSE_UP, pages.on_table(SIGN, OFF_LEFT, TABLE)],
    ids=["whole", "room", "close-up", "sign"],
)
def test_what_is_not_a_cut_page_is_read_at_once(view):
    assert seeing(view).press(do.Read()).said == ["One."]


def test_a_page_that_fills_the_view_of_a_moving_camera_is_too_near():
    user = seeing(CLOSE_UP)
    user.view = np.roll(CLOSE_UP, 12, 0)
    assert user.do(0.2).press(do.Read()).said == ["camera_further"]


def test_there_is_no_guidance_in_a_frozen_view_or_without_aiming_help():
    assert seeing(OFF_LEFT, aiming_help=False).press(do.Read()).asked(ReadJob)
    for command in (do.Lock(), do.ZoomBy(2)):
        assert seeing(OFF_LEFT).press(command).press(do.Read()).asked(ReadJob)


def test_read_skips_the_guidance_and_quiet_ends_it():
    assert seeing(OFF_LEFT).press(do.Read()).press(do.Read()).said == ["camera_left", "One."]
    user = seeing(OFF_LEFT).press(do.Read()).press(do.Stop()).do(7)
    assert (user.said, user.asked(ReadJob)) == (["camera_left"], [])


def test_a_page_that_stays_cut_off_is_read_in_the_end():
    said = seeing(OFF_LEFT, thinking=0.3).press(do.Read()).do(7).said
    assert said[:6] == [*["camera_left"] * 4, "sheet_partial", "One."]


def test_a_user_who_follows_the_directions_frames_the_page():
    assert follow_directions(1).is_framed
    assert not follow_directions(1, guided=False).is_framed
