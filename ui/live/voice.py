"""Makes the sound of one user's answers, in the voice that they chose."""

import asyncio
import base64
import contextlib
import logging
import math
from collections.abc import AsyncIterator, Callable
from time import monotonic

from assistant.events import Say
from assistant.speech.voices import LocalVoice, VoiceRefused, google_voice
from assistant.speech.words.pieces import pieces
from ui.live.protocol import Audio

log = logging.getLogger(__name__)

OURS = ("local", "google")  # the voices whose sound the server makes; the page handles the rest
GOOGLE_REST = 60.0  # seconds for which Google is not asked again after it refuses


class Voice:
    def __init__(self, local: LocalVoice, announce: Callable[[str], None]):
        self._local, self._announce = local, announce
        self._refused_at = -math.inf

    async def sounds_of(self, say: Say, choice: str) -> AsyncIterator[Audio]:
        """Yields the sound in pieces, so that it can be cancelled and other users get a turn."""
        waiting = list(pieces(say.text)) or [""]
        while waiting:
            piece = waiting.pop(0)
            try:
                sound = await self._google(piece) if choice == "google" else None
                sound = sound or await asyncio.to_thread(self._local, piece)
            except Exception as error:  # the page finds another way to tell the answer
                log.error("%r", error)
                sound, waiting = b"", []
            yield Audio(say.id, base64.b64encode(sound).decode(), bool(waiting))

    async def rehearse(self, text: str) -> None:
        """Makes the first piece in advance, only locally, since the words may never be wanted."""
        with contextlib.suppress(Exception):
            await asyncio.to_thread(self._local, next(pieces(text)))

    async def _google(self, text: str) -> bytes | None:
        if monotonic() - self._refused_at > GOOGLE_REST:
            try:
                return await asyncio.to_thread(google_voice, text)
            except VoiceRefused:
                self._refused_at = monotonic()
                self._announce("google_failed")
        return None
