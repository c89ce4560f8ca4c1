"""What a user can ask for. A gesture, a key and a button all become one of these."""

import math
from dataclasses import astuple, dataclass
from typing import ClassVar, Literal

from assistant.errors import BadInput
from assistant.scene.colour import ColourJob
from assistant.scene.jobs import Job
from assistant.shares import Point

MAX_TYPED = 500  # characters


@dataclass(frozen=True)
class Command:
    """A command's tag names it in the page's messages and in study logs, so it must not change."""

    TAG: ClassVar[str]

    def __init_subclass__(cls, tag: str) -> None:
        cls.TAG = tag

    @property
    def tag(self) -> str:
        return self.TAG

    def __post_init__(self) -> None:
        for field in astuple(self):
            if isinstance(field, str) and len(field) > MAX_TYPED:
                raise BadInput(f"Please type no more than {MAX_TYPED} characters.")
            numbers = field if isinstance(field, tuple) else (field,)
            if any(isinstance(number, float) and not math.isfinite(number) for number in numbers):
                raise BadInput(f"The command {self.tag} needs finite numbers.")


@dataclass(frozen=True)
class Query(Command, tag="query"):
    """A command after which the user waits for an answer about the picture."""


@dataclass(frozen=True)
class Examine(Query, tag="examine"):
    """Run a job of this kind at the place that the user means, and say its answer.

    A new action that only runs one job can use this, and needs no command class of its own.
    """

    purpose: str  # it serves as the tag
    job: type[Job]

    @property
    def tag(self) -> str:
        return self.purpose


@dataclass(frozen=True)
class Name(Query, tag="name"):
    """Name the thing at a place in the camera frame, or else the evident subject of the view."""

    at: Point | None = None
    direction: Point = (0.0, 0.0)  # of the finger; zero for a key or a click
    again: bool = False  # the finger has moved on while pointing, so only a new answer is spoken


@dataclass(frozen=True)
class Aim(Command, tag="aim"):
    """A finger is coming to rest: start on its answer, but say nothing yet."""

    name: Name


@dataclass(frozen=True)
class Elaborate(Command, tag="elaborate"):
    """Describe the thing that was just named."""


@dataclass(frozen=True)
class Colour(Examine, tag="colour"):
    """Give the colour at the fingertip, or of the thing that was just named, or in the middle."""

    purpose: str = "colour"
    job: type[Job] = ColourJob


@dataclass(frozen=True)
class Describe(Query, tag="describe"):
    """Caption the view. Asked again of the same view, it gives more detail."""


@dataclass(frozen=True)
class Question(Query, tag="ask"):
    text: str = ""


@dataclass(frozen=True)
class Find(Query, tag="find"):
    text: str = ""


@dataclass(frozen=True)
class Read(Query, tag="read"):
    pass


@dataclass(frozen=True)
class Scan(Query, tag="scan"):
    """Search for a barcode or a QR code."""


@dataclass(frozen=True)
class SenseLight(Query, tag="light"):
    """Say whether it is light, and play a tone that follows the brightness; or end that tone."""


@dataclass(frozen=True)
class Skip(Command, tag="skip"):
    sentences: int


@dataclass(frozen=True)
class Pause(Command, tag="pause"):
    """Pause the reading, or go on with it."""


@dataclass(frozen=True)
class Repeat(Command, tag="repeat"):
    pass


@dataclass(frozen=True)
class Stop(Command, tag="stop"):
    """Stop speaking, reading and finding, and leave any activity."""


@dataclass(frozen=True)
class ZoomBy(Command, tag="zoom"):
    factor: float


@dataclass(frozen=True)
class PanBy(Command, tag="pan"):
    """Move the view over the picture, toward the screen's right and bottom, in view widths."""

    right: float
    down: float


@dataclass(frozen=True)
class Lock(Command, tag="freeze"):
    """Keep the picture frozen, or let it go live."""


@dataclass(frozen=True)
class Reset(Command, tag="live"):
    """Go back to the live view, with no zoom."""


@dataclass(frozen=True)
class Faster(Command, tag="speed"):
    """Speak faster or, by a negative number of steps, slower."""

    steps: int = 1


@dataclass(frozen=True)
class NextFilter(Command, tag="filter"):
    pass


@dataclass(frozen=True)
class Begin(Command, tag="begin"):
    """Start an activity, in place of any other."""

    activity: Literal["tutorial", "pointer", "fit", "pose", "thing", "code"]
    name: str = ""  # of the pose, the thing or the code to teach
    action: str = ""  # what the taught pose will do, as a key of ACTIONS


@dataclass(frozen=True)
class Speak(Command, tag="speak"):
    """Say these words, such as the name of the control under the pointer."""

    words: str
