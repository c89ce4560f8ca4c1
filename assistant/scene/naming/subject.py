"""Finds where a thing lies, when nobody has pointed at it."""

from collections.abc import Callable

import cv2
import numpy as np

from assistant.media import squeezed
from assistant.scene.evidence import SPOTS, SPOTS_ACROSS, Evidence
from assistant.scene.naming.extent import Extent
from assistant.scene.naming.vocabulary import Thing
from assistant.specs import SEGMENTER

Belief = Callable[[np.ndarray], np.ndarray]  # scores how well each of the namer's vectors fits
REACH = 0.2  # of the picture: spots closer than this are taken for one thing
# The weights of a mask's merit: the logarithms of the belief in it, its size and its overlap with
# the likely spots; its share of the picture's border; its own score; its distance from the middle;
# and the logarithm of how much detail it has, against the rest of the picture.
SOUGHT = np.array([1.0, 0.45, 0.7, -5.0, 1.5, -2.0, 0.5])
# Size and detail count for more in a picture's subject, which outsizes similar things behind it.
EVIDENT = np.array([1.0, 0.9, 0.7, -7.0, 1.5, -3.0, 2.0])
MIDDLE = np.array([(0.5, 0.35), (0.5, 0.5), (0.5, 0.65)])


def peaks(beliefs: np.ndarray, most: int, reach: float = REACH) -> np.ndarray:
    """The spots with the most belief, each well apart from the others."""
    found: list[np.ndarray] = []
    for spot in SPOTS[np.argsort(-beliefs)]:
        if len(found) < most and all(np.hypot(*(spot - other)) >= reach for other in found):
            found.append(spot)
    return np.array(found)


def likeliest(evidence: Evidence, belief: Belief, weights: np.ndarray = SOUGHT) -> Extent:
    """Of the things at the likeliest spots, the one that fits best and is least like a backdrop."""
    picture, detail = evidence.picture, _detail(evidence.picture.pixels)
    # A plain background has nothing of its own, so the namer fills it with whatever is in view.
    at_spots = cv2.resize(detail, (SPOTS_ACROSS, SPOTS_ACROSS), interpolation=cv2.INTER_AREA)
    beliefs = belief(evidence.spots) * (3 * at_spots.ravel()).clip(0.05, 1)
    beliefs = beliefs / beliefs.max()
    seeds = *peaks(beliefs, 3), np.average(SPOTS, 0, beliefs**4), *MIDDLE
    extents = [extent for seed in seeds for extent in evidence.extents(seed * picture.size)]
    views = evidence.view(focus=np.array([e.focus(picture.box) for e in extents]), evenly=True)

    def merit(extent: Extent, fit: float) -> float:
        cover = extent.cover(picture.box, SPOTS_ACROSS).ravel()
        overlap = cover @ beliefs / (cover.sum() + beliefs.sum())
        logarithms = np.log([fit + 1e-6, extent.share, overlap + 1e-3])
        astray = np.hypot(*(extent.middle / picture.size - 0.5))
        detailed = np.log(np.clip(detail[extent.mask].mean(), 0.05, 1))
        return float(weights @ [*logarithms, extent.at_the_edge, extent.score, astray, detailed])

    return max(zip(extents, belief(views), strict=True), key=lambda pair: merit(*pair))[0]


def evident(evidence: Evidence, facing: bool = False) -> Extent:
    """The thing that the picture is of."""
    return likeliest(evidence, evidence.tools.namer.locator(_family(evidence, facing)), EVIDENT)


def presented(evidence: Evidence, subject: Extent) -> Extent:
    """The thing shown for teaching or recognising: one distinct in the middle, or the subject."""
    middle = evidence.picture.size / 2
    there = evidence.extents(middle)[-1]
    distinct = there.score >= SEGMENTER.distinct and there.share >= 0.02 and there.at_the_edge < 0.1
    return there if distinct and not subject.holds(middle) else subject


def relocated(evidence: Evidence, extent: Extent, thing: Thing, facing: bool) -> Extent:
    """The subject's extent, sought again if its final name is not of the kind first guessed."""
    namer = evidence.tools.namer
    if thing.is_a(_family(evidence, facing)):
        return extent
    return likeliest(evidence, namer.locator(namer.family(thing)), EVIDENT)


def _detail(pixels: np.ndarray) -> np.ndarray:
    """The strength of the edges in each cell of a mask, as a multiple of the picture's mean."""
    grey = cv2.cvtColor(squeezed(pixels, SEGMENTER.grid), cv2.COLOR_RGB2GRAY)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3))).clip(0, 20) + 0.1
    return edges / edges.mean()


def _family(evidence: Evidence, facing: bool) -> str:
    namer = evidence.tools.namer
    logits = namer.logits(evidence.view(), facing)
    logits[namer.members("never")] = -np.inf
    return namer.family(namer.things[int(logits.argmax())])
