"""Knows a taught thing again by its views. The bars were set on the groceries' train split."""

from collections.abc import Sequence

import numpy as np

from assistant.scene.jobs import VIEW_WIDTH, Known

NEAR, WIDE = np.s_[..., : VIEW_WIDTH // 2], np.s_[..., VIEW_WIDTH // 2 :]
# The wide view tells products apart best. The more alike a thing's own views are, the more is
# asked of a new one. The near view must agree, or any small thing before the same wall would pass.
BAR, OWN_SHARE, MOST_ALIKE, NEAR_BAR = 0.277, 0.7, 0.97, 0.72
FIND_BAR = 0.82  # of the near view alone, since a thing that is sought is seldom framed as taught
TIE, TWIN = 0.004, 0.93


def signature(views: np.ndarray) -> np.ndarray:
    """From `Namer.views`: a unit vector of the thing itself, and one of it in its place."""
    near, wide = views[:2, 0].mean(0), views[1:, 2].mean(0)
    return np.concatenate([near / np.linalg.norm(near), wide / np.linalg.norm(wide)])


def likeness(seen: np.ndarray, known: Known, part: tuple = WIDE) -> float:
    return float(known.vectors[part].mean(0) @ seen[part])


def matches(seen: np.ndarray, known: Sequence[Known]) -> list[str]:
    """The taught name for this view; or none; or two, when they cannot be told apart."""
    ranked = sorted(known, key=lambda thing: -likeness(seen, thing))
    if not ranked or likeness(seen, best := ranked[0], NEAR) < NEAR_BAR:
        return []
    views = best.vectors[WIDE]
    pairs = (views @ views.T)[np.triu_indices(len(views), 1)]
    own = min(float(pairs.mean()), MOST_ALIKE) if len(pairs) else MOST_ALIKE
    if likeness(seen, best) < BAR + OWN_SHARE * own:
        return []
    return [
        thing.name for thing in ranked[:2] if likeness(seen, best) - likeness(seen, thing) < TIE
    ]


def twin(new: Known, others: Sequence[Known]) -> str | None:
    """Another taught thing that may be mistaken for this one."""
    alike = {other.name: likeness(new.vectors.mean(0), other) for other in others}
    return max((name for name in alike if alike[name] > TWIN), key=alike.__getitem__, default=None)
