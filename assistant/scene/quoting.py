"""Answers a question on print by quoting the lines that bear on it."""

import re
from collections.abc import Sequence

import numpy as np

from assistant.intents.kinds import Topic
from assistant.scene import layout
from assistant.scene.findings import Quotation
from assistant.scene.ocr import Line

MOST_VALUES, MOST_PASSAGES = 4, 8
LEGIBLE = 0.5  # the sureness of a line's least certain letter
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = rf"\d[/-]\d{{2}}|\d\.\d\d?\.\d\d|\d ?{_MONTH}\b|\b{_MONTH} ?\d"
# The words that lead a passage on each topic.
_LEADS = {
    Topic.ALLERGENS: r"ingredient|allerg|\bcontains?\b|\btraces?\b|\bfree from\b|suitable for",
    Topic.DOSE: r"\b(?:take|dose|dosage|directions|apply|adults?|children|exceed|daily)\b|\d ?mg\b",
    Topic.EXPIRY: r"\bexp|\b(?:use|sell|best) ?(?:by|before)|\bbbe?\b|discard",
    Topic.DATE: r"\bdate\b|\b(?:pay|due|use) by\b|\bexp",
    Topic.AMOUNT: r"(?<!sub)(?<!sub )total|\b(?:amount|balance) due|\bto pay\b|\bprice\b",
    Topic.COOKING: r"directions|instructions|\b(?:cook|bake|boil|simmer|preheat|microwave|wash)\b",
    Topic.NUTRITION: r"calori|energy|kcal|\bfat\b|sodium|\bsalt\b|carbohydrate|sugars|protein",
    Topic.NUMBER: r"\d",
}
# With no such words in view, a bare value is quoted.
_VALUES = {Topic.EXPIRY: _DATE, Topic.DATE: _DATE, Topic.AMOUNT: r"[$£€₹] ?\d"}
_KEY = r"^\d\d?$"  # several of these are a keypad, a dial or the face of a clock
_PROSE = (Topic.ALLERGENS, Topic.DOSE, Topic.COOKING)  # these run on over several lines


def quote(topic: Topic, page: Sequence[Line]) -> Quotation:
    # A list of ingredients with a doubtful letter is of more use than one with a line missing.
    needed = 0 if topic is Topic.ALLERGENS else LEGIBLE
    lines = [line for line in page if line.text and line.sureness >= needed]
    passages = layout.paragraphs(lines)
    if topic in _LEADS:
        leads = _matching(_LEADS[topic], lines) or _matching(_VALUES.get(topic, "$^"), lines)
        if len(keys := _matching(_KEY, leads)) > 3:
            leads = [lead for lead in leads if lead not in keys]
        passages = _passages(topic, leads, lines)
    most = MOST_PASSAGES if topic in (*_PROSE, Topic.WORDS) else MOST_VALUES
    return Quotation(topic, tuple(passages[:most]), len(passages) > most, len(lines) < len(page))


def _matching(pattern: str, lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if re.search(pattern, line.text, re.I)]


def _passages(topic: Topic, leads: list[Line], lines: Sequence[Line]) -> list[str]:
    passages: list[str] = []
    used: set[Line] = set()
    # A dose ends at the next field of a form, such as "Qty: 30".
    ends = [*leads, *(_matching(r"^\w+: ", lines) if topic is Topic.DOSE else ())]
    for lead in sorted(leads, key=lambda line: _offset(leads[0], line)[1]):
        if lead not in used:
            passage = (
                _running_on(lead, lines, ends) if topic in _PROSE else _with_value(lead, lines)
            )
            used.update(passage)
            passages.append(" ".join(line.text for line in passage))
    return list(dict.fromkeys(passages))


def _running_on(lead: Line, lines: Sequence[Line], ends: Sequence[Line]) -> list[Line]:
    """The line, and those under it as far as a gap or one of the ends."""
    passage = [lead]
    while (below := _under(passage[-1], lines)) and below not in (*passage, *ends):
        passage.append(below)
    return passage


def _with_value(lead: Line, lines: Sequence[Line]) -> list[Line]:
    """A label with its value, which may stand beside it or under it; or a value with its label."""
    row = sorted(
        (o for o in lines if abs(_offset(lead, o)[1]) < 0.5), key=lambda o: _offset(lead, o)[0]
    )
    place, below = row.index(lead), _under(lead, lines)
    if re.search(r"\d", lead.text):
        return [lead]
    values = _matching(r"\d", [*row[place + 1 : place + 2], *filter(None, [below])])
    return [lead, *values[:1]]


def _under(line: Line, lines: Sequence[Line]) -> Line | None:
    width = float(np.hypot(*(line.corners[1] - line.corners[0]))) / line.height

    def is_under(other: Line) -> bool:
        right, down = _offset(line, other)
        other_width = float(np.hypot(*(other.corners[1] - other.corners[0]))) / line.height
        return 0.5 < down < 2.4 and abs(right) < (width + other_width) / 2

    return min(filter(is_under, lines), key=lambda other: _offset(line, other)[1], default=None)


def _offset(line: Line, other: Line) -> tuple[float, float]:
    """How far the other's middle is to the right and down as this line reads, in its heights."""
    down = (line.corners[3] - line.corners[0]) / line.height**2
    gap = other.corners.mean(0) - line.corners.mean(0)
    return float(gap @ (down[1], -down[0])), float(gap @ down)
