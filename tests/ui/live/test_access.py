"""The page for someone who uses a keyboard, a screen reader or large print."""

import io

import numpy as np
import pytest
from PIL import Image

from assistant.interaction.bindings import ACTIONS
from assistant.lab.drivers.browser import DESKTOP, PHONE, browser, browser_tab, open_tab
from tests.ui.support import by_keyboard, violations

pytestmark = pytest.mark.browser

VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
  { name: "Remote", lang: "en-US", localService: false },
  { name: "Near", lang: "en-GB", localService: true },
];
speechSynthesis.speak = (speech) => {
  if (window.voiceBroken) return setTimeout(speech.onerror);
  spoken.push([speech.text, speech.voice.name, speech.rate]);
  speech.onstart();
  setTimeout(speech.onend, 50);
};
"""


@pytest.mark.parametrize(("device", "size"), [(DESKTOP, 1), (PHONE, 1), (PHONE, 2)])
def test_no_screen_breaks_wcag(app, still_camera, device, size):
    with browser(still_camera) as started:
        tab = open_tab(started, app, {"print_size": size}, **device)
        page = tab.page
        assert violations(page) == []
        page.click("#start")
        assert violations(page) == []
        page.get_by_role("button", name="own voice").click()
        tab.wait("e.type === 'Seen'")
        page.get_by_role("button", name="Colour").click()
        tab.hear("The colour is")
        assert violations(page) == []
        for name in ("Settings", "Full screen", "Cardboard", "Worn mode"):
            page.get_by_role("button", name=name).click()
            assert (name, violations(page)) == (name, [])
            page.keyboard.press("Escape")
            page.wait_for_function("!document.fullscreenElement")
        assert tab.errors == []


def test_with_a_screen_reader_and_a_keyboard_alone(app, still_camera):
    with browser(still_camera) as started:
        tab = open_tab(started, app)
        page = tab.page
        tab.wait_for_models()
        by_keyboard(page, "Start")
        by_keyboard(page, "Only through my screen reader")
        page.wait_for_selector("#live:has-text('Camera on')", state="attached")
        tab.wait("e.type === 'Seen'")
        answers = {"Describe": "clock", "Read": "Back at five", "Zoom in": "one point five"}
        for name, answer in answers.items():
            by_keyboard(page, name)
            page.wait_for_selector(f"#live:has-text('{answer}')", state="attached")
        assert {sound["voice"] for sound in tab.events("Sound")} == {"reader"}
        assert tab.events("Audio") == []

        tab.forget()
        page.keyboard.press("l")  # the screen reader's key for the next list
        page.keyboard.press("Alt+Shift+KeyC")
        tab.hear("The colour is")
        assert not any(view["locked"] for view in tab.events("View"))

        by_keyboard(page, "Settings")
        by_keyboard(page, "Speed", "End")
        page.wait_for_selector("#settings #live:has-text('how I will speak')", state="attached")
        by_keyboard(page, "Done")
        by_keyboard(page, "Tutorial")
        assert tab.hear("To point")["voice"] == "reader"


def test_no_two_controls_share_a_key(app, has_chromium):
    with browser_tab(app) as tab:
        buttons = tab.page.locator("[data-key]:not(#immersed *)")
        keys = buttons.evaluate_all("(all) => all.map((button) => button.dataset.key)")
    assert len(keys) == len(set(keys)) > sum(bool(action.key) for action in ACTIONS.values())


def test_someone_with_no_screen_reader_hears_the_first_question(app, still_camera):
    with browser(still_camera) as started:
        tab = open_tab(started, app)
        tab.page.keyboard.press("g")
        assert tab.hear("How should I speak")["peak"] > 0.1
        tab.page.keyboard.press("Enter")
        assert tab.hear("Camera on")["voice"] == "ours"


def test_only_local_browser_voices_are_offered_and_a_broken_one_is_replaced(app, still_camera):
    with browser_tab(app, still_camera, before=VOICES, voice="browser", speech_rate=2) as tab:
        assert tab.page.locator("#browser_voice option").all_text_contents() == ["Near"]
        tab.page.click("#start")
        assert tab.hear("Camera on")["voice"] == "browser"
        assert tab.page.evaluate("spoken[0].slice(1)") == ["Near", 2]
        tab.page.evaluate("voiceBroken = true")
        tab.wait("e.type === 'Seen'")
        tab.page.keyboard.press("c")
        assert tab.hear("The colour is")["voice"] == "ours"
        tab.hear("using my own")


def colours(page):
    shot = page.locator(".frame").first.screenshot()
    return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"))[60:-10, 10:-10].astype(int)


def test_filters_change_the_picture_and_settings_outlast_a_reload(app, still_camera):
    with browser_tab(app, still_camera, dwell_time=99) as tab:
        page = tab.page
        page.click("#start")
        tab.wait("e.type === 'Seen'")
        natural, seen = colours(page), {}
        for name, value, plain in (("brightness", "0.5", "1"), ("sharpening", "3", "0")):
            page.click("#open-settings")
            page.fill(f"#{name}", value)
            page.keyboard.press("Escape")
            seen[name] = colours(page)
            page.click("#open-settings")
            page.fill(f"#{name}", plain)
            page.keyboard.press("Escape")
        assert seen["brightness"].mean() < 0.6 * natural.mean()
        edges = [np.abs(np.diff(p, axis=1)).mean() for p in (natural, seen["sharpening"])]
        assert edges[1] > 1.3 * edges[0]
        for _ in range(4):
            page.keyboard.press("v")
        for _ in range(5):
            page.keyboard.press("k")
        tab.hear("speed is 3")
        red, green, blue = colours(page).transpose(2, 0, 1)
        assert blue.max() < 10 < red.mean() and np.abs(red - green).max() < 10

        page.reload()
        assert tab.hear("loaded again")["rate"] == 3
        assert (page.input_value("#filter"), page.input_value("#dwell_time")) == ("yellow", "0.6")


def test_cardboard_shows_both_eyes_the_same(app, still_camera):
    with browser_tab(app, still_camera) as tab:
        tab.page.click("#start")
        tab.wait("e.type === 'Seen'")
        tab.page.keyboard.press("y")
        tab.page.keyboard.press("+")
        tab.hear("Zoom 1.5")
        left, right = (
            np.asarray(Image.open(io.BytesIO(eye.screenshot())).convert("L").resize((64, 36)), int)
            for eye in tab.page.locator(".frame").all()
        )
        assert left.std() > 20 and np.abs(left - right).mean() < 3
