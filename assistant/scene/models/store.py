"""The cache of converted models. A folder is there whole and checked, or it is made again."""

import json
import re
import shutil
import subprocess
import sys
import zlib
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from assistant.errors import ModelUnavailable
from assistant.paths import cache_folder
from assistant.specs import CAPTIONER, NAMER, SEGMENTER

MODELS = {"namer": NAMER, "segmenter": SEGMENTER, "captioner": CAPTIONER}
RECIPE = 2  # raised whenever the conversion changes
MANIFEST = "checksums.json"
Report = Callable[[str, float], None]  # "downloading" or "preparing", and the share done


def is_converted(name: str, checked: bool = True) -> bool:
    """Whether the model is in the cache. With `checked` off, its checksums are not verified."""
    return _is_whole(_folder(name)) if checked else (_folder(name) / MANIFEST).exists()


def _folder(name: str) -> Path:
    """The model's cache folder, named after its weights so that no other model can reuse it."""
    weights = re.sub(r"\W", "_", MODELS[name].name)
    return cache_folder() / f"{name}-{RECIPE}-{weights}"


def converted(name: str, report: Report = lambda stage, share: None) -> Path:
    folder = _folder(name)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not _is_whole(folder):
                _make(name, folder, report)
    except OSError as error:
        raise ModelUnavailable(f"{folder} could not be written: {error.strerror}.") from error
    return folder


def _make(name: str, folder: Path, report: Report) -> None:
    def fetch(afresh: bool) -> Path:
        return MODELS[name].fetch(lambda share: report("downloading", share), afresh)

    partial, source = folder.with_suffix(".partial"), fetch(afresh=False)
    report("preparing", 0)
    for stale in (folder, partial):
        shutil.rmtree(stale, ignore_errors=True)
    partial.mkdir()
    try:
        _convert(name, source, partial)
    except _DamagedDownload:
        _convert(name, fetch(afresh=True), partial)
    checksums = {path.name: _checksum(path) for path in partial.iterdir()}
    (partial / MANIFEST).write_text(json.dumps(checksums))
    partial.rename(folder)
    for outdated in set(folder.parent.glob(f"{name}-[0-9]*/")) - {folder}:
        shutil.rmtree(outdated, ignore_errors=True)
    report("preparing", 1)


class _DamagedDownload(ModelUnavailable):
    pass


def _convert(name: str, source: Path, target: Path) -> None:
    """Converts in another process, so that torch and the float weights never stay in memory."""
    command = [
        sys.executable,
        "-P",
        "-m",
        "assistant.scene.models.convert",
        name,
        str(source),
        str(target),
    ]
    run = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if run.returncode:
        cause = (run.stderr.strip().splitlines() or ["it ran out of memory, or was stopped"])[-1]
        kind = _DamagedDownload if "SafetensorError" in cause else ModelUnavailable
        raise kind(f"{MODELS[name].name} could not be prepared: {cause}")


def _is_whole(folder: Path) -> bool:
    try:
        checksums = json.loads((folder / MANIFEST).read_bytes())
        return all(_checksum(folder / name) == checksum for name, checksum in checksums.items())
    except (OSError, ValueError):
        return False


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
