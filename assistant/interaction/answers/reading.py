"""Speaks a text a sentence at a time, with pause, back and forward."""

from assistant.events import Answer
from assistant.interaction.answers.answerer import Answerer
from assistant.scene import jobs
from assistant.scene.result import Result


class Reading(Answerer):
    playing = False
    _sentences: tuple[str, ...] = ()
    _place = 0

    def cancel(self) -> None:
        if self.playing:
            self.playing = False
            self._context.speech.stop_answers()

    def read(self) -> None:
        # A page can change while the view does not, so the frame must be a fresh one.
        view = self._viewfinder.view(self._viewfinder.pick(fresh=True))
        self._teller.ask(view.as_a(jobs.ReadJob), self._start)

    def skip(self, sentences: int) -> None:
        self._go_to(max(self._place + sentences, 0))

    def toggle_pause(self) -> None:
        if self.playing:
            self.cancel()
            self._context.speech.status("paused")
        else:
            self._go_to(self._place if self._place < len(self._sentences) else 0)

    def _start(self, result: Result) -> None:
        self.cancel()
        if not result.sentences:
            self._teller.say(result)
            return
        self._teller.end_wait()
        self._sentences, self._teller.last = result.sentences, None
        self._go_to(0)

    def _go_to(self, place: int, cut_in: bool = True) -> None:
        self._place = min(place, len(self._sentences))
        self.playing = self._place < len(self._sentences)
        if not self.playing:
            self._context.speech.stop_answers()
            self._context.speech.status("end_of_text" if self._sentences else "nothing_read")
            return
        sentence = self._sentences[self._place]
        self._context.emit(Answer(sentence))
        say = self._context.speech.answer if cut_in else self._context.speech.add
        say(sentence, lambda: self._go_to(self._place + 1, cut_in=False), printed=True)
