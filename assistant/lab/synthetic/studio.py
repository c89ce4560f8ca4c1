"""Seeded photos, skeletons and pinch sequences of the rigged hand, labelled automatically."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from assistant.hands.crops import Crop
from assistant.hands.types import (
    INDEX_KNUCKLE,
    INDEX_TIP,
    MIDDLE_KNUCKLE,
    MIDDLE_TIP,
    THUMB_TIP,
    Gesture,
)
from assistant.lab.data import sources
from assistant.lab.synthetic.ogre import Rig
from assistant.lab.synthetic.poses import Poser
from assistant.lab.synthetic.render import SKIN_TONES, Look, Renderer, Viewpoint

SHARES = {
    Gesture.POINT: 0.19,
    Gesture.DRAG: 0.12,
    Gesture.LOUPE: 0.13,
    Gesture.PINCH: 0.2,
    Gesture.OTHER: 0.36,
}
VIEWS = ("first-person", "facing", "any")
PALM_LENGTH = 1.7  # in rig units


@dataclass(frozen=True, eq=False)
class Render:
    image: np.ndarray
    landmarks: np.ndarray
    gesture: Gesture
    view: str
    tone: float


class Studio:
    def __init__(self, backgrounds: Sequence[np.ndarray] = (), rig: Rig | None = None):
        self.renderer = Renderer(rig or sources.LIBHAND.folder / "hand_model/ogre")
        self.skeleton = self.renderer.skeleton
        self.poser = Poser(self.skeleton)
        self.backgrounds = backgrounds

    def scene(
        self,
        rng: np.random.Generator,
        gesture: Gesture | None = None,
        view: str | None = None,
        size: tuple[int, int] | None = None,
    ) -> Render:
        gesture, view = gesture or random_gesture(rng), view or random_view(rng)
        width, height = size or [(400, 300), (416, 240), (270, 400)][rng.integers(3)]
        frames, viewpoint, _ = self.staged(gesture, view, rng)
        look = _random_look(rng)
        smallest = 0.07 if view == "facing" else 0.14
        palm = min(width, height) * np.exp(rng.uniform(np.log(smallest), np.log(0.36)))
        low, high = (
            np.array([0.9, 1.3]) * palm,
            np.array([width, height]) - np.array([0.9, 0.6]) * palm,
        )
        canvas = self.background(rng, width, height)
        centre = rng.uniform(low, high)
        image, landmarks = self.renderer.draw(
            canvas, frames, viewpoint, look, centre, palm / PALM_LENGTH
        )
        return Render(image, landmarks, gesture, view, look.tone)

    def staged(
        self, gesture: Gesture, view: str, rng: np.random.Generator
    ) -> tuple[np.ndarray, Viewpoint, np.ndarray]:
        """Bone frames, a viewpoint that shows the gesture, and the landmarks as seen from there."""
        while True:
            lengths = rng.normal(1, 0.04) * rng.normal(1, 0.03, 5)
            frames = self.skeleton.frames(self.poser.pose(gesture, rng)[None], lengths)
            viewpoint = random_viewpoint(view, rng)
            seen = viewpoint.project(self.skeleton.landmarks(frames)[0])[:, :2]
            if _legible(gesture, seen):
                return frames[0], viewpoint, seen

    def pinch_sequence(self, openings: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """(len(openings), 21, 2) landmarks of one hand, which sways a little as it pinches."""
        points = self.skeleton.landmarks(self.skeleton.frames(self.poser.pinch(openings, rng)))
        viewpoint = random_viewpoint(random_view(rng), rng)
        sways = (replace(viewpoint, yaw=viewpoint.yaw + rng.normal(0, 2)) for _ in points)
        return np.array(
            [sway.project(hand)[:, :2] for sway, hand in zip(sways, points, strict=True)]
        )

    def background(self, rng: np.random.Generator, width: int, height: int) -> np.ndarray:
        side = max(width, height)
        if self.backgrounds and rng.random() < 0.75:
            photo = self.backgrounds[int(rng.integers(len(self.backgrounds)))]
            x, y = rng.uniform(0.2, 0.8, 2) * photo.shape[1::-1]
            region = Crop(x, y, rng.uniform(0.25, 1.1) * min(photo.shape[:2]), rng.normal(0, 0.3))
            picture = region.warp(photo, side, cv2.BORDER_REFLECT)
            if rng.random() < 0.25:
                picture = picture[..., rng.permutation(3)]
        else:
            picture = _pattern(rng, side)
        # A bright window makes a silhouette of the hand; a dark room hides its outline.
        return cv2.convertScaleAbs(
            picture[:height, :width], alpha=rng.choice([0.35, 0.7, 1, 1, 1.3])
        )


def random_gesture(rng: np.random.Generator) -> Gesture:
    return list(SHARES)[rng.choice(len(SHARES), p=list(SHARES.values()))]


def random_view(rng: np.random.Generator) -> str:
    return VIEWS[rng.choice(len(VIEWS), p=(0.45, 0.33, 0.22))]


def random_viewpoint(view: str, rng: np.random.Generator) -> Viewpoint:
    if view == "first-person":  # the back of the hand, turned to show the thumb's side
        angles = rng.normal(-30, 32), rng.uniform(-20, 32), rng.normal(-12, 25)
    elif view == "facing":
        angles = rng.normal(200, 38), rng.normal(5, 14), rng.normal(0, 22)
    else:
        angles = rng.uniform(0, 360), rng.uniform(-40, 35), rng.normal(0, 90)
    return Viewpoint(*angles, rng.random() < 0.5, rng.uniform(7, 25), rng.uniform(0.9, 1.15))


def _legible(gesture: Gesture, seen: np.ndarray) -> bool:
    """Whether the pose can be told from this side.

    A finger aimed along the line of sight looks like a fist, an open pinch whose thumb is behind
    the hand looks like a point, and a loupe whose fingers line up looks like a resting hand.
    """

    def apart(first: int, second: int) -> float:
        return float(np.linalg.norm(seen[first] - seen[second])) / PALM_LENGTH

    index, middle = apart(INDEX_KNUCKLE, INDEX_TIP), apart(MIDDLE_KNUCKLE, MIDDLE_TIP)
    if gesture is Gesture.PINCH:
        thumb = min(
            apart(THUMB_TIP, joint) for joint in (INDEX_KNUCKLE, INDEX_KNUCKLE + 1, MIDDLE_KNUCKLE)
        )
        return index > 0.4 and (thumb > 0.42 or apart(THUMB_TIP, INDEX_TIP) < 0.45)
    if gesture is Gesture.LOUPE and apart(INDEX_TIP, MIDDLE_TIP) < 0.4:
        return False
    return {Gesture.POINT: index, Gesture.DRAG: middle, Gesture.LOUPE: middle}.get(
        gesture, 1
    ) > 0.55


def _random_look(rng: np.random.Generator) -> Look:
    light = rng.normal((0, -0.4, -0.5), 0.6)
    sleeve = rng.uniform(0, 255) * rng.uniform(0.4, 1, 3)
    return Look(
        tone=rng.uniform(0, len(SKIN_TONES) - 1),
        light=tuple(light),
        ambient=rng.uniform(0.25, 0.8),
        shine=rng.uniform(0, 0.14),
        creases=rng.uniform(0, 2),
        plumpness=rng.uniform(-0.015, 0.04),
        sleeve=tuple(sleeve) if rng.random() < 0.45 else None,
        cuff=rng.uniform(1.5, 3.5),
        wrist=(rng.normal(0, 13), rng.normal(0, 18)),
    )


def _pattern(rng: np.random.Generator, side: int) -> np.ndarray:
    """Walls, doors and fabrics: a soft gradient, with bars and blobs that may be skin-coloured."""

    def colour() -> np.ndarray:
        if rng.random() < 0.35:
            return SKIN_TONES[rng.integers(len(SKIN_TONES))] * rng.uniform(0.7, 1.05)
        return rng.uniform(30, 255) * rng.uniform(0.6, 1, 3)

    corners = colour() * rng.uniform(0.65, 1, (3, 3, 1))
    picture = cv2.resize(corners.astype(np.uint8), (side, side), interpolation=cv2.INTER_CUBIC)
    for _ in range(rng.choice([0, 2, 8, 40])):
        start = rng.integers(0, side, 2)
        end = start + rng.normal(0, rng.choice([15, 60, 200]), 2).astype(int)
        cv2.line(picture, start.tolist(), end.tolist(), colour().tolist(), int(rng.integers(2, 40)))
    return cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.5, 2))
