"""Puts a table into words, a row at a time, with each value after its heading."""

import re
from collections.abc import Sequence
from itertools import pairwise

from assistant.scene.print.bands import Band
from assistant.scene.print.cells import Row, text_of
from assistant.scene.print.line import DIGIT

_VALUE = re.compile(rf"\W*(?:{DIGIT}|unclear)|.*\d[.,]\d\d|.*: ?\S")
# Years, dates, hours and "100 g" hold digits, but can be headings all the same.
_NUMERIC_HEADING = re.compile(r"(?:(?:19|20)\d\d|\d\d/\d\d)\w?|\d\d? ?[ap]m|100 ?(?:g|ml)", re.I)
_HEADING_WORDS = re.compile(
    r"\b(?:name|item|description|date|day|time|age|dose|medicine|medication|morning|amount|price|qty"
    r"|quantity|type|status|notes?|phone|email|address|place|location|when|what|who|how)\b",
    re.I,
)
Entry = list[list[Row]]  # for each column, the rows of one cell


class TableReader:
    """Reads the tables down one column of a page. Headings outlast a gap in their table."""

    def __init__(self) -> None:
        self._last: list[tuple[tuple[float, float], str]] = []  # each heading, with its span

    def read(self, band: Band, ruled: Sequence[bool]) -> list[str]:
        """`ruled` tells for each row whether a rule lies above it."""
        entries = [list(map(_text, entry)) for entry in _entries(band, ruled)]
        top = next((n for n in range(3) if _is_heading(entries[n:], entries[:n])), None)
        if top is None:
            return [_row(cells, self._carried(band)) for cells in entries]
        above, headings, body = entries[:top], entries[top], entries[top + 1 :]
        said, self._last = list(map(_across, above)), []
        if _are_labels(headings, body):
            pairs = [_paired(*pair) for pair in zip(headings, body[0], strict=True) if any(pair)]
            return [*said, *pairs, *map(_across, body[1:])]
        if len(headings) == 2:  # each row explains itself, and the first is as often a pair too
            return list(map(_across, entries))
        self._last = list(zip(band.spans, headings, strict=True))
        return [*said, _across(headings), *(_row(cells, headings) for cells in body)]

    def _carried(self, band: Band) -> list[str]:
        """The last table's headings, if each of these columns lies under just one of its own."""
        over = [
            [
                index
                for index, ((start, end), _) in enumerate(self._last)
                if start < right and left < end
            ]
            for left, right in band.spans
        ]
        fits = all(len(found) == 1 for found in over) and len({found[0] for found in over}) == len(
            over
        )
        if not fits or len(over) < 3:
            self._last = []
        return [self._last[found[0]][1] for found in over] if self._last else []


def _row(cells: list[str], headings: list[str]) -> str:
    return _under_headings(cells, headings) if headings else _across(cells)


def _entries(band: Band, ruled: Sequence[bool]) -> list[Entry]:
    """Rows of print make one row of the table where its cells run over several lines."""
    entries: list[Entry] = []
    for row, has_rule in zip(band.rows, ruled, strict=True):
        parts: list[Row] = [[] for _ in band.spans]
        for cell in row:
            parts[band.column_of(cell)].append(cell)
        if not entries or has_rule or not _runs_on(entries[-1], parts):
            entries.append([[] for _ in band.spans])
        for lines, part in zip(entries[-1], parts, strict=True):
            lines += [part] if part else []
    return entries


def _runs_on(entry: Entry, parts: list[Row]) -> bool:
    meeting = [
        (lines[-1][-1], part[0]) for lines, part in zip(entry, parts, strict=True) if lines and part
    ]
    if any(above.is_figure and below.is_figure for above, below in meeting):
        return False
    # Where every cell of a table is in lower case, that tells nothing.
    begins_small = all(lines[0][0].text[0].islower() for lines in entry if lines)
    if all(parts) and begins_small:
        return all(
            below.continues(above) and len(above.text.split()) > 3 for above, below in meeting
        )
    return bool(meeting) and all(below.continues(above) for above, below in meeting)


def _text(lines: list[Row]) -> str:
    return " ".join(map(text_of, lines))


def _is_heading(entries: list[list[str]], above: list[list[str]]) -> bool:
    """Whether the first entry is headings. It takes evidence, as they are said with each value."""
    if len(entries) < 2 or any(sum(map(bool, cells)) > 1 and _has_values(cells) for cells in above):
        return False
    cells, body = entries[0], entries[1:4]
    is_whole = sum(map(bool, cells)) > 1 and sum(map(bool, cells[1:])) >= 0.6 * (len(cells) - 1)
    is_shown = any(map(_has_values, body)) or len(_HEADING_WORDS.findall(" ".join(cells))) > 1
    return is_whole and is_shown and not _has_values(cells) and not _is_keypad(body)


def _has_values(cells: list[str]) -> bool:
    return any(_VALUE.match(cell) and not _NUMERIC_HEADING.fullmatch(cell) for cell in cells)


def _is_keypad(rows: list[list[str]]) -> bool:
    keys = [cell for row in rows[:2] for cell in row if cell]
    are_digits = len(keys) > 3 and all(len(key) == 1 and key.isdecimal() for key in keys)
    return are_digits and all(a < b for a, b in pairwise(keys[:3])) and len(set(keys)) == len(keys)


def _are_labels(cells: list[str], body: list[list[str]]) -> bool:
    """Whether the cells are labels over a single row of values, as on a bill."""
    below, *later = body
    is_last = not later or sum(map(bool, later[0])) < 2
    are_values = all(
        re.search(rf"{DIGIT}|\[", value) for label, value in zip(cells, below, strict=True) if label
    )
    return is_last and are_values


def _under_headings(cells: list[str], headings: list[str]) -> str:
    """A row with each value after its heading. An empty cell is skipped: "none" could be false."""
    values = [
        ", ".join(filter(None, (heading.rstrip(":"), cell)))
        for heading, cell in zip(headings, cells, strict=True)
        if cell
    ]
    if re.search(r"[^\W\d]{2}", cells[0]):  # the row has a name, which needs no heading
        return ": ".join(filter(None, (cells[0].rstrip(":"), "; ".join(values[1:]))))
    return "; ".join(values)


def _across(cells: list[str]) -> str:
    filled = [cell for cell in cells if cell]
    return _paired(*filled) if len(filled) == 2 else ", ".join(filled).replace(":,", ":")


def _paired(label: str, value: str) -> str:
    """Joins the two, with a pause only where they could be heard as one phrase or one number."""
    are_words = re.search(r"[^\W\d]{2}$", label) and re.match(r"[^\W\d]{2}", value)
    are_figures = re.search(f"{DIGIT}$", label) and re.match(DIGIT, value)
    return f"{label}{': ' if are_words else ', ' if are_figures else ' '}{value}".strip()
