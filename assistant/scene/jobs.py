"""Questions about a picture, and their answers. Coordinates are shares of the whole picture."""

from dataclasses import dataclass
from statistics import fmean
from typing import ClassVar

import numpy as np

Point = tuple[float, float]
Region = tuple[float, float, float, float]  # x0, y0, x1, y1
Landmarks = tuple[Point, ...]
VIEW_WIDTH = 2 * 768  # two of the namer's vectors
WHOLE: Region = (0.0, 0.0, 1.0, 1.0)


@dataclass(frozen=True)
class Known:
    """A thing that the user has taught."""

    name: str
    views: tuple[bytes, ...]

    @property
    def vectors(self) -> np.ndarray:
        return np.stack([np.frombuffer(view, "<f2", VIEW_WIDTH) for view in self.views]).astype("f")


@dataclass(frozen=True)
class Job:
    NEEDS: ClassVar[str | None] = None  # the downloaded model that answers it

    frame: int = 0  # which of the user's frames it is about
    region: Region = WHOLE  # the part in view
    hands: tuple[Landmarks, ...] = ()  # gesturing hands, which are painted out


@dataclass(frozen=True)
class DescribeJob(Job):
    NEEDS = "captioner"
    detail: bool = False


@dataclass(frozen=True)
class QuestionJob(Job):
    NEEDS = "captioner"
    question: str = ""


@dataclass(frozen=True)
class PointedJob(Job):
    at: Point = (0.5, 0.5)
    direction: Point = (0.0, 0.0)  # the way the finger points, one palm long


@dataclass(frozen=True)
class IdentifyJob(PointedJob):
    NEEDS = "namer"
    facing: bool = False
    held: Point | None = None  # where the other hand is, which may hold the thing
    known: tuple[Known, ...] = ()


@dataclass(frozen=True)
class LookJob(PointedJob):
    """One view of a thing that is being taught."""

    NEEDS = "namer"


@dataclass(frozen=True)
class DetailJob(PointedJob):
    """A sentence about a thing that has been named."""

    NEEDS = "captioner"
    name: str = ""


@dataclass(frozen=True)
class ColourJob(PointedJob):
    pass


@dataclass(frozen=True)
class ReadJob(Job):
    pass


@dataclass(frozen=True)
class FindJob(Job):
    NEEDS = "namer"
    thing: str = ""
    facing: bool = False
    known: tuple[Known, ...] = ()


@dataclass(frozen=True)
class Result:
    text: str  # empty when there is nothing to add
    name: str | None = None
    kinds: tuple[str, ...] = ()
    outline: tuple[Point, ...] = ()
    printed: bool = False  # the text may hold words that were read from print
    warning: str = ""  # about what a reading leaves out
    sentences: tuple[str, ...] = ()  # of a reading, with its warnings first
    doubt: bool = False  # the text is advice in place of an answer
    taught: bool = False  # the name is one that the user gave
    view: bytes = b""  # of a LookJob
    lead_in: str = ""  # what to say before the text

    @property
    def speech(self) -> str:
        """A lone word is often misheard, so a few others lead up to it."""
        if self.name and self.text.lower() == f"{self.name.lower()}.":
            return f"I see the {self.name}."
        if self.lead_in:
            return f"{self.lead_in} {self.text.lower()}"
        return f"It says: {self.text}" if self.printed and " " not in self.text else self.text

    @property
    def middle(self) -> Point:
        """Of the outline."""
        x, y = (fmean(shares) for shares in zip(*self.outline, strict=True))
        return x, y
