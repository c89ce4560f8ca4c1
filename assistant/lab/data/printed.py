"""The public sets of print: receipts, fuel pumps and scanned pages."""

import csv
import html
import json
import re
from dataclasses import dataclass
from pathlib import Path

from assistant.lab.data import sources
from assistant.lab.data.everyday import Half
from assistant.lab.data.formats import photos_in


@dataclass(frozen=True)
class Receipt:
    """Each field holds every value that the publishers gave that label, and may be empty."""

    path: Path
    totals: tuple[str, ...]
    dates: tuple[str, ...]


def receipt_photos(half: Half) -> list[Receipt]:
    folder, receipts = sources.RECEIPT_PHOTOS.folder / "wildreceipt", []
    for row in (folder / "wildreceipt_test.txt").read_text(encoding="utf-8").splitlines():
        name, labels = row.split("\t")
        if (path := folder / name).exists() and half.holds(path.name):
            fields = json.loads(labels)
            totals, dates = (
                tuple(field["transcription"] for field in fields if field["label"] == label)
                for label in ("Total_value", "Date_value")
            )
            receipts.append(Receipt(path, totals, dates))
    return receipts


def receipt_scans() -> list[Receipt]:
    """SROIE's scanned receipts. They are for evaluation only, so they are not split in halves."""
    folder = sources.RECEIPTS.folder / "data"
    keys = {
        path: json.loads((folder / "key" / f"{path.stem}.json").read_bytes())
        for path in photos_in(folder / "img")
    }
    return [Receipt(path, (key["total"],), (key["date"],)) for path, key in keys.items()]


def pumps(half: Half) -> dict[Path, int]:
    """What each display shows, rounded to whole litres."""
    litres = {}
    for table in sorted((sources.PUMPS.folder / "Datasets").glob("*.csv")):
        for row in csv.DictReader(table.read_text(encoding="utf-8").splitlines(), delimiter=";"):
            path = table.with_suffix("") / row["image"]
            if path.exists() and half.holds(path.name):
                litres[path] = int(row["used_liter"])
    return litres


def pages(half: Half) -> dict[Path, str]:
    """Each page's words, in reading order. Two pages have boxes with no words, and are left out."""
    texts = {}
    for path in photos_in(sources.PAGES.folder / "img"):
        if half.holds(path.name):
            truth = sources.PAGES.folder / "ground_truth" / f"{path.stem}.truth.hocr"
            words = re.findall(r"ocrx_word[^>]*>(.*?)</span>\s", truth.read_text(encoding="utf-8"))
            texts[path] = html.unescape(re.sub(r"<[^>]*>", "", " ".join(words)))
    return {path: text for path, text in texts.items() if text}
