"""Plans and participant lists, as people really save them."""

import io

import openpyxl
import pytest

from assistant.errors import BadInput
from assistant.study.participants import Participant, read_participants
from assistant.study.plan import EXAMPLE, read_plan
from tests.study.support import plan

PLAN = EXAMPLE.read_text()
PEOPLE = [Participant("P1", "Blind, since birth", "NVDA"), Participant("7", "", "")]


def test_a_plan_forgives_case_line_ends_and_lists_in_words():
    typed = PLAN.replace("title:", "Title:").replace("time_limit", "Time limit")
    typed = typed.replace("[pinch, drag]", "Pinch, Drag").replace("NASA-TLX", "raw NASA TLX")
    typed = typed.replace("facing: true", "Facing: Yes").replace("\n", "\r\n")
    assert read_plan("plan", typed.encode("utf-8-sig")) == plan()


def test_a_plans_words_stay_words():
    assert read_plan("p", PLAN.replace("name a thing", "No").encode()).tasks[0].name == "No"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("expect: point", "expect: wave", "tasks, number 1, expect"),
        ("facing: true", "dwel_time: 1", "Is it dwell_time"),
        ("facing: true", "voice: google", "Google"),
        ("name: buttons", "name: Gestures", "two are called gestures"),
        ("record:", "title: Again\nrecord:", r"line \d+: title is given twice"),
        ("Get a description", "Say: a description", "line .* quotes"),
        ("tasks:", "task:", "tasks: this is missing"),
        (PLAN, "", "the plan"),
    ],
)
def test_a_faulty_plan_is_explained(old, new, cause):
    with pytest.raises(BadInput, match=cause):
        read_plan("plan.yaml", PLAN.replace(old, new).encode())


@pytest.mark.parametrize(
    "text",
    [
        'pseudonym,vision,tools\nP1,"Blind, since birth",NVDA\n7,,\n',
        "\ufeffParticipants, May\r\n\r\nName;Participant ID;Assistive technology;VISION\r\n"
        "Not read;P1 ;NVDA;Blind, since birth\r\n;;;\r\n;7\r\n",
        "id\tvision notes\ttools\rP1\tBlind, since birth\tNVDA\r7\t\t\rTotal\t2",
    ],
)
def test_a_list_in_any_usual_form(text):
    assert read_participants("people.csv", text.encode()) == PEOPLE


def test_a_workbook_with_a_cover_sheet_a_title_and_numbers():
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet()
    for row in (["Study 1"], [], [None, "Code", "Vision", "Tools", "E-mail"]):
        sheet.append(row)
    sheet.append([None, "P1", "Blind,\nsince birth", "NVDA", "not read"])
    sheet.append([None, 7.0])
    book.save(file := io.BytesIO())
    assert read_participants("People.XLSX", file.getvalue()) == PEOPLE


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"name,vision\nSomeone,low", "no row names the column pseudonym"),
        ("a.csv", b"id,vision\nP1,low\np1,none", "line 3: p1 is listed twice"),
        ("a.csv", b"id,vision\n,low", "line 2: .* cannot be a pseudonym"),
        ("a.csv", b"id,vision\nP1,low, central", "more cells"),
        ("a.csv", b"id,code\n1,P1", "two columns could be pseudonym"),
        ("a.csv", "id\nPé".encode("cp1252"), "UTF-8"),
        ("a.xlsx", b"words", "damaged"),
        ("a.xls", b"words", "save it as xlsx"),
    ],
)
def test_a_faulty_list_is_explained(name, content, cause):
    with pytest.raises(BadInput, match=cause):
        read_participants(name, content)
