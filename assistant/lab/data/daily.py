"""The public sets of barcodes and of banknotes, each split into halves."""

from dataclasses import dataclass
from pathlib import Path

from assistant.lab.data import sources
from assistant.lab.data.everyday import Half
from assistant.lab.data.formats import photos_in

# ZXing's other folders hold kinds of code that are not found in a home.
CODE_FOLDERS = ("ean13", "ean8", "upca", "upce", "qrcode", "datamatrix", "falsepositives")
RUPEE_CLASSES = (10, 20, 50, 100, 200, 500)


@dataclass(frozen=True)
class NotePhoto:
    path: Path
    currency: str
    values: tuple[int, ...]  # one for each note in it


def codes(half: Half) -> dict[Path, str | None]:
    """Each photo's value, or None for a photo that holds no code."""
    values: dict[Path, str | None] = {}
    for path in photos_in(sources.CODES.folder):
        kind, truth = path.parent.name.partition("-")[0], path.with_suffix(".txt")
        if kind in CODE_FOLDERS and half.holds(f"{path.parent.name}/{path.name}"):
            if truth.exists():
                values[path] = truth.read_bytes().decode()
            elif kind == "falsepositives":
                values[path] = None
    return values


def banknotes(half: Half) -> list[NotePhoto]:
    notes = []
    for path in photos_in(sources.RUPEES.folder / "images"):
        labels = sources.RUPEES.folder / "labels" / path.parent.name / f"{path.stem}.txt"
        classes = [int(row.split()[0]) for row in labels.read_text().splitlines() if row.strip()]
        notes.append(NotePhoto(path, "rupee", tuple(RUPEE_CLASSES[each] for each in classes)))
    for path in photos_in(sources.EUROS.folder):
        values = path.stem.partition("_")[0].split("-")
        notes.append(NotePhoto(path, "euro", tuple(map(int, values))))
    return [note for note in notes if note.values and half.holds(note.path.name)]
