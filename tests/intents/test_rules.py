import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.intents import kinds
from assistant.intents.kinds import Printed, Topic
from assistant.intents.rules import sought, understand


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("Is this safe for someone with a peanut allergy?", Topic.ALLERGENS),
        ("does it have nuts", Topic.ALLERGENS),
        ("Are there eggs in this?", Topic.ALLERGENS),
        ("Does this have any traces of sesame?", Topic.ALLERGENS),
        ("Is this the 5mg one?", Topic.DOSE),
        ("Is it GLUTEN-FREE?", Topic.ALLERGENS),
        ("Is this still in date?", Topic.EXPIRY),
        ("What's the expiry date?", Topic.EXPIRY),
        ("How many tablets should I take?", Topic.DOSE),
        ("How often do I use it?", Topic.DOSE),
        ("How much do I owe?", Topic.TOTAL),
        ("When must I pay by?", Topic.DUE),
        ("What is the date?", Topic.DATE),
        ("What is their phone number?", Topic.PHONE),
        ("What does the thermometer say?", Topic.DISPLAY),
        ("For how long do I cook this?", Topic.COOKING),
        ("What number is on the display?", Topic.DISPLAY),
        ("What time is it?", Topic.NUMBER),
        ("Who is this letter from?", Topic.SENDER),
        ("Hi, could you please tell me what this says? Thanks!", Topic.WORDS),
    ],
)
def test_facts_go_to_the_print(question, topic):
    assert understand(question) == (Printed(topic=topic),)


@pytest.mark.parametrize(
    "question",
    [
        "Is the stove turned off?",
        "Did I leave the iron on?",
        "Is it safe to cross?",
        "Can my dog eat this?",
        "Is the chicken cooked?",
        "Is this bread okay?",
        "Can I take this with wine?",
        "What colour is the traffic light?",
        "Is the door locked?",
        "Is the milk off?",
        "Is the plug switched off?",
        "Is the man green at the crossing?",
        "Is the red light on?",
    ],
)
def test_safety_is_known_for_what_it_is(question):
    assert isinstance(understand(question)[0], kinds.Safety)


@pytest.mark.parametrize(
    ("question", "intent"),
    [
        ("What is this?", kinds.What()),
        ("can you tell me what\N{RIGHT SINGLE QUOTATION MARK}s in this can, please", kinds.What()),
        ("What kind of soup is this?", kinds.What("soup")),
        ("Which flavor is it?", kinds.Label()),
        ("Is this corn or peas?", kinds.What()),
        ("Is this aspirin?", kinds.What()),
        ("Is this a 20?", kinds.What()),
        ("Are there any nuts?", kinds.IsThereDanger("nuts")),
        ("Is there a step in front of me?", kinds.IsThereDanger("step")),
        ("What color is my shirt?", kinds.WhatColour("shirt")),
        ("What colour is this?", kinds.WhatColour()),
        ("Is the cup red?", kinds.WhatColour("cup")),
        ("Do these socks match?", kinds.Match("socks")),
        ("Is the light on?", kinds.Light()),
        ("Where are my keys?", kinds.Where("keys")),
        ("Is there a hot dog on the table?", kinds.IsThere("hot dog")),
        ("Tell me if there is a cup", kinds.IsThere("cup")),
        ("Is anyone there?", kinds.IsThere("person")),
        ("How many apples are there?", kinds.HowMany("apples")),
        ("What do you see?", kinds.Description()),
        ("Who is this?", kinds.Who()),
        ("Is the door open?", kinds.Other("door", "Is the door open?", True)),
        ("What is the dog doing?", kinds.Other("dog", "What is the dog doing?")),
        (
            "What is on the front of this shirt?",
            kinds.Other("shirt", "What is on the front of this shirt?"),
        ),
        ("How do I become rich?", kinds.Unclear()),
    ],
)
def test_everyday_questions(question, intent):
    assert understand(question) == (intent,)


def test_two_questions_give_two_intents():
    assert understand("What is this? And what color is it?") == (kinds.What(), kinds.WhatColour())


@pytest.mark.parametrize(
    ("typed", "by_ask", "by_find"),
    [
        ("keys", "keys", "keys"),
        ("Where's my can opener?", "can opener", "can opener"),
        ("can opener", "can opener", "can opener"),
        ("recipe book", None, "recipe book"),
        ("What colour is the mug?", None, None),
        ("is there a cat", None, None),
    ],
)
def test_a_question_is_never_a_search(typed, by_ask, by_find):
    assert (sought(typed), sought(typed, meant_as_search=True)) == (by_ask, by_find)


WORDS = ["what", "is", "the", "this", "or", "of", "colour", "where", "in", "?", "cup", "<", "é"]


@given(st.text(max_size=60) | st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join))
def test_anything_typed_has_one_or_two_intents(typed):
    assert 1 <= len(understand(typed)) <= 2
