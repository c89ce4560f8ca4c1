"""Weighs what a thing's own region shows against what the whole picture does.

The whole picture names an evident thing best, and is wrong about anything else in it. The numbers
here were tuned on the halves of the everyday data sets that are kept for choosing thresholds.
"""

import numpy as np

from assistant.scene.evidence import Evidence
from assistant.scene.naming.extent import Extent
from assistant.scene.naming.namer import Guess, softmax
from assistant.scene.naming.vocabulary import CONTAINER
from assistant.specs import NAMER

CROP_REACH, WHOLE_REACH = 0.3, 0.12  # how far from the point a region's pooling attends
USUAL_SHARE = 0.15  # the share of the picture that a subject usually covers
# The most weight that the whole picture gets against the region, and a factor on the mixed logits.
MOST_OF_WHOLE, SHARPENING = 0.85, 1.25


def recognise(evidence: Evidence, extent: Extent, pointed: bool, facing: bool = False) -> Guess:
    """Names the thing in the extent, which is taken for the main subject unless `pointed` at."""
    namer, whole = evidence.tools.namer, evidence.picture.box
    views = [evidence.view(whole, extent.focus(whole, WHOLE_REACH if pointed else np.inf), True)]
    if pointed or extent.share < USUAL_SHARE:
        views.append(evidence.view(extent.crop, extent.focus(extent.crop, CROP_REACH)))
    handless = np.zeros(len(namer.things))
    handless[namer.members("never")] = -NAMER.holding_hand
    own = namer.logits(np.mean(views, 0), facing) + handless
    overall = namer.logits(evidence.view(), facing) + handless
    subject = _subject_probability(extent, own, overall) if pointed else 1.0

    def judged(overall: np.ndarray) -> Guess:
        logits = SHARPENING * (own + MOST_OF_WHOLE * subject * (overall - own))
        sure = NAMER.sure_in_clutter + subject * (NAMER.sure_of_subject - NAMER.sure_in_clutter)
        if (
            softmax(logits)[namer.members(CONTAINER, "drink", "packaged food")].sum()
            >= NAMER.may_be_a_packet
        ):
            logits = namer.with_print(logits, [line.text for line in evidence.print_on(extent)])
        return namer.guess(softmax(logits), sure, max(sure, NAMER.sure_of_contents))

    guess = judged(overall)
    if (not guess.thing or guess.thing.is_only_a_holder) and subject > 0.5:
        # Someone who cannot see the picture cannot tell which way up it is.
        turns = [namer.logits(evidence.turned_view(q), facing) + handless for q in (1, 2, 3)]
        if (upright := max(turns, key=np.max)).max() > overall.max():
            guess = judged(upright)
    # No one name fits a view of several things, so the subject is then tried by itself.
    alone = guess if pointed or guess.thing else recognise(evidence, extent, True, facing)
    return alone if alone.thing else guess


def _subject_probability(extent: Extent, own: np.ndarray, overall: np.ndarray) -> float:
    signs = [
        1,
        np.log(max(extent.share, 0.01) / USUAL_SHARE),
        overall.max() - NAMER.usual_logit,
        max(own[overall.argmax()] - own.max(), NAMER.worst_misfit),
        np.hypot(*(extent.point / extent.size - 0.5)),
    ]
    return float(1 / (1 + np.exp(-np.dot(NAMER.subject_weights, signs))))
