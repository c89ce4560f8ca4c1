"""Measures the hand model and MediaPipe on photos, clips and unseen synthetic hands."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Protocol

import cv2
import numpy as np

from assistant.hands.recognizer import StreamRecognizer
from assistant.hands.types import GESTURES, Gesture, Recognition, Zoom
from assistant.lab.data.hands import egogestar_clips, evaluation_photos, groceries, ti1k_clips
from assistant.lab.data.records import Clip
from assistant.lab.evaluation.metrics import CLASSES, confusion, f1_by_class, macro_f1
from assistant.lab.evaluation.report import table
from assistant.lab.synthetic.camera import cut_off, dim, motion_blur
from assistant.lab.synthetic.studio import VIEWS, Studio
from assistant.media import Video, read_photo

ACTING = [gesture for gesture in GESTURES if gesture.acts]


class System(Protocol):
    def photo(self, image: np.ndarray) -> Recognition: ...
    def stream(self) -> StreamRecognizer: ...


Systems = dict[str, System]


def photos(systems: Systems) -> None:
    cases = [
        (source, read_photo(p.path), p.gesture)
        for source, found in evaluation_photos().items()
        for p in found
    ]
    sources, images, truth = _columns(cases)
    seen = {name: [system.photo(image) for image in images] for name, system in systems.items()}
    guesses = {name: _gestures(results) for name, results in seen.items()}
    negative = np.array([not gesture.acts for gesture in truth])

    def row(label: str, score: Callable[[np.ndarray], float]) -> list[object]:
        return [label, *map(score, guesses.values())]

    def within(rows: np.ndarray) -> Callable[[np.ndarray], float]:
        return lambda guess: macro_f1(truth[rows].tolist(), guess[rows].tolist())

    everything = np.ones(len(truth), bool)
    by_class = [f1_by_class(truth.tolist(), guess.tolist()) for guess in guesses.values()]
    sharpness = np.array(
        [cv2.Laplacian(cv2.cvtColor(i, cv2.COLOR_RGB2GRAY), cv2.CV_32F).var() for i in images]
    )
    # Split within each source, or the halves would differ in source and not in blur.
    blurrier = sharpness < np.array([np.median(sharpness[sources == source]) for source in sources])
    held = [read_photo(photo.path) for photo in groceries("test")]
    table(
        f"Gestures in {len(truth)} photos",
        ["", *systems],
        [
            row("Macro-F1", within(everything)),
            *([f"F1, {name}", *(scores[name] for scores in by_class)] for name in CLASSES),
            row("Negatives taken for a gesture", lambda guess: _acting(guess[negative])),
            *(
                row(f"Macro-F1, {source}", within(sources == source))
                for source in dict.fromkeys(sources)
            ),
            row("Macro-F1, sharper half by Laplacian variance", within(~blurrier)),
            row("Macro-F1, blurrier half", within(blurrier)),
            [
                f"Of {len(held)} grocery photos, some held, taken for a gesture",
                *(_acting(_gestures(list(map(s.photo, held)))) for s in systems.values()),
            ],
        ],
    )
    matrix = confusion(truth.tolist(), guesses["handlens"].tolist())
    table(
        "Confusion of handlens (a row is the truth)",
        ["", *CLASSES],
        ([n, *r] for n, r in zip(CLASSES, matrix, strict=True)),
    )

    def spoilt(kind: str) -> Iterator[np.ndarray]:
        rng = np.random.default_rng(0)
        for image, clean in zip(images, seen["handlens"], strict=True):
            hand = clean.hands[0] if clean.hands else None
            if kind == "Motion blur of a fifth of the palm":
                yield motion_blur(image, hand.size / 5 if hand else 9, rng.uniform(0, np.pi))
            elif kind == "Dim light (a fifth, with noise)":
                yield dim(image, 0.2, 2, rng)
            else:
                yield (
                    np.ascontiguousarray(cut_off(image, hand.landmarks, 0.5)[0]) if hand else image
                )

    kinds = (
        "Motion blur of a fifth of the palm",
        "Dim light (a fifth, with noise)",
        "Wrist and half the palm cut off",
    )
    rows = [
        [
            kind,
            *(
                within(everything)(_gestures(list(map(s.photo, spoilt(kind)))))
                for s in systems.values()
            ),
        ]
        for kind in kinds
    ]
    table("Macro-F1 on the same photos, spoilt", ["", *systems], rows)


def clips(systems: Systems) -> None:
    scores = [clip_scores(system) for system in systems.values()]
    table(
        "First-person clips",
        ["", *systems],
        ([label, *(s[label] for s in scores)] for label in scores[0]),
    )


def clip_scores(system: System) -> dict[str, float]:
    hits: dict[str, list[bool]] = defaultdict(list)
    for clip in egogestar_clips():
        if clip.name != "unclassified":
            seen, _ = _watch(system, clip)
            middle = seen[round(0.2 * len(seen)) : round(0.8 * len(seen))]
            hits["EgoGestAR frames recognised as point"] += [
                r.gesture is Gesture.POINT for r in middle
            ]
    for clip in ti1k_clips():
        assert clip.tips is not None
        seen, size = _watch(system, clip)
        tips = clip.tips[: len(seen)] * size
        for result, (_, index) in zip(seen, tips, strict=False):
            near = bool(result.hands) and np.hypot(*(result.hands[0].index - index)) <= 20
            hits["TI1K index tip within 20 px"].append(bool(near))
        if clip.name == "scale":
            gaps = np.linalg.norm(tips[:, 0] - tips[:, 1], axis=1)
            for result, change in zip(
                seen[2:], gaps[2:] - gaps[:-2], strict=False
            ):  # two frames are 0.2 s apart, at 10 frames/s
                if abs(change) > 20:
                    hits["TI1K pinch, right direction"].append(
                        result.zoom is (Zoom.IN if change > 0 else Zoom.OUT)
                    )
                elif abs(change) < 5:
                    hits["TI1K pinch, no zoom when still"].append(result.zoom in (Zoom.HOLD, None))
        if clip.name == "translation":
            hits["TI1K translation frames recognised as point"] += [
                r.gesture is Gesture.POINT for r in seen[2:]
            ]
    return {f"{label} ({len(results)})": float(np.mean(results)) for label, results in hits.items()}


def synthetic(systems: Systems, count: int = 150) -> None:
    """Measures recall on new renders of the training mesh, over photos that training never saw."""
    studio = Studio([read_photo(photo.path) for photo in evaluation_photos()["COCO scenes"]])
    rng = np.random.default_rng(1000)

    def recall(images: list[np.ndarray], gestures: list[Gesture]) -> list[np.ndarray]:
        return [
            _gestures(list(map(s.photo, images))) == np.array(gestures, object)
            for s in systems.values()
        ]

    rows = []
    for gesture in ACTING:
        scenes = [studio.scene(rng, gesture, "first-person", (360, 640)) for _ in range(count)]
        chest = [np.ascontiguousarray(cut_off(s.image, s.landmarks, 0.15)[0]) for s in scenes]
        rows.append(
            [
                f"From the chest, wrist out of frame: {gesture}",
                *map(np.mean, recall(chest, [gesture] * count)),
            ]
        )
    scenes = [studio.scene(rng, gesture, size=(640, 480)) for gesture in ACTING * 2 * count]
    hits = recall([scene.image for scene in scenes], [scene.gesture for scene in scenes])
    views, tones = np.array([s.view for s in scenes]), np.array([s.tone for s in scenes])
    groups = {f"Viewpoint: {view}": views == view for view in VIEWS}
    groups |= {
        f"Skin tone: {name}": tones // 3 == step
        for step, name in enumerate(("light", "medium", "deep"))
    }
    rows += [[label, *(hit[members].mean() for hit in hits)] for label, members in groups.items()]
    table("Recall on synthetic hands", ["", *systems], rows)


def _watch(system: System, clip: Clip) -> tuple[list[Recognition], tuple[int, ...]]:
    stream, results = system.stream(), []
    for time, frame in Video(clip.path):
        results.append(stream.step(frame, time))
    return results, frame.shape[1::-1]


def _columns(rows: list[tuple[str, np.ndarray, Gesture]]) -> Iterator[np.ndarray]:
    for column in zip(*rows, strict=True):
        yield np.fromiter(column, object)


def _gestures(results: list[Recognition]) -> np.ndarray:
    return np.fromiter((result.gesture for result in results), object)


def _acting(gestures: np.ndarray) -> float:
    return float(np.mean([gesture.acts for gesture in gestures]))
