"""Our own networks for hands: each one's file, with its sizes and its thresholds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FinderSpec:
    file: str = "finder.onnx"
    pixels: int = 192
    candidate: float = 0.25  # this score is low, because the hand model has the last word
    candidate_when_empty: float = 0.4  # the score needed once no hand has been seen for a while


@dataclass(frozen=True)
class HandSpec:
    file: str = "hand.onnx"
    pixels: int = 224

    # These four are thresholds on the presence head's output.
    hopeless: float = 0.1  # a crop with less gets no second look
    present: float = 0.7  # a tracked hand needs this much to be kept
    new: float = 0.95  # a new hand needs this much to be accepted
    solid: float = 0.99  # nearly all real hands have this, and the finder checks any with less

    sure: float = 0.5  # a gesture that is less likely than this counts as other


@dataclass(frozen=True)
class StrokeSpec:
    file: str = "strokes.onnx"
    points: int = 16  # along each path
    sure: float = 0.6  # a direction that is less likely than this counts as none


FINDER, HAND, STROKE = FinderSpec(), HandSpec(), StrokeSpec()
FINGERS_FILE = "fingers.onnx"
