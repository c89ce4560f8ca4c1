"""What a user can ask for. A gesture, a key and a button all become one of these."""

import math
from dataclasses import astuple, dataclass
from typing import Literal

from assistant.errors import BadInput
from assistant.scene.jobs import Point

MAX_TYPED = 500  # characters


@dataclass(frozen=True)
class Command:
    def __post_init__(self) -> None:
        for field in astuple(self):
            if isinstance(field, str) and len(field) > MAX_TYPED:
                raise BadInput(f"Please type no more than {MAX_TYPED} characters.")
            numbers = field if isinstance(field, tuple) else (field,)
            if any(isinstance(number, float) and not math.isfinite(number) for number in numbers):
                raise BadInput(f"{type(self).__name__} needs finite numbers.")


@dataclass(frozen=True)
class Name(Command):
    """Name the thing at a place in the camera frame, or else the evident subject of the view."""

    at: Point | None = None
    direction: Point = (0.0, 0.0)  # of the finger; zero for a key or a click
    again: bool = False  # the same finger has moved on, so only news is spoken


@dataclass(frozen=True)
class Aim(Command):
    """A finger is coming to rest: start on its answer, but say nothing yet."""

    name: Name


@dataclass(frozen=True)
class Elaborate(Command):
    """Describe the thing that was just named."""


@dataclass(frozen=True)
class Colour(Command):
    """Give the colour at the fingertip, or of the thing that was just named, or in the middle."""


@dataclass(frozen=True)
class Describe(Command):
    """Caption the view. Asked again of the same view, it gives more detail."""


@dataclass(frozen=True)
class Question(Command):
    text: str = ""


@dataclass(frozen=True)
class Find(Command):
    text: str = ""


@dataclass(frozen=True)
class Read(Command):
    pass


@dataclass(frozen=True)
class Skip(Command):
    sentences: int


@dataclass(frozen=True)
class Pause(Command):
    """Pause the reading, or go on with it."""


@dataclass(frozen=True)
class Repeat(Command):
    pass


@dataclass(frozen=True)
class Stop(Command):
    """Stop speaking, reading and finding, and leave any activity."""


@dataclass(frozen=True)
class ZoomBy(Command):
    factor: float


@dataclass(frozen=True)
class PanBy(Command):
    """Move the view over the picture, toward the screen's right and bottom, in view widths."""

    right: float
    down: float


@dataclass(frozen=True)
class Lock(Command):
    """Keep the picture frozen, or let it go live."""


@dataclass(frozen=True)
class Reset(Command):
    """Back to live, with no zoom."""


@dataclass(frozen=True)
class Faster(Command):
    """Speak faster or, by a negative number of steps, slower."""

    steps: int = 1


@dataclass(frozen=True)
class NextFilter(Command):
    pass


@dataclass(frozen=True)
class Begin(Command):
    """Start an activity, in place of any other."""

    activity: Literal["tutorial", "pointer", "fit", "pose", "thing"]
    name: str = ""  # of the pose or the thing to teach
    action: str = ""  # for the pose


@dataclass(frozen=True)
class Speak(Command):
    """Say these words, such as the name of the control under the pointer."""

    words: str
