"""`--render`: draws what was recognised onto a copy of the photo or video."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import cv2
import numpy as np
from PIL import Image

from assistant.errors import BadInput
from assistant.gestures import gesture_label
from assistant.hands.types import BONES, Recognition
from assistant.media import is_video

CODECS = {".mp4": "mp4v", ".mov": "mp4v", ".avi": "MJPG", ".webm": "VP80"}
PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
YELLOW, GREY, BLACK = (255, 216, 77), (200, 200, 200), (0, 0, 0)


def render_targets(files: Sequence[str], out: Path) -> dict[str, Path]:
    """Chooses an output file for each input, which overwrites no input and no other output."""
    inputs = {Path(file).resolve() for file in files}
    if out.suffix and not out.is_dir():
        allowed = CODECS if is_video(Path(files[0])) else PHOTO_SUFFIXES
        if len(files) > 1:
            raise BadInput(f"--render {out}: for several files, name a folder.")
        if out.resolve() in inputs:
            raise BadInput(f"--render {out}: that would overwrite the input.")
        if out.suffix.lower() not in allowed:
            raise BadInput(f"--render {out}: the name must end in one of {', '.join(allowed)}.")
        return {files[0]: out}
    targets: dict[str, Path] = {}
    for file in dict.fromkeys(files):
        stem, suffix = Path(file).stem, ".mp4" if is_video(Path(file)) else ".jpg"
        target, copies = out / f"{stem}-handlens{suffix}", 1
        while target.resolve() in inputs or target in targets.values():
            copies += 1
            target = out / f"{stem}-handlens-{copies}{suffix}"
        targets[file] = target
    return targets


class Rendering:
    """Writes the drawn frames to `target`, if there is one. `fps` is None for a photo."""

    def __init__(self, target: Path | None, fps: float | None):
        self._target, self._fps = target, fps
        self._writer: cv2.VideoWriter | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._writer:
            self._writer.release()

    def add(self, frame: np.ndarray, seen: Recognition) -> None:
        if not self._target:
            return
        drawn = _drawn(frame, seen)
        try:
            self._target.parent.mkdir(parents=True, exist_ok=True)
            if self._fps is None:
                Image.fromarray(drawn).save(self._target, quality=90)
                return
        except OSError as error:
            raise BadInput(f"{self._target}: it cannot be written ({error.strerror}).") from error
        if not self._writer:
            codec = cv2.VideoWriter.fourcc(*CODECS[self._target.suffix.lower()])
            self._writer = cv2.VideoWriter(
                str(self._target.absolute()), codec, self._fps, drawn.shape[1::-1]
            )
        if not self._writer.isOpened():
            raise BadInput(f"{self._target}: it cannot be written.")
        self._writer.write(cv2.cvtColor(drawn, cv2.COLOR_RGB2BGR))


def _drawn(frame: np.ndarray, seen: Recognition) -> np.ndarray:
    image, unit = frame.copy(), max(round(max(frame.shape) / 400), 1)
    for hand, colour in zip(seen.hands, (YELLOW, GREY), strict=False):
        joints, box = hand.landmarks.round().astype(int), hand.box.round().astype(int).tolist()
        cv2.polylines(
            image, list(joints[np.array(BONES)].astype(np.int32)), False, colour, unit, cv2.LINE_AA
        )
        cv2.rectangle(image, box[:2], box[2:], colour, unit)
    label = f"{gesture_label(seen.gesture)} {seen.zoom or ''}".strip()
    (width, height), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, unit / 2, unit)
    cv2.rectangle(image, (0, 0), (width + 8 * unit, height + 10 * unit), BLACK, -1)
    cv2.putText(
        image,
        label,
        (4 * unit, height + 4 * unit),
        cv2.FONT_HERSHEY_SIMPLEX,
        unit / 2,
        YELLOW,
        unit,
    )
    return image
