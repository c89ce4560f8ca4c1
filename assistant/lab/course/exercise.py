"""Tells a student whether an answer is right, without giving it away."""

from enum import Enum
from typing import Any

import numpy as np


class Verdict(Enum):
    UNTRIED = "Not tried yet. Put your answer in place of `...`, and run the cell again."
    WRONG = "Not yet. Try again, or open the solution below."
    RIGHT = "Right."

    def __bool__(self) -> bool:
        return self is Verdict.RIGHT

    def __repr__(self) -> str:
        return self.value


def check(answer: Any, expected: Any, within: float = 1e-3) -> Verdict:
    if answer is ... or (isinstance(answer, list) and any(part is ... for part in answer)):
        return Verdict.UNTRIED
    try:
        given, wanted = np.asarray(answer), np.asarray(expected)
        if given.shape != wanted.shape:
            return Verdict.WRONG
        numeric = wanted.dtype.kind in "fc"
        right = np.allclose(given, wanted, 0, within) if numeric else (given == wanted).all()
    except (TypeError, ValueError):
        return Verdict.WRONG
    return Verdict.RIGHT if right else Verdict.WRONG
