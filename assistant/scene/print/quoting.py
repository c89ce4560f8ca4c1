"""Answers a question on print by quoting it."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from assistant.findings import Quotation
from assistant.intents.kinds import Printed, Topic
from assistant.notation import UNCLEAR
from assistant.scene.print import boxes, layout, totals, values
from assistant.scene.print.line import DIGIT, Line
from assistant.scene.print.values import Labelled, after, anywhere, distinct

MOST_VALUES, MOST_PASSAGES = 4, 8
_EXPIRES = (
    r"\bexp(?:ir\w+)?|\bbbe?(?![a-z])|discard after|\bends\b|\bmhd"
    r"|\b(?:use|sell|best|enjoy|good|valid)(?: if used)? ?(?:by|before|until|thru)"
)
_DUE = r"\bdue\b|\b(?:pay|payable|paid|reply|respond|return)\w* (?:by|before|on)|deadline"
_PHONE_LEAD = r"\b(?:(?:tele)?phone|tel|ph|call|dial|ring|mobile|helpline)\b"
_FIELD = r"(?:[\w .]{2,20}:|(?:qty|rx|refills?|dr|lot|exp|best before|use by|net wt)\b)"
_PASSAGES = {
    Topic.ALLERGENS: r"ingredient|allerg|\bcontains?\b|\btraces?\b|\bfree from\b|suitable for"
    r"|(?:gluten|dairy|nut|lactose)[ -]free|\b(?:facility|factory|equipment)\b",
    Topic.DOSE: r"\b(?:take|give|dos(?:e|es|age|ing)|directions|apply|inject|inhale|instil+|chew"
    r"|adults?|child(?:ren)?|exceed|daily|morning|night|bedtime|\w*spoons?(?:ful)?s?|a day"
    r"|(?:every|in) \S+(?: to \S+)? hours|years|months)\b",
    Topic.COOKING: r"directions|instructions|method|\b(?:cook|bake|boil|simmer|(?:pre)?heat"
    r"|microwave|oven|grill|fry|stir|wash)\b|\d ?min",
    Topic.NUTRITION: r"calori|energy|kcal|\bfat\b|sodium|\bsalt\b|carbohydrate|sugars?\b"
    r"|protein|fib(?:re|er)",
}
_STRENGTH = rf"(?:{DIGIT}|\]) ?(?:mg|mcg|µg|iu)\b"


@dataclass(frozen=True)
class _Page:
    lines: Sequence[Line]
    pixels: np.ndarray
    cues: tuple[str, ...]

    @cached_property
    def passages(self) -> list[str]:
        return layout.paragraphs(self.lines, self.pixels)

    def cued(self, value: str) -> list[Labelled]:
        """The values whose labels hold the most of the question's own words."""
        found = [
            each
            for cue in self.cues
            for each in after(rf"\b{re.escape(cue)}", value, self.passages)
        ]
        counts = [sum(cue in each.label.lower() for cue in self.cues) for each in found]
        return [each for each, count in zip(found, counts, strict=True) if count == max(counts)]


def quote(asked: Printed, lines: Sequence[Line], pixels: np.ndarray) -> Quotation:
    topic, page = asked.topic, _Page(lines, pixels, asked.cues)
    quotes = _FINDERS[topic](page)
    most = MOST_PASSAGES if topic in (*_PASSAGES, Topic.WORDS) else MOST_VALUES
    # What could not be read may be the very thing that was asked for, or an allergen.
    matters = not quotes or topic is Topic.ALLERGENS
    unclear = matters and any(UNCLEAR in line.text for line in lines)
    return Quotation(topic, tuple(quotes[:most]), len(quotes) > most, unclear)


def _amounts(most_prices: float, page: _Page) -> list[str]:
    """With no total and no sign of a bill, its prices are quoted, unless there are too many."""
    if found := distinct(page.cued(values.AMOUNT)) or totals.quotes(page.passages):
        return found
    is_a_bill = re.search(r"total|change|cash|\bdue\b", " ".join(page.passages), re.I)
    prices = distinct(list(anywhere(values.AMOUNT, page.passages)))
    return [] if is_a_bill or len(prices) > most_prices else prices


def _dates(page: _Page) -> list[str]:
    """The date of the paper itself, or else any other, with the label that says what it is."""

    def own(found: Iterable[Labelled]) -> list[Labelled]:
        return [
            each
            for each in found
            if not re.search(f"{_EXPIRES}|{_DUE}|thru|until", each.label, re.I)
        ]

    every = list(anywhere(values.DATE, page.passages))
    labelled = own(after(r"\bdated?\b", values.DATE, page.passages))
    read = [each for each in labelled if UNCLEAR not in each.value]
    doubtful = [e for e in anywhere(values.DOUBTFUL_DATE, page.passages) if UNCLEAR in e.value]
    found = page.cued(values.DATE) or read or own(every) or labelled or doubtful or every
    return distinct(found) or _led_dates(_EXPIRES, page)


