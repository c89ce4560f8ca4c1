"""Speaks a text a sentence at a time, with back and forward."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from assistant.events import Answer, Transcript
from assistant.findings import Page
from assistant.interaction.answers.answerer import Answerer
from assistant.interaction.answers.framing import PageFraming, is_cut_off
from assistant.interaction.answers.turning import LabelTurning
from assistant.interaction.gallery import Pick
from assistant.interaction.snapshot import Snapshot
from assistant.result import Result
from assistant.scene.print.read import ReadJob
from assistant.scene.print.sheet import find_sheet

LOOK_BACK = 0.5  # seconds over which a camera is seen to move, or not


class Reading(Answerer):
    playing = False
    _sentences: tuple[str, ...] = ()
    _place = 0
    _ending: str | None = "nothing_read"  # the closing phrase; None until all the text has come
    _is_ending_held = False  # all is said, but the label is still being turned
    _framing: PageFraming | None = None
    _turning: LabelTurning | None = None
    _recent: tuple[Snapshot, ...] = ()  # the last two frames that were LOOK_BACK apart

    @property
    def frames(self) -> set[int]:
        if self._framing and self._framing.best:
            return {self._framing.best.frame}
        return self._turning.frames if self._turning else set()

    @property
    def is_searching(self) -> bool:
        return bool(self._framing or (self._turning and self._turning.has_begun))

    @property
    def _is_live(self) -> bool:
        magnifier = self._viewfinder.magnifier
        return not magnifier.frozen and magnifier.viewport.zoom == 1

    def cancel(self) -> None:
        self._end_framing()
        self._turning, self._is_ending_held = None, False
        if self._ending is None:  # the opening alone must never pass for the whole text
            self._sentences, self._ending = (), "nothing_read"
        if self.playing:
            self.playing = False
            self._context.speech.stop_answers()

    def tick(self) -> None:
        now = self._viewfinder.gallery.now
        if not self._recent or now.time - self._recent[-1].time >= LOOK_BACK:
            self._recent = (*self._recent[-1:], now)
        if self._framing:
            self._frame(self._framing, now)
        elif self._turning:
            self._follow(self._turning, now)

    def read(self) -> None:
        may_guide = self._context.settings.aiming_help and self._is_live and not self._framing
        self.cancel()
        # A page can change while the view does not, so the frame must be a fresh one.
        pick = self._viewfinder.pick(fresh=True)
        seen = pick.snapshot
        sheet = find_sheet(seen.reduced)
        if may_guide and sheet and is_cut_off(sheet, seen, (*self._recent, seen)[0]):
            self._teller.requests.cancel()
            self._teller.end_wait()
            self._framing = PageFraming(self._context, sheet)
        else:
            self._ask(pick)

    def skip(self, sentences: int) -> None:
        self._go_to(max(self._place + sentences, 0))

    def _frame(self, framing: PageFraming, now: Snapshot) -> None:
        if self._is_live:
            framing.see(now)
            if not (framing.is_framed or framing.is_hopeless):
                return
            if not framing.best:
                self._context.speech.stop()
                self._context.speech.status("sheet_partial")
        best = framing.best if self._is_live else None
        self._end_framing()
        self._ask(Pick(best, np.zeros(2)) if best else self._viewfinder.pick(fresh=True))

    def _end_framing(self) -> None:
        if self._framing:
            self._framing.end()
            self._framing = None

    def _follow(self, turning: LabelTurning, now: Snapshot) -> None:
        if not self._is_live or turning.is_over:
            self._turning = None
            if self._is_ending_held:
                self._go_to(self._place, cut_in=False)
        else:
            turning.see(now, self.playing or self._teller.requests.awaited)

    def _add(self, sentences: Sequence[str], text: str) -> None:
        """Takes more of a label, to be said after what is being said."""
        is_waiting = self._place == len(self._sentences)
        self._sentences = (*self._sentences, *sentences)
        self._context.emit(Transcript(text))
        if is_waiting:
            self._go_to(self._place, cut_in=False)

    def _ask(self, pick: Pick) -> None:
        if self._is_live:
            requests = self._teller.requests
            self._turning = LabelTurning(self._context, requests, pick.snapshot, self._add)
        job = replace(self._viewfinder.job_for(pick).as_a(ReadJob), opening=True)
        self._teller.ask(job, partial(self._open, replace(job, opening=False), pick.snapshot))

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
            self._turning = None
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
        self._is_ending_held = not self.playing and bool(self._turning and self._turning.is_turned)
        if not self.playing:
            if cut_in:
                speech.stop_answers()
            if self._ending and not self._is_ending_held:
                speech.status(self._ending)
            return
        sentence = self._sentences[self._place]
        self._teller.remember(sentence)
        self._context.emit(Answer(sentence))
        say = speech.answer if cut_in else speech.add
        say(sentence, lambda: self._go_to(self._place + 1, cut_in=False), printed=True)
