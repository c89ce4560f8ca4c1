"""Answers "what is this?": a name, the line of print under the finger, or an honest "not sure"."""

from collections.abc import Callable

import cv2
import numpy as np

from assistant.scene.jobs import IdentifyJob, Point, PointedJob, Result
from assistant.scene.namer import Guess, Namer
from assistant.scene.ocr import Line, Ocr, aspect
from assistant.scene.outline import trace
from assistant.scene.picture import Picture
from assistant.scene.wording import capitalised

NOT_SURE = "I am not sure what that is. Try moving closer."
ONLY_A_HAND = "I am not sure. Point just beside the thing, so that your hand does not hide it."
ONLY_YOU = "I see only you there. Hold the thing up to the camera, and point at it."
AHEAD, FURTHER = 0.12, 1.1  # in palms past the fingertip
LABEL_LINES = 3


def target(picture: Picture, job: PointedJob, ahead: float = AHEAD) -> np.ndarray:
    """The pixel that a job is about: a finger means what lies just past its tip."""
    x, y = np.add(job.at, ahead * np.array(job.direction))
    return picture.to_pixels((x, y))


def _locate(
    namer: Namer, picture: Picture, job: IdentifyJob, check: Callable[[], None]
) -> tuple[Guess, np.ndarray]:
    """The guess, and the pixel that it is about."""

    def guess_at(at: np.ndarray) -> tuple[Guess, np.ndarray]:
        return namer.recognise(namer.views(picture, at, check), job.facing, job.known), at

    def is_held_thing(guess: Guess) -> bool:
        plain = bool(guess.thing) and not guess.is_a("never", "body", "clothing")
        return plain or bool(guess.taught)

    first = guess_at(target(picture, job))
    if job.facing and any(job.direction) and not is_held_thing(first[0]):
        further = target(picture, job, FURTHER)
        places = [further]
        if job.held:  # the other hand counts only if the finger points its way
            held = picture.to_pixels(job.held)
            places += [held] if (held - first[1]) @ (further - first[1]) > 0 else []
        for guess, at in map(guess_at, places):
            if guess.taught or (
                is_held_thing(guess)
                and not guess.is_a("furniture", "furnishing", "part of a building")
            ):
                return guess, at
    return first


def identify(
    namer: Namer, ocr: Ocr, picture: Picture, job: IdentifyJob, check: Callable[[], None]
) -> Result:
    guess, at = _locate(namer, picture, job, check)
    if guess.taught:
        return _taught(guess.taught, ocr, picture, at, check)
    if guess.is_a("never"):
        guess, doubt = Guess(None), ONLY_A_HAND if any(job.direction) else NOT_SURE
    elif job.facing and guess.is_a("body"):
        guess, doubt = Guess(None), ONLY_YOU
    else:
        doubt = NOT_SURE
    name, kinds = (guess.thing.name, guess.thing.kinds) if guess.thing else (None, guess.groups)
    spoken = f"{capitalised(name)}." if name else f"Some kind of {kinds[0]}." if kinds else ""

    if line := _line_at(ocr, picture, target(picture, job), check):
        if name and not guess.is_a("print"):
            return Result(
                f"{spoken} It says: {line.text}",
                name,
                kinds,
                picture.to_shares(line.corners),
                printed=True,
            )
        return Result(line.text, name, kinds, picture.to_shares(line.corners), printed=True)
    if not spoken:
        return Result(doubt)
    return Result(spoken, name, kinds, outline_at(picture, at))


def outline_at(picture: Picture, at: np.ndarray) -> tuple[Point, ...]:
    crop, corner = picture.square(at, 0.6)
    return picture.to_shares(corner + trace(crop, at - corner))


def _taught(
    names: tuple[str, ...], ocr: Ocr, picture: Picture, at: np.ndarray, check: Callable[[], None]
) -> Result:
    """A likeness is no proof: two boxes of pills may differ only in the label, so it is read."""
    crop, _ = picture.square(at, 0.8)
    boxes = ocr.boxes(crop, 640)
    largest = sorted(boxes, key=lambda box: -cv2.contourArea(box.astype("f")))[:LABEL_LINES]
    lines = ocr.lines(crop, sorted(largest, key=lambda box: box[:, 1].mean()), check)
    label = ", ".join(line.text for line in lines if len(line.text) > 2)
    text = f"Looks like {' or '.join(names)}." + (label and f" The label says: {label}")
    name = names[0] if len(names) == 1 else None
    return Result(text, name, outline=outline_at(picture, at), printed=bool(label), taught=True)


def _line_at(ocr: Ocr, picture: Picture, at: np.ndarray, check: Callable[[], None]) -> Line | None:
    def nearest(boxes: list[np.ndarray]) -> np.ndarray | None:
        def outside(box: np.ndarray) -> float:
            """In heights of the line."""
            distance = -cv2.pointPolygonTest(box.astype(np.float32), at.tolist(), True)
            return distance / max(float(np.hypot(*(box[3] - box[0]))), 1)

        return min(
            (box for box in boxes if outside(box) < 0.5 and aspect(box) > 1.3),
            key=outside,
            default=None,
        )

    # A quick look nearby spares most answers the search of the whole picture for the line's ends.
    crop, corner = picture.square(at, 0.4)
    if nearest([box + corner for box in ocr.boxes(crop, 256)]) is None:
        return None
    check()
    box = nearest(ocr.boxes(picture.pixels, 1024))
    lines = [] if box is None else ocr.lines(picture.pixels, [box], check)
    return lines[0] if lines and len(lines[0].text) > 2 else None
