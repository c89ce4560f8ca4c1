"""Puts lines of print in reading order: columns down, and tables across."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from assistant.scene.print.bands import Band, bands_of
from assistant.scene.print.cells import Cell, Row, cells_of, is_ruled, rows_of, text_of
from assistant.scene.print.line import Line
from assistant.scene.print.tables import TableReader

DEEPEST = 6  # how deeply columns may nest within columns
_LABELLED = re.compile(r"[^\W\d]\.? ?[:#] ?\S")


def paragraphs(lines: Sequence[Line], pixels: np.ndarray) -> list[str]:
    """The text in reading order. `pixels` is needed to see where a table has rules."""
    return list(_read(cells_of(lines), pixels, 0)) if lines else []


def edges_touched(lines: Sequence[Line], width: int, height: int) -> list[str]:
    touched = set()
    for line in lines:
        # A line's box has a margin round its letters, which has to be missing for them to be cut.
        (x0, y0), (x1, y1) = line.corners.min(0), line.corners.max(0)
        gaps = {"top": y0, "bottom": height - y1, "left": x0, "right": width - x1}
        touched |= {edge for edge, gap in gaps.items() if gap < 2 + 0.002 * min(width, height)}
    return [edge for edge in ("top", "bottom", "left", "right") if edge in touched]


def _read(cells: Sequence[Cell], pixels: np.ndarray, depth: int) -> Iterator[str]:
    columns: list[list[Cell]] = []
    gutters: list[float] = []
    tables = TableReader()

    def finished() -> Iterator[str]:
        return _carried_over([list(_read(column, pixels, depth + 1)) for column in columns])

    for band in bands_of(rows_of(cells)):
        ruled = _rules(band, pixels)
        cuts = _gutters(band, ruled) if depth < DEEPEST else []
        # Columns go on past a gap that happens to cross them all.
        if not (cuts and len(cuts) == len(gutters) and _clears(band, gutters)):
            yield from finished()
            columns, gutters = [[] for _ in range(len(cuts) + 1) if cuts], cuts
        if cuts:
            for cell in (cell for row in band.rows for cell in row):
                columns[int(np.searchsorted(gutters, cell.left))].append(cell)
        elif len(band.spans) > 1:
            yield from tables.read(band, ruled)
        else:
            yield from _prose(band.rows)
    yield from finished()


def _clears(band: Band, gutters: list[float]) -> bool:
    return not any(left < gutter < right for left, right in band.spans for gutter in gutters)


def _rules(band: Band, pixels: np.ndarray) -> list[bool]:
    """For each row, whether a rule runs above it, from the first column to the next."""
    ruled, last = [], None
    for row in band.rows:
        pair = next(
            (p for p in pairwise(row) if band.column_of(p[0]) != band.column_of(p[1])), None
        )
        ruled.append(bool(last and pair and is_ruled(pixels, last, pair)))
        last = pair or last
    return ruled


def _gutters(band: Band, ruled: list[bool]) -> list[float]:
    """The x of each gutter between independent columns, as opposed to those of a table."""
    if len(band.spans) == 1 or sum(ruled) >= max(2, len(ruled) / 5):
        return []
    columns = [rows_of(column) for column in band.columns()]
    row_of = {cell: index for index, row in enumerate(band.rows) for cell in row}
    return [
        (band.spans[index][1] + band.spans[index + 1][0]) / 2
        for index, (left, right) in enumerate(pairwise(columns))
        if _are_apart(left, right, row_of)
    ]


def _are_apart(left: list[Row], right: list[Row], row_of: dict[Cell, int]) -> bool:
    if min(len(left), len(right)) < 2:
        return (
            max(len(left), len(right)) > 3
            and any(map(_flows, (left, right)))
            and not _labels_other_side(left, right, row_of)
        )
    if any(
        _share(side, lambda row: bool(_LABELLED.search(text_of(row)))) > 0.6
        for side in (left, right)
    ):
        return not _are_values(right)
    if any(map(_are_line_numbers, (left, right))):
        return any(map(_flows, (left, right)))
    return any(map(_flows, (left, right))) and not _labels_other_side(left, right, row_of)


def _labels_other_side(left: list[Row], right: list[Row], row_of: dict[Cell, int]) -> bool:
    """Whether one side labels or prices the other's paragraphs, as in a menu or a dosing chart."""
    (few, many) = sorted((left, right), key=len)
    beside = {row_of[row[0]]: row[0] for row in many}
    if _share(few, lambda row: row_of[row[0]] in beside) < 0.75:
        return False
    # On the left, a figure with a word is an item of a list, such as "3 apples".
    has_no_words = _share(few, lambda row: not re.search(r"[^\W\d]{3}", text_of(row))) > 0.7
    if has_no_words or _are_values(right):
        return True
    carried = {below[0] for above, below in pairwise(many) if below[0].continues(above[-1])}
    fresh = [below for above, below in pairwise(few) if row_of[below[0]] > row_of[above[0]] + 1]
    return (
        len(few) < len(many)
        and bool(fresh)
        and not _flows(few, 0.7)
        and all(
            beside.get(row_of[row[0]]) not in carried
            or _is_short(many, beside.get(row_of[row[0]] - 1))
            for row in fresh
        )
    )


