"""Product numbers: their check digit, and the digits that are printed under a barcode's bars."""

import re
from collections.abc import Iterator

import cv2
import numpy as np

from assistant.scene.codes.locating import upright_cut
from assistant.scene.print import boxes
from assistant.scene.print.ocr import Ocr

PIXELS = 480  # across the barcode and its margins
SURE_OF_DIGITS = 0.8  # a wrong one still has the check digit to get past


def has_right_check_digit(number: str) -> bool:
    return sum(int(d) * (3 if n % 2 else 1) for n, d in enumerate(reversed(number))) % 10 == 0


def printed_digits(grey: np.ndarray, bars: np.ndarray, ocr: Ocr) -> Iterator[str]:
    """The digits in each row of print beside the bars, whichever way up it is."""
    reach = 0.2 * boxes.aspect(bars)
    box = boxes.grown(bars, reach, 1.3 * reach)
    cut = upright_cut(grey, box, PIXELS / boxes.width(box))
    cut = cv2.cvtColor(cv2.normalize(cut, cut, 0, 255, cv2.NORM_MINMAX), cv2.COLOR_GRAY2RGB)
    for found in ocr.detector.lines(cut, max(cut.shape)):
        (_, top), (_, bottom) = found.min(0), found.max(0)
        if bottom - top < PIXELS / 4:
            # The first and the last digit stand apart, so the whole width is read.
            row = boxes.upright(0, top, cut.shape[1], bottom)
            for line in (ocr.recogniser.read(cut, np.roll(row, turn, 0)) for turn in (0, 2)):
                digits = [place.start() for place in re.finditer("[0-9]", line.letters)]
                if digits and min(line.odds[place] for place in digits) >= SURE_OF_DIGITS:
                    yield "".join(line.letters[place] for place in digits)
