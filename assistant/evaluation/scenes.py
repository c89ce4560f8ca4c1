"""Captions, names, finding and reading, on photos that set none of their thresholds."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from assistant.data import scenes
from assistant.data.scenes import Target
from assistant.evaluation.composite import PointingHand
from assistant.evaluation.metrics import bleu, cider, word_overlap
from assistant.evaluation.report import table
from assistant.hub import CAPTIONER
from assistant.media import read_photo
from assistant.scene.captioner import TransformersCaptioner
from assistant.scene.jobs import Result
from assistant.scene.photos import Photos
from assistant.scene.scene import CAPTION
from assistant.scene.vocabulary import read_vocabulary
from assistant.synthetic.scenes import Studio

# COCO's names, where its meaning is wider than the words suggest.
COCO_WORDS = {"dining table": "table", "tv": "screen", "hair drier": "hair dryer"}
ALSO_COLOURS = {"orange"}


def captions(photos: Photos) -> None:
    references = scenes.coco_captions()
    images, peer = [read_photo(path) for path in references], TransformersCaptioner(CAPTIONER.name)
    written = {
        "handlens": [photos.describe(image).text for image in images],
        "transformers, float32": [peer(image, CAPTION, lambda: None)[0] for image in images],
    }
    truths, labelled = list(references.values()), scenes.coco_objects()
    names = {category["name"] for category in scenes.coco_labels()["categories"]} - ALSO_COLOURS

    def invents(caption: str, present: set[str], texts: list[str]) -> bool:
        """Names a COCO object that is neither labelled in the photo nor in any of its captions."""
        known = " ".join([*present, *texts]).lower()
        return any(
            re.search(rf"\b{name}s?\b", caption.lower()) and name not in known for name in names
        )

    scores: dict[str, Callable[[list[str]], float]] = {
        "CIDEr-D": lambda texts: cider(texts, truths),
        **{f"BLEU-{n}": partial(bleu, references=truths, n=n) for n in range(1, 5)},
        "Name an object that is not there": lambda texts: float(
            np.mean(
                [
                    invents(text, labelled[path], references[path])
                    for text, path in zip(texts, references, strict=True)
                ]
            )
        ),
    }
    rows = ([label, *map(score, written.values())] for label, score in scores.items())
    table(f"Captions of {len(images)} COCO photos", ["", *written], rows)


def pointing(photos: Photos) -> None:
    studio, rng, load = Studio(), np.random.default_rng(3000), lru_cache(1)(read_photo)
    synonyms = {thing.name: thing.synonyms for thing in read_vocabulary()}

    def is_right(result: Result, label: str) -> bool:
        spoken = [
            form
            for word in (result.name or "", *result.kinds)
            for form in (word, *synonyms.get(word, ()))
        ]
        return COCO_WORDS.get(label, label).replace(" ", "") in [
            word.replace(" ", "") for word in spoken
        ]

    def identify(target: Target, with_hand: bool) -> Result:
        image = load(target.path)
        x, y = at = np.array(target.at) * image.shape[1::-1]
        return photos.identify(
            PointingHand(studio, rng).on(image, at) if with_hand else image, (x, y)
        )

    rows = []
    for source, targets in (("COCO", scenes.coco_targets()), ("Rooms", scenes.room_targets(1))):
        for with_hand in (False, True):
            results = [(identify(target, with_hand), target.label) for target in targets]
            right = [is_right(result, label) for result, label in results if result.name]
            label = source + (", hand composited in" if with_hand else "")
            rows.append([label, len(targets), len(right) / len(targets), float(np.mean(right))])
    table("Pointing, with the full vocabulary", ["", "Objects", "Named", "Right, of those"], rows)


def finding(photos: Photos) -> None:
    """Asks for each photo's largest object, and for that of another photo which this one lacks."""
    largest = {target.path: target.label for target in scenes.coco_targets()}
    labelled, rng = scenes.coco_objects(), np.random.default_rng(4000)
    present, absent = [], []
    for path, label in largest.items():
        image, lacking = read_photo(path), sorted(set(largest.values()) - labelled[path])
        present.append(bool(photos.find(image, label).name))
        absent.append(bool(photos.find(image, str(rng.choice(lacking))).name))
    rows = [
        ["A thing that is there", float(np.mean(present))],
        ["A thing that is not", float(np.mean(absent))],
    ]
    table(f"Finding, in {len(largest)} COCO photos", ["", "Reported as found"], rows)


def reading(photos: Photos) -> None:
    receipts, rows = scenes.receipts(), []
    for turns, label in enumerate(("Upright", "Sideways", "Upside down")):
        images = (np.ascontiguousarray(np.rot90(read_photo(path), turns)) for path in receipts)
        rows.append(
            [
                label,
                *word_overlap(
                    list(receipts.values()), [photos.read(image).text for image in images]
                ),
            ]
        )
    table(f"Reading {len(receipts)} receipts", ["", "Word recall", "Word precision"], rows)
