"""Tells when a picture is too poor to describe, and why."""

import cv2
import numpy as np

from assistant.findings import Reason
from assistant.media import shrink
from assistant.scene.light import light_in

FLATTEST = 14  # the least contrast, in grey levels
# A picture is blurred if its strongest fine edges are weaker than this share of its contrast.
# In-focus training photos have 0.059 or more.
SOFTEST = 0.048


def flaw_in(image: np.ndarray) -> Reason | None:
    grey = cv2.cvtColor(shrink(image, 400), cv2.COLOR_RGB2GRAY)
    smooth = cv2.GaussianBlur(grey, (0, 0), 1)  # so that sensor noise does not pass for detail
    low, high = np.percentile(smooth[::2, ::2], (0.2, 99.8))
    edges = np.percentile(np.abs(cv2.Laplacian(smooth, cv2.CV_16S, ksize=3)), 99.8) / 4
    if not light_in(image).lit:
        return Reason.DARK
    if low > 255 - FLATTEST:
        return Reason.BRIGHT
    if high - low < FLATTEST or (edges < 3 and high - low < 5 * FLATTEST):
        return Reason.COVERED
    if edges / (high - low) >= SOFTEST:
        return None
    return Reason.BRIGHT if (smooth > 255 - FLATTEST).mean() > 0.5 else Reason.BLURRED
