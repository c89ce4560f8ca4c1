"""The messages that the page sends. The server replies with JSON lists of events."""

import struct
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from assistant.errors import BadInput
from assistant.events import Event
from assistant.interaction import commands as do
from assistant.interaction.bindings import ACTIONS
from assistant.origin import Origin

# A binary message is this header and a JPEG: 0 for a small frame or 1 for a still, then its number.
PICTURE = struct.Struct("<?I")
# These need words or a place from the page. Every other command comes as an action.
_COMMANDS: dict[str, TypeAdapter[Any]] = {
    kind.TAG: TypeAdapter(kind) for kind in (do.Name, do.Question, do.Find, do.Speak, do.Begin)
}


class Start(BaseModel):
    """A new source of frames. Everything about the last one is forgotten."""

    type: Literal["start"]
    source: Literal["camera", "file", "none"]
    greeting: Literal["server_back", "reloaded", "camera_back", "camera_changed", "shown", ""] = ""
    origin: Origin = Origin()  # of a page of a file, as /decode gave it
    turned: bool = False  # it is another page of the same file


class Configure(BaseModel):
    """A change of settings. Every field but `type` is a setting with its new value."""

    model_config = ConfigDict(extra="allow")
    type: Literal["settings"]


class GivenCommand(BaseModel):
    type: Literal["command"]
    name: str  # the command's tag
    fields: dict[str, Any] = {}

    def command(self) -> do.Command:
        try:
            return _COMMANDS[self.name].validate_python(self.fields)
        except (KeyError, ValidationError):
            raise BadInput(
                f"The page sent a command that is not understood: {self.name[:40]}."
            ) from None


class GivenAction(BaseModel):
    """The button or the key of an action has been pressed."""

    type: Literal["action"]
    name: str

    def command(self) -> do.Command:
        if not (self.name in ACTIONS and (command := ACTIONS[self.name].command)):
            raise BadInput(f"The page sent an action that is not understood: {self.name[:40]}.")
        return command


class Playing(BaseModel):
    type: Literal["playing"]
    id: int


class Spoken(BaseModel):
    type: Literal["spoken"]
    id: int
    whole: bool | None = True  # None for a screen reader, which does not report how far it got


class Notice(BaseModel):
    """Something that happened in the page, to be said in its turn."""

    type: Literal["notice"]
    phrase: Literal[
        "torch_on",
        "torch_off",
        "torch_failed",
        "worn_on",
        "worn_off",
        "turned",
        "voice_chosen",
        "no_browser_voice",
        "first_page",
        "last_page",
        "nothing_read",
        "text_copied",
        "text_saved",
        "copy_failed",
    ]


class Respond(BaseModel):
    """A participant's answer, in a study."""

    type: Literal["respond"]
    turn: str
    text: str


class Reread(BaseModel):
    type: Literal["reread"]


class Manage(BaseModel):
    """A change to the profile. "poses", "things" and "codes" forget the one called `name`."""

    type: Literal["manage"]
    action: Literal["use", "bind", "poses", "things", "codes", "export", "import", "delete"]
    name: str = ""
    value: str = ""


class Retry(BaseModel):
    type: Literal["retry"]


Message = (
    Start
    | Configure
    | GivenCommand
    | GivenAction
    | Playing
    | Spoken
    | Notice
    | Respond
    | Reread
    | Manage
    | Retry
)
_MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def parse(text: str) -> Message:
    try:
        return _MESSAGE.validate_json(text)
    except ValidationError:
        raise BadInput("The page sent a message that is not understood. Reload it.") from None


@dataclass(frozen=True)
class StillWanted(Event, tag="StillWanted"):
    frame: int


@dataclass(frozen=True)
class Audio(Event, tag="Audio"):
    """A piece of the sound of the Say with this id. It is empty if the voice has failed."""

    id: int
    base64: str
    more: bool = False  # more pieces are to follow


@dataclass(frozen=True)
class ProfileShown(Event, tag="ProfileShown"):
    html: str


@dataclass(frozen=True)
class Download(Event, tag="Download"):
    name: str
    text: str


@dataclass(frozen=True)
class Problem(Event, tag="Problem"):
    text: str
    frame: int | None = None  # the frame that was refused, which gets this in place of a Seen
