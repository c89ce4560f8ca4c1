"""Looks for a named thing, and gives its direction as a clock position."""

import math
import re
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from assistant.scene import taught
from assistant.scene.embedder import PATCHES
from assistant.scene.jobs import FindJob, Result
from assistant.scene.namer import Namer
from assistant.scene.picture import Picture
from assistant.scene.wording import capitalised

SPOTS = (np.stack(np.meshgrid(*[np.arange(7)] * 2), -1).reshape(-1, 2) + 0.5) / 7
FOCUS = -((PATCHES - SPOTS[:, None]) ** 2).sum(2) / (2 * 0.06**2)
WORTH_A_LOOK, FOUND = 0.03, 0.35
TAUGHT_SHARPNESS = 10.0  # makes odds of a likeness, to rank the spots by
CENTRED = 0.12  # of the shorter side


def clock_position(right: float, down: float) -> int:
    """On a clock that hangs in front of the user: 12 is up, and 3 is to their right."""
    return round(math.atan2(right, -down) / math.tau * 12) % 12 or 12


class Finder:
    def __init__(self, namer: Namer):
        self._namer = namer
        self._meaning = lru_cache(16)(self._look_up)

    def __call__(self, picture: Picture, job: FindJob, check: Callable[[], None]) -> Result:
        name = _bare(job.thing) or job.thing
        known = next((thing for thing in job.known if _bare(thing.name) == name), None)
        members, extra = ([], None) if known else self._meaning(name)

        def belief(views: np.ndarray) -> np.ndarray:
            if known:
                return np.exp(
                    TAUGHT_SHARPNESS
                    * (views @ known.vectors[taught.NEAR].mean(0) - taught.FIND_BAR)
                )
            return self._namer.odds(views, extra=extra)[..., members].sum(-1)

        def is_there(at: np.ndarray) -> bool:
            if not known:
                return bool(belief(self._namer.look(picture, at, check)) >= FOUND)
            seen = taught.signature(self._namer.views(picture, at, check))
            likeness = {k.name: taught.likeness(seen, k, taught.NEAR) for k in job.known}
            return likeness[known.name] >= max(taught.FIND_BAR, *likeness.values())

        # One pass over each end of the picture ranks its spots; the best two get a proper look.
        spots: list[tuple[float, np.ndarray]] = []
        ends = (
            [np.zeros(2), picture.size]
            if picture.size.max() > 1.1 * picture.size.min()
            else [np.zeros(2)]
        )
        for end in ends:
            check()
            crop, corner = picture.square(end, 1)
            beliefs = belief(self._namer.embedder.picture(crop, FOCUS))
            spots += zip(beliefs.tolist(), corner + SPOTS * len(crop), strict=True)
        for _ in range(2):
            best, peak = max(spots, key=lambda spot: spot[0])
            if best < WORTH_A_LOOK:
                break
            reach = 0.25 * picture.size.min()
            near = [(b, at) for b, at in spots if np.hypot(*(at - peak)) < reach]
            middle = np.average([at for _, at in near], 0, [b**2 for b, _ in near])
            if is_there(middle):
                return _direction(
                    f"looks like {known.name}" if known else name, picture, middle, job.facing
                )
            spots = [(b * (np.hypot(*(at - peak)) >= reach), at) for b, at in spots]
        return Result(f"{capitalised(name)}: not in view, as far as I can tell.")

    def _look_up(self, name: str) -> tuple[list[int], np.ndarray | None]:
        """The vocabulary's things that count as this one or, for a new word, its own vector."""
        namer = self._namer
        for form in (name, name.removesuffix("s"), name.removesuffix("es"), f"{name}s"):
            if members := namer.members(
                form, *(t.name for t in namer.things if form in t.synonyms)
            ):
                return members, None
        return [len(namer.things)], namer.embedder.names([name])


def _bare(words: str) -> str:
    lead_in = r"^(?:(?:where (?:is|are)|where's|find|my|the|an?|some) )+"
    return re.sub(lead_in, "", words.lower()).strip(" ?.!")


def _direction(name: str, picture: Picture, at: np.ndarray, facing: bool) -> Result:
    right, down = (at - picture.size / 2) / picture.size.min()
    if math.hypot(right, down) < CENTRED:
        where = "in the middle"
    else:
        where = f"at {clock_position(-right if facing else right, down)} o'clock"
    ring = np.linspace(0, math.tau, 16, endpoint=False)
    outline = at + 0.12 * picture.size.min() * np.column_stack([np.cos(ring), np.sin(ring)])
    return Result(f"{capitalised(name)}, {where}.", name, outline=picture.to_shares(outline))
