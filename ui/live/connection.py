"""The WebSocket that carries frames in and events out, within the limits of users and rate."""

import asyncio
import contextlib
import json
from collections.abc import Callable
from time import monotonic

from fastapi import WebSocket, WebSocketDisconnect

from assistant.errors import HandlensError
from assistant.events import Event
from ui.live.protocol import Problem
from ui.live.services import Services
from ui.live.session import Send, Session

MAX_USERS = 8
MAX_RATE = 120  # frames a second, and as many other messages
MAX_UNSENT = 500  # messages: a page that has stopped reading is dropped
TRY_LATER, SESSION_OVER = 1013, 4000  # WebSocket close codes


class Allowance:
    """A token bucket that holds two seconds' worth, so a hiccup of the network is forgiven."""

    def __init__(self, rate: float):
        self._rate, self._left, self._time = rate, 2 * rate, 0.0

    def take(self, time: float) -> bool:
        self._left = min(self._left + (time - self._time) * self._rate, 2 * self._rate)
        self._time, allowed = time, self._left >= 1
        self._left -= allowed
        return allowed


async def serve(
    socket: WebSocket, services: Services, open_session: Callable[[Send], Session]
) -> None:
    await socket.accept()
    if len(services.listeners) >= MAX_USERS:
        full = f"handlens is open in {MAX_USERS} tabs already. Close one of them."
        await _refuse(socket, full, TRY_LATER)
        return
    outbox: asyncio.Queue[list[Event]] = asyncio.Queue()
    try:
        session = open_session(outbox.put_nowait)
    except HandlensError as error:
        await _refuse(socket, str(error), SESSION_OVER)
        return

    async def deliver() -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await socket.send_text(
                    json.dumps([event.to_json() for event in await outbox.get()])
                )

    delivery = asyncio.create_task(deliver())
    allowances = Allowance(MAX_RATE), Allowance(MAX_RATE)
    try:
        while outbox.qsize() < MAX_UNSENT:
            message = await socket.receive()
            if message["type"] == "websocket.disconnect":
                break
            if session.is_superseded:
                await socket.close(SESSION_OVER)
                break
            data = message["bytes"] if message.get("text") is None else message["text"]
            if allowances[isinstance(data, str)].take(monotonic()):
                session.receive(data)
            else:
                session.refuse(data, f"The page is over the limit of {MAX_RATE} frames a second.")
            await asyncio.sleep(0)  # a burst from one page must not starve the others
    finally:
        session.close()
        delivery.cancel()


async def _refuse(socket: WebSocket, cause: str, code: int) -> None:
    await socket.send_json([Problem(cause).to_json()])
    await socket.close(code)
