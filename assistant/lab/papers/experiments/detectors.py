"""Scores each of the three other papers' networks by its own paper's measure."""

import numpy as np
from sklearn.model_selection import KFold

from assistant.hands.types import Gesture
from assistant.lab.evaluation.metrics import ccp, macro_f1, mean_ap
from assistant.lab.evaluation.report import table
from assistant.lab.papers.detectors.crop_classifier import crop_of, known_crops, labelled_box
from assistant.lab.papers.detectors.detector import blurred, is_boxed, true_boxes
from assistant.lab.papers.experiments.designs import best_threshold, size
from assistant.lab.papers.frames import Split
from assistant.lab.papers.reproduction import Reproduction


def folds(reproduction: Reproduction) -> None:
    real, count = reproduction.corpus.real, 10 if reproduction.full else 3
    frames = [f for f in (*real.train, *real.validation, *real.test) if is_boxed(f)]
    rows = []
    for fold, parts in enumerate(KFold(count, shuffle=True, random_state=0).split(frames), 1):
        rest, test = ([frames[index] for index in part] for part in parts)
        split = Split([frame for n, frame in enumerate(rest) if n % 10], rest[::10], test)
        detector = reproduction.slim_rcnn(f"slim-rcnn-fold-{fold}", split)
        bar = best_threshold(detector, split.validation)
        found = detector.detect([frame.image() for frame in test])
        sure = [one.where(one.scores >= bar) for one in found]
        rows.append(ccp(list(map(true_boxes, test)), sure))
    header = ["", *(f"Fold {fold + 1}" for fold in range(count)), "Mean"]
    table(f"The slim R-CNN on {len(frames)} photos", header, [["CCP", *rows, np.mean(rows)]])


def attention(reproduction: Reproduction) -> None:
    frames, rng = list(filter(is_boxed, reproduction.corpus.real.test)), np.random.default_rng(0)
    clear, truths = [frame.image() for frame in frames], list(map(true_boxes, frames))
    smeared, rows = [blurred(image, rng) for image in clear], []
    for label, attends in (("With SE and transformer", True), ("Without", False)):
        detector = reproduction.rgrnet(attends)
        sharp, soft = (mean_ap(truths, detector.detect(images))[0] for images in (clear, smeared))
        rows.append([label, f"{size(detector) / 1e6:.1f}", sharp, soft, sharp - soft])
    header = ["", "Parameters, millions", "Clear", "Blurred", "Drop"]
    table(f"RGRNet's mAP@0.5:0.95 on {len(frames)} photos", header, rows)


def crops(reproduction: Reproduction) -> None:
    network, real = reproduction.crop_classifier(), reproduction.corpus.real
    frames = [frame for frame in real.test if frame.boxes]
    views = np.array([crop_of(frame.image(), labelled_box(frame)) for frame in frames])
    truth = [frame.gesture for frame in frames]
    known = np.array([gesture.acts for gesture in truth])

    def row(label: str, guesses: list[Gesture]) -> list[object]:
        right = np.array([guess is gesture for guess, gesture in zip(guesses, truth, strict=True)])
        return [label, right[known].mean(), right[~known].mean(), macro_f1(truth, guesses)]

    rows = [row("No similarity network", network.gestures(views, reject=False))]
    for label, kept in (("The paper's: the furthest", 1.0), ("The 90th percentile", 0.9)):
        network.calibrate(known_crops(real.train), known_crops(real.validation), kept)
        rows.append(row(label, network.gestures(views)))
    header = ["Threshold", "Gestures right", "Other poses rejected", "Macro-F1"]
    table(f"The crop classifier on {len(frames)} labelled boxes", header, rows)
