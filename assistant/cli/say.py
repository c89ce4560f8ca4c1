"""`handlens say`."""

import sys
from argparse import Namespace
from pathlib import Path

from assistant.cli.batch import ProgressLines, print_json
from assistant.errors import BadInput
from assistant.speech.words.rules import spoken

LONGEST = 1_000_000  # characters in all: about eighteen hours of speech


def say(options: Namespace) -> int:
    texts = options.texts
    if texts == ["-"]:
        texts = sys.stdin.read(LONGEST + 1).splitlines(keepends=True)
    if sum(map(len, texts)) > LONGEST:
        raise BadInput(f"The text is over the limit of {LONGEST:,} characters.")
    texts = [text.rstrip("\r\n") for text in texts]
    if options.out:
        _record("\n".join(texts), options.out)
    for text in texts:
        if options.json:
            print_json({"text": text, "spoken": spoken(text)})
        else:
            print(spoken(text))
    return 0


def _record(text: str, path: Path) -> None:
    from assistant.specs import VOICE
    from assistant.speech.voices import LocalVoice

    if path.suffix.lower() != ".wav":  # this also saves other files from being overwritten
        raise BadInput(f"{path}: the sound is a WAV file, so its name must end in .wav.")
    if not text.strip():
        raise BadInput("There is no text to speak.")
    report = ProgressLines()
    if not VOICE.local():
        VOICE.fetch(lambda share: report("downloading", share))
    try:
        with path.open("wb") as file:
            LocalVoice().record(text, file)
    except OSError as error:
        raise BadInput(f"{path} could not be written: {error.strerror}.") from error
