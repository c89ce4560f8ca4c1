"""What a question can ask for. `thing` is as the user put it, and empty for "this"."""

from dataclasses import dataclass, field
from enum import Enum, auto


class Topic(Enum):
    """Facts that only print can give."""

    ALLERGENS = auto()
    DOSE = auto()
    EXPIRY = auto()
    DUE = auto()  # the date by which to pay or reply
    DATE = auto()
    TOTAL = auto()  # what a bill or a receipt comes to
    AMOUNT = auto()
    COOKING = auto()
    NUTRITION = auto()
    PHONE = auto()
    DISPLAY = auto()
    NUMBER = auto()
    SENDER = auto()
    WORDS = auto()


@dataclass(frozen=True)
class Intent:
    thing: str = ""


@dataclass(frozen=True)
class What(Intent):
    """What it is, or what kind. "Is this corn or peas?" is answered by naming it too."""


@dataclass(frozen=True)
class Label(What):
    """Its brand, flavour or title, which must come from its print."""


@dataclass(frozen=True)
class Description(Intent):
    """A description of the scene."""


@dataclass(frozen=True)
class WhatColour(Intent):
    pass


@dataclass(frozen=True)
class Match(Intent):
    """Whether two things go together."""


@dataclass(frozen=True)
class Light(Intent):
    pass


@dataclass(frozen=True)
class WhatCode(Intent):
    """What a barcode or a QR code holds."""


@dataclass(frozen=True)
class Where(Intent):
    pass


@dataclass(frozen=True)
class IsThere(Intent):
    pass


@dataclass(frozen=True)
class IsThereDanger(IsThere):
    """Asks after an allergen or a hazard, which may be there although it is not seen."""


@dataclass(frozen=True)
class HowMany(Intent):
    pass


@dataclass(frozen=True)
class Printed(Intent):
    topic: Topic = Topic.WORDS
    # The question's own words, which the label of the wanted value may hold.
    cues: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Safety(Intent):
    """A matter of safety or health, on which no model's yes or no may be spoken."""


@dataclass(frozen=True)
class Who(Intent):
    pass


@dataclass(frozen=True)
class Other(Intent):
    """How something looks. The captioner may answer this."""

    question: str = ""
    yes_or_no: bool = False


@dataclass(frozen=True)
class Unclear(Intent):
    """Nothing that a picture can answer."""
