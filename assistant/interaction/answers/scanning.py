"""A search for a code, which beeps faster as one comes into view."""

import math

from assistant.events import Beep, Cue, Transcript
from assistant.findings import Coded, CodeInSight
from assistant.interaction.answers.answerer import Answerer
from assistant.interaction.answers.requests import Receiver
from assistant.result import Result
from assistant.scene.codes.scanning import ScanJob

SCAN_TIME = 120.0  # seconds until a search ends
SLOWEST, FASTEST = 1.2, 0.12  # seconds between beeps, with no code in view and with a whole one
BEEP = Beep(hertz=1320, seconds=0.04)
# Seconds between looks, which leaves the processor time for the hand, and between thorough ones.
LOOK_GAP, THOROUGH_GAP = 0.1, 2.0
FIRST_LOOK = 0.5  # seconds for which the instructions wait, since a code may be in view already
TOPIC = "scan"


class Scanning(Answerer):
    _receiver: Receiver | None = None
    _began_at = _beeped_at = _looked_at = _tried_at = -math.inf
    _nearness, _phrase = 0.0, ""
    _frame: int | None = None  # the last one that was looked at

    @property
    def is_searching(self) -> bool:
        return self._receiver is not None

    def cancel(self) -> None:
        self._receiver = None
        self._context.speech.withdraw(TOPIC)

    def scan(self, receiver: Receiver | None = None, phrase: str = "scanning") -> None:
        """Searches until a code is read. Its answer is told, unless a `receiver` is to take it."""
        self._context.speech.stop()
        self._begin_search()
        self._teller.end_wait()
        self._receiver, self._phrase = receiver or self._tell, phrase
        self._began_at = self._beeped_at = self._tried_at = self._context.time
        self._nearness, self._frame = 0.0, None

    def tick(self) -> None:
        context, now = self._context, self._viewfinder.gallery.now
        if not self._receiver:
            return
        if context.time - self._began_at > SCAN_TIME:
            self.cancel()
            context.speech.status("search_ended")
            return
        if self._phrase and context.time - self._began_at >= FIRST_LOOK:
            context.speech.status(self._phrase, TOPIC)
            self._phrase = ""
        if context.time - self._beeped_at >= SLOWEST * (FASTEST / SLOWEST) ** self._nearness:
            self._beeped_at = context.time
            context.emit(BEEP)
        is_due = self._frame is None or context.time - self._looked_at >= LOOK_GAP
        if is_due and now.frame != self._frame and not self._teller.requests.awaited:
            thorough = self._nearness > 0 and context.time - self._tried_at >= THOROUGH_GAP
            self._tried_at = context.time if thorough else self._tried_at
            self._frame, self._looked_at = now.frame, context.time
            self._teller.requests.ask(ScanJob(now.frame, thorough=thorough), self._take)

    def _take(self, result: Result) -> None:
        if not (receiver := self._receiver):
            return
        if sight := result.first(CodeInSight):
            self._nearness = sight.nearness
            return
        self.cancel()
        receiver(result)

    def _tell(self, result: Result) -> None:
        if codes := result.every(Coded):
            self._context.emit(Cue("success"))
            self._context.emit(Transcript("\n".join(code.value for code in codes)))
        self._teller.say(result)
