"""What the verbs share: going on past a bad file, and printing."""

import json
import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from assistant.errors import BadInput

T = TypeVar("T")


def each(items: Iterable[T], work: Callable[[T], None]) -> int:
    """Works on every item, even after a bad one. Returns the exit status: 1 if any was refused."""
    status = 0
    for item in items:
        try:
            work(item)
        except BadInput as error:
            print(f"handlens: {error}", file=sys.stderr, flush=True)
            status = 1
    return status


def print_json(record: dict[str, Any]) -> None:
    print(json.dumps(record), flush=True)


class ProgressLines:
    """Tells of a first download or conversion, in lines that a screen reader can follow."""

    def __init__(self) -> None:
        self._last = ""

    def __call__(self, stage: str, share: float) -> None:
        line = f"handlens: {stage} a model, once: {int(share * 5) * 20}%"
        if line != self._last:
            print(line, file=sys.stderr, flush=True)
        self._last = line
