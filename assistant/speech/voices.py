"""Turns words into sound: locally with Piper or, by choice, with Google."""

import io
import threading
import wave
from functools import lru_cache
from typing import IO, Any

import numpy as np

from assistant.errors import HandlensError, ModelUnavailable
from assistant.runtime import return_freed_memory
from assistant.specs import VOICE
from assistant.speech.words.pieces import pieces

GOOGLE_TIMEOUT = 4.0  # seconds


class VoiceRefused(HandlensError):
    """Google is out of reach, or has had too many requests."""


class LocalVoice:
    """Piper's voice, shared by all users. It never downloads its model: `VOICE.fetch` does."""

    def __init__(self) -> None:
        self._piper: Any = None
        self._lock = threading.Lock()  # the phonemiser has global state
        self._remembered = lru_cache(32)(self._synthesise)

    def __call__(self, text: str) -> bytes:
        """A WAV file of one piece of spoken words. Its time and memory grow with its length."""
        with self._lock:
            return self._remembered(text)

    def record(self, text: str, into: IO[bytes]) -> None:
        """Writes a WAV file of printed text of any length, turning it into spoken words first."""
        with wave.open(into, "wb") as file:
            for index, piece in enumerate(list(pieces(text)) or [""]):
                with wave.open(io.BytesIO(self(piece))) as part:
                    if not index:
                        file.setparams(part.getparams())
                    file.writeframes(part.readframes(part.getnframes()))

    def _synthesise(self, text: str) -> bytes:
        from piper import SynthesisConfig

        self._piper = self._piper or _load_piper()
        # The voice rushes a short answer, which has little context to help a listener, so slow it.
        pace = 1.2 if len(text.split()) <= 5 else 1.0
        config = SynthesisConfig(length_scale=pace, noise_scale=0.4, noise_w_scale=0.4)
        # Piper reads [[...]] as phonemes, and print may hold anything.
        sentences = self._piper.synthesize(text.replace("[[", "[ ["), config)
        rate = self._piper.config.sample_rate
        pause = np.zeros(rate // 6, np.int16).tobytes()
        with wave.open(buffer := io.BytesIO(), "wb") as file:
            file.setparams((1, 2, rate, 0, "NONE", ""))
            file.writeframes(
                pause.join(sentence.audio_int16_bytes for sentence in sentences) + pause
            )
        return_freed_memory()
        return buffer.getvalue()


def _load_piper() -> Any:
    import json

    import onnxruntime
    from piper import PiperConfig, PiperVoice

    if not (folder := VOICE.local()):
        raise ModelUnavailable("The voice has not been downloaded yet.")
    config, model = (folder / file for file in VOICE.files)
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False  # it would keep the memory of the longest sentence
    # Idle threads must not spin, because the camera's frames need the cores.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return PiperVoice(
        session=onnxruntime.InferenceSession(model, options),
        config=PiperConfig.from_dict(json.loads(config.read_bytes())),
    )


def google_voice(text: str) -> bytes:
    """An MP3 file. This sends the text to Google."""
    from gtts import gTTS, gTTSError

    try:
        return b"".join(gTTS(text, timeout=GOOGLE_TIMEOUT).stream()) or _refuse(
            "no audio came back"
        )
    except (gTTSError, AssertionError) as error:  # gTTS asserts that there is something to say
        return _refuse(str(error))


def _refuse(cause: str) -> bytes:
    raise VoiceRefused(f"Google's voice is not available: {cause}")
