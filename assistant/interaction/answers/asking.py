"""Answers typed questions about the picture."""

from dataclasses import replace

from assistant.interaction.answers.answerer import Answerer
from assistant.scene.ask import QuestionJob


class Asking(Answerer):
    def ask(self, question: str) -> None:
        if self._is_in_view(meant := self._viewfinder.meant()):
            aimed, pick = self._viewfinder.aim(meant)
            job = aimed.as_a(QuestionJob)
            # When zoomed, a question is about what is shown, wherever a finger points.
            region = self._viewfinder.magnifier.viewport.region
            job = replace(job, question=question, region=region)
            self._teller.ask(job, self._settling(job, pick.snapshot, self._teller.say))
