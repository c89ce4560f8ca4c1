"""Which banknote the namer takes a picture for, by its colour and its design."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from assistant.media import squeezed
from assistant.scene.models.embedder import Embedder, centres
from assistant.scene.money.currencies import CURRENCIES, Currency
from assistant.scene.money.markings import Markings
from assistant.scene.money.reading import NoteView
from assistant.scene.naming.namer import softmax
from assistant.specs import NAMER

Look = dict[int, float]  # a probability for each value

_NOTES = [(currency, value) for currency in CURRENCIES for value in currency.colours]


def looks_of(embedder: Embedder, view: NoteView, markings: Markings) -> dict[int, Look]:
    """For each printed value that a known note may have, how the paper round it looks."""
    currencies = markings.currencies or CURRENCIES
    values = {value for each in currencies for value in each.colours} & markings.values
    return {
        value: _look(embedder, _own_part(view, markings, value, values - {value}), currencies)
        for value in values
    }


def _own_part(view: NoteView, markings: Markings, value: int, rivals: set[int]) -> np.ndarray:
    """The view, blank where it is nearer to a rival's figures, which may be on another note."""
    pixels = squeezed(view.pixels, NAMER.pixels).copy()
    own, others = markings.middles({value}), markings.middles(rivals)
    if own and others:
        places = view.to_picture(centres(NAMER.pixels) * view.pixels.shape[1::-1])
        distances = np.linalg.norm(places[:, None] - np.array([*own, *others]), axis=-1)
        is_theirs = distances.argmin(1) >= len(own)
        pixels[is_theirs.reshape(pixels.shape[:2])] = cv2.mean(pixels)[:3]
    return pixels


def _look(embedder: Embedder, pixels: np.ndarray, currencies: Sequence[Currency]) -> Look:
    rows = [row for row, (currency, _) in enumerate(_NOTES) if currency in currencies]
    shares = softmax(NAMER.sharpness * (_vectors(embedder)[rows] @ embedder.see(pixels).pooled()))
    look: Look = defaultdict(float)
    for row, share in zip(rows, shares.tolist(), strict=True):
        look[_NOTES[row][1]] += share
    return dict(look)


@lru_cache(1)
def _vectors(embedder: Embedder) -> np.ndarray:
    # The namer reads figures too. Naming the colour keeps it from merely repeating the print.
    names = [f"{each.colours[value]} {value} {each.note}".strip() for each, value in _NOTES]
    return embedder.vocabulary(names, lambda share: None)
