"""How much light there is, and what colour it is."""

import cv2
import numpy as np

from assistant.findings import Lit
from assistant.media import shrink

# A camera raises its exposure as far as it can, so only a picture whose brightest parts stay below
# these levels of 255 tells of the room.
DARK, DIM = 32, 90
WHITE = np.ones(3, np.float32)
BRIGHTEST = 95  # the percentile above which surfaces are taken to be white
CLIPPED = 250
# A cast is the logarithm of red over blue. Less than the first changes no colour's name, and more
# than the second is left by no camera's own white balance.
LEAST_CAST, MOST_CAST = 0.15, 0.8
MOST_TINT = 0.09  # toward green or pink, which lamps and daylight are not
AGREED = 0.12
MOST_GREY = 0.03  # the share of a scene that may look grey while the light is coloured


def highlights(pixels: np.ndarray) -> float:
    """The level of the brightest parts, in their strongest colour: navy is dark only as a grey."""
    smooth = cv2.blur(shrink(pixels, 160), (3, 3))
    return float(np.percentile(smooth.max(2), 99.8))


def light_in(pixels: np.ndarray) -> Lit:
    level = highlights(pixels)
    return Lit(level >= DARK, is_dim=DARK <= level < DIM)


def brightness_ahead(pixels: np.ndarray) -> float:
    """From 0 to 1. The middle counts most, so that it peaks when the camera faces a lamp."""
    grey = cv2.cvtColor(shrink(pixels, 80), cv2.COLOR_RGB2GRAY) / 255
    down, across = (cv2.getGaussianKernel(side, side / 5) for side in grey.shape)
    return float((down.T @ grey @ across).item())


def colour_of_light(pixels: np.ndarray) -> np.ndarray:
    """The light's red, green and blue, of which the largest is 1; white unless the scene shows it.

    It shows when nothing looks grey, and the brightest surfaces and the edges have the same cast.
    A brown table has that cast too, so the surfaces must also differ in colour once it is gone.
    """
    small = shrink(pixels, 160).astype(np.float32)
    usable = (small.max(2) < CLIPPED) & (small.max(2) > DARK)
    if usable.mean() < 0.3:
        return WHITE
    colours = small[usable] + 1
    levels = colours.min(1)
    white = colours[levels >= np.percentile(levels, BRIGHTEST)].mean(0)
    edges = np.abs(cv2.Laplacian(small, cv2.CV_32F))[usable].mean(0) + 1e-3
    cast, tint = _cast(white), np.log(white[1]) - np.log(white[::2]).mean()
    casts = _cast(colours)
    is_shown = (
        LEAST_CAST < abs(cast) < MOST_CAST
        and abs(tint) < MOST_TINT
        and abs(_cast(edges) - cast) < max(AGREED, abs(cast) / 2)
        and (np.abs(casts) < LEAST_CAST / 3).mean() < MOST_GREY
        and (np.abs(casts - cast) > 2 * AGREED).mean() > MOST_GREY
    )
    return white / white.max() if is_shown else WHITE


def _cast(colours: np.ndarray) -> np.ndarray:
    return np.log(colours[..., 0] / colours[..., 2])
