"""Knows a taught thing again by its looks, its colours and the print on it."""

from collections.abc import Sequence
from difflib import SequenceMatcher

import cv2
import numpy as np

from assistant.findings import Glimpse
from assistant.profile import COLOUR_BINS, CROP_VIEW_WIDTH, TaughtThing
from assistant.scene.evidence import Evidence
from assistant.scene.models.embedder import focus_on
from assistant.scene.naming import taught_by_crops
from assistant.scene.naming.extent import Extent
from assistant.scene.naming.label import STRENGTH, SURE_OF_KNOWN_WORD
from assistant.scene.naming.namer import Namer
from assistant.specs import NAMER
from assistant.speech.english import folded

# A view is three unit vectors: of the thing itself, of it in its place, and of its colours.
NEAR, WIDE, COLOURS = (
    np.s_[..., : CROP_VIEW_WIDTH // 2],
    np.s_[..., CROP_VIEW_WIDTH // 2 : CROP_VIEW_WIDTH],
    np.s_[..., CROP_VIEW_WIDTH:],
)
# The width of the wide view's focus, as a share of the picture, and the most printed words kept.
WIDE_FOCUS, MOST_WORDS = 0.25, 12


def glimpse(evidence: Evidence, extent: Extent) -> Glimpse:
    picture, box = evidence.picture, extent.crop
    near = evidence.view(box, extent.focus(box), evenly=True)
    wide = evidence.view(focus=focus_on(extent.middle / picture.size, WIDE_FOCUS), evenly=True)
    around = picture.square(extent.middle, 0.6)[0]
    colours = np.sqrt((_histogram(extent.pixels(picture.pixels)) + _histogram(around)) / 2)
    text = " ".join(
        line.text for line in evidence.print_on(extent) if line.sureness >= SURE_OF_KNOWN_WORD
    )
    # A strength is the only number kept: others, such as dates, change from packet to packet.
    words = [folded(strength).replace(" ", "") for strength in STRENGTH.findall(text)]
    words += [word for word in folded(text).split() if len(word) >= 4 and word.isalpha()]
    view = np.concatenate([near, wide, colours]).astype("<f2").tobytes()
    return Glimpse(view, tuple(dict.fromkeys(words))[:MOST_WORDS])


def recognised(evidence: Evidence, extent: Extent, known: Sequence[TaughtThing]) -> list[str]:
    """The taught name of this thing; or none; or two, when they cannot be told apart."""
    newer, older = ([k for k in known if k.is_by_crops is old] for old in (False, True))
    if newer and (names := matches(glimpse(evidence, extent), newer, evidence.tools.namer)):
        return names
    if older:
        return taught_by_crops.matches(taught_by_crops.signature(evidence, extent.point), older)
    return []


def matches(seen: Glimpse, known: Sequence[TaughtThing], namer: Namer) -> list[str]:
    alike = {
        thing.name: float(parts @ NAMER.likeness_weights)
        for thing in known
        if (parts := likenesses(seen, thing, namer))[0] >= NAMER.near_enough
        and not _is_another_label(seen.words, thing.words)
    }
    ranked = sorted(alike, key=alike.__getitem__, reverse=True)
    if not ranked or alike[ranked[0]] < NAMER.same_thing:
        return []
    return [name for name in ranked[:2] if alike[ranked[0]] - alike[name] < NAMER.tied_things]


def likenesses(seen: Glimpse, known: TaughtThing, namer: Namer) -> np.ndarray:
    """The measures of likeness to a taught thing, in the order of `NAMER.likeness_weights`."""
    view, views = _vector(seen), known.vectors
    looks = [_cosine(view[part], views[part]) for part in (NEAR, WIDE, COLOURS)]
    name = _cosine(np.sqrt(namer.odds(view[WIDE])), np.sqrt(namer.odds(views[WIDE])))
    words = [word for word in seen.words if word.isalpha()] if known.words else []
    shared = sum(any(_same_word(word, own) for own in known.words) for word in words)
    agrees = shared == len(words) >= 2 and looks[0] > NAMER.near_with_label
    return np.array([*looks, name, min(shared, 3), min(len(words) - shared, 2), agrees])


def is_found(
    evidence: Evidence, extent: Extent, sought: TaughtThing, known: Sequence[TaughtThing]
) -> bool:
    """Whether the extent is the sought thing, by its near view alone, as it may have moved."""
    rivals = [thing for thing in known if thing.is_by_crops is sought.is_by_crops]
    if sought.is_by_crops:
        crops = taught_by_crops.signature(evidence, extent.point)
        return taught_by_crops.is_found(crops, sought, rivals)
    seen = glimpse(evidence, extent)
    near = {thing.name: _cosine(_vector(seen)[NEAR], thing.vectors[NEAR]) for thing in rivals}
    best = near[sought.name] >= max(NAMER.near_when_sought, *near.values())
    return best and not _is_another_label(seen.words, sought.words)


def twin(new: TaughtThing, others: Sequence[TaughtThing]) -> str | None:
    """Another taught thing that may be mistaken for this one."""
    alike = {
        other.name: _cosine(new.vectors[WIDE].mean(0), other.vectors[WIDE]) for other in others
    }
    return max(
        (name for name in alike if alike[name] > NAMER.twins), key=alike.__getitem__, default=None
    )


def _vector(seen: Glimpse) -> np.ndarray:
    return np.frombuffer(seen.view, "<f2").astype("f")


def _cosine(seen: np.ndarray, views: np.ndarray) -> float:
    usual = views.mean(0)
    return float(seen @ usual / max(np.linalg.norm(seen) * np.linalg.norm(usual), 1e-9))


def _same_word(one: str, other: str) -> bool:
    """Allows for a misread letter, and for a word that runs round the side."""
    return one in other or other in one or SequenceMatcher(None, one, other).ratio() > 0.8


def _is_another_label(seen: Sequence[str], taught: Sequence[str]) -> bool:
    """Whether the labels share no word, or give different strengths of a medicine."""
    if taught and len(seen) >= 2 and not any(_same_word(a, b) for a in seen for b in taught):
        return True
    now, then = ({word for word in words if word[0].isdigit()} for words in (seen, taught))
    return bool(now and then and not now & then)


def _histogram(pixels: np.ndarray) -> np.ndarray:
    hsv = cv2.cvtColor(pixels.reshape(1, -1, 3), cv2.COLOR_RGB2HSV)
    counts = cv2.calcHist([hsv], [0, 1, 2], None, COLOUR_BINS, [0, 180, 0, 256, 0, 256]).ravel()
    return counts / counts.sum()
