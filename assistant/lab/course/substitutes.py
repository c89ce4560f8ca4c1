"""Synthetic sets with the shape of the public ones, for a machine that lacks those."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from tqdm import tqdm

from assistant.hands.types import Gesture
from assistant.lab.data.records import Photo
from assistant.lab.synthetic.camera import dim, motion_blur
from assistant.lab.synthetic.studio import VIEWS, Studio
from assistant.shares import Point

Pointed = tuple[np.ndarray, Point, str]  # a picture, a place in shares of it, and what is there
# Each stand-in source has one room and a favourite gesture, as real sources do.
FAVOURITES = Gesture.PINCH, Gesture.DRAG, Gesture.POINT
DOINGS = {
    Gesture.POINT: "pointing with one finger",
    Gesture.DRAG: "holding up two fingers",
    Gesture.LOUPE: "making the okay sign",
    Gesture.PINCH: "pinching",
    Gesture.OTHER: "making some other shape",
}
IN_STILL_LIFE = {"clock": (0.2, 0.33), "apple": (0.76, 0.7), "mug": (0.3, 0.77)}


def photos(studio: Studio, folder: Path, count: int) -> dict[str, list[Photo]]:
    rng, made = np.random.default_rng(10), {}
    folder.mkdir(exist_ok=True)
    for view, favourite in zip(VIEWS, FAVOURITES, strict=True):
        room = cv2.resize(rng.integers(60, 255, (2, 2, 3), np.uint8), (200, 200))
        camera, found = Studio([room], studio.renderer.rig), []
        for number in tqdm(range(count), f"rendering {view}"):
            scene = camera.scene(rng, favourite if rng.random() < 0.6 else None, view, (400, 300))
            Image.fromarray(scene.image).save(path := folder / f"{view}-{number}.jpg", quality=90)
            found.append(Photo(path, scene.gesture))
        made[f"rendered, {view}"] = found
    return made


def captioned(studio: Studio, count: int, seed: int) -> list[tuple[np.ndarray, list[str]]]:
    rng, made = np.random.default_rng([20, seed]), []
    for _ in tqdm(range(count), "rendering"):
        scene = studio.scene(rng, view="first-person", size=(224, 224))
        skin = "pale" if scene.tone < 4.5 else "dark"
        wall = "bright" if scene.image.mean() > 90 else "dim"
        doing = DOINGS[scene.gesture]
        texts = [f"a {skin} hand is {doing}", f"a {skin} hand {doing} in a {wall} room"]
        made.append((scene.image, texts))
    return made


def targets(still_life: np.ndarray, count: int, seed: int) -> list[Pointed]:
    rng, made = np.random.default_rng([30, seed]), []
    for number in range(count):
        name, place = list(IN_STILL_LIFE.items())[number % len(IN_STILL_LIFE)]
        smeared = motion_blur(still_life[::2, ::2], rng.uniform(2, 70), rng.uniform(0, np.pi))
        x, y = rng.normal(place, 0.02)
        made.append((dim(smeared, rng.uniform(0.3, 1), 6, rng), (x, y), name))
    return made
