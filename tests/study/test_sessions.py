import csv
import json
import sqlite3

import pytest

from assistant.cli.main import main
from assistant.errors import BadInput
from assistant.events import Say
from assistant.lab.drivers.client import jpeg
from assistant.media import Video
from assistant.study import analysis
from assistant.study.dictionary import DICTIONARY
from assistant.study.export import export, export_video
from assistant.study.plan import EXAMPLE
from assistant.study.recorder import WITHHELD, Recorder
from assistant.study.replay import compared
from assistant.study.report import write_report
from assistant.study.session import SessionRun
from assistant.study.simulate import simulate
from assistant.study.store import Study, Withdrawn
from assistant.study.tidy import Tables, load
from tests.study.support import Clock, at_first_task, new_study, on_disk, plan
from tests.support import hand, room

pytestmark = pytest.mark.usefixtures("home")


def test_a_whole_simulated_study_from_plan_to_report(capsys):
    name = "gestures-against-buttons-simulated"
    assert main(["study", "simulate", str(EXAMPLE), "--participants", "6"]) == 0
    assert main(["study", "export", name]) == 0
    tables = load(name)
    assert tables.participants.simulated.all() and tables.sessions.finished.all()
    assert tables.sessions.order.tolist() == ["gestures, buttons", "buttons, gestures"] * 3
    assert (len(tables.tasks), tables.scores.score.count()) == (36, 36 + 12 + 12)
    assert set(tables.triggers.condition) == {"gestures"}
    assert set(tables.triggers.gesture) == {"point", "loupe", "pinch", "drag"}
    assert {name: list(getattr(tables, name)) for name in DICTIONARY} == {
        name: list(columns) for name, columns in DICTIONARY.items()
    }
    folder = Study.open(name).reports
    page = (folder / "report.html").read_text()
    assert "Simulated. Every participant here is a script" in page
    assert page.count("<svg") == 6 + 6 and "http" not in page.replace("http-equiv", "")
    assert len(json.loads((folder / "data/study.json").read_bytes())["tasks"]) == 36


def test_nothing_is_recorded_before_consent_or_without_it():
    study = new_study()
    run = SessionRun(study, "p1", "hash")
    for _ in range(2):
        run.answer("yes", "participant")
        Recorder(run).frame(b"frame", (640, 480), (hand("point"),), 0.01)
        with pytest.raises(BadInput, match="before consent"):
            run.note("Too early")
    refusing = SessionRun(study, "P1", "hash")
    refusing.answer("2", "tester")
    assert refusing.step.prompt.startswith("Nothing has been recorded")
    assert not any(study.rows(f"SELECT * FROM {t}") for t in ("sessions", "events", "recordings"))


@pytest.mark.parametrize("refused", ["text", "landmarks", "video"])
def test_each_consent_is_separate(refused):
    study = new_study(record=["text", "landmarks", "video"])
    run = at_first_task(study, refused=[refused])
    run.start()
    recorder = Recorder(run)
    recorder.frame(jpeg(room()), (640, 480), (hand("point"),), 0.01)
    recorder.events([Say(1, "Warfarin", printed=True)])
    run.flush()
    kept = {kind for (kind,) in study.rows("SELECT kind FROM recordings")}
    kept |= {"text"} if b"Warfarin" in on_disk(study.folder) else set()
    assert kept == {"text", "landmarks", "video"} - {refused}
    assert (Tables(study).utterances.text[0] == WITHHELD) == (refused == "text")
    if refused != "video":
        assert len(list(Video(export_video(study, "P1")))) == 1


def test_video_is_not_even_asked_for_by_default():
    assert "video" not in at_first_task(new_study()).consents


def test_task_times_leave_out_pauses_and_a_crash_and_stop_at_the_limit():
    study, clock = new_study(), Clock()
    run = at_first_task(study, clock=clock)
    for action, seconds in ((run.start, 10), (run.pause, 100), (run.start, 5)):
        action()
        clock.now += seconds
    run.mark("help")
    run.flush()
    clock.now += 1000
    run = SessionRun(study, "P1", "hash", clock)
    assert (run.step.task, run.running, run.preferences.settings.controls) == (
        "name a thing",
        False,
        "gestures",
    )
    run.start()
    clock.now += 2
    run.finish("success")
    run.answer("very easy", "tester")
    run.start()
    clock.now += 120
    run.tick()
    run.flush()
    tasks = Tables(study).tasks
    assert tasks[["success", "seconds", "helps"]].to_numpy().tolist() == [
        [True, 17, 1],
        [False, 120, 0],
    ]


