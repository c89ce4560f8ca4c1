"""The public sets of everyday tasks, each split into halves for tuning and for testing."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any

from assistant.lab.data import pictures, sources
from assistant.lab.data.formats import photos_in

IN_HAND = "plug,cell phone,scissors,light bulb,can,glasses,ball,marker,cup,remote control"
# The words that are right for a label, where they are not the label itself. Model-labelled.
RIGHT_WORDS = {
    "binder": "ring binder,folder",
    "bookshelf": "shelf",
    "electric fan": "fan",
    "cup or mug": "cup",
    "salt or pepper shaker": "salt shaker,pepper mill",
    "vacuum": "vacuum cleaner",
    "flower pot": "flower pot,potted plant",
    "computer mouse": "mouse",
    "plug": "plug,charger",
    "marker": "marker,pen",
    "oatghurt": "yogurt",
    "soyghurt": "yogurt",
    "oat milk": "milk",
    "soy milk": "milk",
    "sour milk": "milk",
    "red grapefruit": "grapefruit",
    "satsumas": "orange",
    "carrots": "carrot",
    "brown cap mushroom": "mushroom",
    "red beet": "beet",
    "potato": "potato,sweet potato",
    "cake": "cake,cake mix",
    "fish": "canned fish",
    "spices": "spices,salt",
    "cereal": "breakfast cereal,oats",
}


class Half(IntEnum):
    CHOOSING = 0
    TESTING = 1

    def holds(self, name: str) -> bool:
        return hashlib.sha256(name.encode()).digest()[0] % 2 == self


@dataclass(frozen=True)
class Subject:
    """A photo with one obvious subject."""

    path: Path
    words: tuple[str, ...]  # any of these is right


def evident(half: Half) -> dict[str, list[Subject]]:
    def subjects(labelled: dict[Path, str]) -> list[Subject]:
        plain = {
            p: label.lower().replace("_", " ").replace("-", " ") for p, label in labelled.items()
        }
        return [Subject(p, tuple(RIGHT_WORDS.get(w, w).split(","))) for p, w in plain.items()]

    def photos(source: sources.Source) -> list[Path]:
        return [path for path in photos_in(source.folder) if half.holds(path.name)]

    # The groceries come with a split of their own, in which a product lies under its kind.
    shop = sources.GROCERIES.folder / "dataset" / ("test" if half is Half.TESTING else "train")
    held = IN_HAND.split(",")
    return {
        "Household": subjects({p: p.stem.split("_", 2)[2] for p in photos(sources.HOUSEHOLD)}),
        "In a hand": subjects(
            {p: held[(int(p.stem.split("_")[2]) - 1) // 5] for p in photos(sources.IN_HAND)}
        ),
        "Groceries": subjects(
            {
                p: p.relative_to(shop).parts[1]
                for p in {p.parent: p for p in photos_in(shop)}.values()
            }
        ),
        "Packets": subjects({p: p.parent.name for p in photos(sources.PACKETS)}),
    }


def clutter(half: Half) -> list[pictures.Target]:
    """COCO's objects that cover 2% of their photo or more."""
    targets = (target for part in _coco(half) for target in pictures.targets_in(*part))
    return [target for target in targets if target.share >= 0.02]


def objects(half: Half) -> dict[Path, set[str]]:
    """The name of every labelled object in each COCO photo, however small."""
    return {
        path: names for part in _coco(half) for path, names in pictures.objects_in(*part).items()
    }


def questions(half: Half) -> list[str]:
    path = sources.QUESTIONS.folder / "annotations/vqa_annotations/test.json"
    return [item["question"] for item in json.loads(path.read_bytes()) if half.holds(item["image"])]


def blind_photos() -> dict[Path, str]:
    """Photos that blind people took, each with a sighted person's caption, or "unanswerable"."""
    folder = sources.VIZWIZ.folder / "examples/image_captioning"

    def rows(name: str) -> dict[int, Any]:
        lines = (folder / name).read_text(encoding="utf-8").splitlines()
        return {row["row_index"]: row for row in map(json.loads, lines)}

    truths, photos = rows("ground_truth.jsonl"), {}
    for index, row in rows("input.jsonl").items():
        name = row["messages"][0]["content"][0]["image_url"]["url"].rpartition("/")[2]
        photos[folder / "images" / name] = truths[index]["output"]
    return photos


def _coco(half: Half) -> Iterator[tuple[dict[str, Any], dict[int, Path]]]:
    for split in ("train2017", "val2017"):
        folder = sources.MORE_COCO.folder
        labels = json.loads((folder / f"annotations/instances_{split}.json").read_bytes())
        listed = {image["id"] for image in labels["images"]}
        photos = {int(p.stem): p for p in photos_in(folder / split) if half.holds(p.name)}
        yield labels, {key: path for key, path in photos.items() if key in listed}
