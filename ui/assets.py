"""`make assets`: generates the page's spoken phrases, gesture pictures and sample video."""

import io

import cv2
import numpy as np
import soundfile
from PIL import Image

from assistant.hub import VOICE
from assistant.speech.phrases import PHRASES
from assistant.speech.voices import LocalVoice
from assistant.synthetic.scenes import Studio
from ui import sample
from ui.page import STATIC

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
            continue  # the voice never says a thing twice alike, and git would keep every take
        sound, rate = soundfile.read(io.BytesIO(voice(text)))
        with soundfile.SoundFile(path, "w", rate, 1, compression_level=0.7) as file:
            file.title = text
            file.write(0.9 * sound)


def pictures(studio: Studio) -> None:
    (STATIC / "gestures").mkdir(exist_ok=True)
    for name in ("point", "loupe", "pinch", "drag"):
        canvas, pose = np.full((400, 300, 3), CARD, np.uint8), np.array(sample.POSES[name], float)
        picture = sample.draw_hand(studio, canvas, pose, sample.YAWS[name], (185, 250), 86)
        Image.fromarray(picture).reduce(2).save(STATIC / "gestures" / f"{name}.webp")


def video(studio: Studio) -> None:
    codec, size = cv2.VideoWriter.fourcc(*"VP90"), (sample.WIDTH, sample.HEIGHT)
    writer = cv2.VideoWriter(str(STATIC / "sample.webm"), codec, sample.FPS, size)
    for frame in sample.frames(studio):
        writer.write(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))
    writer.release()


if __name__ == "__main__":
    phrases()
    pictures(studio := Studio())
    video(studio)
