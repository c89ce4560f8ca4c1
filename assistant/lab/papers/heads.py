"""Phase two (5.5): the backbone and the classify head are frozen, and each other head is fitted."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from assistant.hands.types import Gesture
from assistant.lab.papers import captioner, pinch
from assistant.lab.papers.classifier import Classifier
from assistant.lab.papers.corpus import Corpus
from assistant.lab.papers.filters import Selection, Sweeps, search
from assistant.lab.papers.frames import Frame
from assistant.lab.papers.multihead import Parts
from assistant.lab.papers.objects import ObjectHead, select_objects
from assistant.lab.papers.views import BalancedSampler
from assistant.lab.training.run import TrainingRun

# The frames drawn to rank filters and to search their settings, and the pinches rendered.
RANKED_ON, SEARCHED_ON, RENDERED_PINCHES = 240, 200, 1600


@dataclass
class PhaseTwo:
    network: Classifier
    corpus: Corpus
    run: TrainingRun  # where this network's heads are kept, and the scale of their training
    full: bool = False  # whether to train for the paper's 200 epochs

    def parts(self) -> Parts:
        return Parts(self.network, self.filters()[0], self.objects(), self.captions(), self.pinch())

    def filters(self) -> tuple[Selection, Sweeps]:
        def drawn(frames: Sequence[Frame], count: int) -> list[Frame]:
            deck, rng = BalancedSampler(gesturing(frames)), np.random.default_rng(0)
            return list(dict.fromkeys(deck.draw(rng) for _ in range(self.run.scaled(count) + 8)))

        def select() -> tuple[Selection, Sweeps]:
            real = self.corpus.real
            held = drawn(real.validation, SEARCHED_ON)
            return search(self.network, drawn(real.train, RANKED_ON), held)

        return self.run.cached("filters", select)

    def objects(self) -> ObjectHead:
        return self.run.cached("objects", lambda: select_objects(self.network, self.run.stride))

    def captions(self) -> captioner.MergeCaptioner:
        photos, frames = self.corpus.captions, gesturing(self.corpus.real.train)
        hands = [frame for frame in frames if frame.gesture in (Gesture.LOUPE, Gesture.POINT)]
        return captioner.train_captioner(
            self.run.cached("views", lambda: captioner.pooled_views(self.network, photos, hands)),
            [texts for _, texts in photos],
            self.run.schedule(captioner.FULL if self.full else captioner.SMALL),
            self.run.folder / "captioner.pt",
        )

    def pinch(self) -> pinch.FeaturePinchHead:
        def train() -> pinch.FeaturePinchHead:
            rng, studio = np.random.default_rng(0), self.corpus.run.studio
            count = self.run.scaled(RENDERED_PINCHES) + 2
            pinches = chain(
                (pinch.rendered_pinch(studio, rng) for _ in range(count)),
                pinch.photographed_pinches(self.corpus.real.train, rng),
            )
            schedule = self.run.schedule(pinch.FULL if self.full else pinch.SMALL)
            checkpoint = self.run.folder / "pinch.pt"
            return pinch.train_pinch_head(self.network, pinches, schedule, checkpoint)

        return self.run.cached("pinch", train)


def gesturing(frames: Sequence[Frame]) -> list[Frame]:
    return [frame for frame in frames if frame.gesture.acts and frame.landmarks is not None]
