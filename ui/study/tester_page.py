"""The Study page's routes. Python draws each part, and the page's script only swaps them in."""

import asyncio
import secrets
from collections.abc import Callable
from time import monotonic
from typing import Annotated, Any, Literal

import segno
from fastapi import APIRouter, Depends, Header, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from assistant import tables
from assistant.errors import BadInput
from assistant.study import plan, replay
from assistant.study.host import turn_of
from assistant.study.participants import Participant, read_participants
from assistant.study.session import CORRECTABLE, SessionRun
from assistant.study.store import NotStored, Study, study_names
from ui.page import TEMPLATES
from ui.study.running import RunningSessions

SHOWN = 25  # how many of the log's newest entries the tester sees
TESTER_ACTS: dict[str, Callable[[SessionRun, "Act"], None]] = {
    "start": lambda run, act: run.start(),
    "pause": lambda run, act: run.pause(),
    "success": lambda run, act: run.finish("success"),
    "failure": lambda run, act: run.finish("failure"),
    "next": lambda run, act: run.next(),
    "help": lambda run, act: run.mark("help"),
    "wrong": lambda run, act: run.mark("wrong", act.gesture),
    "nothing": lambda run, act: run.mark("nothing", act.gesture),
    "note": lambda run, act: run.note(act.text, act.ago),
    "answer": lambda run, act: run.answer(act.text, "tester"),
    "correct": lambda run, act: run.correct(act.entry, act.text or None),
    "end": lambda run, act: run.end(),
}


class Act(BaseModel):
    turn: str = ""  # the step that the tester was looking at
    text: str = ""
    gesture: plan.GestureKey | Literal[""] = ""
    entry: int = 0
    ago: float = Field(0, allow_inf_nan=False)


class Form(BaseModel):
    participant: str
    vision: str = ""
    tools: str = ""
    settings: str = ""


def routes(studies: RunningSessions) -> APIRouter:
    def testers_only(x_tester_key: Annotated[str, Header()] = "") -> None:
        if not secrets.compare_digest(x_tester_key.encode(), studies.key.encode()):
            raise HTTPException(
                403, "Open this page by the whole link that handlens printed for it."
            )

    page, api = APIRouter(), APIRouter(dependencies=[Depends(testers_only)])

    @page.get("/study")
    def shell() -> Response:
        return HTMLResponse(_drawn("shell"))

    @api.get("/example")
    def example() -> Response:
        return _download("plan.yaml", plan.EXAMPLE.read_bytes())

    @api.get("/home")
    def home(study: str = "") -> dict[str, str]:
        names = study_names()
        if study not in names:
            return {"html": _drawn("home", names=names, study=None)}
        with Study.open(study) as opened:
            return {"html": _drawn("home", names=names, study=opened)}

    @api.post("/plan")
    async def new(request: Request, name: str) -> dict[str, str]:
        with Study.create(plan.read_plan(name, await _body(request))) as study:
            studies.forget_unconsented(study.name)
            return {"study": study.name, "said": f"The study {study.name} is ready."}

    @api.post("/import")
    async def add_many(request: Request, study: str, name: str) -> dict[str, str]:
        people = await asyncio.to_thread(read_participants, name, await _body(request))
        with Study.open(study) as opened:
            opened.add(people)
        return {"study": study, "said": f"Imported {len(people)} participants."}

    @api.post("/add")
    def add_one(study: str, form: Form) -> dict[str, str]:
        with Study.open(study) as opened:
            opened.add(
                [Participant(form.participant.strip(), form.vision.strip(), form.tools.strip())]
            )
        return {"study": study, "said": f"Added {form.participant}."}

    @api.post("/withdraw")
    async def withdraw(study: str, form: Form) -> dict[str, str]:
        with Study.open(study) as opened:
            studies.stop(opened.name, pseudonym := opened.pseudonym(form.participant))
            await asyncio.to_thread(opened.withdraw, pseudonym)
        said = f"{pseudonym} is erased, with the reports. Delete any copies that you downloaded."
        return {"study": study, "said": said}

    @api.get("/report")
    def report(study: str) -> Response:
        from assistant.study.report import write_report  # pandas and scipy, only when wanted

        with Study.open(study) as opened:
            return _download("report.html", write_report(opened).read_bytes())

    @api.get("/export")
    def data(study: str) -> Response:
        from assistant.study.export import export, zipped

        with Study.open(study) as opened:
            return _download("data.zip", zipped(export(opened)))

    @api.post("/replay")
    def again(study: str, form: Form) -> dict[str, str]:
        changes = replay.parse_changes(form.settings.replace(",", " ").split())
        with Study.open(study) as opened:
            rows = replay.compared(opened, form.participant, changes)
        return {"replayed": _drawn("replayed", rows=rows), "said": "The replay's table is below."}

    @api.post("/begin")
    async def begin(study: str, form: Form) -> dict[str, str]:
        return {"session": studies.begin(study, form.participant).code}

    @api.get("/session")
    async def session(session: str) -> dict[str, str]:
        run = studies.find(session)
        link = studies.phone_link and f"{studies.phone_link}&join={run.code}"
        code = link and segno.make(link).svg_data_uri(scale=4, light="white")
        return {"html": _drawn("session", run=run, phone_link=link, code=code)}

    @api.get("/live")
    async def live(session: str) -> dict[str, Any]:
        return await asyncio.to_thread(_live, studies, studies.find(session))  # it reads the disk

    @api.post("/act/{action}")
    async def act(session: str, action: str, form: Act) -> dict[str, Any]:
        """Carries out the tester's action, and answers only once its entry is on the disk."""
        run = studies.find(session)
        if action not in TESTER_ACTS:
            raise BadInput("The page sent something that is not understood. Reload it.")
        if action in ("answer", "next") and form.turn != turn_of(run):
            raise BadInput("The session has moved on, so that was not taken. Look again.")
        TESTER_ACTS[action](run, form)
        try:
            await asyncio.to_thread(run.flush)
        except NotStored as error:
            raise NotStored(f"Not stored yet, but held. {error}") from error
        finally:
            studies.changed(run)
        return {"said": f"{action.capitalize()}: done.", **await live(session)}

    page.include_router(api, prefix="/study/api")
    return page


def _live(studies: RunningSessions, run: SessionRun) -> dict[str, Any]:
    page, entries, marked = studies.pages.get(run.code), {}, {}
    if run.session:
        entries = run.study.entries(
            run.session.id, "action", "utterance", "fault", "check", last=SHOWN
        )
        marked = run.study.entries(run.session.id, *CORRECTABLE, "retraction")
    values = {
        "run": run,
        "page": page,
        "camera": page and monotonic() - page.seen_at < 2,
        "entries": entries,
        "marked": marked,
        "replaced": {entry.corrects for entry in marked.values()},
    }
    parts = {name: _drawn(name, **values) for name in ("step", "trouble", "watch", "feed", "marks")}
    return {"turn": turn_of(run), "parts": parts}


def _drawn(part: str, **values: Any) -> str:
    return str(getattr(TEMPLATES.get_template("study.html").module, part)(**values))


def _download(name: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(content, headers=headers, media_type="application/octet-stream")


async def _body(request: Request) -> bytes:
    if int(request.headers.get("content-length", tables.MAX_BYTES + 1)) > tables.MAX_BYTES:
        raise BadInput(f"That file is over the limit of {tables.MAX_BYTES / 1e6:.0f} MB.")
    return await request.body()
