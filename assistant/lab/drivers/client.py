"""A stand-in for the page that replays frames over the socket, for tests and benchmarks."""

import io
import json
from collections import deque
from contextlib import ExitStack
from typing import Any, Self

import numpy as np
from PIL import Image
from websockets.sync.client import connect

from assistant.media import shrink
from ui.live.protocol import PICTURE

Json = dict[str, Any]


def jpeg(image: np.ndarray, longest: int = 640) -> bytes:
    Image.fromarray(shrink(image, longest)).save(buffer := io.BytesIO(), "JPEG", quality=80)
    return buffer.getvalue()


class Client:
    """Sends stills when asked, and reports each utterance as played at once."""

    def __init__(self, address: str, **options: Any):
        base, _, query = address.replace("http", "ws", 1).partition("/?")
        self._stack = ExitStack()
        self.socket = self._stack.enter_context(
            connect(f"{base}/socket?{query}", proxy=None, max_size=None, **options)
        )
        self.events: deque[Json] = deque(maxlen=10_000)
        self._kept: dict[int, bytes] = {}
        self._number = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def tell(self, kind: str, **fields: Any) -> None:
        self.socket.send(json.dumps({"type": kind, **fields}))

    def act(self, action: str) -> None:
        self.tell("action", name=action)

    def command(self, tag: str, **fields: Any) -> None:
        self.tell("command", name=tag, fields=fields)

    def show(self, frame: bytes) -> Json:
        """Sends a frame, and returns its Seen, or the Problem that came in place of one."""
        self._number += 1
        self._kept[self._number] = frame
        self.socket.send(PICTURE.pack(False, self._number) + frame)
        reply = self.until("Seen", "Problem", frame=self._number)
        self._kept = {number: self._kept[number] for number in reply.get("keep", self._kept)}
        return reply

    def until(self, *kinds: str, **fields: Any) -> Json:
        """Waits for the next event of one of these kinds that has these fields."""
        while True:
            events = json.loads(self.socket.recv(timeout=300))
            self.events += events
            for event in events:
                if event["type"] == "StillWanted":
                    self.socket.send(
                        PICTURE.pack(True, event["frame"]) + self._kept[event["frame"]]
                    )
                elif (event["type"] == "Audio" and not event["more"]) or event.get("phrase"):
                    self.tell("playing", id=event["id"])
                    self.tell("spoken", id=event["id"])
            for event in events:
                if event["type"] in kinds and fields.items() <= event.items():
                    return event

    def of(self, kind: str) -> list[Json]:
        return [event for event in self.events if event["type"] == kind]

    def wait_for_models(self) -> None:
        self.until("Models", stage="ready")
