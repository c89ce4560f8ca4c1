"""Puts together a price that was found in parts: its sign, its units and its small cents."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from assistant.notation import CURRENCY, UNCLEAR
from assistant.scene.print import boxes
from assistant.scene.print.line import Line

_SIGN = re.compile(CURRENCY)
_UNITS = re.compile(rf"(?:^|\s|(?P<sign>{CURRENCY}))\d+(?:,\d{{3}})*[.,]?$")
_CENTS = re.compile(r"[.,]?\d\d(?![\d.,:%])")
_STRAY_SPACE = re.compile(rf"{CURRENCY}\d+\.( )\d\d$")


def rejoined(lines: Sequence[Line], read: Callable[[np.ndarray], Line]) -> list[Line]:
    """The lines, with each price's parts joined. `read` reads a box again if a part is in doubt."""
    whole = list(map(_closed_up, lines))
    for is_start in (_SIGN.fullmatch, re.compile(r"\d[.,]?$").search):
        for start in [line for line in whole if is_start(line.letters)]:
            rest = next((line for line in whole if _follows(line, start)), None)
            if rest and start in whole and (price := _price(start, rest, read)):
                whole[whole.index(start)] = price
                whole.remove(rest)
    return whole


def _closed_up(line: Line) -> Line:
    if not (stray := _STRAY_SPACE.search(line.letters)):
        return line
    start, end = stray.span(1)
    letters, odds = line.letters, line.odds
    return replace(line, letters=letters[:start] + letters[end:], odds=odds[:start] + odds[end:])


def _follows(rest: Line, start: Line) -> bool:
    """Whether `rest` comes straight after `start`. The boxes of one price all but touch."""
    is_near = math.dist(start.corners[1], rest.corners[0]) < 1.5 * start.height
    if rest is start or not is_near or not re.match(r"\W?\d", rest.letters):
        return False
    along, down = _place(rest, start).T
    beyond = along - boxes.aspect(start.corners)
    is_level = down.min() < 0.6 and down.max() > 0.3
    return bool(is_level and -0.7 < beyond.min() < 0.25 and beyond.max() > 0.1)


def _price(start: Line, rest: Line, read: Callable[[np.ndarray], Line]) -> Line | None:
    box = boxes.around(start.corners, rest.corners)
    if _SIGN.fullmatch(start.letters):
        return Line(start.letters + rest.letters, box, start.odds + rest.odds)
    if UNCLEAR in start.text + rest.text:  # each box may hold half of the other's digit
        again = read(box)
        return again if re.search(r"\d\.\d\d\b", again.text) else None
    units, is_raised = _UNITS.search(start.letters), _place(rest, start)[:, 1].mean() < 0.47
    are_small = units and rest.height < 0.9 * start.height and (units["sign"] or is_raised)
    has_point = units and (start.letters[-1] == "." or rest.letters[0] == ".")
    if not (_CENTS.match(rest.letters) and (are_small or has_point)):
        return None
    before, after = start.letters.rstrip(".,"), rest.letters.lstrip(".,")
    odds = *start.odds[: len(before)], 1.0, *rest.odds[-len(after) :]
    return Line(f"{before}.{after}", box, odds, start.on_display)


def _place(line: Line, other: Line) -> np.ndarray:
    """The line's corners, along and down from the other's first corner, in the other's heights."""
    return (line.corners - other.corners[0]) @ boxes.axes(other.corners).T / other.height
