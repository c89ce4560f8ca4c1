"""Speaks a text a sentence at a time, with back and forward."""

from dataclasses import replace
from functools import partial

from assistant.events import Answer, Transcript
from assistant.findings import Page
from assistant.interaction.answers.answerer import Answerer
from assistant.interaction.snapshot import Snapshot
from assistant.result import Result
from assistant.scene.print.read import ReadJob


class Reading(Answerer):
    playing = False
    _sentences: tuple[str, ...] = ()
    _place = 0
    _ending: str | None = "nothing_read"  # the closing phrase; None until all the text has come

    def cancel(self) -> None:
        if self._ending is None:  # the opening alone must never pass for the whole text
            self._sentences, self._ending = (), "nothing_read"
        if self.playing:
            self.playing = False
            self._context.speech.stop_answers()

    def read(self) -> None:
        self.cancel()
        # A page can change while the view does not, so the frame must be a fresh one.
        pick = self._viewfinder.pick(fresh=True)
        job = replace(self._viewfinder.job_for(pick).as_a(ReadJob), opening=True)
        self._teller.ask(job, partial(self._open, replace(job, opening=False), pick.snapshot))

    def skip(self, sentences: int) -> None:
        self._go_to(max(self._place + sentences, 0))

    def _open(self, whole: ReadJob, seen: Snapshot, result: Result) -> None:
        page = result.first(Page)
        if page and page.is_opening:
            self._start(result)
            self._teller.requests.ask(whole, self._settling(whole, seen, self._complete))
        else:
            self._settling(whole, seen, self._start)(result)

    def _start(self, result: Result) -> None:
        if self._take(result, result.sentences):
            self._teller.end_wait()
            self._go_to(0)

    def _complete(self, result: Result) -> None:
        """Takes the whole text, without repeating the opening that has been or is being said."""
        if self._ending is not None:
            return
        opening, rest = self._sentences, list(result.sentences)
        for sentence in filter(rest.__contains__, opening):
            rest.remove(sentence)
        if self._take(result, (*opening, *rest)) and self._place == len(opening):
            self._go_to(self._place, cut_in=False)

    def _take(self, result: Result, sentences: tuple[str, ...]) -> bool:
        """Returns whether there is a text to read. If there is none, the user is told why."""
        if not (page := result.first(Page)):
            self._sentences, self._ending, self.playing = (), "nothing_read", False
            self._context.emit(Transcript(""))
            self._teller.say(result)
            return False
        self._sentences = sentences
        self._ending = None if page.is_opening else "end_of_text" if page.is_last else "end_of_page"
        self._context.emit(Transcript("" if page.is_opening else result.text))
        return True

    def _go_to(self, place: int, cut_in: bool = True) -> None:
        speech = self._context.speech
        self._place = min(place, len(self._sentences))
        self.playing = self._place < len(self._sentences)
        if not self.playing:
            if cut_in:
                speech.stop_answers()
            if self._ending:
                speech.status(self._ending)
            return
        sentence = self._sentences[self._place]
        self._teller.remember(sentence)
        self._context.emit(Answer(sentence))
        say = speech.answer if cut_in else speech.add
        say(sentence, lambda: self._go_to(self._place + 1, cut_in=False), printed=True)
