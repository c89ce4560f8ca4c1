import io

import numpy as np
import soundfile

from assistant.specs import VOICE
from assistant.speech.phrases import PHRASES, zoom_phrase
from assistant.speech.voices import LocalVoice
from ui.page import STATIC


def test_the_local_voice_makes_sound_whatever_the_text():
    VOICE.fetch()
    voice = LocalVoice()
    sound, rate = soundfile.read(io.BytesIO(voice("A kitchen with a table.")))
    assert 0.8 < len(sound) / rate < 4
    assert np.abs(sound).max() > 0.3
    for odd in ("...", "[[x]] <b>", "£5 ☺"):
        assert voice(odd).startswith(b"RIFF")


def test_every_phrase_is_bundled_as_audio():
    assert {path.stem for path in (STATIC / "phrases").iterdir()} == set(PHRASES)
    for name, text in PHRASES.items():
        with soundfile.SoundFile(STATIC / "phrases" / f"{name}.mp3") as file:
            assert file.title == text and file.frames > 0.3 * file.samplerate


def test_every_zoom_has_a_phrase():
    assert all(zoom_phrase(zoom) in PHRASES for zoom in np.linspace(1, 16, 200))
