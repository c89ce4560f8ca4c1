"""The pointed object's class (5.2.2): ImageNet's classes as things, and filters for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import torch
from timm.data import ImageNetInfo
from torch import Tensor, nn

from assistant.lab.data.pictures import Target, room_boxes, room_targets
from assistant.lab.papers.classifier import Classifier
from assistant.lab.papers.filters import FilterMaps, rank_filters
from assistant.media import read_photo
from assistant.paper.detections import Detections
from assistant.paper.pointing import Look, beliefs_at
from assistant.scene.naming.vocabulary import Thing, read_vocabulary

CLASSES, FILTERS = 1000, 12
MISREAD = {313}  # ImageNet's "walking stick" is an insect
FEWEST_PHOTOS = 5  # equation 1 chooses a thing's filters only if this many photos box it
# The share of spoken names that should be right, the least belief at which a name is spoken,
# and the belief from which `misleading` counts a guess.
PRECISION, LEAST_BELIEF, GUESS_BELIEF = 0.7, 0.5, 0.2


def imagenet_things() -> tuple[list[Thing], np.ndarray]:
    """Things, and (CLASSES, things) marks of which classes each takes in.

    A narrow name gives way to the thing that it is a kind of, which is more often right.
    """
    known = {word: thing for thing in read_vocabulary() for word in (thing.name, *thing.synonyms)}
    info = ImageNetInfo()
    names = {index: info.index_to_description(index).split(",")[0] for index in range(CLASSES)}
    for line in Path(__file__).with_name("imagenet.txt").read_text(encoding="utf-8").splitlines():
        name, _, spans = line.partition("#")[0].partition(":")
        for ends in (span.split("-") for span in spans.split()):
            names |= dict.fromkeys(range(int(ends[0]), int(ends[-1]) + 1), name)
    owners = {
        index: known.get(thing.packaging or thing.kinds[0], thing) if thing.kinds else thing
        for index, name in names.items()
        if (thing := known.get(name.lower())) and index not in MISREAD
    }
    things = list(dict.fromkeys(owners.values()))
    members = np.zeros((CLASSES, len(things)), np.float32)
    members[list(owners), [things.index(thing) for thing in owners.values()]] = 1
    return things, members


class Beliefs(nn.Module):
    """How likely each thing is, by the head that the backbone came with."""

    members: Tensor

    def __init__(self, network: Classifier, members: np.ndarray):
        super().__init__()
        self.backbone = network.backbone
        self.register_buffer("members", torch.tensor(members))

    def forward(self, features: Tensor) -> Tensor:
        return self.backbone.imagenet(features).softmax(1) @ self.members


@dataclass
class ObjectHead:
    things: list[Thing]
    beliefs: Beliefs
    places: FilterMaps
    boxed: list[int]  # the things whose filters were chosen by their boxes
    sure: float = LEAST_BELIEF

    def look(self, network: Classifier) -> Look:
        @torch.no_grad()
        def look(crop: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            features = network.features([crop]).float()
            return self.beliefs(features)[0].numpy(), self.places(features)[0].numpy()

        return look


def select_objects(network: Classifier, stride: int = 1) -> ObjectHead:
    """Chooses the filters, and the belief a name needs, on every `stride`th room of half 0."""
    things, members = imagenet_things()
    beliefs, rooms = Beliefs(network, members), dict(list(room_boxes(0).items())[::stride])
    images = [read_photo(path) for path in rooms]
    features = network.features(images).float()

    truths = []
    for image, objects in zip(images, rooms.values(), strict=True):
        rows = [
            (*np.divide(box, image.shape[1::-1] * 2), place)
            for label, box in objects
            for place, thing in enumerate(things)
            if names_it(thing, label)
        ]
        table = np.reshape(rows, (-1, 5))
        truths.append(Detections(table[:, :4], table[:, 4].astype(int), np.ones(len(table))))
    by_boxes = rank_filters(features.contiguous().numpy(), truths, len(things), beta=0.4)
    photos = np.bincount(np.concatenate([np.unique(t.labels) for t in truths]), None, len(things))
    boxed = np.flatnonzero(photos >= FEWEST_PHOTOS)

    # Most things have no boxes here. Theirs are the filters that most raise their own logits.
    typical = features.mean((0, 2, 3), keepdim=True)
    with torch.no_grad():
        raised = typical + 10 * torch.diag(features.std((0, 2, 3)))[..., None, None]
        gains = network.backbone.imagenet(raised) - network.backbone.imagenet(typical)
    ranked = np.argsort(-(gains.numpy() @ members).T)
    ranked[boxed] = by_boxes[boxed]

    head = ObjectHead(things, beliefs, FilterMaps(ranked[:, :FILTERS]), boxed.tolist())
    targets = [target for target in room_targets(0) if target.path in rooms]
    confirmed = guesses(head.look(network), targets)[1]
    # A whole room suggests "table" wherever the finger is. Names that mislead so are never said.
    muted = misleading(confirmed, marked(things, confirmed, targets)[1])
    beliefs.members[:, muted] = confirmed[:, muted] = 0
    head.sure = least_belief(*marked(things, confirmed, targets))
    return head


def guesses(look: Look, targets: Sequence[Target]) -> np.ndarray:
    """(2, targets, things) beliefs: the head's own, and those that its filters confirm."""
    load = lru_cache(1)(read_photo)
    return np.stack([beliefs_at(look, load(target.path), target.at) for target in targets], 1)


def marked(
    things: Sequence[Thing], beliefs: np.ndarray, targets: Sequence[Target]
) -> tuple[np.ndarray, np.ndarray]:
    """The belief in each target's likeliest thing, and whether that is right."""
    best = zip(beliefs.argmax(1), targets, strict=True)
    return beliefs.max(1), np.array([names_it(things[n], target.label) for n, target in best])


def misleading(beliefs: np.ndarray, right: np.ndarray) -> list[int]:
    """The things that are guessed more than once, and wrongly more often than not."""
    said = np.where(beliefs.max(1) >= GUESS_BELIEF, beliefs.argmax(1), -1)
    return [
        thing
        for thing in range(beliefs.shape[1])
        if (said == thing).sum() > 1 and right[said == thing].mean() < 0.5
    ]


def least_belief(beliefs: np.ndarray, right: np.ndarray) -> float:
    """The lowest threshold of belief at which the names given reach PRECISION."""
    for bar in (LEAST_BELIEF, 0.6, 0.7):
        if right[beliefs >= bar].sum() >= PRECISION * (beliefs >= bar).sum():
            return bar
    return 0.8


def names_it(thing: Thing, label: str) -> bool:
    """Whether the label is the thing, or a kind of it, as a desk is a table."""
    labelled = _by_word().get(label.replace(" ", ""))
    return labelled is not None and labelled.is_a(thing.name)


@lru_cache(1)
def _by_word() -> dict[str, Thing]:
    things = read_vocabulary()
    return {w.replace(" ", ""): thing for thing in things for w in (thing.name, *thing.synonyms)}
