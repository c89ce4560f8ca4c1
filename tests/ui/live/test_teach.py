"""Teaching and the pointer, in the real page."""

import json

import numpy as np
import pytest

from assistant.lab.drivers.browser import browser_tab, write_camera
from assistant.profile import load_profile, profile_names
from tests.support import pointer_frames, rendered
from tests.ui.support import by_keyboard, tab_to, violations

pytestmark = pytest.mark.browser


def test_a_pose_and_a_thing_are_taught_kept_exported_and_deleted(
    app, studio, stills, has_chromium, tmp_path
):
    room = stills["empty"]
    frames = [rendered(studio, "rock", 1150, 420, room)] * 180 + [room] * 60
    with browser_tab(app, write_camera(frames, tmp_path / "a.mjpeg"), profile="kitchen") as tab:
        page = tab.page
        tab.wait_for_models()
        by_keyboard(page, "Teach")
        assert violations(page) == []
        tab_to(page, "The gesture's name")
        page.keyboard.type("<i>horns</i>")
        page.get_by_label("What it does").select_option("colour")
        by_keyboard(page, "Teach the gesture")
        tab.hear("I have learnt <i>horns")
        tab.hear("The colour is")

        page.keyboard.press("x")
        tab_to(page, "The thing's name")
        page.keyboard.type("my sign\n")
        tab.hear("I have learnt my sign", 120)
        page.reload()
        tab.wait("e.taught === '<i>horns</i>'")
        page.keyboard.press("x")
        page.get_by_label("<i>horns</i>").select_option("nothing")
        tab.hear("saved")
        assert violations(page) == []
        with page.expect_download() as download:
            by_keyboard(page, "Export this profile")
        assert list(json.loads(download.value.path().read_bytes())["things"]) == ["my sign"]
        assert load_profile("kitchen").bindings == {"pose <i>horns</i>": "nothing"}
        page.keyboard.press("Escape")
        page.keyboard.press("n")
        tab.hear("Looks like my sign.*Tea time")

        page.keyboard.press("x")
        page.on("dialog", lambda dialog: dialog.accept())
        by_keyboard(page, "Delete this profile")
        tab.hear("deleted")
        assert "kitchen" not in profile_names() and tab.errors == []


def test_the_pointer_speaks_a_control_and_clicks_it(app, studio, has_chromium, tmp_path):
    frames = pointer_frames(studio)
    with browser_tab(
        app, write_camera(frames + [np.full_like(frames[0], 150)] * 30, tmp_path / "a.mjpeg")
    ) as tab:
        # The palm comes to rest on the right, so one control is put there.
        tab.page.add_style_tag(
            content="[data-key=v] { position: fixed; inset: 0 0 0 60%; z-index: 5 }"
        )
        tab.page.keyboard.press("m")
        tab.hear("Next filter, button")
        assert tab.wait("e.type === 'Configured'")["changes"] == {"filter": "grey"}
        tab.hear("pointer is off")
        assert tab.events("Answer") == [] and tab.errors == []
