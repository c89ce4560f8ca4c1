"""Sets how much data a lesson uses, and keeps the results that it hands on to later lessons."""

import os
import pickle
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from assistant.errors import BadInput
from assistant.lab.course.show import note
from assistant.paths import EXPORTS, write_private

if TYPE_CHECKING:  # it imports torch, which several lessons do without
    from assistant.lab.training.loop import Schedule

T = TypeVar("T")
ROOT = EXPORTS.parent
NOTEBOOKS = ROOT / "notebooks"
FOLDER_VARIABLE, REDUCED_VARIABLE = "HANDLENS_COURSE", "HANDLENS_COURSE_REDUCED"
# The lesson that makes each saved result.
MADE_IN = {"real": 2, "renders": 3, "classifier": 4, "graph": 4, "settings": 5}


class Lesson:
    def __init__(self, full: bool = False):
        """`full` takes all of the data, and the library's own schedules."""
        self.reduced = bool(os.environ.get(REDUCED_VARIABLE))
        self.full = full and not self.reduced
        # A kernel starts in notebooks/, but `make` counts paths from the top of the clone.
        self.folder = ROOT / (os.environ.get(FOLDER_VARIABLE) or "runs/course")
        if self.folder.resolve().is_relative_to(EXPORTS.resolve()):
            raise BadInput(f"{FOLDER_VARIABLE} must name a folder outside exports.")
        self.folder.mkdir(parents=True, exist_ok=True)

    def size(self, usual: int, full: int, reduced: int | None = None) -> int:
        if self.reduced:
            return reduced or max(usual // 25, 2)
        return full if self.full else usual

    def some(self, items: Sequence[T], usual: int, reduced: int | None = None) -> list[T]:
        """As many items as the lesson's size allows, evenly spread and in their own order."""
        count = min(self.size(usual, len(items), reduced), len(items))
        return [items[place] for place in np.linspace(0, len(items) - 1, count, dtype=int)]

    def schedule(self, full: "Schedule", steps: int) -> "Schedule":
        if self.full:
            return full
        if self.reduced:
            return replace(full, epochs=1, steps=max(steps // 60, 1))
        return replace(full, epochs=2, steps=steps // 2)

    def save(self, name: str, result: object) -> None:
        write_private(path := self.folder / f"{name}.pickle", pickle.dumps(result))
        note(f"Saved as `{shown(path)}`.")

    def load(self, name: str, otherwise: Callable[[], T]) -> T:
        path, whose = self.folder / f"{name}.pickle", f"`{name}` from lesson {MADE_IN[name]}"
        try:
            result = pickle.loads(path.read_bytes())
        except (OSError, EOFError, pickle.UnpicklingError, AttributeError, ImportError):
            note(f"There is no usable {whose}, so a quick stand-in takes its place.")
            return otherwise()
        note(f"Loaded your {whose}.")
        return result


def shown(path: Path) -> str:
    """The path as one would type it at the top of the clone."""
    return path.relative_to(ROOT).as_posix() if path.is_relative_to(ROOT) else str(path)
