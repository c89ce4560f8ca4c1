"""The photos that classifiers are marked on."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from assistant.hands.model import HandModel
from assistant.hands.recognizer import recognize_photo
from assistant.hands.types import palm_size
from assistant.lab.data.hands import evaluation_photos
from assistant.lab.data.records import Photo
from assistant.lab.papers.frames import Frame
from assistant.lab.papers.reproduction import Reproduction
from assistant.lab.synthetic.camera import cut_off, dim, motion_blur
from assistant.media import read_photo

SPLIT, CLOSE, CROPS, FAR = (
    "Random fifth",
    "Unseen, close",
    "of which published crops",
    "Unseen, far",
)
ACROSS = 6  # the width of a close view, in palms

Spoiler = Callable[[np.ndarray, np.ndarray, np.random.Generator], np.ndarray]
SLICES: dict[str, Spoiler] = {
    "Only fingers in view": lambda image, hand, _: cut_off(image, hand, 0.8)[0],
    "Blurred": lambda image, hand, rng: motion_blur(image, palm_size(hand) / 4, rng.uniform(0, 3)),
    "Dim": lambda image, _, rng: dim(image, 0.2, 2, rng),
}


def cases(reproduction: Reproduction) -> dict[str, list[Frame]]:
    stride = reproduction.run.stride
    return {SPLIT: reproduction.corpus.real.test} | reproduction.run.cached(
        "unseen", lambda: _unseen(stride)
    )


def _unseen(stride: int) -> dict[str, list[Frame]]:
    """Cases from HaGRID's photos. Full frames are also cut down to the hand, for close pinches."""
    photos, model = evaluation_photos(), HandModel(threads=1)
    far, crops = (photos[name][::stride] for name in ("HaGRID frames", "HaGRID crops"))

    def close(photo: Photo, cut: bool) -> Frame:
        image = read_photo(photo.path)
        hands = recognize_photo(image, model).hands
        if not hands:
            return Frame.of("hagrid", image, photo.gesture)
        hand = min(hands, key=lambda hand: hand.landmarks[:, 1].min())  # an idle hand hangs lower
        landmarks = hand.landmarks
        if cut:
            reach = ACROSS / 2 * hand.size
            x0, y0 = (landmarks.mean(0) - reach).clip(0).astype(int)
            x1, y1 = (landmarks.mean(0) + reach).astype(int)
            image, landmarks = image[y0:y1, x0:x1], landmarks - (x0, y0)
        return replace(Frame.of("hagrid", image, photo.gesture), landmarks=landmarks)

    def spoilt(frame: Frame, spoil: Spoiler) -> Frame:
        if frame.landmarks is None:
            return frame
        image = np.ascontiguousarray(spoil(frame.image(), frame.landmarks, rng))
        return Frame.of(frame.source, image, frame.gesture)

    rng, published = np.random.default_rng(0), [close(photo, False) for photo in crops]
    near = published + [close(photo, True) for photo in far]
    return {
        CLOSE: near,
        CROPS: published,
        FAR: [Frame.of("hagrid", read_photo(photo.path), photo.gesture) for photo in far],
    } | {name: [spoilt(frame, spoil) for frame in near] for name, spoil in SLICES.items()}