def _is_short(column: list[Row], cell: Cell | None) -> bool:
    widest = max(row[-1].right - row[0].left for row in column)
    return not cell or cell.right - cell.left < 0.75 * widest


def _flows(column: list[Row], share: float = 0.4) -> bool:
    """Whether it is prose: its lines are full, and sentences run from one to the next."""
    widest = max(row[-1].right - row[0].left for row in column)
    running = sum(
        below[0].continues(above[-1])
        and len(text_of(above).split()) > 2
        and above[-1].right - above[0].left > 0.6 * widest
        for above, below in pairwise(column)
    )
    is_list = all(
        row[0].text[0].islower() and not re.search("[.,]", text_of(row)) for row in column
    )
    return running >= max(share * (len(column) - 1) - 0.3, 1) and not is_list


def _are_values(column: list[Row]) -> bool:
    return (
        _share(
            column,
            lambda row: all(cell.is_figure and not _LABELLED.search(cell.text) for cell in row),
        )
        > 0.7
    )


def _are_line_numbers(column: list[Row]) -> bool:
    numbers = [int(text) for row in column if (text := text_of(row)).isdecimal()]
    return sum(b == a + 1 for a, b in pairwise(numbers)) >= max(8, 0.6 * len(column))


def _share(column: list[Row], holds: Callable[[Row], bool]) -> float:
    return sum(map(holds, column)) / len(column)


def _prose(rows: list[Row]) -> list[str]:
    """A row runs on into the next when it was broken only for lack of room."""
    joined: list[str] = []
    widest = max(row[-1].right - row[0].left for row in rows)
    # Short lines that each begin with a capital are a list, and not a narrow paragraph.
    fewest_words = 4 if any(b[0].continues(a[-1]) for a, b in pairwise(rows)) else 8
    for above, row in zip([None, *rows], rows, strict=False):
        if above and _runs_on(above, row, widest, fewest_words):
            joined[-1] = _run_together(joined[-1], text_of(row))
        else:
            joined.append(text_of(row))
    return joined


def _runs_on(above: Row, below: Row, widest: float, fewest_words: int) -> bool:
    text = text_of(above)
    is_full = above[-1].right - above[0].left > 0.75 * widest and len(text.split()) >= fewest_words
    is_field = (
        re.match(r"[\w ]{2,16}: |[•*·-] |\d\d?[.)] ", below[0].text)
        and below[0].text[0] != below[0].text[0].lower()
    )
    if text.endswith(",") and below[0].text[0].islower():  # however wide the spacing is
        return True
    return below[0].continues(above[-1]) or (
        is_full and not _is_in_capitals(text) and not is_field and below[0].is_just_under(above[-1])
    )


def _is_in_capitals(text: str) -> bool:
    return sum(map(str.isupper, text)) > sum(map(str.islower, text))


def _run_together(start: str, rest: str) -> str:
    is_broken = re.search(r"[^\W\d]-$", start) and rest[0].islower()
    return start[:-1] + rest if is_broken else f"{start} {rest}"


def _carried_over(columns: list[list[str]]) -> Iterator[str]:
    """The columns' paragraphs in order, with a sentence that spans two columns joined up."""
    said: list[str] = []
    for first, *rest in filter(None, columns):
        is_open = said and len(said[-1].split()) > 8 and not re.search(r"[.!?:]\W?$", said[-1])
        said += [
            _run_together(said.pop(), first) if is_open and first[0].islower() else first,
            *rest,
        ]
    return iter(said)
