"""Tells when print fills the view, and then what kind of page or screen it is on."""

import cv2
import numpy as np

from assistant.findings import PageOrScreen
from assistant.scene.evidence import Evidence
from assistant.scene.naming.label import heading
from assistant.scene.naming.namer import Guess
from assistant.specs import NAMER

PAPER = ("print", "whiteboard")
SCREENS = ("screen", "laptop", "cell phone", "tablet computer", "e-reader")
PAGES = (*PAPER, *SCREENS)
FEWEST_LINES, LEAST_SPREAD = 3, 0.2  # the spread is the share of the picture that the print spans


def is_full_of_print(evidence: Evidence) -> bool:
    if len(evidence.print.large.boxes) < FEWEST_LINES:
        return False
    return cv2.contourArea(_spanned(evidence)) >= LEAST_SPREAD * evidence.picture.size.prod()


def document(evidence: Evidence, guess: Guess) -> PageOrScreen | None:
    """The page or screen that fills the view, or None for a thing that merely has print on it."""
    namer = evidence.tools.namer
    odds = namer.odds(evidence.view())
    paper, screen = evidence.belief(*PAPER), evidence.belief(*SCREENS)
    is_page = guess.is_a(*PAGES) if guess.thing else paper + screen >= NAMER.likely_a_page
    if not is_page or not is_full_of_print(evidence):
        return None
    # It is known to be a page by now, so only the kinds of page compete.
    pages = np.zeros_like(odds)
    pages[namer.members(*PAGES)] = odds[namer.members(*PAGES)] / (paper + screen)
    exact = namer.guess(pages, NAMER.sure_of_page_kind, NAMER.sure_of_page_kind).thing
    name, kinds = (
        (exact.name, exact.kinds) if exact else ("screen" if screen > 2 * paper else None, ())
    )
    outline = evidence.picture.to_shares(_spanned(evidence)[:, 0].astype(float))
    return PageOrScreen(name, kinds, guess.belief, heading=heading(evidence), outline=outline)


def _spanned(evidence: Evidence) -> np.ndarray:
    return cv2.convexHull(np.concatenate(evidence.print.large.boxes).astype(np.float32))
