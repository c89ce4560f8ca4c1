"""Colour, and any other question that one job answers."""

from assistant.interaction.answers.answerer import Answerer
from assistant.scene.jobs import Job


class Examining(Answerer):
    def examine(self, kind: type[Job]) -> None:
        if self._is_in_view(meant := self._viewfinder.meant()):
            self._teller.ask(self._viewfinder.aim(meant)[0].as_a(kind))
