"""Finds a number pad among labels, and fills the gaps that its grid leaves in no doubt."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from assistant.scene.panel.labels import digit_on
from assistant.scene.panel.layout import KeyArea

COLUMNS = (2, 3, 4, 5)  # the widths that a pad may have
LEAST_DIGITS = 5  # three fit any grid, so two more have to bear it out
ASTRAY = 0.15  # the furthest that a digit may lie from its place, in steps of the grid
ASKEW = 0.3  # the largest cosine between a pad's rows and its columns


def with_pad_filled(labels: Sequence[KeyArea]) -> list[KeyArea] | None:
    """The labels with the missing digits among them, or None if they hold no number pad."""
    counts = Counter(digit_on(key.label) for key in labels)
    seen = {n: key for key in labels if (n := digit_on(key.label)) and counts[n] == 1}
    if len(seen) < LEAST_DIGITS:
        return None
    grids = [grid for columns in COLUMNS if (grid := _grid(seen, columns)) is not None]
    if len(grids) != 1:
        return None
    (places,), filled = grids, list(labels)
    step = min(np.hypot(*(places[n] - places[0])) for n in range(1, 9))
    half = np.median([key.half for key in seen.values()], 0)
    # A pad with no 0 may end at any digit, as the floors of a lift do.
    for digit in set(range(1, 10 if counts[0] else max(seen))) - set(seen):
        place = places[digit - 1]
        there = [key for key in filled if (np.abs(key.middle - place) < key.half + step / 4).all()]
        if all(len(key.label) <= 1 for key in there):  # nothing, or the digit misread
            filled = [
                *(key for key in filled if key not in there),
                KeyArea(str(digit), place, half),
            ]
    return filled


def _grid(seen: dict[int, KeyArea], columns: int) -> np.ndarray | None:
    """The places of 1 to 9 on an even grid of this width, if every digit seen is in its place."""
    cells = np.array([[n % columns, n // columns, 1] for n in range(9)], float)
    known, middles = cells[[n - 1 for n in seen]], np.array([key.middle for key in seen.values()])
    fit, _, rank, _ = np.linalg.lstsq(known, middles, rcond=None)
    steps = np.hypot(*fit[:2].T)
    is_even = np.hypot(*(known @ fit - middles).T).max() < ASTRAY * steps.min()
    is_square = abs(fit[0] @ fit[1]) < ASKEW * steps.prod()
    return cells @ fit if rank == 3 and is_even and is_square else None
