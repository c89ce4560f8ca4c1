"""What was found in a picture, as typed values. `wording` alone turns them into English."""

from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from typing import TYPE_CHECKING

from assistant.intents.kinds import Topic
from assistant.shares import Point

if TYPE_CHECKING:
    from assistant.scene.print.line import Line


class Reason(Enum):
    """Why something cannot be told."""

    # The picture is poor.
    DARK = auto()
    BRIGHT = auto()
    COVERED = auto()
    BLURRED = auto()
    SLIGHTLY_BLURRED = auto()  # said after an answer, not in place of one
    # A thing has no sure name.
    TOO_SMALL = auto()
    TOO_CLOSE = auto()
    UNFAMILIAR = auto()
    HAND_IN_THE_WAY = auto()
    ONLY_THE_USER = auto()
    # There is nothing sure to say.
    NO_CAPTION = auto()
    NO_DETAIL = auto()
    NO_TEXT = auto()
    ILLEGIBLE = auto()
    NO_LABEL = auto()
    NO_PAIR = auto()
    NO_MONEY = auto()
    NO_CODE = auto()
    CODE_UNREAD = auto()
    NO_ANSWER = auto()
    # The question must not be answered from a picture, or was not understood.
    SAFETY = auto()
    WHO = auto()
    NOT_UNDERSTOOD = auto()


@dataclass(frozen=True)
class Finding:
    outline: tuple[Point, ...] = field(default=(), kw_only=True)
    # All the print in view, if another frame might settle a doubtful figure in it.
    unsettled: tuple["Line", ...] = field(default=(), kw_only=True, repr=False, compare=False)

    @property
    def printed(self) -> bool:
        """Whether it holds words from the camera, which a study keeps only with consent."""
        return False


@dataclass(frozen=True)
class CannotTell(Finding):
    reason: Reason
    colours: tuple[str, ...] = ()  # the thing's colours, told in place of a name


@dataclass(frozen=True)
class Named(Finding):
    """A recognised thing. If `name` is None, only the general words in `kinds` are sure."""

    name: str | None
    kinds: tuple[str, ...] = ()  # narrowest first
    confidence: float = 1.0
    place: Point = (0.5, 0.5)  # a point on the thing, in shares of the frame
    label: tuple[str, ...] = ()  # its brand and flavour, from its own print
    line: str = ""  # the print under the finger
    packet: bool = False  # it is a packet, named for its contents: "carton of juice"
    only_line: bool = False  # the line is all that matters, as on a page

    @property
    def printed(self) -> bool:
        return bool(self.label or self.line)


@dataclass(frozen=True)
class Taught(Named):
    """A thing with a name that the user gave."""

    twin: str = ""  # another taught thing that looks too alike to rule out


@dataclass(frozen=True)
class PageOrScreen(Named):
    """A page or a screen that fills the view."""

    heading: str = ""

    @property
    def printed(self) -> bool:
        return bool(self.heading)


@dataclass(frozen=True)
class Heading(Finding):
    """The largest print in view."""

    line: str

    @property
    def printed(self) -> bool:
        return True


@dataclass(frozen=True)
class Caption(Finding):
    """The captioner's sentences, less whatever the other evidence did not bear out."""

    sentences: tuple[str, ...]
    quotes: bool = False

    @property
    def printed(self) -> bool:
        return self.quotes


@dataclass(frozen=True)
class RoughCaption(Caption):
    """A caption from a model so weak that it is spoken as a guess."""


@dataclass(frozen=True)
class Opinion(Caption):
    """The captioner's answer to a question about how something looks."""


@dataclass(frozen=True)
class YesOrNo(Finding):
    """The captioner's yes or no to a question about how something looks."""

    yes: bool


@dataclass(frozen=True)
class Coloured(Finding):
    colours: tuple[str, ...]  # empty for a thing of many colours
    thing: str = ""


@dataclass(frozen=True)
class Pair(Finding):
    first: tuple[str, ...]  # the colours of each of the two things
    second: tuple[str, ...]


@dataclass(frozen=True)
class Lit(Finding):
    lit: bool
    is_dim: bool = False


@dataclass(frozen=True)
class Sighting(Finding):
    """Whether a thing is in view, and where."""

    thing: str
    there: bool | None  # None when the evidence is split
    clock: int | None = None  # its direction as an hour on a clock face, or 0 for the middle
    taught: bool = False


@dataclass(frozen=True)
class Presence(Sighting):
    """A sighting that answers "is there...?", so it is worded as a yes or no, with no direction."""


@dataclass(frozen=True)
class KeySighting(Sighting):
    """A key of an appliance, which was found by its label."""

    @property
    def printed(self) -> bool:
        return True


@dataclass(frozen=True)
class Counted(Finding):
    thing: str
    count: int | None  # None when it is there, but two ways of counting disagree


@dataclass(frozen=True)
class Quotation(Finding):
    """The lines of print that bear on a topic, if there are any."""

    topic: Topic
    lines: tuple[str, ...]
    more: bool = False  # further lines were found, too many to say at once
    unclear: bool = False  # print that could not be read may bear on it

    @property
    def printed(self) -> bool:
        return bool(self.lines)


@dataclass(frozen=True)
class Page(Finding):
    """All the print in view."""

    paragraphs: tuple[str, ...]
    sentences: tuple[str, ...]
    cut_edges: tuple[str, ...] = ()
    unclear: bool = False  # some of the text is marked as unclear
    mostly_unclear: bool = False
    is_last: bool = True  # no page of the file follows this one
    is_opening: bool = False  # only the first sentence, with the rest still to be read

    @property
    def printed(self) -> bool:
        return True


@dataclass(frozen=True)
class Expiry:
    day: date
    is_best_before: bool
    is_past: bool


class Lookup(Enum):
    """What came of asking Open Food Facts."""

    FOUND = auto()
    UNKNOWN = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Coded(Finding):
    """A barcode or a square code, and what its contents mean."""

    format: str
    value: str
    key: str  # a profile keeps the user's note under this
    number: str = ""  # the product's, in 14 digits
    expiry: Expiry | None = None
    site: str = ""  # the host that it links to
    network: str | None = None  # the Wi-Fi network that it joins
    is_label: bool = False  # it is from one of our sheets
    is_aside: bool = False  # it follows the name of the thing that it is on
    note: str = ""
    product: str = ""
    lookup: Lookup | None = None

    @property
    def printed(self) -> bool:
        return True

    @property
    def printed_number(self) -> str:
        """The product's number without its padding: in 8 digits if it fits, or else 13 or 14."""
        digits = self.number.lstrip("0")
        return digits.zfill(8 if len(digits) <= 8 else 13)


@dataclass(frozen=True)
class CodeInSight(Finding):
    """How a search for a code stands while none has been read."""

    nearness: float  # from 0, with no bars in view, to 1


@dataclass(frozen=True)
class Money(Finding):
    """Banknotes of one currency. Whether they are genuine is never known."""

    values: tuple[int, ...]  # each value that is sure, largest first; empty if none is
    currency: str = ""  # its name in the plural, or "" if it is unknown or in doubt


@dataclass(frozen=True)
class PanelKey(Finding):
    """The key of an appliance that is under the fingertip."""

    label: str

    @property
    def printed(self) -> bool:
        return True


@dataclass(frozen=True)
class Glimpse(Finding):
    """One view of a thing that is being taught."""

    view: bytes
    words: tuple[str, ...] = ()  # the words printed on the thing
