"""Measures how well a colour's name survives coloured light, with and without the allowance."""

import numpy as np

from assistant.lab.data import everyday
from assistant.lab.data.everyday import Half
from assistant.lab.evaluation.report import table
from assistant.media import read_photo, shrink
from assistant.scene.colour import colours_of
from assistant.scene.light import WHITE, colour_of_light

# What a camera's own white balance may leave of each light, as red, green and blue.
LIGHTS = {"As taken": (1, 1, 1), "A warm bulb": (1, 0.84, 0.66), "Blue shade": (0.74, 0.86, 1)}
PATCHES, SIDE = 12, 12


def under_coloured_light(half: Half = Half.TESTING) -> None:
    """A patch's name in the photo as it was taken stands for the truth."""
    rng = np.random.default_rng(1700)
    images = [shrink(read_photo(path), 320) for path in everyday.objects(half)]
    rows = []
    for name, light in LIGHTS.items():
        kept = []
        for image in images:
            lit = (image * np.array(light)).astype(np.uint8)
            guess = colour_of_light(lit)
            for y, x in rng.integers(np.subtract(image.shape[:2], SIDE), size=(PATCHES, 2)):
                patch = np.s_[y : y + SIDE, x : x + SIDE]
                truth = _families(image[patch], WHITE)
                kept.append([_families(lit[patch], each) == truth for each in (guess, WHITE)])
        rows.append([name, *np.mean(kept, 0).tolist()])
    table(
        f"Patches that keep their colour's name, in {len(images)} COCO photos",
        ["Light", "handlens", "With no allowance"],
        rows,
    )


def _families(pixels: np.ndarray, light: np.ndarray) -> set[str]:
    return {name.split()[-1] for name in colours_of(pixels, light)}
