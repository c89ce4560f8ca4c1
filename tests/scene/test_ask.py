import cv2
import numpy as np
import pytest

from assistant.findings import Caption, YesOrNo
from tests.support import page

LABEL = [
    "Ginger snaps",
    "",
    "Ingredients: wheat flour, ginger,",
    "almonds, sugar.",
    "",
    "Best before 04/2029",
]
MEDICINE = ["ATENOLOL 50 MG TABLETS", "Take 2 tablets", "every morning", "", "EXP: 08/2028"]


def printed(lines):
    return page([(60, 40 + 46 * row, line) for row, line in enumerate(lines)])


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What colour is the mug?", "The mug is blue."),
        ("What colour is the cat?", "I see no cat."),
        ("What is the dog doing?", "I see no dog."),
        ("Is the stove turned off?", "I see no stove. I cannot judge that from a picture."),
        ("Is the apple safe to eat?", "I cannot judge that from a picture."),
        ("Is there an apple?", "Yes, I see an apple."),
        ("Are there any scissors?", "I see no scissors."),
        ("Are there any peanuts?", "I see no peanuts. I cannot judge"),
        ("How many apples are there?", "I count 1."),
        ("How many chairs are there?", "I see no chairs."),
        ("Where is the clock?", "Clock, at 10 o'clock."),
        ("What shape is the clock?", "I think: "),
        ("What time is it?", "I see no number"),
        ("Who is this?", "I do not recognise people."),
        ("How do I get rich?", "I cannot answer that."),
    ],
)
def test_each_question_goes_to_the_tool_that_can_know(photos, stills, question, answer):
    assert photos.ask(stills["empty"], question).text.startswith(answer)


@pytest.mark.parametrize(
    ("lines", "question", "quoted"),
    [
        (
            LABEL,
            "Is this safe with a nut allergy?",
            "wheat flour, ginger, almonds, sugar. I cannot",
        ),
        (LABEL, "Is it still in date?", "The print says: Best before 04/2029."),
        (LABEL[:4], "Is it still in date?", "I see no date."),
        (LABEL, "Can my son eat this?", "I cannot judge"),
        (LABEL, "Is it clean?", "I am not sure"),
        (MEDICINE, "How many do I take?", "Take 2 tablets every morning."),
        (MEDICINE, "When does it expire?", "The print says: EXP: 08/2028."),
    ],
)
def test_facts_are_quoted_and_never_generated(photos, lines, question, quoted):
    result = photos.ask(printed(lines), question)
    assert quoted in result.text
    assert not result.first(Caption | YesOrNo)


def test_a_value_under_its_label_is_quoted_with_it(photos):
    columns = [
        (60, "Late fee", "$8.00"),
        (330, "Amount due", "$71.20"),
        (620, "Pay by", "9 May 2028"),
    ]
    bill = page(
        [(x, y, text) for x, *texts in columns for y, text in zip((200, 245), texts, strict=True)]
    )
    assert photos.ask(bill, "How much do I owe?").text == "The print says: Amount due $71.20."
    both = photos.ask(bill, "How much do I owe? When must I pay?").text
    assert "$71.20" in both and "9 May 2028" in both
    assert photos.ask(bill, "When must I pay?").text == "The print says: Pay by 9 May 2028."


@pytest.mark.parametrize(
    ("second", "answer"), [((200, 30, 30), "Both are red."), ((40, 150, 60), "green")]
)
def test_a_match_is_answered_with_the_colours(photos, second, answer):
    table = np.full((480, 640, 3), 200, np.uint8)
    sock = np.array([(0, 0), (80, 0), (80, 240), (170, 290), (150, 350), (0, 290)])
    for x, colour in ((90, (200, 30, 30)), (360, second)):
        cv2.fillPoly(table, [sock + np.array((x, 60))], colour)
    assert answer in photos.ask(table, "Do these match?").text


def test_the_dark_is_an_answer_to_a_question_on_light(photos, stills):
    assert photos.ask(stills["empty"] // 12, "Is the light on?").text == "It is dark."


def test_a_question_given_to_find_is_not_searched_for(photos, stills):
    assert photos.find(stills["empty"], "What colour is the mug?").text == "The mug is blue."
