"""Gives the user's name or note to the next code that is shown."""

from assistant.events import Cue
from assistant.findings import Coded
from assistant.interaction.activities.activity import Activity
from assistant.interaction.answers.scanning import Scanning
from assistant.interaction.context import Context
from assistant.interaction.snapshot import Snapshot
from assistant.profile import Profile, code_note
from assistant.result import Result


class TeachingCode(Activity):
    def __init__(self, context: Context, note: str, scanning: Scanning):
        super().__init__(context)
        self._note, self._scanning = code_note(note), scanning
        context.profile | Profile(codes={"": self._note})  # a full profile is refused at once
        scanning.scan(self._take, "teach_code")

    def update(self, now: Snapshot) -> None:
        # The search has run out of time or has failed, and the user has already been told.
        self.over = not self._scanning.is_searching

    def _take(self, result: Result) -> None:
        self.over = True
        match result.every(Coded):
            case []:
                self.tell(result.text)
            case [code]:
                self.context.learn(Profile(codes={code.key: self._note}))
                self.context.emit(Cue("success"))
                before = f" Its name was: {code.note}" if code.note not in ("", self._note) else ""
                self.tell(f"This code is now named: {self._note.rstrip('.')}.{before}")
            case _:
                self.tell("I see several codes, so I have named none. Try again with one.")
