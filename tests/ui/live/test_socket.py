"""The server, from a client that stands in for the page."""

import base64
import contextlib
import http.server
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from fastapi.testclient import TestClient
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from assistant.lab.drivers.browser import running_app
from assistant.lab.drivers.client import Client, jpeg
from assistant.media import MAX_FRAME_BYTES
from assistant.paths import EXPORTS
from assistant.result import Result
from assistant.scene.scene import SceneOptions
from assistant.specs import VOICE
from tests.support import room
from ui.app import create_app
from ui.live.connection import MAX_USERS, Allowance
from ui.live.protocol import PICTURE
from ui.live.services import ModelStatus, Services


def until(receive, kind):
    return next(
        event for _ in range(200) for event in json.loads(receive()) if event["type"] == kind
    )


def open_socket(app, **options):
    return connect(app.replace("http", "ws") + "/socket", proxy=None, **options)


def test_bad_frames_and_messages_are_named_and_the_session_carries_on(app):
    with open_socket(app) as socket:
        for number, (content, cause) in enumerate(
            [(b"", "empty"), (b"words", "not a picture"), (bytes(MAX_FRAME_BYTES + 1), "limit")]
        ):
            socket.send(PICTURE.pack(False, number) + content)
            problem = until(socket.recv, "Problem")
            assert (
                problem["frame"],
                f"Frame {number}" in problem["text"],
                cause in problem["text"],
            ) == (number, True, True)
        for message in (
            "{",
            '{"type": "command", "name": "Nope"}',
            '{"type": "command", "name": "begin"}',
            '{"type": "action", "name": "nothing"}',
            b"1",
        ):
            socket.send(message)
            assert until(socket.recv, "Problem")["text"]
        socket.send(PICTURE.pack(False, 9) + jpeg(room()))
        assert until(socket.recv, "Seen")["frame"] == 9


def test_four_users_at_once_never_get_each_others_results(app, stills):
    def use(gesture, steps):
        with Client(app) as client:
            client.wait_for_models()
            client.tell("settings", controls="buttons")
            frame, seen = jpeg(stills[gesture]), []
            while seen.count(gesture) < 20:
                seen.append(client.show(frame).get("gesture"))
                time.sleep(0.02)
            for _ in range(steps):
                client.act("zoom-in")
            client.command("find", text=f"zebra{steps}")
            client.until("Answer")
            zoom = round(max(view["zoom"] for view in client.of("View")) ** 2)
            return set(seen) - {"other"}, zoom, [a["text"][:6] for a in client.of("Answer")]

    gestures = "point", "loupe", "pinch", "drag"
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(use, gestures, range(2, 6)))
    assert results == [({g}, 2**n, [f"Zebra{n}"]) for n, g in enumerate(gestures, 2)]


def test_the_rate_is_limited_after_a_burst():
    allowance = Allowance(10)
    assert sum(allowance.take(100) for _ in range(50)) == 20
    assert all(allowance.take(100.2 + step / 10) for step in range(50))


def test_a_flood_of_frames_is_refused_aloud(monkeypatch):
    monkeypatch.setattr("ui.live.connection.MAX_RATE", 0.5)
    with idle_app().websocket_connect("ws://localhost/socket") as socket:
        for number in range(3):
            socket.send_bytes(PICTURE.pack(False, number) + jpeg(room()))
        problem = until(socket.receive_text, "Problem")
        assert problem["frame"] and "frames a second" in problem["text"]
        assert until(socket.receive_text, "Say")["phrase"] == "too_fast"


def idle_app():
    return TestClient(create_app(Services(SceneOptions()), EXPORTS))


def test_one_broken_model_is_named_and_the_other_still_answers(stills):
    with running_app("--captioner", str(EXPORTS)) as (address, _), Client(address) as client:
        client.tell("start", source="camera")
        assert client.until("Models", stage="failed")["broken"] == ["captioner"]
        client.show(jpeg(stills["empty"]))
        client.act("describe")
        client.until("Say", phrase="captioner_failed")
        client.command("name", at=(0.76, 0.71))
        assert "apple" in client.until("Answer")["text"].lower()


def test_past_the_limit_of_users_it_refuses_clearly(app):
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(open_socket(app)) for _ in range(MAX_USERS + 1)]
        assert "Close one" in until(sockets[-1].recv, "Problem")["text"]


def test_other_sites_and_uploads_are_refused(app):
    with pytest.raises(InvalidStatus):
        open_socket(app, origin="http://localhost:1")
    for request in (
        Request(app, headers={"Host": "other.test"}),
        Request(f"{app}/gradio_api/upload", b"frame"),
    ):
        with pytest.raises(HTTPError, match=r"40[03]"):
            urlopen(request)


@pytest.fixture
def google(monkeypatch):
    """A mock of Google's voice, on this machine."""

    class Mock(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            server.texts.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(b'["wrb.fr","jQ1olc","[\\"' + base64.b64encode(b"MP3") + b'\\"]"')

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Mock) as server:
        server.texts, server.status = [], 200
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setattr(
            "gtts.tts._translate_url", lambda **_: f"http://127.0.0.1:{server.server_port}"
        )
        monkeypatch.setattr("urllib.request.getproxies", dict)
        yield server
        server.shutdown()


def hear_a_name(voice):
    """The audio of one answer, and the phrases around it."""

    async def answer(job, still):
        return Result("Mug.")

    VOICE.fetch()
    services, phrases, audio = Services(SceneOptions()), [], None
    services.models, services.worker.run = ModelStatus("ready"), answer
    last_request = {"type": "action", "name": "forward"}  # the phrase for this ends the loop
    with TestClient(create_app(services, EXPORTS)).websocket_connect(
        "ws://localhost/socket"
    ) as socket:
        socket.send_json({"type": "settings", "facing": False, "voice": voice})
        socket.send_bytes(PICTURE.pack(False, 1) + jpeg(room()))
        socket.send_json({"type": "action", "name": "name"})
        while "nothing_read" not in phrases:
            for event in socket.receive_json():
                if event["type"] == "StillWanted":
                    socket.send_bytes(PICTURE.pack(True, 1) + jpeg(room()))
                if event["type"] == "Audio":
                    audio = base64.b64decode(event["base64"])
                    socket.send_json(last_request)
                if (event["type"] == "Audio" and not event["more"]) or event.get("phrase"):
                    phrases.append(event.get("phrase"))
                    socket.send_json({"type": "spoken", "id": event["id"]})
    return audio, phrases


def test_by_default_nothing_goes_to_google(google):
    assert hear_a_name("local")[0].startswith(b"RIFF")
    assert google.texts == []


def test_googles_voice_says_what_it_sends(google):
    audio, phrases = hear_a_name("google")
    assert (audio, phrases[0]) == (b"MP3", "google_voice")
    assert "Mug" in google.texts[0]


@pytest.mark.parametrize("fault", ["429", "offline"])
def test_googles_voice_falls_back_to_the_local_one(google, fault):
    google.status = 429
    if fault == "offline":
        google.shutdown()
        google.server_close()
    audio, phrases = hear_a_name("google")
    assert audio.startswith(b"RIFF")
    assert "google_failed" in phrases
