"""Reads the places for `identify`: `--at X,Y`, or a table as people really save it."""

import re
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from assistant.errors import BadInput
from assistant.tables import Row, read_table, read_up_to

COLUMNS = {"file": "file", "x": "x", "y": "y"}


@dataclass(frozen=True)
class Place:
    file: str  # as given
    path: Path
    at: tuple[float, float] | None = None


def parse_at(text: str) -> tuple[float, float]:
    try:
        x, y = map(_number, text.strip("() ").split(","))
    except ValueError:
        raise BadInput(f"--at {text}: give two numbers of pixels, such as 320,240.") from None
    return x, y


def read_points(path: Path) -> list[Place | BadInput]:
    """A place for each row, or what is wrong with that row."""
    rows, separator = read_table(str(path), read_up_to(path), COLUMNS, len(COLUMNS))
    return [_place(path, row, separator) for row in rows]


def _place(table: Path, row: Row, separator: str) -> Place | BadInput:
    where, (file, x, y) = f"{table}, line {row.line}", row.cells.values()
    if row.overflows:
        return BadInput(f"{where}: it has more cells than the header. Quote any that hold a comma.")
    try:
        at = _number(x), _number(y)
        # Tables with semicolons come from places where 1.234 may be a thousand.
        if separator == ";" and any(re.fullmatch(r"\d{1,2}\.\d{3}", cell) for cell in (x, y)):
            raise ValueError
    except ValueError:
        return BadInput(
            f"{where}: expected a file and two plain numbers, but found: {file}, {x}, {y}"
        )
    beside = table.parent / file
    return Place(file, beside if not Path(file).exists() and beside.exists() else Path(file), at)


def _number(typed: str) -> float:
    text = re.sub(r"(?<=\d) (?=\d{3}\b)", "", normalize("NFKC", typed))
    # 1,234 could be a thousand or a decimal, so a comma before exactly three digits is refused.
    if not re.fullmatch(r"[+-]?(\d+(\.\d*|,(?!\d{3}$)\d+)?|\.\d+)([eE][+-]?\d+)?", text.strip()):
        raise ValueError(text)
    return float(text.replace(",", "."))
