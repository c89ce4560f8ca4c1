"""Knows again the things that were taught with 0.2.0, whose stored views are of fixed crops."""

from collections.abc import Sequence

import numpy as np

from assistant.profile import CROP_VIEW_WIDTH, TaughtThing
from assistant.scene.evidence import Evidence
from assistant.scene.models.embedder import focus_on

NEAR, WIDE = np.s_[..., : CROP_VIEW_WIDTH // 2], np.s_[..., CROP_VIEW_WIDTH // 2 :]
CROPS, NEAR_FOCUS, WIDE_FOCUS = (0.28, 0.5, 1.0), 0.15, 0.3
# The wide view tells products apart best. The more alike a thing's own views are, the more is
# asked of a new one. The near view must agree, or any small thing before the same wall would pass.
BAR, OWN_SHARE, MOST_ALIKE, NEAR_BAR = 0.277, 0.7, 0.97, 0.72
# A search needs this likeness of the near view alone, as the thing is seldom framed as taught.
FIND_BAR = 0.82
# Two things whose likenesses are closer than this cannot be told apart.
TIE = 0.004


def signature(evidence: Evidence, at: np.ndarray) -> np.ndarray:
    """A unit vector of the thing itself, and one of it in its place."""

    def mean(shares: Sequence[float], width: float) -> np.ndarray:
        total = np.zeros(CROP_VIEW_WIDTH // 2)
        for box in (evidence.picture.square_box(at, share) for share in shares):
            total += evidence.view(box, focus_on((at - box[:2]) / (box[2] - box[0]), width))
        return total / np.linalg.norm(total)

    return np.concatenate([mean(CROPS[:2], NEAR_FOCUS), mean(CROPS[1:], WIDE_FOCUS)])


def likeness(seen: np.ndarray, known: TaughtThing, part: tuple = WIDE) -> float:
    return float(known.vectors[part].mean(0) @ seen[part])


def matches(seen: np.ndarray, known: Sequence[TaughtThing]) -> list[str]:
    """The taught name for this view; or none; or two, when they cannot be told apart."""
    ranked = sorted(known, key=lambda thing: -likeness(seen, thing))
    if likeness(seen, best := ranked[0], NEAR) < NEAR_BAR:
        return []
    views = best.vectors[WIDE]
    pairs = (views @ views.T)[np.triu_indices(len(views), 1)]
    own = min(float(pairs.mean()), MOST_ALIKE) if len(pairs) else MOST_ALIKE
    if likeness(seen, best) < BAR + OWN_SHARE * own:
        return []
    return [
        thing.name for thing in ranked[:2] if likeness(seen, best) - likeness(seen, thing) < TIE
    ]


def is_found(seen: np.ndarray, sought: TaughtThing, known: Sequence[TaughtThing]) -> bool:
    rivals = (likeness(seen, thing, NEAR) for thing in known)
    return likeness(seen, sought, NEAR) >= max(FIND_BAR, *rivals)
