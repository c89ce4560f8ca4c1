"""The names that programs, stored studies and users rely on."""

import re
from dataclasses import dataclass

import ui.study.participant  # noqa: F401  (it brings in the last of the events)
from assistant.events import Event, Say
from assistant.gestures import GESTURE_TABLE
from assistant.hands.types import Gesture
from assistant.interaction import commands as do
from assistant.interaction.bindings import ACTIONS, DEFAULTS, trigger_label
from assistant.speech.phrases import PHRASES
from assistant.study.plan import EXAMPLE, read_plan
from ui.live.profiles import Profiles
from ui.live.session import FOR_THE_SERVER
from ui.page import STATIC, card, markup


def test_a_renamed_class_keeps_its_tag():
    @dataclass(frozen=True)
    class Magnify(do.ZoomBy, tag="zoom"):
        pass

    assert Magnify(2).tag == do.ZoomBy(2).tag == "zoom"
    assert Say(1, "Mug.").to_json()["type"] == "Say"


def test_the_tags_that_studies_have_stored_are_all_still_in_use():
    commands = [*(a.command for a in ACTIONS.values() if a.command), do.Question(), do.Find()]
    stored = "name describe read colour ask find zoom pan freeze live filter repeat stop speed"
    assert {command.tag for command in commands} >= {*stored.split(), "pause", "skip", "begin"}
    assert do.Elaborate().tag == "elaborate"


def test_the_page_has_a_handler_for_each_event_that_it_is_sent():
    script = (STATIC / "live/main.js").read_text("utf-8")
    handled = re.findall(r"(?m)^    ([A-Z]\w+)[(:]", script)
    sent = [kind.TAG for kind in Event.__subclasses__() if not issubclass(kind, FOR_THE_SERVER)]
    assert sorted(handled) == sorted(sent)


def test_every_gesture_has_a_row_and_its_label_works_in_a_plan():
    assert set(Gesture) <= set(GESTURE_TABLE)
    plan = EXAMPLE.read_bytes().replace(b"expect: OK sign", b"expect: ok SIGN, Swipe, drag")
    assert read_plan("plan", plan).tasks[1].expect == ["loupe", "stroke", "drag"]


def test_users_meet_one_word_for_each_thing():
    pages = markup(), Profiles(stored=False).shown().html, card()
    shown = [
        re.sub(r"(?s)<style.*?</style>|<(?:[^>'\"]|'[^']*'|\"[^\"]*\")*>", " ", page)
        for page in pages
    ]
    words = " ".join([*shown, *PHRASES.values(), *map(trigger_label, DEFAULTS)])
    assert "OK sign" in words
    assert re.findall(r"(?i)\b(?:loupe|okay|drag|strokes?|locked)\b", words) == []


def test_the_stored_card_is_up_to_date():
    assert (STATIC / "card.html").read_text("utf-8") == card(), "run: make assets"
