"""Gesture classification: Tables 3 and 4, and Figures 9 and 10, of the main paper."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from assistant.hands.smoothing import Vote
from assistant.hands.types import Gesture
from assistant.lab.data.hands import egogestar_clips, evaluation_photos, ti1k_clips
from assistant.lab.evaluation.hands import clip_scores
from assistant.lab.evaluation.metrics import macro_f1
from assistant.lab.evaluation.report import table
from assistant.lab.papers.experiments import designs, plots
from assistant.lab.papers.experiments.cases import CLOSE, CROPS, FAR, SLICES, SPLIT, cases
from assistant.lab.papers.experiments.designs import Design, of_classifier
from assistant.lab.papers.reproduction import BACKBONES, Reproduction
from assistant.media import Video, read_photo
from assistant.settings import Settings

EXPORT = "paper.onnx"
SEGMENT = 30  # the most frames that a clip gives to the film on which `vote` tries each k


def pretraining(reproduction: Reproduction) -> None:
    frames = cases(reproduction)
    columns = [(name, renders) for name in (SPLIT, CLOSE) for renders in (False, True)]
    rows: list[list[Any]] = []
    for label in BACKBONES:
        trained = {r: of_classifier(reproduction.backbone(label, r).network) for r in (False, True)}
        rows.append([label, *(trained[renders].f1(frames[name]) for name, renders in columns)])
    rows.append(["Mean", *np.mean([row[1:] for row in rows], 0)])
    header = [f"{name}, {'with' if renders else 'without'}" for name, renders in columns]
    table("Macro-F1 without and with synthetic pre-training", ["", *header], rows)


def design_makers(reproduction: Reproduction) -> dict[str, Callable[[], Design]]:
    return {
        "Slim R-CNN": lambda: designs.of_detector(reproduction.slim_rcnn(), reproduction),
        "RGRNet": lambda: designs.of_detector(reproduction.rgrnet(), reproduction),
        "Crop classifier": lambda: designs.of_crops(
            reproduction.crop_classifier(), reproduction.rgrnet()
        ),
        EXPORT: partial(designs.of_export, reproduction),
        **({"MediaPipe": designs.of_mediapipe} if reproduction.with_peer else {}),
        "Default model": designs.of_default,
    }


def compare(reproduction: Reproduction) -> None:
    frames = cases(reproduction)
    compared = {label: of_classifier(reproduction.backbone(label).network) for label in BACKBONES}
    compared |= {label: make() for label, make in design_makers(reproduction).items()}
    scores = {
        label: {CLOSE: design.f1(frames[CLOSE])}
        | ({} if design.trained_on_test else {SPLIT: design.f1(frames[SPLIT])})
        for label, design in compared.items()
    }
    images = [frame.image() for frame in frames[CLOSE][::40]]
    costs = {
        label: {
            "Parameters, millions": e.parameters / 1e6,
            "Time a photo, ms": e.milliseconds(images),
        }
        for label, e in compared.items()
    }
    rows = (
        [label, score.get(SPLIT, ""), score[CLOSE], *(f"{n:.1f}" for n in costs[label].values())]
        for label, score in scores.items()
    )
    table("Macro-F1 and cost", ["", SPLIT, CLOSE, *costs[EXPORT]], rows)
    plots.pareto(reproduction.run.folder / "pareto.png", scores, costs)


def slices(reproduction: Reproduction) -> None:
    frames, names = cases(reproduction), [CROPS, FAR, *SLICES]
    rows = []
    for label, make in design_makers(reproduction).items():
        design = make()
        rows.append([label, *(design.f1(frames[name]) for name in names)])
    table("Macro-F1 on slices of the unseen photos", ["", *names], rows)


def clips(reproduction: Reproduction) -> None:
    table("First-person clips", ["", EXPORT], clip_scores(reproduction.model).items())


def voted(seen: list[Gesture], k: int) -> list[Gesture]:
    """A gesture begins and ends when k frames in a row say so."""
    vote, frames = Vote(), Settings(vote_time=k - 1, release_time=k - 1)
    return seen if k == 1 else [vote.update(gesture, n, frames) for n, gesture in enumerate(seen)]


def vote(reproduction: Reproduction) -> None:
    """Scores each k on joined clips and empty scenes, since no set labels changes of gesture."""
    labels = {"scale": Gesture.PINCH, "translation": Gesture.POINT}
    filmed = [(c, labels[c.name]) for c in ti1k_clips() if c.name in labels]
    filmed += [(c, Gesture.POINT) for c in egogestar_clips()[::3] if c.name != "unclassified"]
    segments = []
    for clip, gesture in filmed:
        seen = [reproduction.model.photo(frame).gesture for _, frame in Video(clip.path)]
        middle = seen[round(0.2 * len(seen)) : round(0.8 * len(seen))][:SEGMENT]
        segments.append([(gesture, guess) for guess in middle])
    for photo in evaluation_photos()["COCO scenes"][:10]:
        image = read_photo(photo.path)
        panned = (image[:, 2 * n : 2 * (n - SEGMENT)] for n in range(SEGMENT))
        segments.append([(Gesture.NONE, reproduction.model.photo(view).gesture) for view in panned])
    order = np.random.default_rng(0).permutation(len(segments))
    truth, seen = map(list, zip(*(pair for n in order for pair in segments[n]), strict=True))
    ks = range(1, 7)
    scores = [macro_f1(truth, voted(seen, k)) for k in ks]
    table(f"The vote, on {len(truth)} frames", ["k", *map(str, ks)], [["Macro-F1", *scores]])
