"""Measures what logging costs a frame, and how long a large study takes to report."""

import asyncio
import os
import random
import tempfile
from time import process_time

from assistant.lab.drivers.browser import CAMERA_FPS
from assistant.lab.evaluation.report import table
from assistant.models import load_model
from assistant.paths import EXPORTS
from assistant.scene.scene import SceneOptions
from assistant.study.participants import Participant
from assistant.study.plan import EXAMPLE, Plan, read_plan
from assistant.study.session import SessionRun
from assistant.study.simulate import simulate
from assistant.study.store import Study
from benchmarks.timing import command_seconds
from benchmarks.users import sample_frames
from ui.live.protocol import PICTURE
from ui.live.services import Services
from ui.live.session import Session
from ui.study.participant import ParticipantSession
from ui.study.running import FLUSH_INTERVAL

PARTICIPANTS, EVENTS, ROUNDS = 100, 1_000_000, 4


def run() -> None:
    plan = read_plan("example", EXAMPLE.read_bytes())
    with tempfile.TemporaryDirectory() as home:
        os.environ["HANDLENS_HOME"] = home
        rows = [
            asyncio.run(_logging(plan.model_copy(update={"title": label, "record": record})))
            for label, record in (
                ("Events", ["text"]),
                ("Events and landmarks", ["text", "landmarks"]),
                ("Events, landmarks and video", ["text", "landmarks", "video"]),
            )
        ]
        with _large_study(plan) as study:
            waits = [
                [v, f"{command_seconds('study', v, study.name):.1f}"] for v in ("report", "export")
            ]
        del os.environ["HANDLENS_HOME"]
    table("Processor time for a frame, ms", ["Logged", "Without", "With", "Added"], rows)
    table(f"{PARTICIPANTS} participants and {EVENTS:,} events", ["Command", "Seconds"], waits)


async def _logging(plan: Plan) -> list[object]:
    """Times a plain and a logged session on the same frames in turn, including the writing."""
    model, services, now = load_model(EXPORTS, threads=1), Services(SceneOptions()), [0.0]
    with Study.create(plan) as study:
        study.add([Participant("P")])
        run = SessionRun(study, "P", "", lambda: now[0])
        while run.step.kind != "practice":
            run.answer("yes", "tester") if run.step.answers else run.camera_works()
        plain = Session(services, model, lambda _: None)
        plain.receive('{"type": "settings", "facing": true}')
        sessions, spent = (
            [plain, ParticipantSession(services, model, lambda _: None, run, {})],
            [0.0, 0.0],
        )
        for number, frame in enumerate(frames := sample_frames() * ROUNDS):
            now[0] += 1 / CAMERA_FPS
            for which in random.sample((0, 1), 2):
                started = process_time()
                sessions[which].receive(PICTURE.pack(False, number) + frame)
                if which and number % round(FLUSH_INTERVAL * CAMERA_FPS) == 0:
                    run.flush()
                spent[which] += process_time() - started
        for session in sessions:
            session.close()
    return [plan.title, *(1000 * s / len(frames) for s in spent), f"{spent[1] / spent[0] - 1:.1%}"]


def _large_study(plan: Plan) -> Study:
    """Simulated sessions, with their own gestures, actions and speech repeated to fill the log."""
    study, chance = simulate(plan, PARTICIPANTS), random.Random(0)
    for session in study.sessions().values():
        usual = study.entries(session.id, "gesture", "action", "utterance", "played", "latency")
        missing = EVENTS // PARTICIPANTS - len(study.entries(session.id))
        copies = chance.choices(list(usual.values()), k=missing)
        study.append(session.id, [e._replace(time=e.time * chance.uniform(0.9, 1)) for e in copies])
    return study
