"""Listens, prints the links, and runs the app until Ctrl+C."""

import asyncio
import contextlib
import io
import signal
import socket
import ssl
import sys
import threading
import webbrowser
from pathlib import Path

import segno
import uvicorn

from assistant.errors import HandlensError
from assistant.media import MAX_FRAME_BYTES
from ui.app import create_app
from ui.live.services import Services
from ui.net.lan import Lan
from ui.study.running import RunningSessions

FIRST_PORT = 7860
TLS_GREETING, GREETING_TIME = b"\x16", 10.0  # the first byte of TLS, and seconds to wait for one


def launch(
    services: Services, model: Path, port: int | None, opened: str | None, lan: Lan | None = None
) -> None:
    """`opened` is the page for the browser to open: app, study or none."""
    listener, studies = _listen(port, lan), RunningSessions(model)
    port = listener.getsockname()[1]
    here, query = f"http://127.0.0.1:{port}", f"?token={lan.token}" if lan else ""
    links = {
        "app": here + (query and f"/{query}"),
        "study": f"{here}/study{query}#key={studies.key}",
    }

    def ready() -> None:
        lines = [
            f"handlens is running at {links['app']} (Ctrl+C stops it)",
            f"The Study page, for testers only: {links['study']}",
        ]
        if lan:
            lan.keep_port(port)
            for address in lan.addresses[:1]:
                there = f"https://{address}:{port}"
                studies.phone_link = f"{there}/{query}"
                lines += [f"From another computer: {links['study'].replace(here, there)}"]
            lines += _phone_lines(lan, port)
        print(*lines, sep="\n", flush=True)
        if opened:
            # In a thread, because a text-mode browser would not return.
            threading.Thread(target=webbrowser.open, args=(links[opened],), daemon=True).start()

    config = uvicorn.Config(
        create_app(services, model, ready, lan, studies),
        log_level="warning",
        ws_max_size=4 * MAX_FRAME_BYTES,  # above our own limit, whose message is clearer
        ws_per_message_deflate=False,
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    # uvicorn raises the signal again once it has stopped, which would skip Python's own clean-up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    (_TwoWayServer(config, lan.tls()) if lan else uvicorn.Server(config)).run([listener])


def _phone_lines(lan: Lan, port: int) -> list[str]:
    links = [f"https://{address}:{port}/?token={lan.token}" for address in lan.addresses]
    if not links:
        return ["This computer is on no network. Connect it to the phone's, and start again."]
    segno.make(links[0]).terminal(code := io.StringIO(), compact=True)
    rows = code.getvalue().splitlines()
    return [
        "",
        "On a phone on the same network, scan this code or open the link. Keep both private.",
        # The code is set white on black, since a light terminal would show it inverted.
        *(f"\x1b[97;40m{row}\x1b[0m" if sys.stdout.isatty() else row for row in rows),
        links[0],
        *(f"On another network: {link}" for link in links[1:]),
    ]


def _listen(port: int | None, lan: Lan | None) -> socket.socket:
    usual = [*([lan.port] if lan and lan.port else []), *range(FIRST_PORT, FIRST_PORT + 20)]
    for candidate in usual if port is None else [port]:
        try:
            listener = socket.create_server(("" if lan else "127.0.0.1", candidate))
        except (OSError, OverflowError):
            continue
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    raise HandlensError(f"Port {port or FIRST_PORT} cannot be used. Choose another with --port.")


class _TwoWayServer(uvicorn.Server):
    """Speaks HTTPS and plain HTTP on one port, so that a mistyped link gets an explanation."""

    def __init__(self, config: uvicorn.Config, tls: ssl.SSLContext):
        super().__init__(config)
        self._tls = tls
        self._tasks: set[asyncio.Task[None]] = set()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        self._tasks.update(asyncio.create_task(self._accept(each)) for each in sockets or [])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._tasks:
            task.cancel()
        await super().shutdown(sockets)

    async def _accept(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        while True:
            try:
                client, _ = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:  # a passing fault, such as too many open files
                await asyncio.sleep(0.5)
                continue
            self._tasks.add(task := asyncio.create_task(self._hand_over(client)))
            task.add_done_callback(self._tasks.discard)

    async def _hand_over(self, client: socket.socket) -> None:
        def protocol() -> asyncio.Protocol:
            return self.config.http_protocol_class(  # type: ignore[call-arg]
                config=self.config, server_state=self.server_state, app_state=self.lifespan.state
            )

        try:
            first = await asyncio.wait_for(_first_byte(client), GREETING_TIME)
            await asyncio.get_running_loop().connect_accepted_socket(
                protocol, client, ssl=self._tls if first == TLS_GREETING else None
            )
        except OSError:  # the client fell silent, or does not trust the certificate yet
            client.close()


async def _first_byte(client: socket.socket) -> bytes:
    """Peeks at the first byte without taking it. It polls, as Windows' event loop cannot peek."""
    client.setblocking(False)
    while True:
        with contextlib.suppress(BlockingIOError):
            return client.recv(1, socket.MSG_PEEK)
        await asyncio.sleep(0.01)
