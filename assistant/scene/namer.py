"""Names the thing at a point, as exactly as the evidence allows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from assistant.scene.embedder import PATCHES, SHARPNESS, Embedder
from assistant.scene.jobs import Known
from assistant.scene.picture import Picture
from assistant.scene.taught import matches, signature
from assistant.scene.vocabulary import Thing

# Crops, as shares of the picture's shorter side: near ones for small things and a wide one for
# large. Within each, the pooling attends to the point, loosely and tightly.
CROPS, FOCUSES = (0.28, 0.5, 1.0), (0.15, 0.07)
LOOSEST = 0.3  # one more, which takes in a whole taught thing
TEMPERATURE = 1.5
SURE, SURE_OF_KIND, SURE_OF_GROUP = 0.4, 0.55, 0.45
OWN_BODY = 2.5  # the log-odds taken from the user's body and clothes, on a camera that faces them


@dataclass(frozen=True)
class Guess:
    thing: Thing | None  # None when no name is sure enough
    groups: tuple[str, ...] = ()  # the general words that are sure, when no name is
    taught: tuple[str, ...] = ()  # the user's own name for it, or two that are alike

    def is_a(self, *words: str) -> bool:
        return self.thing.is_a(*words) if self.thing else any(g in words for g in self.groups)


class Namer:
    def __init__(
        self, embedder: Embedder, things: Sequence[Thing], progress: Callable[[float], None]
    ):
        self.embedder, self.things = embedder, things
        self.vectors = embedder.vocabulary([thing.name for thing in things], progress)
        self._named = {thing.name: thing for thing in things}
        self._members: dict[str, list[int]] = {}
        for index, thing in enumerate(things):
            for word in (thing.name, *thing.kinds):
                self._members.setdefault(word, []).append(index)

    def members(self, *words: str) -> list[int]:
        """The things that are any of these."""
        return sorted({index for word in words for index in self._members.get(word, [])})

    def look(self, picture: Picture, at: np.ndarray, check: Callable[[], None]) -> np.ndarray:
        """What is at this pixel, as a vector to compare with names."""
        return _summary(self.views(picture, at, check))

    def views(self, picture: Picture, at: np.ndarray, check: Callable[[], None]) -> np.ndarray:
        """A vector for each crop and each focus."""
        views = []
        for share in CROPS:
            check()
            crop, corner = picture.square(at, share)
            patches = corner + PATCHES * len(crop)
            distances = ((patches - at) ** 2).sum(1) / len(crop) ** 2
            focus = np.array([-distances / (2 * width**2) for width in (*FOCUSES, LOOSEST)])
            views.append(self.embedder.picture(crop, focus - 4 * picture.is_hidden(patches)))
        return np.array(views)

    def recognise(self, views: np.ndarray, facing: bool, known: Sequence[Known]) -> Guess:
        guess = self.guess(self.odds(_summary(views), facing))
        return replace(guess, taught=tuple(matches(signature(views), known)))

    def odds(
        self, view: np.ndarray, facing: bool = False, extra: np.ndarray | None = None
    ) -> np.ndarray:
        """A probability for each thing, and then for each of the `extra` vectors."""
        vectors = self.vectors if extra is None else np.vstack([self.vectors, extra])
        logits = SHARPNESS / TEMPERATURE * (view @ vectors.T)
        if facing:
            logits[..., self.members("body", "clothing")] -= OWN_BODY
        odds = np.exp(logits - logits.max(-1, keepdims=True))
        return odds / odds.sum(-1, keepdims=True)

    def guess(self, odds: np.ndarray) -> Guess:
        def belief(word: str) -> float:
            return float(odds[self._members[word]].sum())

        def is_sure(thing: Thing) -> bool:
            # A kind of a thing adds little when right, so it has to be surer.
            narrow = bool(thing.kinds) and thing.kinds[0] in self._named
            return belief(thing.name) >= (SURE_OF_KIND if narrow else SURE)

        likely = [self.things[index] for index in odds.argsort()[::-1][:10]]
        words = dict.fromkeys(word for thing in likely for word in (thing.name, *thing.kinds))
        sure = [
            self._named[word]
            for word in words
            if word in self._named and is_sure(self._named[word])
        ]
        if sure:
            broadest = max(sure, key=lambda thing: belief(thing.name))
            return Guess(
                max((t for t in sure if t.is_a(broadest.name)), key=lambda t: len(t.kinds))
            )
        for thing in likely:
            groups = tuple(
                k for k in thing.kinds if k not in self._named and belief(k) >= SURE_OF_GROUP
            )
            if groups:
                return Guess(None, groups)
        return Guess(None)


def _summary(views: np.ndarray) -> np.ndarray:
    return views[:, : len(FOCUSES)].mean((0, 1))
