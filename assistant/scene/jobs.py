"""The base classes of jobs: questions about a picture. Each kind is defined beside its tool."""

from dataclasses import dataclass, field, fields
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar, TypeVar

from assistant.findings import Finding
from assistant.origin import Origin
from assistant.scene.print.line import Line
from assistant.shares import WHOLE, Landmarks, Point, Region

if TYPE_CHECKING:
    from assistant.scene.evidence import Evidence

NAMING: tuple[str, ...] = ("namer", "segmenter")


class Tolerance(Enum):
    """How poor a picture may be before advice takes the place of the answer."""

    NONE = auto()
    IF_RECOGNISABLE = auto()  # a blurred picture will do, if its subject can be made out
    IF_LEGIBLE = auto()  # any picture will do, if print can be read in it
    NO_DETAIL = auto()  # a blurred or plain picture will do
    ANY_PICTURE = auto()


@dataclass(frozen=True)
class EarlierPrint:
    """The print in an earlier frame of the same view, whose doubts this frame is to settle."""

    lines: tuple[Line, ...]
    shift: Point  # how far the view has moved since that frame


@dataclass(frozen=True)
class Job:
    NEEDS: ClassVar[tuple[str, ...]] = ()  # the downloaded models that answer it
    TOLERANCE: ClassVar[Tolerance] = Tolerance.NONE

    frame: int = 0  # which of the user's frames it is about
    region: Region = WHOLE  # the part in view
    hands: tuple[Landmarks, ...] = ()  # gesturing hands, which are painted out
    origin: Origin | None = field(default=None, kw_only=True)  # None for a camera's frame
    earlier: EarlierPrint | None = field(default=None, kw_only=True)

    def findings(self, evidence: "Evidence") -> list[Finding]:
        """Answers the job. Subclasses override this; a bare Job only says which view is meant."""
        raise NotImplementedError

    def as_a(self, kind: type["J"]) -> "J":
        """A job of another kind, with every field that the two kinds share copied over."""
        return kind(
            **{f.name: getattr(self, f.name) for f in fields(kind) if hasattr(self, f.name)}
        )


J = TypeVar("J", bound=Job)


@dataclass(frozen=True)
class SurveyJob(Job):
    """Gathers the evidence that most answers begin with, so that they come sooner."""

    NEEDS = NAMING

    def findings(self, evidence: "Evidence") -> list[Finding]:
        evidence.survey()
        return []


@dataclass(frozen=True)
class PointedJob(Job):
    at: Point | None = None  # None means the picture's evident subject, or its middle
    direction: Point = (0.0, 0.0)  # the way the finger points, one palm long
