"""Cuts a page across into bands: runs of rows that share their gutters, in one pass down it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from assistant.scene.print.cells import Cell, Row

NARROWEST = 0.25  # the least width of a gutter, in heights of a line
Spans = list[tuple[float, float]]


@dataclass
class Band:
    rows: list[Row]
    spans: Spans  # of its columns, from left to right

    def column_of(self, cell: Cell) -> int:
        return bisect_right(self.spans, (cell.left, float("inf"))) - 1

    def columns(self) -> list[list[Cell]]:
        columns: list[list[Cell]] = [[] for _ in self.spans]
        for row in self.rows:
            for cell in row:
                columns[self.column_of(cell)].append(cell)
        return columns


def bands_of(rows: Sequence[Row]) -> Iterator[Band]:
    """The page's bands, from the top down. Rows with no gutter come as a band of one column."""
    plain: list[Row] = []
    start = 0
    while start < len(rows):
        band = _grown_down(rows, start)
        if len(band.spans) == 1:
            plain.append(rows[start])
            start += 1
            continue
        start += len(band.rows)
        # A column may begin higher than the one beside it.
        while plain and _is_near(plain[-1], band.rows[0], 1.8) and _fits(band, plain[-1]):
            band = Band([plain[-1], *band.rows], _with(band.spans, plain.pop()))
        if plain:
            yield Band(plain, [(float("-inf"), float("inf"))])
        yield band
        plain = []
    if plain:
        yield Band(plain, [(float("-inf"), float("inf"))])


def _grown_down(rows: Sequence[Row], start: int) -> Band:
    band = Band([rows[start]], _with([], rows[start]))
    for index in range(start + 1, len(rows)):
        row = rows[index]
        spans = _with(band.spans, row)
        if len(spans) == 1 or _is_a_break(band, row, spans):
            break
        band.rows.append(row)
        band.spans = spans
    return band


def _is_a_break(band: Band, row: Row, spans: Spans) -> bool:
    above = band.rows[-1]
    if len(band.spans) == 1:
        return not _is_near(above, row, 1.2)
    step = row[0].middle - above[0].middle
    steps = [b[0].middle - a[0].middle for a, b in pairwise(band.rows[-8:])]
    is_apart = bool(steps) and step > max(1.6 * median(steps), 2 * above[0].height)
    # A new table begins where the columns change.
    is_other = not _is_near(above, row, 1.5) and len(row) > 1 and _columns_change(band, row, spans)
    return is_apart or is_other or not _is_near(above, row, 6)


def _columns_change(band: Band, row: Row, spans: Spans) -> bool:
    own = _with([], row)
    return len(spans) < len(own) or len(spans) < len(band.spans)


def _fits(band: Band, row: Row) -> bool:
    return len(_with(band.spans, row)) == len(band.spans)


def _is_near(above: Row, below: Row, heights: float) -> bool:
    tallest = max(cell.height for cell in (*above, *below))
    return below[0].middle - above[0].middle < heights * tallest


def _with(spans: Spans, row: Row) -> Spans:
    least = NARROWEST * min(cell.height for cell in row)
    merged: Spans = []
    for left, right in sorted([*spans, *((cell.left, cell.right) for cell in row)]):
        if merged and left - merged[-1][1] < least:
            merged[-1] = merged[-1][0], max(merged[-1][1], right)
        else:
            merged.append((left, right))
    return merged
