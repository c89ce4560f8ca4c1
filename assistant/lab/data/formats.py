"""Readers for the common layouts of labelled photos: a folder per class, YOLO and Pascal VOC."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

import yaml

from assistant.errors import BadInput
from assistant.hands.types import Gesture
from assistant.lab.data.records import Photo

GestureOfClass = Callable[[str], Gesture | None]  # None skips the class
PHOTO_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".heic", ".bmp"}


def photos_in(folder: Path) -> list[Path]:
    def hidden(path: Path) -> bool:
        return any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)

    found = (path for path in folder.rglob("*") if path.suffix.lower() in PHOTO_SUFFIXES)
    return sorted(path for path in found if not hidden(path))


def read_class_folders(folder: Path, mapping: GestureOfClass) -> Iterator[Photo]:
    for path in photos_in(folder):
        if gesture := mapping(path.parent.name):
            yield Photo(path, gesture)


def read_yolo(folder: Path, names: Sequence[str], mapping: GestureOfClass) -> Iterator[Photo]:
    for path in photos_in(folder):
        if not (labels := _label_file(folder, path, ".txt")):
            continue
        lines = _text(labels).splitlines()
        if not "".join(lines).strip():  # YOLO's way to mark a background
            yield Photo(path, Gesture.NONE)
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                index, x, y, width, height = map(float, line.split())
                name = dict(enumerate(names))[int(index)]
                if not all(0 <= value <= 1.01 for value in (x, y, width, height)):
                    raise ValueError
            except (ValueError, KeyError):
                raise BadInput(
                    f"{labels}, line {number}: expected a class from 0 to {len(names) - 1}, then"
                    f" x, y, width and height from 0 to 1, but found {line!r}."
                ) from None
            if gesture := mapping(name):
                box = x - width / 2, y - height / 2, x + width / 2, y + height / 2
                yield Photo(path, gesture, box)


def read_voc(folder: Path, mapping: GestureOfClass) -> Iterator[Photo]:
    for path in photos_in(folder):
        if not (labels := _label_file(folder, path, ".xml")):
            continue
        try:
            root = ElementTree.parse(labels).getroot()
            width, height = (float(root.findtext(f"size/{key}", "")) for key in ("width", "height"))
            objects = []
            for item in root.findall("object"):
                corners = ("xmin", "ymin", "xmax", "ymax")
                x0, y0, x1, y1 = (float(item.findtext(f"bndbox/{key}", "")) for key in corners)
                box = x0 / width, y0 / height, x1 / width, y1 / height
                objects.append((item.findtext("name", ""), box))
        except (ElementTree.ParseError, ValueError, ZeroDivisionError):
            raise BadInput(f"{labels}: this is not VOC XML with a size and whole boxes.") from None
        if not objects:
            yield Photo(path, Gesture.NONE)
        for name, box in objects:
            if gesture := mapping(name):
                yield Photo(path, gesture, box)


def read_own(folder: Path) -> list[Photo]:
    """A student's photos, in whichever of the three layouts, with classes named as our gestures."""

    def mapping(name: str) -> Gesture:
        try:
            return Gesture(name.strip().lower())
        except ValueError:
            known = ", ".join(Gesture)
            raise BadInput(f"{folder}: rename the class {name!r} to one of: {known}.") from None

    if names := _yolo_names(folder):
        photos = list(read_yolo(folder, names, mapping))
    elif any(folder.rglob("*.xml")):
        photos = list(read_voc(folder, mapping))
    else:
        photos = list(read_class_folders(folder, mapping))
    if not photos:
        raise BadInput(f"{folder}: no labelled photos were found here.")
    return photos


def _yolo_names(folder: Path) -> list[str]:
    if listing := next(folder.rglob("classes.txt"), None):
        return _text(listing).split()
    if not (listing := next(folder.glob("*.y*ml"), None)):
        return []
    try:
        names = yaml.safe_load(_text(listing))["names"]
        return [str(names[index]) for index in range(len(names))]
    except (yaml.YAMLError, KeyError, TypeError):
        raise BadInput(f"{listing}: it needs a list of classes under 'names'.") from None


def _label_file(folder: Path, photo: Path, suffix: str) -> Path | None:
    """Labels lie beside the photo, or in a tree that mirrors the photos'."""
    mirrors = {
        "images": "labels" if suffix == ".txt" else "annotations",
        "JPEGImages": "Annotations",
    }
    mirrored = folder.joinpath(
        *(mirrors.get(part, part) for part in photo.relative_to(folder).parts)
    )
    places = (path.with_suffix(suffix) for path in (photo, mirrored))
    return next((path for path in places if path.is_file()), None)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")
