"""Codes and light, in the real page."""

import pytest

from assistant.lab.drivers.browser import browser_tab, write_camera
from tests.scene.codes.drawing import BEANS, drawn
from tests.ui.support import by_keyboard, tab_to, violations

pytestmark = pytest.mark.browser


def test_a_code_is_scanned_named_and_forgotten(app, has_chromium, tmp_path):
    camera = write_camera([drawn(angle=35)] * 10, tmp_path / "tin.mjpeg")
    with browser_tab(app, camera, profile="larder") as tab:
        page = tab.page
        tab.wait_for_models()
        page.click("#start")
        tab.wait("e.type === 'Seen'")
        page.keyboard.press("i")
        tab.hear("Barcode")
        assert page.inner_text("#answer") == f"Barcode {BEANS}."
        page.keyboard.press("x")
        with page.expect_download() as download:
            page.get_by_role("link", name="sheet of labels").click()
        assert download.value.path().read_bytes().startswith(b"%PDF")
        tab_to(page, "Its name, or a note")
        page.keyboard.type("<b>beans</b>\n")
        tab.hear("now named")
        page.reload()
        tab.wait("e.type === 'Seen'")
        page.keyboard.press("i")
        tab.hear("You named this code: <b>beans")
        page.keyboard.press(";")
        assert tab.wait("e.type === 'Beep' && e.seconds > 0.1")["hertz"] > 440
        page.keyboard.press("x")
        assert violations(page) == []
        page.on("dialog", lambda dialog: dialog.accept())
        by_keyboard(page, "Forget")
        page.wait_for_selector("text=Nothing yet")
        assert tab.errors == []
