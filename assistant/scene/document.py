"""Tells when print fills the view, and then what kind of page or screen it is on."""

import cv2
import numpy as np

from assistant.scene.evidence import Evidence
from assistant.scene.findings import Document
from assistant.scene.label import heading
from assistant.scene.namer import Guess

PAPER = ("print", "whiteboard")
SCREENS = ("screen", "laptop", "cell phone", "tablet computer", "e-reader")
PAGES = (*PAPER, *SCREENS)
LIKELY_A_PAGE, SURE_OF_KIND = 0.3, 0.65
FEWEST_LINES, LEAST_SPREAD = 3, 0.2  # the spread is the share of the picture that the print spans


def is_full_of_print(evidence: Evidence) -> bool:
    if len(evidence.print.large.boxes) < FEWEST_LINES:
        return False
    return cv2.contourArea(_spanned(evidence)) >= LEAST_SPREAD * evidence.picture.size.prod()


def document(evidence: Evidence, guess: Guess) -> Document | None:
    """None for a thing that merely has print on it."""
    namer = evidence.tools.namer
    odds = namer.odds(evidence.view())
    paper, screen = evidence.belief(*PAPER), evidence.belief(*SCREENS)
    is_page = guess.is_a(*PAGES) if guess.thing else paper + screen >= LIKELY_A_PAGE
    if not is_page or not is_full_of_print(evidence):
        return None
    # It is known to be a page by now, so only the kinds of page compete.
    pages = np.zeros_like(odds)
    pages[namer.members(*PAGES)] = odds[namer.members(*PAGES)] / (paper + screen)
    exact = namer.guess(pages, SURE_OF_KIND, SURE_OF_KIND).thing
    name, kinds = (
        (exact.name, exact.kinds) if exact else ("screen" if screen > 2 * paper else None, ())
    )
    outline = evidence.picture.to_shares(_spanned(evidence)[:, 0].astype(float))
    return Document(name, kinds, guess.belief, heading=heading(evidence), outline=outline)


def _spanned(evidence: Evidence) -> np.ndarray:
    return cv2.convexHull(np.concatenate(evidence.print.large.boxes).astype(np.float32))
