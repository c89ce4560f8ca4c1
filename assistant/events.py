"""Everything that an Assistant reports. Coordinates are shares of the unmirrored camera frame."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from assistant.hands.types import Gesture
from assistant.profile import Profile
from assistant.scene.jobs import Job, Landmarks, Point


@dataclass(frozen=True)
class Event:
    def to_json(self) -> dict[str, Any]:
        return {"type": type(self).__name__, **asdict(self)}


@dataclass(frozen=True)
class Seen(Event):
    """One for each frame."""

    frame: int
    gesture: Gesture
    hands: tuple[Landmarks, ...]
    keep: tuple[int, ...]  # the frames that a View or an Ask may yet name; others can be dropped
    taught: str | None = None  # the name of a taught pose that is being held


@dataclass(frozen=True)
class View(Event):
    zoom: float
    x: float  # the middle of what is shown
    y: float
    mirrored: bool
    frozen: int | None  # the frame to show, or None for the live picture
    locked: bool


@dataclass(frozen=True)
class Answer(Event):
    """Words to show in large print, and the thing to outline."""

    text: str
    outline: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Transcript(Event):
    """The whole text of a reading, for the user to copy or save."""

    text: str


@dataclass(frozen=True)
class Say(Event):
    """Stop any speech and say this. Report the end to `Assistant.spoken`."""

    id: int
    text: str
    phrase: str | None = None  # the name of its bundled audio
    printed: bool = False  # it may hold text read from the camera
    spoken: str = ""  # the words for a voice, in which figures and signs are spelt out


@dataclass(frozen=True)
class Hush(Event):
    pass


@dataclass(frozen=True)
class Cue(Event):
    """Play a short sound, over any speech."""

    name: str


@dataclass(frozen=True)
class Configured(Event):
    """These settings have been changed, and not by the page."""

    changes: dict[str, Any]


@dataclass(frozen=True)
class Doing(Event):
    """An activity has begun or, with no name, has ended."""

    activity: str | None


@dataclass(frozen=True)
class Learnt(Event):
    """Add this to the user's stored profile."""

    more: Profile


@dataclass(frozen=True)
class Pointer(Event):
    """The hands-free pointer, in shares of the screen."""

    on: bool
    x: float
    y: float
    click: Literal["left", "right"] | None = None


@dataclass(frozen=True)
class Did(Event):
    """A command was carried out."""

    command: str
    source: str  # a gesture's name, "stroke", "taught", or "button" for keys and clicks too


@dataclass(frozen=True)
class Fault(Event):
    """A part has failed, and the user has been told."""

    part: str
    cause: str


@dataclass(frozen=True)
class Ask(Event):
    """Run this job on the full-size frame, and give the result to `Assistant.answer`."""

    id: int
    job: Job


@dataclass(frozen=True)
class Cancel(Event):
    id: int
