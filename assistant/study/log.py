"""Holds a session's newest entries until they are stored, so that no frame waits for the disk."""

import threading
from collections import deque
from typing import TypeVar

from assistant.study import landmarks
from assistant.study.store import Entry, NotStored, Study

T = TypeVar("T")
# While the disk is full these wait in memory: about half an hour of hands, and a minute of video.
MOST_HAND_FRAMES, MOST_VIDEO = 50_000, 600


class Log:
    def __init__(self, study: Study, session: int):
        self._study, self._session = study, session
        self._lock = threading.Lock()
        self.entries: deque[Entry] = deque()
        self.hands: deque[landmarks.Frame] = deque(maxlen=MOST_HAND_FRAMES)
        self.video: deque[tuple[float, str, bytes]] = deque(maxlen=MOST_VIDEO)
        self.trouble = ""  # why the last flush failed

    @property
    def waiting(self) -> bool:
        return bool(self.entries or self.hands or self.video)

    def flush(self) -> None:
        """Writes to the disk all that was added before this call. Any thread may call it."""
        with self._lock:
            entries, hands, video = _take(self.entries), _take(self.hands), _take(self.video)
            packed = [(hands[0][0], "landmarks", landmarks.pack(hands))] if hands else []
            try:
                if entries or hands or video:
                    self._study.append(self._session, entries, packed + video)
            except NotStored as error:
                self.trouble = str(error)
                self.entries.extendleft(reversed(entries))
                self.hands.extendleft(reversed(hands))
                self.video.extendleft(reversed(video))
                raise
            self.trouble = ""


def _take(waiting: deque[T]) -> list[T]:
    return [waiting.popleft() for _ in range(len(waiting))]
