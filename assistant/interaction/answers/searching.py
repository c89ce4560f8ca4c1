"""A search, which goes on as the camera moves."""

import math

from assistant.interaction.answers.answerer import Answerer
from assistant.result import Result
from assistant.scene.naming.find import FindJob
from assistant.scene.panel.labels import may_be_a_key
from assistant.shares import WHOLE

FIND_TIME, REMINDER = 120.0, 6.0  # seconds until a search ends, and until its news is repeated


class Searching(Answerer):
    _thing: str | None = None
    _began_at = _told_at = -math.inf
    _news = ""
    # Words that may mean a key are sought by turns on a panel and as a thing.
    _is_panels_turn = False

    @property
    def is_searching(self) -> bool:
        return bool(self._thing)

    def cancel(self) -> None:
        self._thing = None

    def tick(self) -> None:
        if self._thing and not (self._teller.requests.awaited or self._viewfinder.magnifier.frozen):
            self._look_again(self._thing)

    def find(self, thing: str) -> None:
        self._context.speech.stop()
        self._begin_search()
        self._thing, self._began_at, self._news = thing, self._context.time, ""
        self._is_panels_turn = may_be_a_key(thing) or self._teller.panel.knows(thing)

    def _look_again(self, thing: str) -> None:
        context, now = self._context, self._viewfinder.gallery.now
        if context.time - self._began_at > FIND_TIME:
            self.cancel()
            context.speech.status("search_ended")
            return
        if self._is_panels_turn:
            self._is_panels_turn = False
            self._teller.panel.seek(thing, self._hand_over)
            return
        job = FindJob(
            now.frame,
            WHOLE,
            now.gesturing,
            thing,
            context.settings.facing,
            context.profile.known,
        )
        self._teller.requests.ask(job, self._tell)

    def _hand_over(self) -> None:
        self._teller.end_wait()
        self.cancel()

    def _tell(self, result: Result) -> None:
        # A thing that was found by its print is a key.
        self._is_panels_turn = result.printed or may_be_a_key(self._thing or "")
        due = result.text != self._news or self._context.time - self._told_at > REMINDER
        if due and not self._context.speech.answering:
            self._news, self._told_at = result.text, self._context.time
            self._teller.say(result)
