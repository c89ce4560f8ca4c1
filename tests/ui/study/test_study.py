"""Studies through the server: the tester's page, and the participants' pages and sockets."""

import zipfile
from urllib.parse import urlsplit

import httpx
import pytest

from assistant.lab.drivers.browser import PHONE, browser, open_tab, running_app
from assistant.lab.drivers.client import Client, jpeg
from assistant.paths import home_folder
from assistant.study.plan import EXAMPLE
from assistant.study.report import write_report
from assistant.study.simulate import simulate
from assistant.study.tidy import load
from tests.study.support import new_study, on_disk, plan
from tests.support import room
from tests.ui.support import by_keyboard, violations


def key():
    return (home_folder() / "tester-key").read_text()


def as_tester(address):
    return httpx.Client(base_url=f"{address}/study/api/", headers={"X-Tester-Key": key()})


def begin(api, study, pseudonym):
    reply = api.post("begin", params={"study": study.name}, json={"participant": pseudonym})
    return reply.json()["session"]


def act(api, code, action, **fields):
    turn = api.get("live", params={"session": code}).json()["turn"]
    reply = api.post(f"act/{action}", params={"session": code}, json={"turn": turn, **fields})
    assert reply.is_success, reply.text


def reach_the_practice(api, code, client):
    client.tell("start", source="camera")
    for turn in range(3):
        client.until("Prompt", turn=f"consent {turn}")
        client.tell("respond", turn=f"consent {turn}", text="1")
        client.tell(
            "respond", turn=f"consent {turn}", text="2"
        )  # a second press counts for nothing
    for _ in range(8):
        client.show(jpeg(room()))
    act(api, code, "answer", text="yes")


def test_two_sessions_at_once_stay_apart_and_a_participant_gets_no_data(app, stills):
    study = new_study("A", "B", title="Two at once")
    with as_tester(app) as api:
        codes = [begin(api, study, name) for name in "AB"]
        with Client(f"{app}/?join={codes[0]}") as a, Client(f"{app}/?join={codes[1]}") as b:
            for code, client in zip(codes, (a, b), strict=True):
                reach_the_practice(api, code, client)
            a.tell("settings", speech_rate=2)
            while not (a.of("Answer") and b.of("View")[-1]["frozen"]):
                a.show(jpeg(stills["loupe"])), b.show(jpeg(stills["drag"]))
            for code, note in zip(codes, ("Of A", "Of B"), strict=True):
                act(api, code, "note", text=note)
            assert "Of B" not in str(b.events)
        for path in ("home", "report", "export", "live", "session"):
            query = {"study": study.name, "session": codes[0], "join": codes[0]}
            assert (
                api.get(path, params=query, headers={"X-Tester-Key": codes[0]}).status_code == 403
            )
    events = load(study.name).events
    found = events[events.kind.isin(["action", "note"])].groupby("participant").text.agg(set)
    assert found.to_dict() == {"A": {"loupe", "Of A"}, "B": {"drag", "Of B"}}
    assert events.query("name == 'speech_rate' and text == '2.0'").participant.tolist() == ["A"]


def test_after_the_server_is_killed_the_same_link_resumes(home):
    study = new_study()
    with running_app() as (address, server), as_tester(address) as api:
        code = begin(api, study, "P1")
        with Client(f"{address}/?join={code}") as client:
            reach_the_practice(api, code, client)
            for action in ("next", "next", "start", "help"):
                act(api, code, action)
            server.kill()
    with running_app() as (address, _), as_tester(address) as api:
        with Client(f"{address}/?join={code}") as client:
            assert client.until("Configured")["changes"]["controls"] == "gestures"
            client.tell("start", source="camera")
            assert client.until("Prompt")["text"].startswith("Find out what")
        act(api, code, "success")
    assert load(study.name).tasks.helps.tolist() == [1]


