"""Decodes files for the page, in memory: photos, pages of documents, and HEVC or MPEG-4 video."""

import asyncio
import base64
import itertools
import math
import struct
from dataclasses import asdict
from pathlib import Path

import cv2
import numpy as np
from fastapi import Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse, StreamingResponse

from assistant.documents import Document
from assistant.errors import BadInput
from assistant.media import MAX_PHOTO_BYTES, Video, is_video, shrink

HEADER = struct.Struct("<fI")  # before each JPEG of a video: its time in seconds, and its length
STILL_PIXELS, LONGEST_CANVAS = 12.6e6, 16384  # as in sources.js


async def decode(request: Request, name: str, page: int = 1) -> Response:
    """Returns one page, or a video's frames. Nothing is kept, so each page needs a new upload."""
    if int(request.headers.get("content-length", MAX_PHOTO_BYTES + 1)) > MAX_PHOTO_BYTES:
        return PlainTextResponse(
            f"{name}: it is over the limit of {MAX_PHOTO_BYTES / 1e6:.0f} MB.", 413
        )
    content = await request.body()
    try:
        if is_video(Path(name)):
            return await asyncio.to_thread(_video, name, content)
        return await asyncio.to_thread(_page, name, content, page)
    except BadInput as error:
        return PlainTextResponse(str(error), 422)


def _page(name: str, content: bytes, number: int) -> Response:
    sheet = Document(name, content).page(number)
    jpeg = base64.b64encode(_jpeg(sheet.pixels)).decode()
    return JSONResponse({"jpeg": jpeg, "origin": asdict(sheet.origin)})


def _video(name: str, content: bytes) -> Response:
    """Frames are decoded only as fast as the page reads them."""
    frames = iter(Video(Path(name), content))
    return StreamingResponse(itertools.starmap(_packed, itertools.chain([next(frames)], frames)))


def _packed(time: float, frame: np.ndarray) -> bytes:
    jpeg = _jpeg(frame)
    return HEADER.pack(time, len(jpeg)) + jpeg


def _jpeg(image: np.ndarray) -> bytes:
    short, long = sorted(image.shape[:2])
    longest = min(int(math.sqrt(STILL_PIXELS * long / short)), LONGEST_CANVAS)
    pixels = cv2.cvtColor(shrink(image, longest), cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", pixels)[1].tobytes()
