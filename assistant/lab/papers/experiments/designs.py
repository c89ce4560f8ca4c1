"""Gives every design the same interface: pictures in, gestures out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from timeit import timeit

import numpy as np
import onnx
import torch
from torch import nn

from assistant.hands.model import HandModel
from assistant.hands.recognizer import CropModel
from assistant.hands.specs import FINDER, HAND
from assistant.hands.types import Gesture, Recognition
from assistant.lab.evaluation.metrics import macro_f1
from assistant.lab.evaluation.peer import MediaPipe
from assistant.lab.papers.classifier import Classifier
from assistant.lab.papers.detectors.crop_classifier import CropClassifier, crop_of
from assistant.lab.papers.detectors.detector import Detector, best_gesture
from assistant.lab.papers.frames import Frame
from assistant.lab.papers.reproduction import Reproduction
from assistant.lab.training.networks import LandmarkNetwork, PalmNetwork
from assistant.paths import EXPORTS

Images = Sequence[np.ndarray]
peer = cache(MediaPipe)


@dataclass(frozen=True)
class Design:
    gestures: Callable[[Images], list[Gesture]]
    parameters: int
    trained_on_test: bool = False  # whether it trained on the split's test photos too

    def f1(self, frames: Sequence[Frame]) -> float:
        parts = (frames[start : start + 64] for start in range(0, len(frames), 64))
        guesses = [g for part in parts for g in self.gestures([frame.image() for frame in part])]
        return macro_f1([frame.gesture for frame in frames], guesses)

    def milliseconds(self, images: Images) -> float:
        """The time that a photo takes, when they are given one at a time on one thread."""
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        rounds = [timeit(lambda: [self.gestures([i]) for i in images], number=1) for _ in range(3)]
        torch.set_num_threads(threads)
        return 1000 * min(rounds) / len(images)


def of_classifier(network: Classifier) -> Design:
    return Design(network.gestures, network.backbone.size() + size(network.classify))


def of_detector(detector: Detector, reproduction: Reproduction) -> Design:
    threshold = best_threshold(detector, reproduction.corpus.real.validation)
    return Design(
        lambda images: [best_gesture(found, threshold) for found in detector.detect(images)],
        size(detector),
    )


def of_crops(network: CropClassifier, detector: Detector) -> Design:
    """The crop classifier as a design. The detector only places the crop."""

    def gestures(images: Images) -> list[Gesture]:
        return [
            network.gestures(crop_of(image, found.boxes[0])[None])[0]
            if len(found.boxes)
            else Gesture.NONE
            for image, found in zip(images, detector.detect(images), strict=True)
        ]

    return Design(gestures, size(detector) + network.backbone.size() + size(network.classify))


def of_export(reproduction: Reproduction) -> Design:
    untrained = of_classifier(Classifier(replace(reproduction.recipe, pretrained=False)))
    return Design(_each(reproduction.model.photo), untrained.parameters)


def of_default() -> Design:
    graphs = [onnx.load(EXPORTS / name).graph for name in (FINDER.file, HAND.file)]
    count = sum(np.prod(w.dims) for g in graphs for w in g.initializer if len(w.dims) > 1)
    return Design(_each(CropModel(HandModel(threads=1)).photo), int(count), trained_on_test=True)


def of_mediapipe() -> Design:
    count = size(PalmNetwork()) + size(LandmarkNetwork())
    return Design(_each(peer().photo), count, trained_on_test=True)


def best_threshold(detector: Detector, validation: Sequence[Frame]) -> float:
    found = detector.detect([frame.image() for frame in validation])
    truth = [frame.gesture for frame in validation]
    return max(
        (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7),
        key=lambda bar: macro_f1(truth, [best_gesture(one, bar) for one in found]),
    )


def size(network: nn.Module) -> int:
    return sum(parameter.numel() for parameter in network.parameters())


def _each(photo: Callable[[np.ndarray], Recognition]) -> Callable[[Images], list[Gesture]]:
    return lambda images: [photo(image).gesture for image in images]
