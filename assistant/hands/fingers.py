"""What each finger is doing, whichever way the hand is turned."""

from enum import IntEnum

import numpy as np

from assistant.hands.crops import Crop
from assistant.hands.model import landmark_graph
from assistant.hands.specs import FINGERS_FILE


class Trait(IntEnum):
    """Each runs from 0 to 1. The first five are 1 for a finger that is stretched out."""

    THUMB = 0
    INDEX = 1
    MIDDLE = 2
    RING = 3
    LITTLE = 4
    THUMB_ON_INDEX = 5
    THUMB_ON_MIDDLE = 6
    PARTED = 7  # the index and middle fingers are spread apart


FOUR_FINGERS = slice(Trait.INDEX, Trait.LITTLE + 1)


def traits(landmarks: np.ndarray) -> np.ndarray:
    return landmark_graph(FINGERS_FILE)(Crop.around_hand(landmarks).from_frame(landmarks))[0]
