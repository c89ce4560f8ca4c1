"""`handlens recognize`."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from assistant.cli.batch import each, print_json
from assistant.cli.render import Rendering, render_targets
from assistant.errors import BadInput
from assistant.gestures import SWIPE, gesture_label
from assistant.hands.recognizer import CropModel, GestureModel, Recognizer
from assistant.hands.sift import SiftTracker
from assistant.hands.strokes import Direction, Strokes
from assistant.hands.types import Recognition
from assistant.media import Video, is_video, read_photo
from assistant.models import load_model


def recognize(options: Namespace) -> int:
    model = load_model(options.model)
    if options.tracker == "sift" and not isinstance(model, CropModel):
        raise BadInput("The paper's model sees whole frames, and so has no tracker to replace.")
    targets = render_targets(options.files, options.render) if options.render else {}

    def work(file: str) -> None:
        path = Path(file)
        video = Video(path) if is_video(path) else None
        said = None
        with Rendering(targets.get(file), video.fps if video else None) as rendering:
            for number, (time, frame, seen, stroke) in enumerate(
                _frames(path, video, model, options.tracker)
            ):
                rendering.add(frame, seen)
                if options.json:
                    print_json(
                        {
                            "file": file,
                            "frame": number,
                            "time": round(time, 3),
                            **_record(seen, frame),
                            "stroke": stroke,
                        }
                    )
                elif (news := _summary(seen, stroke)) != said:  # plain text tells only of changes
                    print(
                        f"{file} at {time:.2f} s: {news}" if video else f"{file}: {news}",
                        flush=True,
                    )
                    said = news

    return each(options.files, work)


def _frames(
    path: Path, video: Video | None, model: GestureModel, tracker: str
) -> Iterator[tuple[float, np.ndarray, Recognition, Direction | None]]:
    if not video:
        photo = read_photo(path)
        yield 0.0, photo, model.photo(photo), None
        return
    recognizer, strokes = model.stream(), Strokes()
    if tracker == "sift" and isinstance(model, CropModel):
        recognizer = Recognizer(model.model, tracker=SiftTracker)
    # We look one frame ahead, so that a stroke still under way can be ended on the last frame.
    for current, following in pairwise(chain(video, [None])):
        assert current
        time, frame = current
        seen = recognizer.step(frame, time)
        stroke = strokes.update(seen.hands, time) or (None if following else strokes.finish())
        yield time, frame, seen, stroke.direction if stroke else None


def _record(seen: Recognition, frame: np.ndarray) -> dict[str, Any]:
    def pixels(values: np.ndarray) -> list[float]:
        return values.reshape(-1, 2).clip(0, frame.shape[1::-1]).round(1).ravel().tolist()

    hands = [
        {"box": pixels(h.box), "thumb": pixels(h.thumb), "index": pixels(h.index)}
        for h in seen.hands
    ]
    return {"gesture": seen.gesture, "hands": hands, "zoom": seen.zoom}


def _summary(seen: Recognition, stroke: Direction | None) -> str:
    parts = (
        gesture_label(seen.gesture),
        seen.zoom and f"zoom {seen.zoom}",
        stroke and f"{gesture_label(SWIPE)} {stroke}",
    )
    return ", ".join(filter(None, parts))
