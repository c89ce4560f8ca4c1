"""The real app in Chromium. These wait for what happens, and time nothing."""

import functools
import http.server
import threading

import cv2
import numpy as np
import pytest
from PIL import Image

from assistant.lab.data import sources
from assistant.lab.drivers.browser import CAMERA_FPS, browser_tab, running_app, write_camera
from assistant.media import Video, read_photo

pytestmark = pytest.mark.browser
KEEP_WHAT_IS_SHOWN = """() => {
  window.shown = { answer: [], history: [] };
  for (const id in shown) {
    const part = document.getElementById(id);
    new MutationObserver(() => shown[id].push(part.innerText)).observe(part, { childList: true });
  }
}"""


def start(tab):
    tab.wait_for_models()
    tab.page.click("#start")


def test_all_four_gestures_with_sound_and_nothing_from_elsewhere(app, camera):
    with browser_tab(app, camera) as tab:
        tab.page.evaluate(KEEP_WHAT_IS_SHOWN)
        start(tab)
        # The sample goes round, so on a slow machine an answer may come on a later turn.
        for shown in (".map", ".still", "#history:has-text('OK sign')"):
            tab.page.wait_for_selector(shown, timeout=120_000)
        assert tab.wait("e.type === 'View' && e.zoom > 2")["frozen"]
        tab.wait("e.type === 'View' && e.x < 0.46")
        tab.wait("e.type === 'Answer' && /^(wall )?clock/i.test(e.text) && e.outline.length", 180)
        tab.hear("see the (red )?apple", 180)
        caption = tab.hear("^A .*clock", 180)
        assert any(text.startswith(caption["text"]) for text in tab.page.evaluate("shown.answer"))
        assert any(caption["text"] in text for text in tab.page.evaluate("shown.history"))
        for news in ("frozen", "Zoom .* times", "Live view"):
            tab.hear(news)
        assert all(sound["peak"] > 0.1 and sound["seconds"] > 0.3 for sound in tab.events("Sound"))
        assert [url for url in tab.requests if not url.startswith((app, "blob:", "data:"))] == []
        assert {"hand_found", "hand_lost", "point", "loupe", "pinch", "drag"} <= {
            tone["name"] for tone in tab.events("Tone")
        }
        assert tab.page.inner_text("#live") == ""
        assert tab.errors == []


def real_hands():
    """A first-person point, an OK sign, a first-person pinch, and two fingers that slide."""
    clips, frames = sources.TI1K.folder / "evaluation", []
    crops = sources.HAGRID_CROPS.folder / "data/hagrid_380_resize336/images"

    def held(image, seconds, slide=0):
        for x in np.linspace(100, 100 + slide, round(seconds * CAMERA_FPS)).astype(int):
            frames.append(np.full((480, 640, 3), 110, np.uint8))
            frames[-1][72:408, x : x + 336] = cv2.resize(image, (336, 336))

    frames += [next(iter(Video(clips / "translation/3.mp4")))[1]] * 3 * CAMERA_FPS
    held(read_photo(min((crops / "ok").iterdir())), 2)
    frames += [frames[-1] * 0 + 110] * 2 * CAMERA_FPS
    pinch = [frame for _, frame in Video(clips / "scale/1.mp4") for _ in range(3)]
    frames += pinch + [frames[-1]] * CAMERA_FPS + pinch[::-1]
    held(read_photo(min((crops / "peace").iterdir())), 3, slide=200)
    return frames


def test_all_four_gestures_with_real_hands(app, data, has_chromium, tmp_path):
    with browser_tab(app, write_camera(real_hands(), tmp_path / "real.mjpeg")) as tab:
        start(tab)
        for gesture in ("point", "loupe"):
            seen = tab.wait(f"e.type === 'Seen' && e.gesture === '{gesture}'")
            answer = tab.wait(f"e.type === 'Answer' && e.at >= {seen['at']}")
            tab.wait(f"e.type === 'Sound' && e.at >= {answer['at']} && e.peak > 0.1")
            assert "hand" not in answer["text"].lower().split()
        assert tab.wait("e.type === 'View' && e.zoom > 1.15")["frozen"]
        tab.wait("e.type === 'View' && e.x < 0.47")
        tab.hear("frozen")


