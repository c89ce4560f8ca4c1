"""Writes a study's tidy tables as CSV and JSON, and a session's video."""

import io
import itertools
import json
import math
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np
import pandas as pd

from assistant.errors import BadInput
from assistant.media import decode_frame
from assistant.paths import write_private
from assistant.study.dictionary import DICTIONARY
from assistant.study.recorder import VIDEO_INTERVAL
from assistant.study.store import Study
from assistant.study.tidy import Tables

FORMULA = r"^(?=[\s\x00-\x1f]*[=+\-@])"  # a text that a spreadsheet would run as a formula


def export(study: Study) -> dict[str, Path]:
    """Writes the files among the reports, which a withdrawal erases, and returns them by name."""
    with study.reporting() as folder:
        files = _files(Tables(study))
        for name, content in files.items():
            write_private(folder / "data" / name, content)
    return {name: folder / "data" / name for name in files}


def _files(tables: Tables) -> dict[str, bytes]:
    frames = {name: getattr(tables, name) for name in DICTIONARY}
    frames["dictionary"] = pd.DataFrame(
        [(table, *column) for table, columns in DICTIONARY.items() for column in columns.items()],
        columns=["table", "column", "meaning"],
    )
    parts = {"plan": tables.plan.model_dump_json(), "simulated": json.dumps(tables.simulated)}
    parts |= {
        name: frame.to_json(orient="records", date_format="iso") for name, frame in frames.items()
    }
    whole = ",\n".join(f'"{name}": {part}' for name, part in parts.items())
    files = {f"{name}.csv": _csv(frame) for name, frame in frames.items()}
    files["study.json"] = f"{{{whole}}}\n".encode()
    return files


def zipped(files: dict[str, Path]) -> bytes:
    with zipfile.ZipFile(
        buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as file:
        for name, path in files.items():
            file.write(path, name)
    return buffer.getvalue()


def _csv(frame: pd.DataFrame) -> bytes:
    """An apostrophe keeps a spreadsheet from taking a text for a formula."""
    safe = frame.copy()
    for column in frame.select_dtypes(["str", "object"]):
        texts = pd.Series(frame[column].dropna().unique(), dtype=object)
        risky = frame[column].isin(texts[texts.str.contains(FORMULA)])
        if risky.any():
            safe.loc[risky, column] = "'" + frame[column][risky]
    # The byte order mark tells Excel that this is UTF-8.
    return safe.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def export_video(study: Study, participant: str) -> Path:
    """Writes a session's video as MP4. Pauses and questions are not filmed, and leave no gap."""
    session = study.session(participant)
    frames = _steady(study.recordings(session.id, "video"))
    if (first := next(frames, None)) is None:
        raise BadInput(f"No video of {session.participant} was recorded.")
    with study.reporting() as folder:
        folder.mkdir(0o700, exist_ok=True)
        path, size = folder / f"video-{session.id}.mp4", first.shape[1::-1]
        writer = cv2.VideoWriter(
            str(path), cv2.VideoWriter.fourcc(*"mp4v"), 1 / VIDEO_INTERVAL, size
        )
        for frame in itertools.chain([first], frames):
            writer.write(cv2.resize(frame, size))
        writer.release()
    return path


def _steady(filmed: Iterable[tuple[float, bytes]]) -> Iterator[np.ndarray]:
    """A frame for each tick of the video's clock, as BGR."""
    due = -math.inf
    for time, jpeg in filmed:
        due = time if time - due > 1 else due
        frame = cv2.cvtColor(decode_frame(jpeg, "A stored frame"), cv2.COLOR_RGB2BGR)
        while due <= time:
            due += VIDEO_INTERVAL
            yield frame
