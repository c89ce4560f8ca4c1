"""Weighs what a thing's own region shows against what the whole picture does.

The whole picture names an evident thing best, and is wrong about anything else in it. The numbers
here were set on the choosing halves of the everyday sets.
"""

import numpy as np

from assistant.scene.evidence import Evidence
from assistant.scene.extent import Extent
from assistant.scene.namer import Guess, softmax
from assistant.scene.vocabulary import CONTAINER

CROP_REACH, WHOLE_REACH = 0.3, 0.12  # how far from the point a region's pooling attends
# The log-odds that a pointed thing is the picture's subject: a constant, and then the weights of
# its size, of how well the whole picture fits any name, of how well its region fits that same name,
# and of its distance from the middle.
SUBJECT = np.array([2.2, 0.7, 0.35, 0.13, -7.0])
USUAL_SHARE, USUAL_FIT, WORST_MISFIT = 0.15, 15.0, -8.0
MOST_OF_WHOLE, SHARPENING = 0.85, 1.25
SURE_OF_SUBJECT, SURE_IN_CLUTTER, SURE_OF_CONTENTS = 0.55, 0.83, 0.68
HOLDING_HAND = 3.0  # the log-odds taken from a hand, since a held thing is what is asked about
MAY_BE_A_PACKET = 0.1


def recognise(evidence: Evidence, extent: Extent, pointed: bool, facing: bool = False) -> Guess:
    """Unless it was `pointed` at, the extent is the picture's evident subject."""
    namer, whole = evidence.tools.namer, evidence.picture.box
    views = [evidence.view(whole, extent.focus(whole, WHOLE_REACH if pointed else np.inf), True)]
    if pointed or extent.share < USUAL_SHARE:
        views.append(evidence.view(extent.crop, extent.focus(extent.crop, CROP_REACH)))
    handless = np.zeros(len(namer.things))
    handless[namer.members("never")] = -HOLDING_HAND
    own = namer.logits(np.mean(views, 0), facing) + handless
    overall = namer.logits(evidence.view(), facing) + handless
    subject = _is_subject(extent, own, overall) if pointed else 1.0

    def judged(overall: np.ndarray) -> Guess:
        logits = SHARPENING * (own + MOST_OF_WHOLE * subject * (overall - own))
        sure = SURE_IN_CLUTTER + subject * (SURE_OF_SUBJECT - SURE_IN_CLUTTER)
        if (
            softmax(logits)[namer.members(CONTAINER, "drink", "packaged food")].sum()
            >= MAY_BE_A_PACKET
        ):
            logits = namer.with_print(logits, [line.text for line in evidence.print_on(extent)])
        return namer.guess(softmax(logits), sure, max(sure, SURE_OF_CONTENTS))

    guess = judged(overall)
    if (not guess.thing or guess.thing.is_only_a_holder) and subject > 0.5:
        # Someone who cannot see the picture cannot tell which way up it is.
        turns = [namer.logits(evidence.turned_view(q), facing) + handless for q in (1, 2, 3)]
        if (upright := max(turns, key=np.max)).max() > overall.max():
            guess = judged(upright)
    # A view of several things fits no one name, though each of them does.
    alone = guess if pointed or guess.thing else recognise(evidence, extent, True, facing)
    return alone if alone.thing else guess


def _is_subject(extent: Extent, own: np.ndarray, overall: np.ndarray) -> float:
    signs = [
        1,
        np.log(max(extent.share, 0.01) / USUAL_SHARE),
        overall.max() - USUAL_FIT,
        max(own[overall.argmax()] - own.max(), WORST_MISFIT),
        np.hypot(*(extent.point / extent.size - 0.5)),
    ]
    return float(1 / (1 + np.exp(-SUBJECT @ signs)))