def _led_dates(lead: str, page: _Page) -> list[str]:
    """The dates after a `lead` label, or else any note on where to look and any bare dates."""
    if led := list(after(lead, f"{values.DATE}|{values.SHORT_DATE}", page.passages)):
        return distinct(led)
    bare = [each for each in anywhere(values.DATE, page.passages) if not each.label.strip()]
    pointers = [text for text in page.passages if re.search(rf"(?:{lead}).*\bsee\b", text, re.I)]
    return [*pointers, *distinct(bare)]


def _phones(page: _Page) -> list[str]:
    led = list(after(_PHONE_LEAD, f"{values.PHONE}|{values.LONG_NUMBER}", page.passages))
    bare = [each for each in anywhere(values.PHONE, page.passages) if not each.label.strip()]
    return distinct(led or bare)


def _display(page: _Page) -> list[str]:
    """The rows of segments, or else the largest figures, each with its label and unit."""
    figures = [line for line in page.lines if re.search(DIGIT, line.letters)]
    if (
        len(keys := [line for line in figures if len(line.letters) <= 2 and not line.on_display])
        > 3
    ):
        figures = [line for line in figures if line not in keys]  # a keypad, a dial or a clock
    tallest = max((line.height for line in figures), default=0)
    rows = [line for line in page.lines if line.on_display]
    rows = rows or [line for line in figures if line.height > 0.6 * tallest]

    labels = [line for line in page.lines if line not in figures and UNCLEAR not in line.text]
    beside = [
        line
        for line in labels
        if line not in rows and any(boxes.is_level(line.corners, row.corners) for row in rows)
    ]
    return layout.paragraphs([*rows, *beside], page.pixels)


def _numbers(page: _Page) -> list[str]:
    cued = [text for text in page.passages if re.search(DIGIT, text) and _mentions(page.cues, text)]
    return cued or _display(page)


def _sender(page: _Page) -> list[str]:
    """A letter names its sender after "From", or else in the largest print at its head."""
    for index, passage in enumerate(page.passages):
        if field := re.match(r"(?:from|sender|return (?:to|address))(?::|$)(.*)", passage, re.I):
            return [passage if field[1].strip() else " ".join(page.passages[index : index + 2])]
    head = " ".join(page.passages[:3])
    names = [
        line for line in page.lines if line.text in head and re.search(r"[^\W\d]{3}", line.letters)
    ]
    names = [line for line in names if not re.match(r"(?:dear|to|mrs?|ms|miss)\b", line.text, re.I)]
    closings = (
        " ".join(page.passages[index : index + 2])
        for index, passage in enumerate(page.passages)
        if re.match(
            r"yours \w+|sincerely|(?:kind|best) (?:regards|wishes)|regards|love,", passage, re.I
        )
    )
    largest = max(names, key=lambda line: line.height, default=None)
    stands_out = largest and largest.height > 1.15 * np.median([line.height for line in page.lines])
    return [*([largest.text] if largest and stands_out else []), *closings]


def _passages(topic: Topic, page: _Page) -> list[str]:
    """Each passage on the topic, with those that finish its sentence."""
    lead = _PASSAGES[topic]
    if topic is Topic.DOSE and _mentions(("mg", "strength", "strong"), " ".join(page.cues)):
        lead = _STRENGTH
    if topic is Topic.NUTRITION and (cued := [t for t in page.passages if _mentions(page.cues, t)]):
        return cued
    quotes: list[str] = []
    is_open = False
    for passage in page.passages:
        leads = re.search(lead, passage, re.I)
        is_new = re.match(_FIELD, passage, re.I) or (leads and ":" in passage)
        if is_open and not is_new:
            quotes[-1] += f" {passage}"
        elif leads:
            quotes.append(passage)
        goes_on = topic is not Topic.NUTRITION and lead is not _STRENGTH
        is_open = (
            goes_on and bool(leads or (is_open and not is_new)) and not passage.endswith((".", "!"))
        )
    return quotes


def _mentions(cues: Sequence[str], text: str) -> bool:
    return any(re.search(rf"(?<![^\W\d]){re.escape(cue)}", text, re.I) for cue in cues)


_FINDERS: dict[Topic, Callable[[_Page], list[str]]] = {
    **{topic: partial(_passages, topic) for topic in _PASSAGES},
    Topic.TOTAL: partial(_amounts, 1),
    Topic.AMOUNT: partial(_amounts, math.inf),
    Topic.DATE: _dates,
    Topic.DUE: partial(_led_dates, _DUE),
    Topic.EXPIRY: partial(_led_dates, _EXPIRES),
    Topic.PHONE: _phones,
    Topic.DISPLAY: _display,
    Topic.NUMBER: _numbers,
    Topic.SENDER: _sender,
    Topic.WORDS: lambda page: page.passages,
}