def test_keys_and_buttons_on_a_facing_camera(app, still_camera):
    with browser_tab(app, still_camera, facing=True) as tab:
        start(tab)
        tab.hear("hold things up")
        assert tab.wait("e.type === 'View'")["mirrored"]
        box = tab.page.locator(".zoomed").bounding_box()
        tab.page.mouse.click(box["x"] + 0.24 * box["width"], box["y"] + 0.71 * box["height"])
        tab.hear("apple")  # on the camera's right, so on the mirror's left

        for key in "++":
            tab.page.keyboard.press(key)
        tab.page.get_by_role("button", name="Freeze").click()
        assert not tab.wait("e.type === 'View' && e.locked && e.zoom > 1.9")["mirrored"]
        tab.page.keyboard.press("r")
        tab.hear("Back at five")
        tab.page.keyboard.press("Escape")
        tab.hear("Live view, no zoom")

        tab.page.keyboard.press("f")
        tab.page.keyboard.type("<b>zebra</b>\n")
        tab.hear("zebra.*not in view")
        assert tab.page.locator("#answer b").count() == 0
        tab.page.keyboard.press("f")
        tab.page.keyboard.type("What colour is the mug?\n")
        tab.hear("The mug is blue")
        assert tab.errors == []


def test_with_no_camera_files_and_the_sample_work(app, has_chromium, stills, tmp_path):
    Image.fromarray(stills["point"]).save(tmp_path / "point.png")
    Image.fromarray(stills["loupe"]).save(tmp_path / "loupe.tiff")
    writer = cv2.VideoWriter(
        str(tmp_path / "loupe.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 10, (1280, 720)
    )
    for name in ["empty"] * 10 + ["loupe"] * 10:
        writer.write(cv2.cvtColor(stills[name], cv2.COLOR_RGB2BGR))
    writer.release()
    for name, content in (("blank.jpg", b""), ("notes.jpg", b"words"), ("notes.mp4", b"words")):
        (tmp_path / name).write_bytes(content)
    with browser_tab(app) as tab:
        start(tab)
        tab.hear("No camera was found")
        assert "No camera" in tab.page.inner_text("#problem")
        for name in ("blank.jpg", "notes.jpg", "notes.mp4"):
            tab.page.set_input_files("#file", tmp_path / name)
            tab.page.wait_for_selector(f"#problem:has-text('{name}')")
        tab.page.set_input_files("#file", tmp_path / "point.png")
        tab.hear("clock")
        # Chromium decodes neither TIFF nor MPEG-4 Part 2, so the server does.
        for name in ("loupe.tiff", "loupe.mp4"):
            tab.forget()
            tab.page.set_input_files("#file", tmp_path / name)
            tab.hear("^A ")
        tab.page.click("#sample")
        tab.hear("see the (red )?apple")


def test_a_denied_camera_is_explained_aloud(app, still_camera):
    with browser_tab(app, still_camera, allowed=False) as tab:
        tab.page.click("#start")
        tab.hear("camera is blocked")
        assert "blocked" in tab.page.inner_text("#problem")


class Hub(http.server.BaseHTTPRequestHandler):
    """Has nothing."""

    def __init__(self, asked, *arguments):
        self.asked = asked
        super().__init__(*arguments)

    def do_HEAD(self):
        self.asked.append(self.path)
        self.send_error(403)

    def log_message(self, *_):
        pass


def test_with_no_models_zoom_works_and_failures_are_heard_even_with_the_server_gone(
    still_camera, tmp_path
):
    asked = []
    with http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Hub, asked)) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        bare = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HUB_CACHE": str(tmp_path),
            "HANDLENS_CACHE": str(tmp_path),
        }
        with running_app(**bare) as (address, process), browser_tab(address, still_camera) as tab:
            tab.page.click("#start")
            tab.hear("could not be fetched")
            assert "internet" in tab.page.inner_text("#models")
            before = len(asked)
            tab.forget()
            tab.page.click("#retry")
            tab.wait("e.type === 'Models' && e.stage === 'failed'")
            tab.page.keyboard.press("+")
            tab.hear("Zoom 1.5 times")
            assert len(asked) > before
            tab.page.keyboard.press("l")
            process.kill()
            tab.hear("connection .* is lost")
            assert tab.page.inner_text(".state").startswith("Live")
        hub.shutdown()
