"""What the lessons learn from and are marked on: the public sets, or renders in their place."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from assistant.errors import HandlensError
from assistant.hands.types import Gesture
from assistant.lab.course import substitutes
from assistant.lab.course.lesson import ROOT, Lesson
from assistant.lab.course.mannequin import mannequin
from assistant.lab.course.show import note
from assistant.lab.data import hands, pictures, sources
from assistant.lab.data.download import download
from assistant.lab.data.records import LabelledSkeleton, Photo
from assistant.lab.synthetic.studio import Studio
from assistant.media import read_photo, shrink
from assistant.paths import data_folder

NO_DATA = (
    "**The public data is not all here, so this lesson runs on synthetic data**, and its scores"
    " say little about real hands. To get the rest, run `make data` at the top of the clone, and"
    " then run the lessons again from the second."
)
NO_MESH = "LibHand's mesh could not be fetched, so hands are drawn as a plain mannequin."


class Case(NamedTuple):
    """A photo for scoring a model. It must never be used to train, tune or calibrate one."""

    image: np.ndarray
    gesture: Gesture
    pose: str  # the name that the photo's publisher gives the pose


class Material:
    def __init__(self, lesson: Lesson):
        self._lesson = lesson
        os.environ["HANDLENS_DATA"] = str(ROOT / data_folder())
        self.public = all(map(_is_here, sources.SOURCES))
        if not self.public:
            note(NO_DATA)

    @cached_property
    def studio(self) -> Studio:
        """A studio with only drawn backgrounds, so that anything it renders may be shown."""
        # The download is tried only once, or each lesson would wait for the network.
        tried = self._lesson.folder / "mesh-was-tried"
        if not _is_here(sources.LIBHAND) and not tried.exists():
            tried.touch()
            with suppress(HandlensError):
                download(sources.LIBHAND, data_folder())
        if _is_here(sources.LIBHAND):
            return Studio()
        note(NO_MESH)
        return Studio(rig=mannequin())

    @cached_property
    def studio_with_rooms(self) -> Studio:
        """A studio for training, which also has photos of rooms as backgrounds."""
        if not self.public:
            return self.studio
        rooms = self._lesson.some(self.photos["rooms"], 85)
        return Studio([shrink(read_photo(photo.path), 640) for photo in rooms])

    @cached_property
    def photos(self) -> dict[str, list[Photo]]:
        """The training photos of each source."""
        if self.public:
            return hands.training_photos()
        count = self._lesson.size(200, 2000, 25)
        return substitutes.photos(self.studio, self._lesson.folder / "substitutes", count)

    def sampled(self, photos: Mapping[str, Sequence[Photo]], each: int) -> dict[str, list[Photo]]:
        return {source: self._lesson.some(found, each, 9) for source, found in photos.items()}

    @cached_property
    def skeletons(self) -> dict[str, list[LabelledSkeleton]]:
        """Published landmarks that come with no photo."""
        published = hands.training_skeletons() if self.public else {}
        return {source: self._lesson.some(found, 10_000) for source, found in published.items()}

    def evaluation(self, count: int = 1000) -> list[Case]:
        if not self.public:
            rng, count = np.random.default_rng(1000), self._lesson.size(min(count, 250), 1000, 15)
            made = (self.studio.scene(rng) for _ in tqdm(range(count), "rendering"))
            return [Case(scene.image, scene.gesture, scene.gesture) for scene in made]
        photos = [photo for found in hands.evaluation_photos().values() for photo in found]
        return [
            Case(read_photo(photo.path), photo.gesture, photo.path.parent.name)
            for photo in self._lesson.some(photos, count, 15)
        ]

    def captioned(self, split: str, count: int) -> list[tuple[np.ndarray, list[str]]]:
        """Photos with their captions, from Flickr8k's "train" or "dev" split."""
        if not self.public:
            count = self._lesson.size(min(count, 600), 4000)
            return substitutes.captioned(self.studio, count, seed=int(split == "dev"))
        chosen = self._lesson.some(list(pictures.flickr_captions(split).items()), count)
        return [(shrink(read_photo(path), 320), texts) for path, texts in tqdm(chosen, "reading")]

    def targets(self, half: int, count: int, still_life: np.ndarray) -> list[substitutes.Pointed]:
        """Things to point at. Half 0 sets thresholds, and half 1 is for evaluation."""
        if not self.public:
            return substitutes.targets(still_life, self._lesson.size(count, 200), seed=half)
        chosen = self._lesson.some(pictures.room_targets(half), count)
        return [(read_photo(target.path), target.at, target.label) for target in chosen]


def _is_here(source: sources.Source) -> bool:
    return (data_folder() / source.repository).is_dir()
