"""Measures captions and reading, on photos that were not used to set their thresholds."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from assistant.lab.data import everyday, pictures
from assistant.lab.evaluation.metrics import bleu, cider, word_overlap
from assistant.lab.evaluation.report import table
from assistant.media import read_photo
from assistant.scene.captions.describe import CAPTION
from assistant.scene.models.captioner import TransformersCaptioner
from assistant.scene.photos import Photos
from assistant.specs import CAPTIONER

# A caption may use these COCO names as colours, so they do not count as invented objects.
ALSO_COLOURS = {"orange"}


def captions(photos: Photos, alone: bool) -> None:
    references = pictures.coco_captions()
    images = [read_photo(path) for path in references]
    written = {"handlens": [photos.describe(image).text for image in images]}
    if not alone:
        peer, plain = TransformersCaptioner(CAPTIONER.name), replace(CAPTION, shunned=())
        written["transformers, float32"] = [peer(i, plain, lambda: None).text for i in images]
    truths, labelled = list(references.values()), pictures.coco_objects()
    names = {category["name"] for category in pictures.coco_labels()["categories"]} - ALSO_COLOURS

    def invents(caption: str, present: set[str], texts: list[str]) -> bool:
        """Whether it names a COCO object that is in neither the photo's labels nor its captions."""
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


def blind_photos(photos: Photos) -> None:
    """Prints our captions beside a sighted person's, to be read: no score can judge them."""
    rows = (
        [path.stem[-3:], photos.describe(read_photo(path)).text, truth]
        for path, truth in everyday.blind_photos().items()
    )
    table("Photos that blind people took", ["", "handlens", "A sighted person"], rows)


def reading(photos: Photos) -> None:
    receipts, rows = pictures.receipts(), []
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
