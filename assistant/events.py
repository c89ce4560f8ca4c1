"""Everything that an Assistant reports. Coordinates are shares of the unmirrored camera frame."""

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from assistant.hands.types import Gesture
from assistant.profile import Profile
from assistant.shares import Landmarks, Point

if TYPE_CHECKING:
    from assistant.scene.jobs import Job


@dataclass(frozen=True)
class Event:
    """An event's tag is the "type" in its JSON. Programs rely on it, so it must never change."""

    TAG: ClassVar[str]

    def __init_subclass__(cls, tag: str) -> None:
        cls.TAG = tag

    def to_json(self) -> dict[str, Any]:
        return {"type": self.TAG, **asdict(self)}


@dataclass(frozen=True)
class Seen(Event, tag="Seen"):
    """What was recognised in a frame. Every frame gives one of these."""

    frame: int
    gesture: Gesture
    hands: tuple[Landmarks, ...]
    keep: tuple[int, ...]  # the frames to keep, since a View or an Ask may yet refer to them
    taught: str | None = None  # the name of a taught pose that is being held


@dataclass(frozen=True)
class View(Event, tag="View"):
    zoom: float
    x: float  # the middle of what is shown
    y: float
    mirrored: bool
    frozen: int | None  # the frame to show, or None for the live picture
    locked: bool


@dataclass(frozen=True)
class Answer(Event, tag="Answer"):
    """Words to show in large print, and the thing to outline."""

    text: str
    outline: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Transcript(Event, tag="Transcript"):
    """The whole text of a reading, for the user to copy or save."""

    text: str


@dataclass(frozen=True)
class Say(Event, tag="Say"):
    """Stop any speech and say this. Report the end to `Assistant.spoken`."""

    id: int
    text: str
    phrase: str | None = None  # the name of a fixed phrase, whose audio is bundled
    printed: bool = False  # the text may hold words read from the camera
    spoken: str = ""  # the words for a voice, in which figures and signs are spelt out


@dataclass(frozen=True)
class Hush(Event, tag="Hush"):
    pass


@dataclass(frozen=True)
class Cue(Event, tag="Cue"):
    """Play a short sound, over any speech."""

    name: str


@dataclass(frozen=True)
class Beep(Event, tag="Beep"):
    """Play a plain tone, over any speech. Its pitch, or how often it comes, guides a search."""

    hertz: float
    seconds: float


@dataclass(frozen=True)
class Configured(Event, tag="Configured"):
    """The server has changed these settings, and the page has to show the new values."""

    changes: dict[str, Any]


@dataclass(frozen=True)
class Doing(Event, tag="Doing"):
    """An activity has begun or, with no name, has ended."""

    activity: str | None


@dataclass(frozen=True)
class Learnt(Event, tag="Learnt"):
    """Add this to the user's stored profile."""

    more: Profile


@dataclass(frozen=True)
class Pointer(Event, tag="Pointer"):
    """The hands-free pointer, in shares of the screen."""

    on: bool
    x: float
    y: float
    click: Literal["left", "right"] | None = None


@dataclass(frozen=True)
class Did(Event, tag="Did"):
    """A command was carried out."""

    command: str  # the command's tag
    source: str  # a key of GESTURE_TABLE, or "button" for keys and clicks too
    asks: bool = field(default=False, compare=False)  # an Answer is to follow


@dataclass(frozen=True)
class Fault(Event, tag="Fault"):
    """A part has failed, and the user has been told."""

    part: str
    cause: str


@dataclass(frozen=True)
class Ask(Event, tag="Ask"):
    """Run this job on the full-size frame, and give the result to `Assistant.answer`."""

    id: int
    job: "Job"


@dataclass(frozen=True)
class Cancel(Event, tag="Cancel"):
    id: int
