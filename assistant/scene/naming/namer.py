"""Turns a picture's vector into a name, as exactly as the evidence allows."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from assistant.scene.models.embedder import Embedder
from assistant.scene.naming.vocabulary import CONTAINER, Thing
from assistant.specs import NAMER
from assistant.speech.english import folded, singulars

# A thing is named as a packet when its packets hold this share of the belief in it.
PACKED = 0.4


@dataclass(frozen=True)
class Guess:
    thing: Thing | None  # None when no name is sure enough
    groups: tuple[str, ...] = ()  # the general words that are sure, when no name is
    belief: float = 0.0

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
        self._meanings: dict[str, list[str]] = {}
        for index, thing in enumerate(things):
            for word in (thing.name, *thing.kinds):
                self._members.setdefault(word, []).append(index)
            for word in thing.synonyms:
                self._meanings.setdefault(word, []).append(thing.name)
        self._packets = {
            index: [_as_printed(folded(word)) for word in self.contents(thing)]
            for index, thing in enumerate(things)
            if thing.packaging
        }
        self._vector_of = lru_cache(64)(lambda name: embedder.names([name]))

    def members(self, *words: str) -> list[int]:
        """The indices of the things that have any of these words as their name or kind."""
        return sorted({index for word in words for index in self._members.get(word, [])})

    def meant_by(self, words: str) -> list[int]:
        """The things that a user's words cover, by any of their names and in the plural too."""
        for form in (words, *singulars(words), f"{words}s"):
            if members := self.members(form, *self._meanings.get(form, ())):
                return members
        return []

    def contents(self, thing: Thing) -> tuple[str, ...]:
        """The words for what is in a packet."""
        inside = self._named.get(thing.kinds[0]) if thing.packaging else thing
        return (inside.name, *inside.synonyms) if inside else ()

    def logits(self, view: np.ndarray, facing: bool = False) -> np.ndarray:
        logits = NAMER.sharpness * (view @ self.vectors.T)
        if facing:
            logits[..., self.members("body", "clothing")] -= NAMER.own_body
        return logits

    def odds(self, view: np.ndarray) -> np.ndarray:
        """A probability for each thing."""
        return softmax(self.logits(view))

    def belief_in(self, words: str, view: np.ndarray, softness: float = 1) -> np.ndarray:
        """The probability that a view shows this, whether or not it is in the vocabulary."""
        logits, members = self.logits(view), self.meant_by(words)
        if not members:
            own = NAMER.sharpness * (view @ self._vector_of(words).T)
            logits, members = np.concatenate([logits, own], -1), [-1]
        return softmax(logits / softness)[..., members].sum(-1)

    def locator(self, words: str) -> Callable[[np.ndarray], np.ndarray]:
        """A function that scores views for the thing, softened so that it ranks places better."""
        return partial(self.belief_in, words, softness=2)

    def family(self, thing: Thing) -> str:
        """What gives a thing its shape: "cup" for a mug, and "container" for a carton of juice."""
        if thing.packaging:
            return CONTAINER
        return thing.kinds[0] if thing.kinds and thing.kinds[0] in self._named else thing.name

    def with_print(self, logits: np.ndarray, lines: Sequence[str]) -> np.ndarray:
        """The logits, once the print on the thing is allowed for."""
        # The model reads print too, and takes a note about tea for tea. So what the print mentions
        # is ruled out, unless the thing still looks like a packet without it.
        mentioned = self._mentioned(lines)
        unread = logits.copy()
        unread[
            self.members(*(self.contents(self.things[index])[0] for index in mentioned))
        ] = -np.inf
        if softmax(unread)[self.members(CONTAINER, "label")].sum() < NAMER.still_a_packet:
            return unread
        # A list of ingredients names much that the packet is not.
        titles = [line for line in lines if len(line.split()) <= 4 and not re.search("[,:] ", line)]
        labelled = logits.copy()
        labelled[self._mentioned(titles)] += NAMER.on_the_label
        return labelled

    def _mentioned(self, lines: Sequence[str]) -> list[int]:
        """The packets whose contents these lines name."""
        printed = f" {' '.join(map(folded, lines))} "
        return [index for index, words in self._packets.items() if any(w in printed for w in words)]

    def guess(self, odds: np.ndarray, needed: float, for_contents: float) -> Guess:
        """The best name with `needed` belief, or `for_contents` if it is what a packet holds."""

        def belief(word: str) -> float:
            return float(odds[self._members[word]].sum())

        def is_sure(thing: Thing) -> bool:
            hidden = self.things[int(odds.argmax())].packaging and not thing.is_only_a_holder
            return belief(thing.name) >= (for_contents if hidden else needed)

        likely = [self.things[index] for index in odds.argsort()[::-1][:10]]
        words = dict.fromkeys(word for thing in likely for word in (thing.name, *thing.kinds))
        named = [self._named[word] for word in words if word in self._named]
        if sure := list(filter(is_sure, named)):
            # What is in a packet matters more than the packet.
            broad = max(sure, key=lambda thing: (not thing.is_only_a_holder, belief(thing.name)))
            return Guess(self._narrowed(broad, sure, odds), belief=belief(broad.name))
        for thing in likely:
            groups = tuple(
                k
                for k in thing.kinds
                if k not in self._named and belief(k) >= max(NAMER.sure_of_group, needed)
            )
            if groups:
                return Guess(None, groups, belief(groups[0]))
        return Guess(None)

    def _narrowed(self, broad: Thing, sure: list[Thing], odds: np.ndarray) -> Thing:
        """The narrowest kind of `broad` that is sure. It adds little if right, so needs more."""
        members = self._members[broad.name]
        packets = [index for index in members if self.things[index].packaging]
        if not broad.is_a(CONTAINER) and odds[packets].sum() >= PACKED * odds[members].sum():
            best = self.things[max(packets, key=odds.__getitem__)]
            alike = [index for index in packets if self.things[index].packaging == best.packaging]
            if odds[alike].sum() >= NAMER.sure_of_kind * odds[packets].sum():
                # "Milk" is sure, where "oat milk" may not be, so the first listed is the fallback.
                return best if best in sure else self.things[alike[0]]
        enough = NAMER.sure_of_kind * odds[members].sum()
        kinds = [
            t for t in sure if t.is_a(broad.name) and odds[self._members[t.name]].sum() >= enough
        ]
        return max(kinds, key=lambda thing: len(thing.kinds))


def _as_printed(word: str) -> str:
    """The word as it is sought in print: the longer it is, the more a compound may hide it."""
    return f" {word} " if len(word) < 4 else f"{word} " if len(word) < 6 else word


def softmax(logits: np.ndarray) -> np.ndarray:
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    return raised / raised.sum(-1, keepdims=True)
