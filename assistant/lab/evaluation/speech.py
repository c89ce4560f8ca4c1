"""Whether our speech can be understood, with Whisper as the listener."""

import io
import random
import re
from collections.abc import Callable, Sequence

import soundfile
from nltk import edit_distance
from scipy.signal import resample_poly

from assistant.findings import Coloured, Named
from assistant.lab.data.pictures import coco_captions
from assistant.lab.evaluation.metrics import words
from assistant.lab.evaluation.report import table
from assistant.scene.naming.vocabulary import DEFAULT, read_vocabulary
from assistant.specs import VOICE
from assistant.speech.phrases import PHRASES
from assistant.speech.voices import LocalVoice
from assistant.speech.wording import worded

LISTENER, RATE = "openai/whisper-small", 16_000
COLOURS = "red orange yellow green blue purple pink brown black white grey"
SPELLINGS = {"gray": "grey", "color": "colour", "ok": "okay"}


def listener() -> Callable[[bytes], str]:
    """A function that transcribes a sound file. Whisper gets no hint of the words to expect."""
    from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

    from assistant.lab.training.loop import fast_precision

    logging.set_verbosity_error()
    processor = WhisperProcessor.from_pretrained(LISTENER)
    model = WhisperForConditionalGeneration.from_pretrained(LISTENER)

    def hear(file: bytes) -> str:
        sound, rate = soundfile.read(io.BytesIO(file))
        heard = processor(resample_poly(sound, RATE, rate), sampling_rate=RATE, return_tensors="pt")
        with fast_precision():
            tokens = model.generate(heard.input_features, language="en", max_new_tokens=60)
        return processor.batch_decode(tokens, skip_special_tokens=True)[0]

    return hear


def transcribed() -> None:
    VOICE.fetch()
    voice, hear, chance = LocalVoice(), listener(), random.Random(7)
    names = [thing.name for thing in read_vocabulary(DEFAULT)]
    short, long = ([name for name in names if (" " in name) == spaced] for spaced in (False, True))

    def named(cases: Sequence[tuple[str, str]]) -> str:
        # Spaces are ignored, since "tea cup" sounds as "teacup" does.
        heard = [(word, hear(voice(text))) for word, text in cases]
        wrong = [
            f'{word} as "{text.strip()}"'
            for word, text in heard
            if "".join(_words(word)) not in "".join(_words(text))
        ]
        return "; ".join([f"{len(cases) - len(wrong)} of {len(cases)} heard right", *wrong])

    def answers(things: list[str]) -> list[tuple[str, str]]:
        return [(name, worded(Named(name)).speech) for name in things]

    def word_errors(texts: Sequence[str]) -> str:
        pairs = [(_words(text), _words(hear(voice(text)))) for text in texts]
        rate = sum(edit_distance(*pair) for pair in pairs) / sum(len(said) for said, _ in pairs)
        return f"{rate:.1%} of words wrong, in {len(texts)} sentences"

    colours = [(c, worded(Coloured((c,))).speech) for c in COLOURS.split()]
    phrases = [text for text in PHRASES.values() if not re.search(r"\d", text)]
    table(
        f"Our voice, as {LISTENER} hears it",
        ["", "handlens"],
        [
            ["Names of one word", named(answers(chance.sample(short, 60)))],
            ["Names of several words", named(answers(chance.sample(long, 20)))],
            ["Colours", named(colours)],
            ["Captions", word_errors([texts[0] for texts in coco_captions().values()][:20])],
            ["Status phrases", word_errors(chance.sample(phrases, 30))],
        ],
    )


def _words(text: str) -> list[str]:
    return [SPELLINGS.get(word, word) for word in words(text)]
