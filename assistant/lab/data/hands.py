"""The public hand sets, with their classes mapped to our gestures (model-labelled mappings)."""

import csv
import json
import string
from collections.abc import Iterator

import numpy as np

from assistant.hands.types import Gesture
from assistant.lab.data import sources
from assistant.lab.data.formats import GestureOfClass, photos_in, read_class_folders, read_yolo
from assistant.lab.data.pictures import coco_objects
from assistant.lab.data.records import Clip, LabelledSkeleton, Photo


def _mapping(skip: str = "", **classes: str) -> GestureOfClass:
    """Maps a set's class names, given with spaces between, to gestures. The rest are other."""
    known = {name: Gesture(gesture) for gesture, names in classes.items() for name in names.split()}
    return lambda name: None if name in skip.split() else known.get(name, Gesture.OTHER)


HAGRID = _mapping(
    point="one",
    drag="peace peace_inverted two_up two_up_inverted",
    loupe="ok",
    pinch="thumb_index",
    skip="mute",
)


def training_photos() -> dict[str, list[Photo]]:
    digits = _mapping(point="1", drag="2", loupe="9", skip="0")
    letters = _mapping(point="D", drag="U V H", loupe="F", pinch="L Q", skip="C G K P R X Z")
    fingers = ["five", "four", "one", "three", "two"], _mapping(point="one", drag="two")
    drone = _mapping(point="take_off", drag="closer further")
    return {
        "ti1k": list(_ti1k()),
        "digits": list(read_class_folders(sources.DIGITS.folder / "Dataset", digits)),
        "counting": list(_counting()),
        "letters": list(read_yolo(sources.LETTERS.folder, string.ascii_uppercase, letters)),
        "fingers": list(read_yolo(sources.FINGERS.folder, *fingers)),
        "drone": list(read_class_folders(sources.DRONE.folder, drone)),
        "rooms": [Photo(path, Gesture.NONE) for path in photos_in(sources.ROOMS.folder)],
        "groceries": groceries("train"),
    }


def groceries(split: str) -> list[Photo]:
    """Products on shelves or in a hand, which then holds a thing and makes no gesture."""
    paths = photos_in(sources.GROCERIES.folder / "dataset" / split)
    return [Photo(path, Gesture.OTHER) for path in paths]


def training_skeletons() -> dict[str, list[LabelledSkeleton]]:
    return {"kinivi": list(_kinivi()), "hagrid-landmarks": list(_hagrid_landmarks())}


def evaluation_photos() -> dict[str, list[Photo]]:
    scenes = [path for path, objects in coco_objects().items() if "person" not in objects]
    return {
        "HaGRID frames": list(read_class_folders(sources.HAGRID_FRAMES.folder, HAGRID)),
        "HaGRID crops": list(read_class_folders(sources.HAGRID_CROPS.folder, HAGRID)),
        "COCO scenes": [Photo(path, Gesture.NONE) for path in scenes],
    }


def egogestar_clips() -> list[Clip]:
    paths = sorted(sources.EGOGESTAR.folder.glob("testvideo/*.mp4"))
    return [Clip(path, path.stem.split("_")[1]) for path in paths]


def ti1k_clips() -> list[Clip]:
    clips = []
    for path in sorted(sources.TI1K.folder.glob("evaluation/*/*.mp4")):
        name = path.parent.name
        tips = np.loadtxt(path.with_name(f"{name}_{path.stem}.txt"), usecols=range(5, 9))
        clips.append(Clip(path, name, tips.reshape(-1, 2, 2)))
    return clips


def _ti1k() -> Iterator[Photo]:
    folder = sources.TI1K.folder
    paths = {path.name: path for part in ("train", "test") for path in photos_in(folder / part)}
    for name, *numbers in map(
        str.split, (folder / "annotation/label.txt").read_text().splitlines()
    ):
        if name in paths:
            x0, y0, x1, y1, *tips = map(float, numbers)
            yield Photo(paths[name], Gesture.PINCH, (x0, y0, x1, y1), tuple(tips))


def _counting() -> Iterator[Photo]:
    folder = sources.COUNTING.folder
    mapping = _mapping(point="1-hand", drag="2-hand", skip="3-hand")
    for part in ("train", "test"):
        for row in csv.DictReader((folder / f"data/{part}_labels.csv").read_text().splitlines()):
            path = folder / "images" / part / row["filename"]
            if path.exists() and (gesture := mapping(row["class"])):
                x0, x1 = (float(row[key]) / float(row["width"]) for key in ("xmin", "xmax"))
                y0, y1 = (float(row[key]) / float(row["height"]) for key in ("ymin", "ymax"))
                yield Photo(path, gesture, (x0, y0, x1, y1))


def _kinivi() -> Iterator[LabelledSkeleton]:
    path = sources.KINIVI.folder / "model/keypoint_classifier/keypoint.csv"
    gestures = [Gesture.OTHER, Gesture.OTHER, Gesture.POINT, Gesture.LOUPE]
    for row in np.loadtxt(path, delimiter=","):
        yield LabelledSkeleton(row[1:].reshape(21, 2), gestures[int(row[0])])


def _hagrid_landmarks() -> Iterator[LabelledSkeleton]:
    for name, points in hagrid_poses():
        if gesture := HAGRID(name):
            yield LabelledSkeleton(points, gesture, square_pixels=False)


def hagrid_poses() -> list[tuple[str, np.ndarray]]:
    """Landmarks under HaGRID's own class names, as shares of a photo of unknown shape."""
    labelled: list[tuple[str, list[tuple[float, float]]]] = []
    for path in sorted(sources.HAGRID_POINTS.folder.glob("data/test/*.json")):
        for photo in json.loads(path.read_bytes()).values():
            labelled += zip(photo["labels"], photo["landmarks"], strict=False)
    for path in sorted(sources.HAGRID_FIXTURES.folder.glob("fixtures/hagrid/*.json")):
        for hand in json.loads(path.read_bytes()):
            labelled.append((path.stem, [(point["x"], point["y"]) for point in hand["landmarks"]]))
    return [(name, np.array(points)) for name, points in labelled if points]