def test_corrections_are_added_and_nothing_can_be_overwritten():
    study = new_study()
    run = at_first_task(study)
    run.start()
    run.mark("nothing")
    run.finish("success")
    run.answer("3", "participant")
    run.flush()
    mark, outcome, response = study.entries(run.session.id, "mark", "outcome", "response")
    assert Tables(study).marks.gesture.tolist() == ["point"]
    for number, replacement in ((mark, None), (outcome, "Failure"), (response, "6")):
        run.correct(number, replacement)
    with pytest.raises(BadInput, match="already"):
        run.correct(outcome, "success")
    tables = Tables(study)
    assert (tables.tasks.success[0], tables.tasks.nothing[0], tables.scores.score[0]) == (0, 0, 6)
    assert tables.events[~tables.events.current].name.tolist() == ["nothing", "success", "SEQ 1"]
    assert "Failure after" in write_report(study).read_text()
    with pytest.raises(sqlite3.IntegrityError):
        sqlite3.connect(study.folder / "study.sqlite").execute("UPDATE events SET value = 1")


def test_conditions_are_compared_within_each_person():
    study, clock = new_study("A", "B", "C", tasks=plan().tasks[:1]), Clock()
    for pseudonym, pace, slower in (("A", 5, 2), ("B", 20, 4), ("C", 10, 1)):
        run = at_first_task(study, pseudonym, clock=clock)
        while run.step.kind != "end":
            if run.step.kind != "task":
                run.next()
                continue
            run.start()
            clock.now += pace * (slower if run.step.condition == "buttons" else 1)
            run.finish("success")
        run.flush()
    tables = Tables(study)
    time = next(c for c in analysis.comparisons(tables) if c.measure.startswith("Time"))
    assert (time.second, time.estimate.value) == ("buttons", pytest.approx(2))
    assert analysis.times(tables)[0].estimate.value == pytest.approx(10)


def test_notes_stay_text_in_the_report_and_the_export():
    study = new_study()
    run, notes = at_first_task(study), ["=1+1", "<script>x</script>", "-2, “café”\nmore", "@a"]
    for note in notes:
        run.note(note)
    run.flush()
    assert "<script" not in write_report(study).read_text()
    files = export(study)
    with files["events.csv"].open(encoding="utf-8-sig", newline="") as file:
        saved = [row["text"] for row in csv.DictReader(file) if row["kind"] == "note"]
    assert saved == [note if note[0] == "<" else f"'{note}" for note in notes]
    events = json.loads(files["study.json"].read_bytes())["events"]
    assert [event["text"] for event in events if event["kind"] == "note"] == notes


def test_a_study_with_no_sessions_still_reports():
    study = new_study()
    assert "There are none yet" in write_report(study).read_text()
    assert export(study)["tasks.csv"].read_text(encoding="utf-8-sig").startswith("participant,")


def test_withdrawal_leaves_no_trace_and_frees_the_order(home):
    study = new_study("Leaver", "Stayer", "Later")
    runs = [at_first_task(study, name) for name in ("Leaver", "Stayer")]
    for number in range(300):
        for run in runs:
            run.note(f"About {run.participant.upper()} {number}")
            run.flush() if number % 50 == 0 else None
    runs[1].flush()
    write_report(study), export(study)
    assert main(["study", "withdraw", study.name, "leaver"]) == 1
    assert b"LEAVER" in on_disk(home)
    assert main(["study", "withdraw", study.name, "leaver", "--yes"]) == 0
    with pytest.raises(Withdrawn):
        runs[0].flush()
    assert b"leaver" not in on_disk(home).lower()
    assert len(study.entries(runs[1].session.id, "note")) == 300
    assert at_first_task(study, "Later").step.condition == "gestures"


def test_a_plan_is_fixed_once_it_has_sessions():
    at_first_task(new_study())
    with pytest.raises(BadInput, match="new title"):
        new_study()


def test_a_replay_repeats_the_log_and_shows_other_settings():
    study = simulate(plan(), 1)
    rows = {row["gesture"]: row for row in compared(study, "SIM01", {"dwell_time": "2"})}
    assert all(row["logged"] == row["replayed"] > 0 for row in rows.values())
    assert (rows["point"]["changed"], rows["loupe"]["changed"]) == (0, rows["loupe"]["logged"])
