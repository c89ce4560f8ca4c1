"""A training run: its stages, each cached in one folder so that a stopped run carries on."""

import pickle
import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch

from assistant.hands.model import HandModel
from assistant.hands.specs import FINDER, HAND
from assistant.lab.data.formats import read_own
from assistant.lab.data.hands import training_photos, training_skeletons
from assistant.lab.data.records import Photo
from assistant.lab.synthetic.studio import Studio
from assistant.lab.training import fingers, strokes
from assistant.lab.training.augment import Pool, finder_view, hand_view
from assistant.lab.training.examples import Example, real_examples, synthetic_examples
from assistant.lab.training.export import Inputs, export, export_int8
from assistant.lab.training.finetune import FinderTask, ReaderTask, finetune
from assistant.lab.training.fit_heads import PINCH, fit_gesture_head, fit_pinch_head
from assistant.lab.training.heads import FinderGraph, GestureHead, HandGraph, PinchHead
from assistant.lab.training.loop import Schedule, rank, stack, wait_for_others
from assistant.lab.training.networks import LandmarkNetwork, PalmNetwork, as_input
from assistant.lab.training.pretrained import pretrained_networks
from assistant.lab.training.skeletons import Table, from_photos, from_skeletons, synthetic_skeletons
from assistant.media import read_photo, shrink

T = TypeVar("T")

RENDERS, HEAD_RENDERS, SKELETONS, PINCH_PAIRS, CALIBRATION = 20_000, 16_000, 50_000, 20_000, 250
READER_SCHEDULE = Schedule(epochs=14, steps=300, rate=5e-4, relative=True)
FINDER_SCHEDULE = Schedule(epochs=10, steps=250, rate=8e-4, relative=True)
# The share of the pretrained weights that is blended back in after fine-tuning.
READER_KEPT, FINDER_KEPT = 0.2, 0.3


