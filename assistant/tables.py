"""Finds a table in a CSV or xlsx file as people really save it."""

import csv
import io
import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import BadInput

MAX_BYTES, MAX_ROWS, MAX_COLUMNS = 10_000_000, 200_000, 200
TITLE_ROWS = 200  # the header is sought this far down
FILLER = re.compile(r"|(?i:(grand )?totals?|sum|count):?|```\w*")  # a row that begins so is skipped
Lines = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]  # of the wanted columns that the file has
    overflows: bool  # it has more cells than the header


def read_up_to(path: Path, limit: int = MAX_BYTES) -> bytes:
    """Reads at most one byte past the limit, which is enough for the caller to refuse the file."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from error


def read_table(
    name: str, content: bytes, columns: Mapping[str, str], required: int
) -> tuple[list[Row], str]:
    """The rows under the header, and their separator.

    `columns` maps each column to a pattern for its heading, in lower case with words a space apart.
    The first `required` columns must be there.
    """
    if len(content) > MAX_BYTES:
        raise BadInput(f"{name}: it is over the limit of {MAX_BYTES / 1e6:.0f} MB.")
    needed = list(columns)[:required]
    candidates = [
        (found, separator, lines, index)
        for separator, lines in _readings(name, content)
        for index, (_, cells) in enumerate(lines[:TITLE_ROWS])
        if (found := _places(cells, columns)).keys() >= set(needed)
    ]
    if not candidates:
        listed = " and ".join(filter(None, [", ".join(needed[:-1]), needed[-1]]))
        raise BadInput(f"{name}: no row names the column{'s' * (required > 1)} {listed}.")
    found, separator, lines, index = max(candidates, key=lambda candidate: len(candidate[0]))
    line, header = lines[index]
    if twice := next((column for column, places in found.items() if len(places) > 1), None):
        raise BadInput(f"{name}, line {line}: two columns could be {twice}. Rename one of them.")
    rows = [
        Row(
            line,
            {column: "".join(cells[place : place + 1]) for column, (place,) in found.items()},
            any(cells[len(header) :]),
        )
        for line, cells in lines[index + 1 :]
        if not FILLER.fullmatch(next(filter(None, cells), "")) and cells != header
    ]
    if not rows:
        raise BadInput(f"{name}: it has no rows under its header.")
    return rows, separator


def _places(cells: list[str], columns: Mapping[str, str]) -> dict[str, list[int]]:
    headings = [" ".join(re.findall(r"[^\W_]+", cell.lower())) for cell in cells]
    places = {
        column: [place for place, heading in enumerate(headings) if re.fullmatch(pattern, heading)]
        for column, pattern in columns.items()
    }
    return {column: found for column, found in places.items() if found}


def _readings(name: str, content: bytes) -> Iterator[tuple[str, Lines]]:
    """Yields each way to read the file: every sheet of a workbook, or every CSV separator."""
    suffix = Path(name).suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise BadInput(f"{name}: save it as xlsx, or as CSV in UTF-8.")
    if suffix in (".xlsx", ".xlsm"):
        yield from (("", sheet) for sheet in _sheets(name, content))
        return
    try:
        text = content.decode("utf-8-sig")
        for separator in ",;\t|":
            file = io.StringIO(text, newline="")
            reader = csv.reader(file, delimiter=separator, skipinitialspace=True)
            yield separator, [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except (UnicodeError, csv.Error) as error:
        raise BadInput(f"{name}: it cannot be read. Save it as CSV in UTF-8.") from error


def _sheets(name: str, content: bytes) -> list[Lines]:
    import openpyxl

    sheets = []
    try:
        for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True):
            sheet.reset_dimensions()  # some programs write them wrongly
            rows = itertools.islice(sheet.iter_rows(values_only=True), MAX_ROWS + 1)
            if sheet.sheet_state == "visible":
                sheets.append([list(map(_text, row[:MAX_COLUMNS])) for row in rows])
    except Exception as error:  # zip, XML and openpyxl each raise errors of their own
        raise BadInput(f"{name}: this workbook is damaged, or has a password.") from error
    if any(len(rows) > MAX_ROWS for rows in sheets):
        raise BadInput(f"{name}: it is over the limit of {MAX_ROWS:,} rows.")
    widths = [max(map(len, rows), default=0) for rows in sheets]
    return [
        [(line, row + [""] * (width - len(row))) for line, row in enumerate(rows, 1)]
        for rows, width in zip(sheets, widths, strict=True)
    ]


def _text(cell: object) -> str:
    whole = isinstance(cell, float) and cell.is_integer()
    return "" if cell is None else f"{cell:.0f}" if whole else str(cell).strip()
