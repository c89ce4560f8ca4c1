"""Drives the real app in Chromium with a clip as its camera, for tests and benchmarks."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

CAMERA_FPS = 30  # the rate at which Chromium plays a camera file
DESKTOP: dict[str, Any] = {"viewport": {"width": 1366, "height": 800}}
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 760},
    "is_mobile": True,
    "has_touch": True,
}
_RECORDER = """
window.log = [];
const note = (entry) => log.push({ at: performance.now() / 1000, ...entry });
addEventListener("handlens:event", ({ detail }) => note(detail));
addEventListener("handlens:cue", ({ detail }) => note({ type: "Tone", ...detail }));
const listen = (type) => async ({ detail: { blob, ...how } }) => {
  const at = performance.now() / 1000;
  const decoder = blob && new OfflineAudioContext(1, 1, 16000);
  const buffer = await decoder?.decodeAudioData(await blob.arrayBuffer());
  const peak = buffer?.getChannelData(0).reduce((most, sample) => Math.max(most, sample), 0);
  note({ type, at, ...how, seconds: buffer?.duration, peak });
};
addEventListener("handlens:sound", listen("Sound"));
addEventListener("handlens:piece", listen("Piece"));
"""


def chromium() -> str | None:
    names = os.environ.get("HANDLENS_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


def write_camera(frames: Iterable[np.ndarray], path: Path) -> Path:
    """Writes a clip that Chromium loops as its camera. `path` must end in .mjpeg."""
    with path.open("wb") as file:
        for frame in frames:
            Image.fromarray(frame).save(file, "JPEG", quality=90)
    return path


@contextmanager
def running_app(
    *arguments: str, under: Sequence[str] = (), **environment: str
) -> Iterator[tuple[str, subprocess.Popen[str]]]:
    """Yields the app's address and its process. `under` is a command to run the app with."""
    app_command = [sys.executable, "-m", "assistant.cli.main", "--no-browser", "--port", "0"]
    command = [*under, *app_command, *arguments]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | environment
    ) as app:
        assert app.stdout
        try:
            yield (
                next(
                    word
                    for line in app.stdout
                    for word in line.split()
                    if word.startswith("http://")
                ),
                app,
            )
        finally:
            app.terminate()


class Tab:
    def __init__(self, page: Page):
        self.page = page
        self.requests: list[str] = []
        self.errors: list[str] = []
        page.on("request", lambda request: self.requests.append(request.url))
        page.on(
            "websocket", lambda socket: self.requests.append(socket.url.replace("ws", "http", 1))
        )
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.add_init_script(_RECORDER)

    def events(self, kind: str) -> list[dict[str, Any]]:
        return self.page.evaluate("(kind) => log.filter((e) => e.type === kind)", kind)

    def heard(self) -> list[str]:
        return [sound["text"] for sound in self.events("Sound")]

    def wait(self, condition: str, seconds: float = 60) -> dict[str, Any]:
        """Waits for the first event `e` for which this JavaScript is true, and returns it."""
        found = self.page.wait_for_function(
            f"log.find((e) => {condition})", timeout=1000 * seconds, polling=200
        )
        return found.json_value()

    def hear(self, pattern: str, seconds: float = 60) -> dict[str, Any]:
        return self.wait(f"e.type === 'Sound' && /{pattern}/i.test(e.text)", seconds)

    def wait_for_models(self) -> None:
        models = self.wait("e.type === 'Models' && ['ready', 'failed'].includes(e.stage)", 900)
        assert models["stage"] == "ready", models["problem"]

    def forget(self) -> None:
        self.page.evaluate("log.length = 0")


@contextmanager
def browser(camera: Path | None = None, allowed: bool = True) -> Iterator[Browser]:
    flags = [
        "--disable-gpu",
        "--disable-quic",
        f"--use-fake-ui-for-media-stream{'' if allowed else '=deny'}",
    ]
    if camera:
        flags += [
            "--use-fake-device-for-media-stream",
            f"--use-file-for-fake-video-capture={camera}",
        ]
    with sync_playwright() as playwright:
        started = playwright.chromium.launch(executable_path=chromium(), args=flags)
        yield started
        started.close()


def open_tab(
    within: Browser,
    address: str,
    stored: dict[str, Any] | None = None,
    before: str = "",
    **device: Any,
) -> Tab:
    """Opens the app in a new profile with `stored` settings. The script `before` runs first."""
    tab = Tab(within.new_page(**{**DESKTOP, "ignore_https_errors": True, **device}))
    if stored:
        settings = json.dumps(json.dumps({"version": 1, "settings": stored}))
        tab.page.add_init_script(f"localStorage['handlens.settings'] ??= {settings}")
    tab.page.add_init_script(before)
    tab.page.goto(address)
    tab.page.wait_for_selector("[data-ready]")
    return tab


@contextmanager
def browser_tab(
    address: str,
    camera: Path | None = None,
    allowed: bool = True,
    before: str = "",
    **settings: Any,
) -> Iterator[Tab]:
    """Opens the app as a returning user, whose camera faces away from them."""
    with browser(camera, allowed) as started:
        yield open_tab(started, address, {"voice": "local", "facing": False} | settings, before)
