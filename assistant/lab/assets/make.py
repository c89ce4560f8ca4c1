"""`make assets`: generates the page's spoken phrases, gesture pictures, card and sample video."""

import argparse
import io
from collections.abc import Callable

import cv2
import numpy as np
import soundfile
from PIL import Image

from assistant.gestures import BUILT_IN
from assistant.lab.assets import sample
from assistant.lab.synthetic.studio import Studio
from assistant.specs import VOICE
from assistant.speech.phrases import PHRASES
from assistant.speech.voices import LocalVoice
from ui.page import STATIC, card

CARD = (28, 35, 44)  # the colour behind the gesture pictures


def phrases() -> None:
    VOICE.fetch()
    voice, folder = LocalVoice(), STATIC / "phrases"
    folder.mkdir(exist_ok=True)
    for stale in (path for path in folder.iterdir() if path.stem not in PHRASES):
        stale.unlink()
    for name, text in PHRASES.items():
        path = folder / f"{name}.mp3"
        if path.exists() and soundfile.SoundFile(path).title == text:
            # Each take differs, and git would keep them all, so an unchanged phrase is not redone.
            continue
        sound, rate = soundfile.read(io.BytesIO(voice(text)))
        with soundfile.SoundFile(path, "w", rate, 1, compression_level=0.7) as file:
            file.title = text
            file.write(0.9 * sound)


def pictures(studio: Studio) -> None:
    (STATIC / "gestures").mkdir(exist_ok=True)
    for name in BUILT_IN:
        canvas, pose = np.full((400, 300, 3), CARD, np.uint8), np.array(sample.POSES[name], float)
        picture = sample.draw_hand(studio, canvas, pose, sample.YAWS[name], (185, 250), 86)
        Image.fromarray(picture).reduce(2).save(STATIC / "gestures" / f"{name}.webp")


def video(studio: Studio) -> None:
    codec, size = cv2.VideoWriter.fourcc(*"VP90"), (sample.WIDTH, sample.HEIGHT)
    writer = cv2.VideoWriter(str(STATIC / "sample.webm"), codec, sample.FPS, size)
    for frame in sample.frames(studio):
        writer.write(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))
    writer.release()


def main() -> None:
    parts: dict[str, Callable[[], object]] = {
        "phrases": phrases,
        "card": lambda: (STATIC / "card.html").write_text(card(), encoding="utf-8"),
        "pictures": lambda: pictures(Studio()),
        "video": lambda: video(Studio()),
    }
    parser = argparse.ArgumentParser(prog="make assets", description=__doc__)
    # The pictures and the video are left out, since they need LibHand's mesh and seldom change.
    parser.add_argument("--only", nargs="+", choices=parts, default=["phrases", "card"])
    for name in parser.parse_args().only:
        parts[name]()


if __name__ == "__main__":
    main()