@dataclass
class TrainingRun:
    folder: Path
    scale: float = 1.0  # multiplies the amount of data and the length of every schedule
    own: Path | None = None  # a student's photos, as one more source

    def cached(self, name: str, make: Callable[[], T]) -> T:
        """The stored result of `make`. The first process makes it, while any others wait."""
        path = self.folder / f"{name}.pickle"
        if rank() == 0 and not path.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            path.with_suffix(".partial").write_bytes(pickle.dumps(make()))
            path.with_suffix(".partial").replace(path)
        wait_for_others()
        return pickle.loads(path.read_bytes())

    @property
    def stride(self) -> int:
        """Taking one photo in this many gives the run's share of a set."""
        return max(round(1 / self.scale), 1)

    def scaled(self, count: int) -> int:
        return max(round(count * self.scale), 1)

    def schedule(self, full: Schedule) -> Schedule:
        """The schedule at this run's scale, which falls equally on the epochs and their length."""
        share = self.scale**0.5
        epochs, steps = (max(round(share * count), 1) for count in (full.epochs, full.steps))
        return replace(full, epochs=epochs, steps=steps)

    @cached_property
    def photos(self) -> dict[str, list[Photo]]:
        photos = {source: found[:: self.stride] for source, found in training_photos().items()}
        return photos | ({"own": read_own(self.own)} if self.own else {})

    @cached_property
    def studio(self) -> Studio:
        # Packages are left out because most are held in a hand.
        shelves = [
            photo for photo in self.photos["groceries"] if "Packages" not in photo.path.parts
        ]
        rooms, shops = (
            [shrink(read_photo(photo.path), 640) for photo in photos]
            for photos in (self.photos["rooms"], shelves)
        )
        return Studio(rooms * 3 + shops)

    @cached_property
    def real(self) -> list[Example]:
        return self.cached("real", self._label)

    @cached_property
    def examples(self) -> list[Example]:
        count = self.scaled(RENDERS)
        return self.real + self.cached(
            "synthetic", lambda: synthetic_examples(self.studio, count, 1)
        )

    def reader(self) -> LandmarkNetwork:
        network = pretrained_networks()[1]
        self._finetune("reader", ReaderTask(network), READER_SCHEDULE, READER_KEPT)
        return network

    def finder(self) -> PalmNetwork:
        network = pretrained_networks()[0]
        self._finetune("finder", FinderTask(network), FINDER_SCHEDULE, FINDER_KEPT)
        return network

    def tables(self, reader: LandmarkNetwork) -> tuple[Table, Table]:
        """Two tables for the heads: of hands read from photos, and of bare skeletons."""

        def photos() -> Table:
            # New renders, because the backbone is too sure of those that it was trained on.
            unseen = synthetic_examples(self.studio, self.scaled(HEAD_RENDERS), 2)
            return from_photos(reader, self.real + unseen, real_views=3)

        def skeletons() -> Table:
            real = (from_skeletons(*source) for source in training_skeletons().items())
            return Table.joined(*real, synthetic_skeletons(self.studio, self.scaled(SKELETONS)))

        return self.cached("photos", photos), self.cached("skeletons", skeletons)

    def train(self, target: Path) -> None:
        finder, reader = self.finder(), self.reader()
        photos, skeletons = self.tables(reader)
        gesture = fit_gesture_head(photos, skeletons, self.schedule)
        pinch = fit_pinch_head(self.studio, photos, self.schedule(PINCH), self.scaled(PINCH_PAIRS))
        if rank() == 0:
            self._export(FinderGraph(finder), HandGraph(reader, gesture, pinch), target)

    def train_small(self, target: Path) -> None:
        """Trains the finger and stroke networks, which read landmarks and suit any hand model."""
        fingers.train_fingers(
            Studio(), target, self.schedule(fingers.SCHEDULE), self.scaled(fingers.POSES)
        )
        strokes.train_strokes(target, self.schedule(strokes.SCHEDULE), self.scaled(strokes.PATHS))

    def _export(self, finder: FinderGraph, hand: HandGraph, target: Path) -> None:
        """Exports both graphs in int8, calibrated on augmented training examples."""
        pool, rng = Pool(self.examples, 0.3), np.random.default_rng(5)
        regions: list[Inputs] = []
        crops: list[Inputs] = []
        while len(crops) < self.scaled(CALIBRATION) + 8:
            if (example := pool.draw(rng)).hands:
                crop, upright, *_ = hand_view(example, example.hands[0], rng, shake=0.5)
                # The hand is at rest, since near the pinch head's threshold any rounding flips it.
                earlier = hand.reader(as_input(torch.tensor(crop[None])))[2][0].detach().numpy()
                crops.append(tuple(stack([(crop, [upright], earlier)])))
                regions.append((finder_view(example, rng)[0][None],))
        for graph, name, cases in ((finder, FINDER.file, regions), (hand, HAND.file, crops)):
            error = export_int8(graph, self.folder / name, cases)
            print(f"{name}: int8 differs from torch by {error:.4f} on average, in its worst output")
        target.mkdir(parents=True, exist_ok=True)
        for name in (FINDER.file, HAND.file):  # only once both have passed their checks
            shutil.copyfile(self.folder / name, target / name)

    def _finetune(
        self, name: str, task: ReaderTask | FinderTask, full: Schedule, kept: float
    ) -> None:
        # Examples are held out in blocks, because neighbours are often frames of one video.
        validation = [e for index, e in enumerate(self.examples) if index // 20 % 10 == 0]
        training = [e for index, e in enumerate(self.examples) if index // 20 % 10]
        schedule = self.schedule(full)
        finetune(
            task,
            training,
            validation,
            schedule,
            lambda phase: self.folder / f"{name}-{phase}.pt",
            kept,
        )

    def _label(self) -> list[Example]:
        finder, reader = pretrained_networks()
        folder = self.folder / "pretrained"
        region = np.zeros((1, FINDER.pixels, FINDER.pixels, 3), np.uint8)
        crop = np.zeros((1, HAND.pixels, HAND.pixels, 3), np.uint8)
        case = crop, np.ones((1, 1), np.float32), np.ones((1, 21, 2), np.float32)
        export(FinderGraph(finder), folder / FINDER.file, [(region,)])
        export(HandGraph(reader, GestureHead(), PinchHead()), folder / HAND.file, [case])
        teacher = HandModel(folder)
        return [
            e
            for source, found in self.photos.items()
            for e in real_examples(teacher, source, found)
        ]
