"""Names the colour of a patch in everyday words."""

from collections import Counter
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.findings import Coloured, Finding
from assistant.scene.evidence import Evidence
from assistant.scene.jobs import PointedJob, Tolerance
from assistant.scene.light import WHITE
from assistant.scene.naming.extent import Extent

# How far past the fingertip the patch lies, in palms, and its side, as a share of the shorter side.
CLEAR_OF_THE_FINGER, PATCH = 0.35, 0.09
SAMPLES = 300
# Each hue's upper bound, in degrees.
HUES = {
    14: "red",
    42: "orange",
    68: "yellow",
    165: "green",
    190: "turquoise",
    255: "blue",
    300: "purple",
    342: "pink",
    361: "red",
}


@dataclass(frozen=True)
class ColourJob(PointedJob):
    TOLERANCE = Tolerance.NO_DETAIL

    def findings(self, evidence: Evidence) -> list[Finding]:
        return [colour_at(evidence, self)]


def colour_at(evidence: Evidence, job: PointedJob) -> Coloured:
    picture = evidence.picture
    patch, corner = picture.square(picture.target(job, CLEAR_OF_THE_FINGER), PATCH)
    square = corner + len(patch) * np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    return Coloured(colours_of(patch, evidence.light), outline=picture.to_shares(square))


def colours_in(evidence: Evidence, extent: Extent) -> tuple[str, ...]:
    return colours_of(extent.pixels(evidence.picture.pixels), evidence.light)


def colours_of(pixels: np.ndarray, light: np.ndarray = WHITE) -> tuple[str, ...]:
    """One colour, or the two main ones of a pattern, or none if there are many."""
    flat = pixels.reshape(-1, 3)
    some = flat[np.random.default_rng(0).integers(len(flat), size=SAMPLES)]
    in_white_light = (some * light.mean() / light / 255).clip(0, 1).astype(np.float32)
    pixels = cv2.cvtColor(in_white_light[None], cv2.COLOR_RGB2HSV)[0]
    names = [_name(*pixel) for pixel in pixels.tolist()]
    # Light and shade split one colour, so they are counted together.
    families = Counter(name.split()[-1] for name in names).most_common(2)
    main = [family for family, count in families if count >= 0.28 * len(names)]
    shades = (Counter(name for name in names if name.endswith(family)) for family in main)
    return tuple(shade.most_common(1)[0][0] for shade in shades)


def _name(hue: float, saturation: float, value: float) -> str:
    if value < 0.14 or (value < 0.24 and saturation < 0.45):
        return "black"
    if saturation < 0.13 or saturation * value < 0.075:
        return (
            "white"
            if value > 0.76
            else "light grey"
            if value > 0.58
            else "grey"
            if value > 0.36
            else "dark grey"
        )
    name = next(name for bound, name in HUES.items() if hue < bound)
    if name in ("orange", "yellow") and saturation < 0.36 and value > 0.55:
        return "beige"
    if name == "orange" and (value < 0.68 or saturation < 0.5):
        return "brown"
    if name == "yellow" and value < 0.55:
        return "olive green"
    if name == "red" and saturation < 0.45:
        return "pink" if value > 0.6 else "brown"
    if name == "pink" and value < 0.55:
        return "purple"
    return (
        f"dark {name}"
        if (value < 0.55 and name != "green") or value < 0.42
        else f"light {name}"
        if saturation < 0.42 and value > 0.7
        else name
    )
