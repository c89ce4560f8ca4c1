"""Reads photos, videos and camera frames as upright RGB arrays, within stated limits."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Any

import cv2
import numpy as np
import pi_heif
from PIL import Image, ImageOps

from assistant.errors import BadInput

MAX_PHOTO_PIXELS = 120_000_000
MAX_PHOTO_BYTES = 200_000_000
MAX_VIDEO_PIXELS = 36_000_000  # 8K
MAX_FRAME_BYTES = 8_000_000
MAX_FRAME_PIXELS = 17_000_000
MIN_SIDE = 16
MOST_STRETCH = 16  # the largest factor by which `stretched` raises a limit
VIDEO_SUFFIXES = {".mp4", ".m4v", ".mov", ".webm", ".mkv", ".avi", ".mpg", ".mpeg", ".wmv", ".3gp"}
PHOTO_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "GIF", "TIFF")

pi_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # our own limit applies, with a message that names the file


def is_video(path: Path) -> bool:
    return path.suffix.lower() in VIDEO_SUFFIXES


def read_photo(path: Path) -> np.ndarray:
    return decode_photo(photo_bytes(path), str(path))


def photo_bytes(path: Path) -> bytes:
    if is_video(path):
        raise BadInput(f"{path}: this is a video, and a photo is needed here.")
    if (size := _file_size(path)) > MAX_PHOTO_BYTES:
        raise BadInput(
            f"{path}: {size / 1e6:.0f} MB is over the limit of {MAX_PHOTO_BYTES / 1e6:.0f} MB."
        )
    try:
        return path.read_bytes()
    except PermissionError as error:
        raise BadInput(f"{path}: you have no permission to read it.") from error


def decode_photo(data: bytes, name: str, frame: int = 0) -> np.ndarray:
    return _decode(data, name, MAX_PHOTO_PIXELS, frame)


@contextmanager
def opened_photo(data: bytes, name: str) -> Iterator[Image.Image]:
    try:
        with Image.open(io.BytesIO(data), formats=PHOTO_FORMATS) as image:
            yield image
    except (OSError, ValueError, SyntaxError, EOFError, TypeError) as error:
        raise BadInput(
            f"{name}: this is not a picture that can be read, or it is damaged."
        ) from error


def decode_frame(data: bytes, name: str) -> np.ndarray:
    if not data:
        raise BadInput(f"{name}: it is empty.")
    if len(data) > MAX_FRAME_BYTES:
        raise BadInput(f"{name}: it is over the limit of {MAX_FRAME_BYTES / 1e6:.0f} MB.")
    return _decode(data, name, MAX_FRAME_PIXELS)


class Video:
    """Iterates over (seconds, frame), holding one frame at a time."""

    def __init__(self, path: Path, content: bytes | None = None):
        """Reads `content` if it is given, and then uses the path only to name it in messages."""
        self.path = path
        if content is None:
            _file_size(path)
            # An absolute path, so that FFmpeg never mistakes a file's name for a URL.
            self._capture = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG)
        else:
            stream: Any = io.BytesIO(content)
            self._stream = stream  # kept here, because the stream has to outlive the capture
            self._capture = cv2.VideoCapture(stream, cv2.CAP_FFMPEG, [])
        if not self._capture.isOpened():
            raise BadInput(f"{path}: this is not a video that can be read.")
        width, height = map(
            self._capture.get, (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT)
        )
        _check_size(str(path), int(width), int(height), MAX_VIDEO_PIXELS)
        self.fps = self._capture.get(cv2.CAP_PROP_FPS)

    def __iter__(self) -> Iterator[tuple[float, np.ndarray]]:
        read, frame = self._capture.read()
        if not read:
            raise BadInput(f"{self.path}: this video has no frame that can be read.")
        while read:
            seconds = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            yield seconds, cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)
            read, frame = self._capture.read()
        self._capture.release()


def live_frames(number: int) -> Iterator[tuple[float, np.ndarray]]:
    """(seconds since the first frame, frame) from one of this machine's cameras."""
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    camera, began = cv2.VideoCapture(number), None
    try:
        while (shot := camera.read())[0]:
            began = began or monotonic()
            yield monotonic() - began, cv2.cvtColor(shot[1], cv2.COLOR_BGR2RGB)
    finally:
        camera.release()
    raise BadInput(f"Camera {number} gives no picture. Is it plugged in, and not in use?")


def shrink(image: np.ndarray, longest: int) -> np.ndarray:
    """The image with no side over `longest`."""
    scale = longest / max(image.shape[:2])
    if scale >= 1:
        return image
    size = [max(round(side * scale), 1) for side in image.shape[1::-1]]
    while image.shape[1] >= 2 * size[0] and min(image.shape[:2]) > 1:
        # Exact halving takes OpenCV's fast path, and averages every pixel.
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(image, size)


def long_side_limit(image: np.ndarray, longest: int) -> int:
    """A limit on the longer side, raised for a long, thin picture such as a scrolled screen."""
    short, long = sorted(image.shape[:2])
    return round(longest * min(max(long / short * 9 / 16, 1), MOST_STRETCH))


def squeezed(image: np.ndarray, side: int) -> np.ndarray:
    """The whole image as a square, as a network takes it."""
    smooth = cv2.INTER_AREA if min(image.shape[:2]) > side else cv2.INTER_CUBIC
    return cv2.resize(shrink(image, 2 * side), (side, side), interpolation=smooth)


def _file_size(path: Path) -> int:
    if not path.is_file():
        raise BadInput(f"{path}: {'this is a folder' if path.is_dir() else 'no such file'}.")
    if not (size := path.stat().st_size):
        raise BadInput(f"{path}: the file is empty.")
    return size


def _check_size(name: str, width: int, height: int, limit: int) -> None:
    if width * height > limit:
        raise BadInput(
            f"{name}: {width}x{height} is over the limit of {limit / 1e6:.0f} megapixels."
        )
    if min(width, height) < MIN_SIDE:
        raise BadInput(f"{name}: {width}x{height} is too small; a side needs {MIN_SIDE} pixels.")


def _decode(data: bytes, name: str, limit: int, frame: int = 0) -> np.ndarray:
    with opened_photo(data, name) as image:
        if frame:
            image.seek(frame)
        _check_size(name, *image.size, limit)
        ImageOps.exif_transpose(image, in_place=True)
        return np.asarray(_as_rgb(image))


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):  # converting would clip it to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        image = Image.alpha_composite(Image.new("RGBA", image.size, _ground(image)), image)
    return image if image.mode == "RGB" else image.convert("RGB")


def _ground(image: Image.Image) -> str:
    """What to put behind a picture with transparency, so that both light and dark print show."""
    counts = np.array(image.convert("L").histogram(image.getchannel("A")))
    light, dark, few = counts[200:].sum(), counts[:70].sum(), 0.01 * counts.sum()
    return "white" if light <= few else "black" if dark <= few else "grey"
