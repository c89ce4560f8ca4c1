"""Leaves each real source out of the gesture head's training, and scores it on that source."""

from pathlib import Path

import numpy as np
import torch

from assistant.hands.crops import Crop
from assistant.hands.model import HandModel
from assistant.hands.recognizer import recognize_photo
from assistant.hands.search import decide
from assistant.hands.types import GESTURES, Gesture
from assistant.lab.evaluation.metrics import macro_f1
from assistant.lab.evaluation.peer import MediaPipe, distances
from assistant.lab.evaluation.report import table
from assistant.lab.training.fit_heads import fit_gesture_head
from assistant.lab.training.heads import GestureHead
from assistant.lab.training.networks import LandmarkNetwork, as_input
from assistant.lab.training.run import TrainingRun
from assistant.lab.training.skeletons import Table
from assistant.media import read_photo

RUN = Path("runs/hand")


def left_out(model: HandModel, peer: MediaPipe) -> None:
    if not (RUN / "photos.pickle").exists():
        print("\nLeaving sources out needs the backbone of a finished `make train`.")
        return
    run = TrainingRun(RUN)
    reader = run.reader()
    photos, skeletons = run.tables(reader)
    rows = []
    for source in dict.fromkeys(source for source, *_ in peer.training_hands):
        if source in ("rooms", "groceries"):  # they hold no gesture
            continue
        head = fit_gesture_head(
            photos.where(photos.source != source), skeletons.where(skeletons.source != source)
        )
        if source in run.photos:
            guesses = [
                _from_photo(read_photo(photo.path), model, reader, head)
                for photo in run.photos[source]
            ]
        else:
            guesses = _from_skeletons(skeletons.where(skeletons.source == source), head)
        hands = [
            (points, gesture) for name, points, gesture in peer.training_hands if name == source
        ]
        svm, truth = peer.fit(without=source), [gesture for _, gesture in hands]
        theirs = [
            Gesture(svm.predict([distances(p)])[0]) if len(p) else Gesture.NONE for p, _ in hands
        ]
        rows.append([source, len(truth), macro_f1(truth, guesses), macro_f1(truth, theirs)])
    table(
        "Macro-F1 on a source left out of the gesture head's training",
        ["", "Hands", "handlens", "MediaPipe"],
        rows,
    )


@torch.no_grad()
def _from_photo(
    image: np.ndarray, model: HandModel, reader: LandmarkNetwork, head: GestureHead
) -> Gesture:
    """The exported model only finds the hands; a missed one counts as a mistake."""
    for hand in recognize_photo(image, model).hands:
        crop = Crop.around_hand(hand.landmarks)
        features, _, landmarks = reader(as_input(torch.tensor(crop.hand_input(image)[None])))
        gesture, _ = decide(
            head(features, landmarks, torch.tensor([[np.cos(crop.angle)]]).float())[0].numpy()
        )
        if gesture.acts:
            return gesture
    return Gesture.OTHER


@torch.no_grad()
def _from_skeletons(hands: Table, head: GestureHead) -> list[Gesture]:
    embeddings = head.embed(torch.tensor(hands.landmarks), torch.tensor(hands.upright))
    return [GESTURES[best] for best in head.classify(embeddings).argmax(1)]
