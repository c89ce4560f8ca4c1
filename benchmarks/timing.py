"""Small measuring tools."""

import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import TypeVar

import psutil

T = TypeVar("T")


def seconds(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started


def median_seconds(work: Callable[[T], object], cases: Iterable[T]) -> float:
    """The median time of `work` over the cases, without the first, which only warms up."""
    return median([seconds(lambda case=case: work(case)) for case in cases][1:])  # type: ignore[misc]


def command_seconds(*arguments: str | Path) -> float:
    command = [sys.executable, "-m", "assistant.cli.main", *arguments]
    return seconds(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))


def megabytes(pid: int | None = None) -> int:
    """The resident memory of a process and all its children."""
    parent = psutil.Process(pid)
    return round(sum(p.memory_info().rss for p in (parent, *parent.children(recursive=True))) / 1e6)
