"""`handlens --lan`, reached over loopback as a phone would reach it over the network."""

import ssl
import sys
from urllib.parse import urlsplit

import cv2
import httpx
import numpy as np
import pytest
from websockets.exceptions import InvalidStatus

from assistant.lab.drivers.browser import PHONE, browser, open_tab, running_app
from assistant.lab.drivers.client import Client, jpeg
from tests.support import room
from ui.net import lan, server

PHONE_PARTS = """
window.asked = [];
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wanted) => {
  asked.push(wanted.video.facingMode);
  const stream = await open({ video: true });
  Object.assign(stream.getTracks()[0], {
    getSettings: () => ({ facingMode: wanted.video.facingMode }),
    getCapabilities: () => ({ torch: true }),
    applyConstraints: async ({ advanced }) => asked.push(advanced[0]),
  });
  return stream;
};
navigator.wakeLock.request = async (kind) => (asked.push(kind), { release() {} });
"""
TURN = """() => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 360, height: 640 });
  setInterval(() => canvas.getContext("2d").fillRect(0, 0, 9, 9), 50);
  video.srcObject = canvas.captureStream();
  video.play();
}"""


@pytest.fixture(scope="module")
def served():
    with running_app("--lan") as (address, _):
        identity = lan.Lan.load()
        trust = ssl.create_default_context(cadata=identity.authority)
        trust.verify_flags |= ssl.VERIFY_X509_STRICT
        # The socket's client reads and writes on two threads, which TLS 1.3's tickets can deadlock.
        trust.maximum_version = ssl.TLSVersion.TLSv1_2
        yield f"https://127.0.0.1:{urlsplit(address).port}", identity.token, trust


def test_without_the_token_every_route_and_the_socket_refuse(served):
    base, token, trust = served
    with httpx.Client(base_url=base, verify=trust, trust_env=False) as phone:
        paths = "/", "/config", "/handlens/main.js", "/handlens.crt", "/gradio_api/info", "/study"
        for query in ("", "?token=", "?token=é", f"?token={token[:-1]}"):
            assert {phone.get(path + query).status_code for path in paths} == {403}
            assert phone.post("/decode" + query, content=b"x").status_code == 403
            with pytest.raises(InvalidStatus):
                Client(f"{base}/{query or '?'}".replace("é", "x"), ssl=trust)
        assert phone.get(f"/?token={token}").status_code == 200
        assert phone.get("/handlens.crt").content == lan.Lan.load().authority  # by its cookie
    with Client(f"{base}/?token={token}", ssl=trust) as client:
        assert client.show(jpeg(room()))["type"] == "Seen"
    with pytest.raises(InvalidStatus):
        Client(f"{base}/?token={token}", ssl=trust, origin="https://localhost:1")


def test_plain_http_from_a_phone_is_explained_and_gives_nothing_away(served):
    base, token, _ = served
    name = next(name for name in lan.Lan.load().names if name.endswith(".local"))
    reply = httpx.get(f"{base.replace('https', 'http')}/?token={token}", headers={"Host": name})
    assert reply.status_code == 403 and "no camera" in reply.text
    assert token not in reply.text + str(reply.headers)


def test_the_link_and_certificate_survive_a_restart_until_replaced(home, monkeypatch):
    monkeypatch.setattr(lan, "_addresses", lambda: ("192.168.1.5",))
    first = lan.Lan.load()
    authority = first.authority
    assert (lan.Lan.load(), first.authority) == (first, authority)
    assert lan.Lan.load(new_link=True).token != first.token
    assert first.authority == authority
    if sys.platform != "win32":
        assert not any(path.stat().st_mode & 0o077 for path in first.folder.iterdir())

    monkeypatch.setattr(lan, "_addresses", lambda: ("10.0.0.7",))
    assert {"192.168.1.5", "10.0.0.7"} <= lan.Lan.load().names
    (first.folder / "server.pem").write_text("damaged")
    assert lan.Lan.load().tls()


def test_the_printed_code_holds_the_printed_link(home, monkeypatch):
    monkeypatch.setattr(lan, "_addresses", lambda: ("192.168.1.5",))
    identity = lan.Lan.load()
    _, _, *rows, link = server._phone_lines(identity, 7860)
    halves = [[[cell in lit for cell in row] for lit in ("█▀", "█▄")] for row in rows]
    picture = np.kron(255 * np.concatenate(halves), np.ones((8, 8))).astype(np.uint8)
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == link
    assert link == f"https://192.168.1.5:7860/?token={identity.token}"


@pytest.mark.browser
def test_a_phone_by_touch(served, still_camera):
    base, token, _ = served
    with browser(still_camera) as started:
        tab = open_tab(started, f"{base}/?token={token}", before=PHONE_PARTS, **PHONE)
        page = tab.page
        for name in ("Start", "own voice"):
            page.get_by_role("button", name=name).tap()
        assert not tab.wait("e.type === 'View'")["mirrored"]
        page.get_by_role("button", name="Torch").tap()
        tab.hear("torch is on")
        assert page.evaluate("asked") == ["environment", "screen", {"torch": True}]

        page.get_by_role("button", name="Worn mode").tap()
        tab.hear("ignored")
        for y in range(20, 760, 60):
            for x in (40, 200, 360):
                page.touchscreen.tap(x, y)
        assert page.is_visible("#unlock") and page.inner_text("#start") == "Stop"
        assert tab.events("Answer") == [] and len(tab.events("View")) == 1
        page.tap("#unlock")
        page.tap("#confirm-unlock")
        tab.hear("work again")

        page.evaluate(TURN)
        tab.hear("has turned")
        box = page.locator(".frame").bounding_box()
        assert box["height"] > box["width"]
        assert tab.errors == []
