"""Decides which requests get in. Every route and the socket pass through it."""

import secrets
from html import escape
from urllib.parse import urlsplit

from fastapi.requests import HTTPConnection
from fastapi.responses import HTMLResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from ui.net.lan import LOOPBACK, Lan

COOKIE, COOKIE_SECONDS = "handlens_token", 400 * 86400
OUR_POSTS = ("/decode", "/study/api/")
HEADERS = {
    # Whatever Gradio's own scripts may want from elsewhere, the browser will not ask for it.
    "Content-Security-Policy": (
        "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
PLAIN_HTTP = (
    "There is no camera here, because this link begins with http. A browser gives its camera only"
    " to a secure page. Scan the code that the computer shows, or open the link under it, which"
    " begins with https."
)
NO_TOKEN = (
    "This link lacks its access token, or the token has been replaced. Scan the code that the"
    " computer shows, or open the whole link under it."
)
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>handlens</title>
<meta name="viewport" content="width=device-width">
<main style="font: 1.4rem/1.4 system-ui; max-width: 36rem; margin: 1rem auto; padding: 1rem">
<h1>handlens</h1><p>{}</p></main></html>"""


class Gate:
    def __init__(self, app: ASGIApp, lan: Lan | None):
        self._app, self._lan = app, lan

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        if cause := self._refusal(request):
            page = HTMLResponse(_PAGE.format(escape(cause)), 403)
            await (page if scope["type"] == "http" else WebSocketClose(1008))(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if scope["path"].startswith("/handlens/"):  # so an upgrade never runs old scripts
                    headers["Cache-Control"] = "no-cache"
                elif scope["path"].startswith("/study"):  # a cached copy would outlast a withdrawal
                    headers["Cache-Control"] = "no-store"
                if self._lan and "token" in request.query_params:
                    secure = "; Secure" if scope["scheme"] == "https" else ""
                    headers.append(
                        "Set-Cookie",
                        f"{COOKIE}={self._lan.token}; Max-Age={COOKIE_SECONDS}; Path=/;"
                        f" HttpOnly; SameSite=Lax{secure}",
                    )
            await send(message)

        await self._app(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> str | None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        name, path = host.rsplit(":", 1)[0], request.scope["path"]
        if name not in (self._lan.names if self._lan else LOOPBACK):
            return "handlens does not answer to this address. Use the link that it printed."
        # Browsers let any site reach this machine, but they say which site it is.
        if origin is not None and urlsplit(origin).netloc != host:
            return "handlens does not answer other web sites."
        if self._lan:
            local = name in LOOPBACK and request.client and request.client.host in LOOPBACK
            if request.scope["scheme"] in ("http", "ws") and not local:
                return PLAIN_HTTP
            token = request.query_params.get("token") or request.cookies.get(COOKIE, "")
            if not secrets.compare_digest(token.encode(), self._lan.token.encode()):
                return NO_TOKEN
        # Gradio's routes that store uploads or serve files are of no use to the page.
        reads = request.scope.get("method", "GET") in ("GET", "HEAD")
        if path.startswith(("/gradio_api/file", "/gradio_api/proxy")) or not (
            reads or path.startswith(OUR_POSTS)
        ):
            return "handlens has nothing here."
        return None
