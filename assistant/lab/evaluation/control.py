"""Measures strokes, the two trackers, the pointer's postures, and taught poses."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from time import perf_counter

import numpy as np

from assistant.hands import postures
from assistant.hands.model import HandModel
from assistant.hands.postures import Posture, posture
from assistant.hands.recognizer import Recognizer, recognize_photo
from assistant.hands.sift import SiftTracker
from assistant.hands.strokes import DIRECTIONS, Direction, Strokes
from assistant.hands.tracker import Tracker
from assistant.hands.types import Gesture, Hand
from assistant.interaction.activities.teaching_pose import EXAMPLES
from assistant.lab.data import sources
from assistant.lab.data.formats import photos_in
from assistant.lab.data.hands import (
    egogestar_clips,
    evaluation_photos,
    hagrid_poses,
    ti1k_clips,
    training_photos,
)
from assistant.lab.evaluation.metrics import macro_f1
from assistant.lab.evaluation.report import table
from assistant.lab.training.skeletons import unsquashed
from assistant.media import Video, read_photo


def strokes(model: HandModel) -> None:
    columns = {"Ours": _tracked(model, Tracker), "SIFT template": _tracked(model, SiftTracker)}
    rows = ([label, *(column[label] for column in columns.values())] for label in columns["Ours"])
    table("Strokes and trackers", ["", *columns], rows)


def _tracked(model: HandModel, tracker: type[Tracker | SiftTracker]) -> dict[str, str]:
    hits: dict[str, list[bool]] = defaultdict(list)
    times = []
    for clip in egogestar_clips() + ti1k_clips():
        recognizer, track = Recognizer(model, tracker=tracker), []
        for number, (time, frame) in enumerate(Video(clip.path)):
            started = perf_counter()
            track.append((time, hands := recognizer.step(frame, time).hands))
            times.append(perf_counter() - started)
            if clip.tips is not None and number < len(clip.tips):
                tip = clip.tips[number, 1] * frame.shape[1::-1]
                near = hands and np.hypot(*(hands[0].index - tip)) <= 20
                hits["TI1K index tip within 20 px"].append(bool(near))
        found = _directions(track)
        if clip.name in DIRECTIONS:
            wanted = Direction(clip.name)
            diagonal = _directions(
                [(t, tuple(map(_turned_an_eighth, hands))) for t, hands in track]
            )
            hits["Straight strokes: exactly the right command"].append(found == [wanted])
            hits["Straight strokes, turned by 45 degrees"].append(diagonal == [wanted.turned(1)])
        elif clip.tips is None:
            kind = "Unclassified clips" if clip.name == "unclassified" else "Drawn shapes"
            hits[f"{kind}: no command"].append(not found)
    counts = {label: f"{sum(results)} of {len(results)}" for label, results in sorted(hits.items())}
    return counts | {"A frame, ms": f"{1000 * np.mean(times):.1f}"}


def _directions(track: list[tuple[float, tuple[Hand, ...]]]) -> list[Direction]:
    detector = Strokes()
    found = [*(detector.update(hands, time) for time, hands in track), detector.finish()]
    return [stroke.direction for stroke in found if stroke]


def _turned_an_eighth(hand: Hand) -> Hand:
    return replace(hand, landmarks=hand.landmarks @ (np.array([[1, 1], [-1, 1]]) / 2**0.5))


def pointer(model: HandModel) -> None:
    """No public set has sideways pointing, so upright photos get a quarter turn each way."""
    photos, crops = training_photos(), sources.HAGRID_CROPS.folder

    def folder(root: Path, *names: str) -> list[Path]:
        return [path for path in photos_in(root) if path.parent.name in names]

    def points(source: str) -> list[Path]:
        return [photo.path for photo in photos[source] if photo.gesture is Gesture.POINT]

    sets = {
        "HaGRID crops": (
            folder(crops, "palm", "stop", "stop_inverted"),
            folder(crops, "fist"),
            folder(crops, "one"),
        ),
        "drone": (
            folder(sources.DRONE.folder, "palm"),
            folder(sources.DRONE.folder, "emergency"),
            points("drone"),
        ),
        "digits": (folder(sources.DIGITS.folder, "5"), [], points("digits")),
    }

    def right(paths: list[Path], wanted: Posture | None, quarters: int = 0) -> list[bool]:
        images = (np.ascontiguousarray(np.rot90(read_photo(path), quarters)) for path in paths)
        seen = (_raised(recognize_photo(image, model).hands, quarters) for image in images)
        return [(hand and posture(hand, facing=False)) == wanted for hand in seen]

    rows, total = [], []
    for name, (palms, fists, ones) in sets.items():
        results = [
            right(palms, Posture.PALM),
            right(fists, Posture.FIST),
            right(ones, Posture.LEFT, 1),
            right(ones, Posture.RIGHT, 3),
        ]
        total += [hit for hits in results for hit in hits]
        rows.append([name, *(f"{sum(r)} of {len(r)}" if r else "" for r in results)])
    others = right(
        folder(crops, "one", "ok", "peace", "two_up", "three", "three2", "rock", "call", "like"),
        None,
    )
    table("The pointer's commands", ["", "Palm", "Fist", "Pointing left", "Pointing right"], rows)
    summary = [
        ["Commands right", np.mean(total)],
        ["Other HaGRID poses that give none", np.mean(others)],
    ]
    table("In all", ["", "Share"], summary)


def _raised(hands: tuple[Hand, ...], quarters: int = 0) -> Hand | None:
    """The hand that was highest before the photo was turned by `quarters`."""
    up = {0: (0, -1), 1: (-1, 0), 3: (1, 0)}[quarters]
    return max(hands, key=lambda hand: hand.landmarks.mean(0) @ up, default=None)


def poses(model: HandModel) -> None:
    """Teaches four poses from the drone set's photos, and looks for them in HaGRID's."""
    shown = {"call": "follow", "rock": "photo", "like": "up", "dislike": "down"}
    prototypes = {}
    for name, theirs in shown.items():
        paths = [path for path in photos_in(sources.DRONE.folder) if path.parent.name == theirs]
        hands = (
            _raised(recognize_photo(read_photo(path), model).hands) for path in paths[:EXAMPLES]
        )
        prototypes[name] = postures.prototype([hand.landmarks for hand in hands if hand])

    def match(landmarks: np.ndarray) -> str | None:
        return postures.nearest(postures.description(landmarks), prototypes)

    photos = [photo for found in evaluation_photos().values() for photo in found]
    seen = [recognize_photo(read_photo(photo.path), model) for photo in photos]
    names = [
        None if r.gesture.acts else next(filter(None, (match(h.landmarks) for h in r.hands)), None)
        for r in seen
    ]
    classes = [photo.path.parent.name for photo in photos]
    skeletons = [(name, match(1000 * unsquashed(points))) for name, points in hagrid_poses()]

    def recall(pairs: list[tuple[str, str | None]], name: str) -> str:
        found = [guess == name for truth, guess in pairs if truth == name]
        return f"{sum(found)} of {len(found)}"

    pairs = list(zip(classes, names, strict=True))
    table(
        f"Poses taught from {EXAMPLES} photos",
        ["", "HaGRID photos", "HaGRID landmarks"],
        [[n, recall(pairs, n), recall(skeletons, n)] for n in shown],
    )
    truth, before = [photo.gesture for photo in photos], [r.gesture for r in seen]
    after = [
        Gesture.OTHER if name else gesture for name, gesture in zip(names, before, strict=True)
    ]
    strays = np.mean([name is not None for kind, name in pairs if kind not in shown])
    table(
        "With all four taught",
        ["", "Before", "After"],
        [
            ["Macro-F1 of the main gestures", macro_f1(truth, before), macro_f1(truth, after)],
            ["Other photos taken for a taught pose", 0.0, strays],
        ],
    )
