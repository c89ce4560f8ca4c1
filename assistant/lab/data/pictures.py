"""The public sets of scenes, objects and text."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from assistant.lab.data import sources
from assistant.lab.data.formats import photos_in

# Ordinary words for those labels of the rooms set that people would not write.
ROOM_WORDS = {"tvmonitor": "tv", "tincan": "can", "cabinetry": "cabinet", "diningtable": "table"}
SMALLEST = 32  # pixels: COCO's bound for a small object, which a fingertip would cover


@dataclass(frozen=True)
class Target:
    """A labelled object, and a place on it, in shares of the picture."""

    path: Path
    label: str
    at: tuple[float, float]
    share: float  # how much of the picture the object covers


def coco_labels() -> dict[str, Any]:
    return json.loads((sources.COCO.folder / "annotations/instances_val2017.json").read_bytes())


def coco_photos() -> dict[int, Path]:
    return {int(path.stem): path for path in photos_in(sources.COCO.folder / "val2017")}


def coco_captions() -> dict[Path, list[str]]:
    photos, captions = coco_photos(), defaultdict(list)
    listing = json.loads((sources.COCO_CAPTIONS.folder / "captions_val2017.json").read_bytes())
    for caption in listing["annotations"]:
        if caption["image_id"] in photos:
            captions[photos[caption["image_id"]]].append(caption["caption"])
    return dict(captions)


def flickr_captions(split: str) -> dict[Path, list[str]]:
    """Five captions for each photo of Flickr8k's "train" or "dev" split that is on disk."""
    folder, captions = sources.FLICKR_CAPTIONS.folder / "Flickr8k_text", defaultdict(list)
    wanted = set((folder / f"Flickr_8k.{split}Images.txt").read_text().split())
    photos = {path.name: path for path in photos_in(sources.FLICKR.folder) if path.name in wanted}
    for line in (folder / "Flickr8k.token.txt").read_text(encoding="utf-8").splitlines():
        key, _, caption = line.partition("\t")
        if path := photos.get(key.partition("#")[0]):
            captions[path].append(caption)
    return dict(captions)


def coco_objects() -> dict[Path, set[str]]:
    return objects_in(coco_labels(), coco_photos())


def objects_in(labels: dict[str, Any], photos: dict[int, Path]) -> dict[Path, set[str]]:
    names = {category["id"]: category["name"] for category in labels["categories"]}
    return {
        path: {
            names[item["category_id"]] for item in labels["annotations"] if item["image_id"] == key
        }
        for key, path in photos.items()
    }


def coco_targets() -> list[Target]:
    return targets_in(coco_labels(), coco_photos())


def targets_in(labels: dict[str, Any], photos: dict[int, Path]) -> list[Target]:
    """A target on each object that is large enough to point at. `labels` are in COCO's format."""
    targets = []
    names = {category["id"]: category["name"] for category in labels["categories"]}
    shapes = {image["id"]: (image["height"], image["width"]) for image in labels["images"]}
    for key, path in photos.items():
        masks = []
        for item in labels["annotations"]:
            if item["image_id"] == key and not item["iscrowd"]:
                polygons = [np.reshape(p, (-1, 2)).astype(np.int32) for p in item["segmentation"]]
                mask = cv2.fillPoly(np.zeros(shapes[key], np.uint8), polygons, 1)
                masks.append((names[item["category_id"]], mask))
        targets += _targets(path, masks)
    return targets


def room_boxes(half: int) -> dict[Path, list[tuple[str, list[int]]]]:
    """Each room's labels and boxes, in pixels. Half 0 sets thresholds, and half 1 evaluates."""
    folder, rooms = sources.ROOMS.folder / "input", {}
    photos = photos_in(folder)
    for path in photos[len(photos) // 2 :] if half else photos[: len(photos) // 2]:
        lines = (folder / "ground-truth" / f"{path.stem}.txt").read_text().splitlines()
        rooms[path] = [
            (ROOM_WORDS.get(label, label), list(map(int, box[:4])))
            for label, *box in map(str.split, lines)
        ]
    return rooms


def room_targets(half: int) -> list[Target]:
    targets = []
    for path, objects in room_boxes(half).items():
        with Image.open(path) as image:
            shape = image.size[::-1]
        masks = [
            (label, cv2.rectangle(np.zeros(shape, np.uint8), box[:2], box[2:], 1, -1))
            for label, box in objects
        ]
        targets += _targets(path, masks)
    return targets


def receipts() -> dict[Path, str]:
    folder = sources.RECEIPTS.folder / "data"
    return {
        path: " ".join(
            line.split(",", 8)[-1]
            for line in (folder / "box" / f"{path.stem}.csv").read_text().splitlines()
        )
        for path in photos_in(folder / "img")
    }


def _targets(path: Path, masks: list[tuple[str, np.ndarray]]) -> list[Target]:
    """Puts a target on the thickest part of each object that no smaller object covers."""
    targets = []
    covered: np.ndarray | int = 0
    for label, mask in sorted(masks, key=lambda item: item[1].sum()):
        free, covered = (mask > covered).astype(np.uint8), mask | covered
        if free.sum() >= SMALLEST**2:
            depth = cv2.distanceTransform(np.pad(free, 1), cv2.DIST_L2, 5)[1:-1, 1:-1]
            deepest = np.argwhere(depth >= 0.95 * depth.max())
            y, x = deepest[np.abs(deepest - deepest.mean(0)).sum(1).argmin()] / free.shape
            targets.append(Target(path, label, (float(x), float(y)), float(mask.mean())))
    return targets
