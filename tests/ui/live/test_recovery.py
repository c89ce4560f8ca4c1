"""The page when things go wrong around it."""

import re
import shutil
from urllib.parse import urlsplit

import psutil
import pytest
from PIL import Image

from assistant.lab.drivers.browser import browser_tab, running_app

pytestmark = pytest.mark.browser

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
UNPLUG = """() => {
  const [devices, [track]] = [navigator.mediaDevices, video.srcObject.getTracks()];
  devices.getUserMedia = () => Promise.reject(new DOMException("", "NotFoundError"));
  track.stop();
  track.dispatchEvent(new Event("ended"));
}"""


def recovers(tab, news):
    tab.hear(news)
    tab.forget()
    assert tab.wait("e.type === 'Seen'")
    assert not tab.page.is_visible("#problem")


def test_a_hidden_tab_an_unplugged_camera_and_a_stalled_one(app, still_camera):
    with browser_tab(app, still_camera) as tab:
        tab.page.click("#start")
        tab.wait("e.type === 'Seen'")
        tab.page.evaluate(HIDE, True)
        tab.hear("page is hidden")
        assert tab.page.evaluate("video.srcObject") is None
        tab.page.evaluate(HIDE, False)
        recovers(tab, "page is back")

        tab.page.evaluate(UNPLUG)
        tab.hear("camera has stopped")
        tab.page.wait_for_timeout(2000)  # so that one try fails
        tab.page.evaluate("delete navigator.mediaDevices.getUserMedia")
        recovers(tab, "working again")

        tab.page.evaluate("video.pause()")
        recovers(tab, "working again")
        assert tab.errors == []


def test_a_server_restart(still_camera):
    with running_app() as (address, first), browser_tab(address, still_camera) as tab:
        tab.page.click("#start")
        tab.wait("e.type === 'Seen'")
        first.terminate()
        first.wait()
        tab.hear("connection .* is lost")
        with running_app("--port", str(urlsplit(address).port)):
            recovers(tab, "Connected again")


@pytest.mark.skipif(not shutil.which("strace"), reason="strace is not installed")
def test_a_full_run_reaches_only_loopback_and_writes_no_picture(app, camera, stills, tmp_path):
    Image.fromarray(stills["empty"]).save(tmp_path / "room.png")
    with browser_tab(app) as tab:
        tab.wait_for_models()  # the one download is over
    calls = "trace=connect,sendto,sendmsg,sendmmsg,open,openat,creat"
    trace = ["strace", "-f", "-qq", "--seccomp-bpf", "-e", calls, "-o", str(tmp_path / "trace")]
    with running_app(under=trace) as (address, tracer):
        try:
            with browser_tab(address, camera) as tab:
                tab.wait_for_models()
                tab.page.click("#start")
                tab.hear("^A ", 120)
                tab.wait("e.type === 'View' && e.zoom > 1.5", 120)
                # On a still picture, since the camera's next gesture would cut a reading off.
                tab.page.set_input_files("#file", tmp_path / "room.png")
                tab.hear("File open")
                tab.page.keyboard.press("r")
                tab.hear("Back at five", 120)
                ours = (address, "blob:", "data:")
                assert [url for url in tab.requests if not url.startswith(ours)] == []
                assert tab.page.evaluate("indexedDB.databases()") == []
                assert tab.page.evaluate("JSON.stringify(localStorage).length") < 2000
        finally:
            psutil.Process(tracer.pid).children()[0].terminate()
            tracer.wait()
    log = (tmp_path / "trace").read_text(errors="replace")
    assert "hand.onnx" in log
    assert set(re.findall(r'inet_(?:addr\(|pton\(AF_INET6, )"([^"]+)"', log)) <= {
        "127.0.0.1",
        "::1",
    }
    written = set(re.findall(r'"([^"]+)", [^)\n]*O_(?:WRONLY|RDWR)', log))
    harmless = r"^/dev/(null|shm/(sem\.|pym-))|\.lock$|\.pyc|^/proc/|^/tmp/\w{8}$"
    assert [path for path in written if not re.search(harmless, path)] == []


def test_an_unknown_event_is_an_error_and_the_user_is_told(app, has_chromium):
    remember_socket = """window.WebSocket = class extends WebSocket {
      constructor(url) { super(url); window.socket = this; }
    }"""
    with browser_tab(app, before=remember_socket) as tab:
        tab.wait("e.type === 'Models'")
        tab.page.keyboard.press("x")  # a page may play sound only after a key or a click
        events = '[{"type": "Novel"}, {"type": "Answer", "text": "Mug.", "outline": []}]'
        tab.page.evaluate("(data) => socket.onmessage({ data })", events)
        tab.hear("out of date")
        assert tab.page.inner_text("#answer") == "Mug."
        assert ["Novel" in error for error in tab.errors] == [True]
