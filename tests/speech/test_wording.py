import pytest

from assistant import findings as found
from assistant.findings import Reason
from assistant.intents.kinds import Topic
from assistant.speech.english import verb_for, with_article
from assistant.speech.wording import worded


@pytest.mark.parametrize(
    ("finding", "text", "printed"),
    [
        (found.Named("mug"), "Mug.", False),
        (found.Named("tv"), "TV.", False),
        (found.Named(None, ("fruit",)), "Some kind of fruit.", False),
        (
            found.Named("carton of juice", label=("Sunny", "apple"), packet=True),
            "A carton of juice. Sunny, apple.",
            True,
        ),
        (
            found.Taught("my pills", label=("50 mg",)),
            "Looks like my pills. The label says: 50 mg.",
            True,
        ),
        (
            found.PageOrScreen("letter", heading="Tax"),
            "A letter with text. The largest print says: Tax.",
            True,
        ),
        (found.Coloured(("red", "white"), "socks"), "The socks are red and white.", False),
        (found.Sighting("keys", True, 3), "Keys, at 3 o'clock.", False),
        (found.Presence("cat", None), "I am not sure whether I see a cat.", False),
        (found.Quotation(Topic.DATE, ("Due 2 May",)), "The print says: Due 2 May.", True),
    ],
)
def test_findings_become_words_and_print_is_marked_for_the_study_log(finding, text, printed):
    result = worded(finding)
    assert (result.text, result.printed) == (text, printed)


def test_a_lone_word_is_led_up_to_in_speech():
    assert (
        worded(found.Named("mug"), found.Coloured(("red",))).speech
        == "I see the mug. The colour is red."
    )


def test_every_reason_and_every_topic_has_words():
    assert all(worded(found.CannotTell(reason)).text.endswith(".") for reason in Reason)
    assert all(worded(found.Quotation(topic, ())).text.startswith("I see no") for topic in Topic)


def test_only_a_small_thing_is_to_be_approached():
    closer = [r for r in Reason if "closer" in worded(found.CannotTell(r)).text]
    assert closer == [Reason.TOO_SMALL]


@pytest.mark.parametrize(
    "name", ["bus", "dress", "glass", "cactus", "thermos", "box of chocolates"]
)
def test_one_thing_is(name):
    assert (verb_for(name), with_article(name)) == ("is", f"a {name}")


@pytest.mark.parametrize("name", ["glasses", "scissors", "keys", "skis", "people"])
def test_several_are(name):
    assert (verb_for(name), with_article(name)) == ("are", name)


def test_articles():
    names = ["apple", "umbrella", "ukulele", "usb stick", "milk"]
    assert list(map(with_article, names)) == [
        "an apple",
        "an umbrella",
        "a ukulele",
        "a usb stick",
        "milk",
    ]