@pytest.mark.browser
def test_from_plan_to_report_by_keyboard(app, camera, tmp_path):
    short = (
        EXAMPLE.read_text()
        .split("  - name: describe the room")[0]
        .replace("Gestures against", "Keys and")
    )
    (tmp_path / "plan.yaml").write_text(f"{short}questionnaires: {{after_task: SEQ, at_end: TLX}}")
    (tmp_path / "people.csv").write_text("Participant;Vision\nKilo1;<b>low</b>\n")
    with browser(camera) as started:
        desk = open_tab(started, f"{app}/study#key={key()}")
        page = desk.page
        for button, file in (("Add a plan", "plan.yaml"), ("Import participants", "people.csv")):
            page.get_by_role("button", name=button).wait_for()
            with page.expect_file_chooser() as chooser:
                by_keyboard(page, button)
            chooser.value.set_files(tmp_path / file)
        page.get_by_text("<b>low</b>").wait_for()
        assert violations(page) == []
        by_keyboard(page, "Begin")
        link = urlsplit(page.get_attribute("[data-window]", "href")).query

        def press(letter, then, typed=""):
            page.keyboard.press(letter)
            page.keyboard.type(typed)
            page.wait_for_selector(f"main:has-text('{then}')")

        # The last participant's settings are in this browser, and must neither act nor change.
        seat = open_tab(started, f"{app}/?{link}", {"voice": "local", "filter": "yellow"})
        seat.wait_for_models()
        for name in ("Start", "With its own voice"):
            by_keyboard(seat.page, name)
        seat.hear("We are testing a camera assistant")
        assert seat.page.input_value("#filter") == "none"
        seat.wait("e.type === 'Seen' && e.gesture === 'point'")
        assert violations(seat.page) == []
        for turn, answer in (("consent 0", "1"), ("consent 1", "2"), ("consent 2", "1")):
            seat.wait(f"e.turn === '{turn}'")
            seat.page.wait_for_timeout(700)  # sooner would count as a second press
            seat.page.keyboard.press(answer)
        seat.hear("being recorded, with no video")
        page.wait_for_selector("#step:has-text('check of the sound')")
        assert seat.events("Answer") == []  # gestures have been paused all along
        press("a", "Nothing is scored", "yes\n")
        press("x", "use only gestures")
        press("x", "Start the task when")
        press("b", "The clock is running")
        seat.forget()  # a loupe from before the clock started is no false trigger
        seat.wait("e.type === 'Cue' && e.name === 'loupe'", 90)
        page.wait_for_selector("#feed:has-text('Describe by OK sign')")
        page.keyboard.press("w")  # on a slow machine, the next gesture may have come already
        page.wait_for_selector("#marks:has-text('wrong')")
        press("n", "=slow", "=slow\n")
        assert violations(page) == []
        press("s", "difficult or easy")
        seat.wait("e.type === 'Prompt' && e.answers.length === 7")
        seat.page.wait_for_timeout(700)
        seat.page.keyboard.press("6")
        page.wait_for_selector("#step:has-text('only the buttons')")
        press("x", "Start the task when")
        press("b", "The clock is running")
        seat.page.keyboard.press("r")
        seat.hear("Back at five")
        page.keyboard.press("f")  # the feed may still hold the first asking of the next question
        page.wait_for_selector("#step:has-text('difficult or easy')")
        press("a", "mentally demanding", "2\n")
        seat.page.wait_for_selector("#number:focus")
        seat.page.keyboard.type("33\n")
        seat.hear("in steps of 5")
        assert violations(seat.page) == []
        for place in range(9, 15):
            seat.wait(f"e.turn === 'question {place}'")
            seat.page.fill("#number", "35")
            seat.page.keyboard.press("Enter")
        seat.hear("recording has stopped")
        assert "yellow" in seat.page.evaluate("localStorage['handlens.settings']")

        tables = load("keys-and-buttons")
        assert tables.tasks[["success", "wrong"]].to_numpy().tolist() == [[True, 1], [False, 0]]
        assert tables.tasks.false_triggers[0] > 0 and tables.scores.score.tolist() == [6, 2, 35]
        assert {"whole", "cut off"} <= set(tables.utterances.played)
        assert {"answer", "sound", "frame"} <= set(tables.events.query("kind == 'latency'").name)
        assert b"Back at five" not in on_disk(home_folder() / "studies/keys-and-buttons")

        by_keyboard(page, "Back to the study")
        page.get_by_role("button", name="Review").wait_for()
        with page.expect_download() as download:
            by_keyboard(page, "Download the data")
        assert "dictionary.csv" in zipfile.ZipFile(download.value.path()).namelist()
        by_keyboard(page, "Replay")
        page.wait_for_selector("#replayed table")
        page.on("dialog", lambda dialog: dialog.accept())
        by_keyboard(page, "Withdraw")
        seat.hear("has been erased")
        page.wait_for_selector("#said:has-text('erased')")
        assert b"Kilo1" not in on_disk(home_folder())
        assert desk.errors == seat.errors == []


@pytest.mark.browser
def test_the_report_breaks_no_wcag_rule(has_chromium, home):
    report = write_report(simulate(plan(), 3))
    with browser() as started:
        for device in ({}, PHONE):
            page = started.new_page(bypass_csp=True, **device)
            page.goto(report.as_uri())
            page.click("summary")
            assert violations(page) == []
