"""Pictures with landmarks, ready to train on: rendered, or real and model-labelled."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np
from tqdm import tqdm

from assistant.hands.crops import Crop, mirrored
from assistant.hands.model import HandModel
from assistant.hands.types import INDEX_TIP, THUMB_TIP, Gesture, Hand, palm_size
from assistant.lab.data.boxes import overlaps
from assistant.lab.data.records import PackedPicture, Photo
from assistant.lab.synthetic.studio import Studio
from assistant.media import read_photo, shrink

SYNTHETIC = "synthetic"
STEADY = 0.07  # in palms: how far readings of one hand may scatter for their median to be a label


@dataclass(frozen=True, eq=False)
class LabelledHand:
    landmarks: np.ndarray
    gesture: Gesture | None  # None for a hand that the source does not label
    trusted: bool = True  # whether the landmarks are good enough to learn from


@dataclass(frozen=True, eq=False)
class Example(PackedPicture):
    hands: list[LabelledHand]
    decoys: list[Crop] = field(default_factory=list)  # what the finder mistook for hands
    complete: bool = True  # whether every hand in the picture is listed


def synthetic_examples(studio: Studio, count: int, seed: int) -> list[Example]:
    rng = np.random.default_rng(seed)
    examples = []
    for number in tqdm(range(count), "rendering", mininterval=5):
        if number % 8 == 7:
            examples.append(Example(SYNTHETIC, _pack(studio.background(rng, 400, 300)), []))
        else:
            scene = studio.scene(rng)
            hand = LabelledHand(scene.landmarks, scene.gesture)
            examples.append(Example(SYNTHETIC, _pack(scene.image), [hand]))
    return examples


def real_examples(teacher: HandModel, source: str, photos: Iterable[Photo]) -> list[Example]:
    """Adds landmarks to photos, from several readings of each hand by the pretrained network."""
    rng = np.random.default_rng(0)
    groups = [(path, list(same)) for path, same in itertools.groupby(photos, lambda p: p.path)]
    return [
        _label(teacher, source, shrink(read_photo(path), 640), same, rng)
        for path, same in tqdm(groups, f"labelling {source}", mininterval=5)
    ]


def _label(
    teacher: HandModel,
    source: str,
    image: np.ndarray,
    photos: list[Photo],
    rng: np.random.Generator,
) -> Example:
    found: list[np.ndarray] = []
    decoys = []
    for crop in teacher.find(image, Crop.whole(image), 0.2)[:4]:
        landmarks = None if photos[0].gesture is Gesture.NONE else _settle(teacher, image, crop)
        if landmarks is None:
            decoys.append(crop)
        elif all(Crop.around_hand(landmarks).distance(Crop.around_hand(h)) > 0.2 for h in found):
            found.append(landmarks)

    hands, complete = [], True
    for photo in (photo for photo in photos if photo.gesture is not Gesture.NONE):
        landmarks = _labelled_hand(teacher, image, photo, found)
        if landmarks is None:
            complete = False
            continue
        found = [other for other in found if other is not landmarks]
        landmarks, scatter = _consensus(teacher, image, landmarks, rng)
        trusted = scatter < STEADY
        if photo.tips:
            tips = np.reshape(photo.tips, (2, 2)) * image.shape[1::-1]
            landmarks, trusted = _with_true_tips(landmarks, tips)
        hands.append(LabelledHand(landmarks, photo.gesture, trusted))
    hands += [LabelledHand(landmarks, None, trusted=False) for landmarks in found]
    return Example(source, _pack(image), hands, decoys, complete)


def _labelled_hand(
    teacher: HandModel, image: np.ndarray, photo: Photo, found: list[np.ndarray]
) -> np.ndarray | None:
    """The hand in the photo's box or, with no box, the highest one."""
    if photo.box is None:
        return min(found, key=lambda landmarks: landmarks[:, 1].min(), default=None)
    box = np.array(photo.box) * (image.shape[1::-1] * 2)

    def searched() -> Iterator[np.ndarray | None]:
        x, y = (box[:2] + box[2:]) / 2
        for angle in (0, 0.7, -0.7, 1.6, -1.6, 3.1):
            yield _settle(teacher, image, Crop(x, y, 1.35 * max(box[2:] - box[:2]), angle))

    for landmarks in itertools.chain(found, searched()):
        if (
            landmarks is not None
            and overlaps(Hand(landmarks, Gesture.OTHER).box[None], box[None]) > 0.35
        ):
            return landmarks
    return None


def _settle(teacher: HandModel, image: np.ndarray, crop: Crop) -> np.ndarray | None:
    for needed in (0.1, 0.5, 0.7):
        reading = teacher.read(image, crop)
        if reading.presence < needed:
            return None
        crop = Crop.around_hand(reading.landmarks)
    return reading.landmarks


def _consensus(
    teacher: HandModel, image: np.ndarray, landmarks: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, float]:
    readings = []
    for picture, points in ((image, landmarks), mirrored(image, landmarks)):
        for _ in range(2):
            reading = teacher.read(picture, jitter(Crop.around_hand(points), rng, 0.4)).landmarks
            readings.append(reading if picture is image else mirrored(picture, reading)[1])
    median = np.median([landmarks, *readings], 0)
    return median, float(np.linalg.norm(readings - median, axis=2).mean()) / palm_size(median)


def _with_true_tips(landmarks: np.ndarray, tips: np.ndarray) -> tuple[np.ndarray, bool]:
    """Bends thumb and index to end at the published tips, and says if they were already near."""
    errors = tips - landmarks[[THUMB_TIP, INDEX_TIP]]
    landmarks = landmarks.copy()
    for tip, error in zip((THUMB_TIP, INDEX_TIP), errors, strict=True):
        landmarks[tip - 2 : tip + 1] += np.outer((0.3, 0.65, 1), error)
    return landmarks, bool(np.linalg.norm(errors, axis=1).max() < 0.45 * palm_size(landmarks))


def jitter(crop: Crop, rng: np.random.Generator, amount: float = 1.0) -> Crop:
    """The crop as the finder or the last frame might have placed it."""
    x, y, zoom, turn = amount * rng.normal(0, (0.055, 0.055, 0.13, 0.2))
    side = crop.side * np.exp(zoom + 0.04 * amount)
    return Crop(crop.x + x * crop.side, crop.y + y * crop.side, side, crop.angle + turn)


def _pack(image: np.ndarray) -> np.ndarray:
    return cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, 92))[1]
