"""Questions about a picture. Coordinates are shares of the whole picture."""

import math
from dataclasses import dataclass, field, fields
from typing import ClassVar, TypeVar

import numpy as np

from assistant.origin import Origin
from assistant.scene.findings import Point
from assistant.scene.reading.line import Line

Region = tuple[float, float, float, float]  # x0, y0, x1, y1
Landmarks = tuple[Point, ...]
# A view of a taught thing is two of the namer's vectors and, unless 0.2.0 took it, its colours.
CROP_VIEW_WIDTH, COLOUR_BINS = 2 * 768, (24, 4, 3)
VIEW_WIDTH = CROP_VIEW_WIDTH + math.prod(COLOUR_BINS)
NAMING: tuple[str, ...] = ("namer", "segmenter")
WHOLE: Region = (0.0, 0.0, 1.0, 1.0)


@dataclass(frozen=True)
class Known:
    """A thing that the user has taught."""

    name: str
    views: tuple[bytes, ...]
    words: tuple[str, ...] = ()  # printed on it

    @property
    def vectors(self) -> np.ndarray:
        width = CROP_VIEW_WIDTH if self.is_by_crops else VIEW_WIDTH
        return np.stack([np.frombuffer(view, "<f2", width) for view in self.views]).astype("f")

    @property
    def is_by_crops(self) -> bool:
        """Whether 0.2.0 took its views."""
        return all(len(view) == 2 * CROP_VIEW_WIDTH for view in self.views)


@dataclass(frozen=True)
class Earlier:
    """The print in an earlier frame of the same view, whose doubts this frame is to settle."""

    lines: tuple[Line, ...]
    shift: Point  # of the view since then


@dataclass(frozen=True)
class Job:
    NEEDS: ClassVar[tuple[str, ...]] = ()  # the downloaded models that answer it

    frame: int = 0  # which of the user's frames it is about
    region: Region = WHOLE  # the part in view
    hands: tuple[Landmarks, ...] = ()  # gesturing hands, which are painted out
    origin: Origin | None = field(default=None, kw_only=True)  # None for a camera's frame
    earlier: Earlier | None = field(default=None, kw_only=True)

    def as_a(self, kind: type["J"]) -> "J":
        """Another question about the same frame, and the same place if both have one."""
        return kind(
            **{f.name: getattr(self, f.name) for f in fields(kind) if hasattr(self, f.name)}
        )


J = TypeVar("J", bound=Job)


@dataclass(frozen=True)
class SurveyJob(Job):
    """Gathers the evidence that most answers begin with, so that they come sooner."""

    NEEDS = NAMING


@dataclass(frozen=True)
class DescribeJob(Job):
    NEEDS = (*NAMING, "captioner")
    detail: bool = False


@dataclass(frozen=True)
class PointedJob(Job):
    at: Point | None = None  # with none, the evident subject or the middle
    direction: Point = (0.0, 0.0)  # the way the finger points, one palm long


@dataclass(frozen=True)
class IdentifyJob(PointedJob):
    NEEDS = NAMING
    facing: bool = False
    held: Point | None = None  # where the other hand is, which may hold the thing
    known: tuple[Known, ...] = ()


@dataclass(frozen=True)
class QuestionJob(IdentifyJob):
    NEEDS = (*NAMING, "captioner")
    question: str = ""


@dataclass(frozen=True)
class LookJob(PointedJob):
    """One view of a thing that is being taught."""

    NEEDS = NAMING


@dataclass(frozen=True)
class DetailJob(PointedJob):
    """A sentence about a thing that has been named."""

    NEEDS = (*NAMING, "captioner")
    name: str = ""


@dataclass(frozen=True)
class ColourJob(PointedJob):
    pass


@dataclass(frozen=True)
class ReadJob(Job):
    opening: bool = False  # of a long page, only the first sentence is wanted as yet


@dataclass(frozen=True)
class FindJob(Job):
    NEEDS = (*NAMING, "captioner")
    thing: str = ""
    facing: bool = False
    known: tuple[Known, ...] = ()
