"""Quick stand-ins for the results of earlier lessons, so that each lesson can run alone."""

import shutil
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from assistant.hands.model import HandModel
from assistant.hands.specs import FINDER, HAND
from assistant.lab.course.lesson import Lesson
from assistant.lab.course.material import Material
from assistant.lab.course.progress import watched
from assistant.lab.papers.frames import Frame, paper_split, real_frames, rendered_frame
from assistant.lab.training.examples import Example, real_examples, synthetic_examples
from assistant.lab.training.export import export
from assistant.lab.training.fit_heads import (
    APPEARANCE,
    PINCH,
    SHAPE,
    fit_gesture_head,
    fit_pinch_head,
)
from assistant.lab.training.heads import HandGraph
from assistant.lab.training.pretrained import pretrained_networks
from assistant.lab.training.skeletons import Table, from_photos, from_skeletons, synthetic_skeletons
from assistant.paths import EXPORTS

if TYPE_CHECKING:  # timm is slow to import, and few lessons need it
    from assistant.lab.papers.classifier import Classifier


class Real(NamedTuple):
    """The same photos in two forms."""

    examples: list[Example]  # for the model that reads crops
    frames: list[Frame]  # for the networks that read whole frames


class EarlierResults:
    """Each result is the student's own if it was saved, and is otherwise a quick stand-in."""

    def __init__(self, lesson: Lesson, material: Material):
        self._lesson, self._material = lesson, material

    def real(self) -> Real:
        def label() -> Real:
            teacher = HandModel()
            photos = self._material.sampled(self._material.photos, 80)
            examples = [e for pair in photos.items() for e in real_examples(teacher, *pair)]
            return Real(examples, real_frames(examples, chain(*photos.values())))

        return self._lesson.load("real", label)

    def renders(self) -> list[Example]:
        # Even a reduced run needs plenty, since the first 40 hands are held out for validation.
        count = self._lesson.size(1200, 20_000, 96)
        return self._lesson.load(
            "renders", lambda: synthetic_examples(self._material.studio_with_rooms, count, seed=1)
        )

    def classifier(self) -> "Classifier":
        from assistant.lab.papers.classifier import ON_PHOTOS, Recipe, train_classifier

        def train() -> "Classifier":
            split, renders = paper_split(self.real().frames), self.renders()
            schedule = self._lesson.schedule(ON_PHOTOS, 300)
            recipe = Recipe(pixels=128, small=None, synthetic=None, real=schedule, memory=0)
            with watched("training the stand-in", schedule):
                return train_classifier(recipe, split, list(map(rendered_frame, renders)))

        return self._lesson.load("classifier", train)

    def graph(self) -> HandGraph:
        def fit() -> HandGraph:
            lesson, material, reader = self._lesson, self._material, pretrained_networks()[1]
            photos = from_photos(reader, self.renders(), real_views=1)
            posed = synthetic_skeletons(material.studio, lesson.size(5000, 50_000))
            published = (from_skeletons(*pair) for pair in material.skeletons.items())
            plans = {full: lesson.schedule(full, 600) for full in (SHAPE, APPEARANCE, PINCH)}
            with watched("training the stand-in", *plans.values()):
                head = fit_gesture_head(photos, Table.joined(posed, *published), plans.__getitem__)
                pinch = fit_pinch_head(
                    material.studio, photos, plans[PINCH], lesson.size(1500, 9000)
                )
            return HandGraph(reader, head, pinch).eval()

        return self._lesson.load("graph", fit)


def write_model(graph: HandGraph, folder: Path) -> Path:
    """Exports the graph in float, beside our finder, so that `handlens --model` can run it."""
    rng = np.random.default_rng(0)
    crop = rng.integers(0, 255, (1, HAND.pixels, HAND.pixels, 3), np.uint8)
    case = crop, np.ones((1, 1), np.float32), rng.random((1, 21, 2), np.float32)
    export(graph, folder / HAND.file, [case])
    shutil.copyfile(EXPORTS / FINDER.file, folder / FINDER.file)
    return folder
