import cv2
import numpy as np
import pytest
import torch

from assistant.hands.types import Gesture
from assistant.lab.papers.frames import Frame
from tests.support import hand


@pytest.fixture(scope="session")
def toys():
    """Noise with one square for a hand: red for a point, and blue for a drag."""
    rng, frames = np.random.default_rng(0), []
    for number in range(48):
        gesture = (Gesture.POINT, Gesture.DRAG)[number % 2]
        image = rng.integers(90, 130, (96, 96, 3), np.uint8)
        x, y = rng.integers(12, 44, 2).tolist()
        colour = (255, 0, 0) if gesture is Gesture.POINT else (0, 0, 255)
        cv2.rectangle(image, (x, y), (x + 40, y + 40), colour, -1)
        landmarks = hand(gesture, 0, 0).landmarks / 4 + (x + 15, y + 2)
        boxes = [(gesture, np.array([x, y, x + 40, y + 40], float))]
        frames.append(Frame("toy", Frame.of("", image, gesture).jpeg, gesture, landmarks, boxes))
    return frames


@pytest.fixture(autouse=True)
def ordinary_floats_afterwards():
    """The command flushes denormals for the whole process, which Hypothesis refuses."""
    yield
    torch.set_flush_denormal(False)
