"""Gesture classification: Tables 3 and 4, and Figures 9 and 10, of the main paper."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from assistant.data.hands import egogestar_clips, evaluation_photos, ti1k_clips
from assistant.evaluation.hands import clip_scores
from assistant.evaluation.metrics import macro_f1
from assistant.evaluation.report import table
from assistant.hands.smoothing import Vote
from assistant.hands.types import Gesture
from assistant.media import Video, read_photo
from assistant.reproduce.experiments import entrants, plots
from assistant.reproduce.experiments.cases import CLOSE, CROPS, FAR, SLICES, SPLIT, cases
from assistant.reproduce.experiments.entrants import Entrant, of_classifier
from assistant.reproduce.study import BACKBONES, Study

EXPORT = "paper.onnx"
SEGMENT = 30  # frames of each clip, in the film that k is swept on


def pretraining(study: Study) -> None:
    frames = cases(study)
    columns = [(name, renders) for name in (SPLIT, CLOSE) for renders in (False, True)]
    rows: list[list[Any]] = []
    for label in BACKBONES:
        trained = {r: of_classifier(study.backbone(label, r).network) for r in (False, True)}
        rows.append([label, *(trained[renders].f1(frames[name]) for name, renders in columns)])
    rows.append(["Mean", *np.mean([row[1:] for row in rows], 0)])
    header = [f"{name}, {'with' if renders else 'without'}" for name, renders in columns]
    table("Macro-F1 without and with synthetic pre-training", ["", *header], rows)


def designs(study: Study) -> dict[str, Callable[[], Entrant]]:
    return {
        "Slim R-CNN": lambda: entrants.of_detector(study.slim_rcnn(), study),
        "RGRNet": lambda: entrants.of_detector(study.rgrnet(), study),
        "Crop classifier": lambda: entrants.of_crops(study.crop_classifier(), study.rgrnet()),
        EXPORT: partial(entrants.of_export, study),
        **({"MediaPipe": entrants.of_mediapipe} if study.with_peer else {}),
        "Default model": entrants.of_default,
    }


def compare(study: Study) -> None:
    frames = cases(study)
    field = {label: of_classifier(study.backbone(label).network) for label in BACKBONES}
    field |= {label: make() for label, make in designs(study).items()}
    scores = {
        label: {CLOSE: entrant.f1(frames[CLOSE])}
        | ({} if entrant.knows_split else {SPLIT: entrant.f1(frames[SPLIT])})
        for label, entrant in field.items()
    }
    images = [frame.image() for frame in frames[CLOSE][::40]]
    costs = {
        label: {
            "Parameters, millions": e.parameters / 1e6,
            "Time a photo, ms": e.milliseconds(images),
        }
        for label, e in field.items()
    }
    rows = (
        [label, score.get(SPLIT, ""), score[CLOSE], *(f"{n:.1f}" for n in costs[label].values())]
        for label, score in scores.items()
    )
    table("Macro-F1 and cost", ["", SPLIT, CLOSE, *costs[EXPORT]], rows)
    plots.pareto(study.run.folder / "pareto.png", scores, costs)


def slices(study: Study) -> None:
    frames, names = cases(study), [CROPS, FAR, *SLICES]
    rows = []
    for label, make in designs(study).items():
        entrant = make()
        rows.append([label, *(entrant.f1(frames[name]) for name in names)])
    table("Macro-F1 on slices of the unseen photos", ["", *names], rows)


def clips(study: Study) -> None:
    table("First-person clips", ["", EXPORT], clip_scores(study.model).items())


def voted(seen: list[Gesture], k: int) -> list[Gesture]:
    """A gesture begins and ends when k frames in a row say so."""
    vote = Vote(k - 1, k - 1)
    return seen if k == 1 else [vote.update(gesture, n) for n, gesture in enumerate(seen)]


def vote(study: Study) -> None:
    """No set labels the changes between gestures, so clips and empty scenes are joined."""
    labels = {"scale": Gesture.PINCH, "translation": Gesture.POINT}
    filmed = [(c, labels[c.name]) for c in ti1k_clips() if c.name in labels]
    filmed += [(c, Gesture.POINT) for c in egogestar_clips()[::3] if c.name != "unclassified"]
    segments = []
    for clip, gesture in filmed:
        seen = [study.model.photo(frame).gesture for _, frame in Video(clip.path)]
        middle = seen[round(0.2 * len(seen)) : round(0.8 * len(seen))][:SEGMENT]
        segments.append([(gesture, guess) for guess in middle])
    for photo in evaluation_photos()["COCO scenes"][:10]:
        image = read_photo(photo.path)
        panned = (image[:, 2 * n : 2 * (n - SEGMENT)] for n in range(SEGMENT))
        segments.append([(Gesture.NONE, study.model.photo(view).gesture) for view in panned])
    order = np.random.default_rng(0).permutation(len(segments))
    truth, seen = map(list, zip(*(pair for n in order for pair in segments[n]), strict=True))
    ks = range(1, 7)
    scores = [macro_f1(truth, voted(seen, k)) for k in ks]
    table(f"The vote, on {len(truth)} frames", ["k", *map(str, ks)], [["Macro-F1", *scores]])
