"""How hands are kept in the store: one record of a fixed size for each frame."""

from collections.abc import Iterator, Sequence

import numpy as np

from assistant.hands.types import Gesture, Hand, Zoom

Frame = tuple[float, tuple[int, int], tuple[Hand, ...]]  # time, width and height, hands

_HAND = [("gesture", "S8"), ("zoom", "S4"), ("measured", "?"), ("points", "<f4", (21, 2))]
RECORD = np.dtype([("time", "<f8"), ("size", "<u2", 2), ("hands", _HAND, 2)])
_ABSENT = ("", "", False, np.zeros((21, 2)))


def pack(frames: Sequence[Frame]) -> bytes:
    def two(hands: tuple[Hand, ...]) -> list[tuple]:
        given = [(str(h.gesture), str(h.zoom or ""), h.measured, h.landmarks) for h in hands]
        return [*given, _ABSENT, _ABSENT][:2]

    return np.array([(time, size, two(hands)) for time, size, hands in frames], RECORD).tobytes()


def unpack(data: bytes) -> Iterator[Frame]:
    for time, (width, height), hands in np.frombuffer(data, RECORD):
        yield (
            float(time),
            (int(width), int(height)),
            tuple(
                Hand(
                    points.astype(float),
                    Gesture(gesture.decode()),
                    zoom=Zoom(zoom.decode()) if zoom else None,
                    measured=bool(measured),
                )
                for gesture, zoom, measured, points in hands
                if gesture
            ),
        )
