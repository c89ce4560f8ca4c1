import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from assistant.errors import HandlensError
from assistant.events import Say
from assistant.interaction.assistant import Assistant
from assistant.study import schema
from assistant.study.host import Host
from assistant.study.replay import compared
from assistant.study.report import write_report
from assistant.study.session import SessionRun
from assistant.study.store import STORE_FILE, NotStored, Study
from assistant.study.tidy import load
from tests.study.support import at_first_task, new_study

TESTER = """
import itertools, sys
from assistant.study.session import SessionRun
from assistant.study.store import Study

run = SessionRun(Study.open(sys.argv[1]), "P1", "hash")
run.start()
for number in itertools.count():
    run.note(note := f"{sys.argv[2]}-{number}")
    run.flush()
    print(note, flush=True)
"""


def test_a_kill_at_any_moment_loses_nothing_acknowledged_and_the_session_resumes(home):
    with new_study() as study:
        place = at_first_task(study).place
    chance, acknowledged = random.Random(0), set()
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    for life in range(12):
        command = [sys.executable, "-c", TESTER, study.name, str(life)]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=environment
        ) as tester:
            acknowledged.add(tester.stdout.readline().strip())
            time.sleep(chance.uniform(0, 0.15))
            tester.kill()
            acknowledged |= {line.strip() for line in tester.stdout if line.endswith("\n")}
    with Study.open(study.name) as study:
        run = SessionRun(study, "P1", "hash")
        notes = [entry.text for entry in study.entries(run.session.id, "note").values()]
        assert study.rows("PRAGMA integrity_check") == [("ok",)]
    assert acknowledged <= set(notes) and len(notes) == len(set(notes))
    assert (run.place, run.begun, run.running) == (place, True, False)


def test_a_full_disk_is_announced_and_loses_nothing(home):
    study = new_study()
    run = at_first_task(study)
    host = Host(run, assistant := Assistant(recognizer=object()))

    def phrases():
        events = host.follow(0) + [
            e for s in range(1, 9) for e in assistant.tick(100 * s + run.time)
        ]
        return [event.phrase for event in events if isinstance(event, Say) and event.phrase]

    ((pages,),) = study.rows("PRAGMA page_count")
    study.rows(f"PRAGMA max_page_count = {pages + 5}")  # SQLite then fails as on a full disk
    with pytest.raises(NotStored, match="disk is full"):
        for number in range(99):
            run.note(f"{number} {'x' * 3000}")
            run.flush()
    assert phrases() == ["log_failed"]
    assert len(Study.open(study.name).entries(run.session.id, "note")) == number
    run.note("While full")
    study.rows("PRAGMA max_page_count = 1000000")
    run.flush()
    assert phrases() == ["log_back"]
    assert len(study.entries(run.session.id, "note")) == number + 2


@pytest.fixture
def first_release(home):
    """A store as version 1 wrote it. The dump is never made again."""
    (folder := home / "studies/first").mkdir(parents=True)
    with closing(sqlite3.connect(folder / STORE_FILE)) as database:
        database.executescript(Path(__file__).with_name("version-1.sql").read_text())
    return "first"


def test_a_store_of_version_1_opens_whole(first_release):
    tables = load(first_release)
    assert (tables.tasks.task.tolist(), tables.scores.score.count()) == (["name a thing"], 1)
    assert "SIM01" in write_report(Study.open(first_release)).read_text()
    assert compared(Study.open(first_release), "SIM01", {})[0]["replayed"] == 1


def test_version_1s_class_names_become_tags_and_nothing_else_changes(first_release, home):
    tags = {"ZoomBy": "zoom", "Question": "ask", "Lock": "freeze", "Elaborate": "elaborate"}
    with closing(sqlite3.connect(home / "studies/first" / STORE_FILE)) as database, database:
        rows = [*(("action", name) for name in (*tags, "TellTime")), ("note", "Name")]
        database.executemany(
            "INSERT INTO events VALUES (NULL, 1, 45, 4, 1, ?, ?, NULL, 'point', NULL)", rows
        )
        before = database.execute("SELECT * FROM events").fetchall()
    tags["Name"], study = "name", Study.open(first_release)
    assert study.rows("SELECT * FROM events") == [
        (*row[:6], tags.get(row[6], row[6]) if row[5] == "action" else row[6], *row[7:])
        for row in before
    ]
    assert len(load(first_release).triggers) == 5  # all but the one that elaborates
    with pytest.raises(HandlensError, match="add a correction"):
        study.rows("UPDATE events SET name = ''")


def test_migrations_run_once_and_whole_and_a_newer_store_is_refused(first_release, monkeypatch):
    released = schema.MIGRATIONS
    step = "ALTER TABLE participants ADD COLUMN age"
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, f"{step}; nonsense"])
    with pytest.raises(HandlensError):
        Study.open(first_release)
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, step])
    for _ in range(2):
        assert Study.open(first_release).rows("SELECT age FROM participants") == [(None,)]
    monkeypatch.setattr(schema, "MIGRATIONS", released)
    with pytest.raises(HandlensError, match="newer"):
        Study.open(first_release)
