"""The Gradio app, together with its socket and its files."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import assistant  # noqa: F401  (it turns Gradio's usage reports off)

# isort: split
import gradio as gr
from fastapi import FastAPI, Request, Response, WebSocket
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from assistant.errors import BadInput, HandlensError
from assistant.models import load_model
from assistant.scene.codes.labels import label_sheet
from ui.live import connection, uploads
from ui.live.services import Services
from ui.live.session import Send, Session
from ui.net.gate import Gate
from ui.net.lan import Lan
from ui.page import STATIC, markup
from ui.study import tester_page
from ui.study.participant import ParticipantSession
from ui.study.running import RunningSessions

BACKGROUND = "#0e1217"


def create_app(
    services: Services,
    model: Path,
    on_ready: Callable[[], None] = lambda: None,
    lan: Lan | None = None,
    studies: RunningSessions | None = None,
) -> FastAPI:
    studies = studies or RunningSessions(model)
    hands = load_model(model, threads=1)  # loaded now, so damage shows early and no user waits

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        services.start()
        keeping = asyncio.create_task(studies.flush_forever())
        on_ready()
        yield
        keeping.cancel()
        await asyncio.wait([keeping])
        services.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.add_middleware(Gate, lan=lan)

    @app.websocket("/socket")
    async def connect(websocket: WebSocket) -> None:
        def open_session(send: Send) -> Session:
            if (code := websocket.query_params.get("join")) is None:
                return Session(services, hands, send)
            return ParticipantSession(services, hands, send, studies.find(code), studies.pages)

        await connection.serve(websocket, services, open_session)

    @app.get("/labels.pdf")
    def labels() -> Response:
        # A cached sheet would repeat its labels.
        return Response(label_sheet(), 200, {"Cache-Control": "no-store"}, "application/pdf")

    if lan:

        @app.get("/handlens.crt")
        def certificate() -> Response:
            return Response(lan.authority, media_type="application/x-x509-ca-cert")

    @app.exception_handler(HandlensError)
    def explain(_: Request, error: HandlensError) -> Response:
        return JSONResponse({"detail": str(error)}, 422 if isinstance(error, BadInput) else 507)

    app.include_router(tester_page.routes(studies))
    app.post("/decode")(uploads.decode)
    app.mount("/handlens", StaticFiles(directory=STATIC))
    with gr.Blocks(title="handlens", analytics_enabled=False, fill_width=True) as blocks:
        start = "import('/handlens/live/main.js').then((page) => page.start())"
        gr.HTML(markup(bool(lan)), js_on_load=start, apply_default_css=False, padding=False)
    theme = gr.themes.Base(font=["system-ui"], font_mono=["monospace"])
    return gr.mount_gradio_app(
        app,
        blocks,
        "/",
        theme=theme.set(body_background_fill=BACKGROUND, body_background_fill_dark=BACKGROUND),
        # The stylesheets are linked here, because Gradio rewrites whatever is given as `css`.
        head="".join(
            f'<link rel="stylesheet" href="/handlens/{name}.css">' for name in ("base", "style")
        ),
        footer_links=[],
        ssr_mode=False,
        mcp_server=False,
        enable_monitoring=False,
    )
