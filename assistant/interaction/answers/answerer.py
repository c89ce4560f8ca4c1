"""What the kinds of answer have in common."""

from assistant.interaction import commands as do
from assistant.interaction.activity import Context
from assistant.interaction.answers.teller import Teller
from assistant.interaction.answers.viewfinder import Viewfinder


class Answerer:
    def __init__(self, context: Context, viewfinder: Viewfinder, teller: Teller):
        self._context, self._viewfinder, self._teller = context, viewfinder, teller

    def cancel(self) -> None:
        """The user has moved on, so nothing may follow from this one's last answer."""

    def _is_in_view(self, name: do.Name) -> bool:
        """If it is not, the user is told."""
        if not (seen := self._viewfinder.can_see(name)):
            self._context.speech.status("finger_outside")
        return seen
