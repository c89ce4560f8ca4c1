"""What the kinds of answer have in common."""

from dataclasses import replace

from assistant.interaction import commands as do
from assistant.interaction.answers.requests import Receiver
from assistant.interaction.answers.teller import Teller
from assistant.interaction.answers.viewfinder import Viewfinder
from assistant.interaction.context import Context
from assistant.interaction.snapshot import Snapshot
from assistant.result import Result
from assistant.scene.jobs import EarlierPrint, Job

MORE_LOOKS = 2  # the most newer frames in which a doubtful figure is read again


class Answerer:
    def __init__(self, context: Context, viewfinder: Viewfinder, teller: Teller):
        self._context, self._viewfinder, self._teller = context, viewfinder, teller

    @property
    def frames(self) -> set[int]:
        """The frames that it may yet ask about, which the page therefore has to keep."""
        return set()

    @property
    def is_searching(self) -> bool:
        """Whether it follows the live view, so that other hints and work ahead must wait."""
        return False

    def tick(self) -> None:
        """Called once for each frame."""

    def cancel(self) -> None:
        """Drops whatever would follow from the last answer, since the user has moved on."""

    def _begin_search(self) -> None:
        """Drops awaited answers, and goes live: a search is of no use in a frozen picture."""
        self._teller.requests.cancel()
        self._viewfinder.magnifier.locked = False
        self._teller.begin()

    def _settling(
        self, job: Job, first: Snapshot, receiver: Receiver, looks: int = MORE_LOOKS
    ) -> Receiver:
        """Wraps `receiver`, so that any doubtful figure is first read again in newer frames."""

        def receive(result: Result) -> None:
            viewfinder = self._viewfinder
            now = viewfinder.shown
            can_look = looks and result.unsettled and now.frame != job.frame
            if not can_look or (shift := viewfinder.shift_since(first)) is None:
                receiver(result)
                return
            earlier = EarlierPrint(result.unsettled, (float(shift[0]), float(shift[1])))
            again = replace(job, frame=now.frame, hands=now.gesturing, earlier=earlier)
            self._teller.requests.ask(again, self._settling(again, first, receiver, looks - 1))

        return receive

    def _is_in_view(self, name: do.Name) -> bool:
        """Whether the place is inside the frame. If it is not, the user is told."""
        if not (seen := self._viewfinder.can_see(name)):
            self._context.speech.status("finger_outside")
        return seen
