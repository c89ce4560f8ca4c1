"""SUS, SEQ and raw NASA-TLX: their items, and their published scoring."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean


@dataclass(frozen=True)
class Item:
    text: str
    low: str  # what the two ends of the scale mean
    high: str


@dataclass(frozen=True)
class Questionnaire:
    items: tuple[Item, ...]
    scale: range
    score: Callable[[Sequence[float | None]], float | None]  # None stands for no answer
    credit: str


def _sus(answers: Sequence[float | None]) -> float | None:
    """Brooke gives an unanswered item the scale's middle. Past two, we give no score."""
    if sum(answer is None for answer in answers) > 2:
        return None
    given = [3 if answer is None else answer for answer in answers]
    return 2.5 * (sum(odd - 1 for odd in given[::2]) + sum(5 - even for even in given[1::2]))


def _mean(answers: Sequence[float | None]) -> float | None:
    given = [answer for answer in answers if answer is not None]
    return fmean(given) if len(given) == len(answers) else None


# The items are copied word for word, since other words would not be the same instrument.
_SUS = (
    "I think that I would like to use this system frequently.",
    "I found the system unnecessarily complex.",
    "I thought the system was easy to use.",
    "I think that I would need the support of a technical person to be able to use this system.",
    "I found the various functions in this system were well integrated.",
    "I thought there was too much inconsistency in this system.",
    "I would imagine that most people would learn to use this system very quickly.",
    "I found the system very cumbersome to use.",
    "I felt very confident using the system.",
    "I needed to learn a lot of things before I could get going with this system.",
)
_LOAD = "very low", "very high"
_TLX = (
    Item("How mentally demanding was the task?", *_LOAD),
    Item("How physically demanding was the task?", *_LOAD),
    Item("How hurried or rushed was the pace of the task?", *_LOAD),
    Item(
        "How successful were you in accomplishing what you were asked to do?", "perfect", "failure"
    ),
    Item("How hard did you have to work to accomplish your level of performance?", *_LOAD),
    Item("How insecure, discouraged, irritated, stressed, and annoyed were you?", *_LOAD),
)
QUESTIONNAIRES = {
    "SEQ": Questionnaire(
        (Item("Overall, how difficult or easy was the task?", "very difficult", "very easy"),),
        range(1, 8),
        _mean,
        "Single Ease Question: Sauro and Dumas, 2009. From 1 to 7; higher is easier.",
    ),
    "SUS": Questionnaire(
        tuple(Item(text, "strongly disagree", "strongly agree") for text in _SUS),
        range(1, 6),
        _sus,
        "System Usability Scale: Brooke, 1996; © Digital Equipment Corporation, 1986."
        " From 0 to 100; higher is better.",
    ),
    "NASA-TLX": Questionnaire(
        _TLX,
        range(0, 101, 5),
        _mean,
        "NASA Task Load Index: Hart and Staveland, 1988, unweighted (Hart, 2006)."
        " From 0 to 100; lower is less work.",
    ),
}
