"""The report's statistics. Every interval is at 95%."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

Z = 1.959964


class Estimate(NamedTuple):
    """A value and its interval. Any part that the sample is too small to give is NaN."""

    n: int
    value: float
    low: float
    high: float


def adjusted_wald(successes: int, trials: int) -> Estimate:
    """A rate with Agresti and Coull's (1998) interval, whose coverage holds in small samples."""
    if not trials:
        return Estimate(0, math.nan, math.nan, math.nan)
    adjusted = (successes + Z**2 / 2) / (trials + Z**2)
    margin = Z * math.sqrt(adjusted * (1 - adjusted) / (trials + Z**2))
    return Estimate(
        trials, successes / trials, max(adjusted - margin, 0), min(adjusted + margin, 1)
    )


def mean(values: ArrayLike) -> Estimate:
    """The mean, with its interval from Student's t."""
    numbers = np.asarray(values, float)
    if (count := len(numbers)) < 2:
        return Estimate(count, float(numbers[0]) if count else math.nan, math.nan, math.nan)
    middle, margin = (
        float(numbers.mean()),
        float(special.stdtrit(count - 1, 0.975) * _error(numbers)),
    )
    return Estimate(count, middle, middle - margin, middle + margin)


def exponentiated(logarithm: Estimate) -> Estimate:
    with np.errstate(over="ignore"):
        return Estimate(logarithm.n, *np.exp(logarithm[1:]).tolist())


def geometric_mean(values: ArrayLike) -> Estimate:
    return exponentiated(mean(np.log(np.asarray(values, float))))


def paired_p(differences: ArrayLike) -> float:
    """The two-sided p-value of the paired t-test, or NaN if the differences are all alike."""
    numbers = np.asarray(differences, float)
    if len(numbers) < 2 or _error(numbers) < 1e-12:
        return math.nan
    return float(2 * special.stdtr(len(numbers) - 1, -abs(numbers.mean()) / _error(numbers)))


def holm(values: Sequence[float]) -> list[float]:
    """Adjusts p-values for multiple comparisons, by Holm's method."""
    known = sorted(value for value in values if not math.isnan(value))
    raised = np.maximum.accumulate(np.multiply(known, range(len(known), 0, -1))).clip(0, 1)
    return [p if math.isnan(p) else float(raised[known.index(p)]) for p in values]


def _error(numbers: np.ndarray) -> float:
    return float(numbers.std(ddof=1)) / math.sqrt(len(numbers))
