"""Participants, and their list as a spreadsheet. Columns such as names are never read in."""

import re
from dataclasses import dataclass
from unicodedata import normalize

from assistant.errors import BadInput
from assistant.tables import read_table

MAX_PARTICIPANTS, MAX_NOTE = 5000, 2000
COLUMNS = {
    "pseudonym": r"pseudonyms?|(participant|subject)( ?(id|code|no|number))?|p?id|code",
    "vision": r"(notes? on )?(vision|sight|eyesight|visual impairment)( notes?| status| level)?",
    "tools": r"(notes? on )?(tools?|assistive ?(tools?|tech|technology|technologies))( used)?",
}


@dataclass(frozen=True)
class Participant:
    pseudonym: str
    vision: str = ""
    tools: str = ""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"\w[\w .-]{0,31}", self.pseudonym):
            raise BadInput(
                f'"{self.pseudonym[:40]}" cannot be a pseudonym. Use up to 32 letters, digits,'
                " spaces, dots or hyphens, such as P01."
            )
        if max(len(self.vision), len(self.tools)) > MAX_NOTE:
            raise BadInput(f"A note on {self.pseudonym} is over the limit of {MAX_NOTE} letters.")


def read_participants(name: str, content: bytes) -> list[Participant]:
    """Returns every participant in the file. One wrong row refuses the whole file."""
    rows, _ = read_table(name, content, COLUMNS, required=1)
    if len(rows) > MAX_PARTICIPANTS:
        raise BadInput(f"{name}: it is over the limit of {MAX_PARTICIPANTS} participants.")
    found: dict[str, Participant] = {}
    for row in rows:
        try:
            if row.overflows:
                raise BadInput("It has more cells than the header. Quote any that hold a comma.")
            cells = {
                column: " ".join(normalize("NFC", cell).split())
                for column, cell in row.cells.items()
            }
            participant = Participant(**cells)
            if found.setdefault(participant.pseudonym.casefold(), participant) != participant:
                raise BadInput(f"{participant.pseudonym} is listed twice.")
        except BadInput as error:
            raise BadInput(f"{name}, line {row.line}: {error}") from None
    return list(found.values())
