"""Speaks a text a sentence at a time, with pause, back and forward."""

from collections.abc import Callable

from assistant.events import Answer, Event
from assistant.speech.queue import SpeechQueue


class Reading:
    def __init__(self, speech: SpeechQueue, emit: Callable[[Event], None]):
        self._speech, self._emit = speech, emit
        self._sentences: tuple[str, ...] = ()
        self._place = 0
        self.playing = False

    def start(self, sentences: tuple[str, ...]) -> None:
        self._sentences = sentences
        self._go_to(0)

    def skip(self, sentences: int) -> None:
        self._go_to(max(self._place + sentences, 0))

    def toggle_pause(self) -> None:
        if self.playing:
            self.playing = False
            self._speech.stop_answers()
            self._speech.status("paused")
        else:
            self._go_to(self._place if self._place < len(self._sentences) else 0)

    def _go_to(self, place: int, cut_in: bool = True) -> None:
        self._place = min(place, len(self._sentences))
        self.playing = self._place < len(self._sentences)
        if not self.playing:
            self._speech.stop_answers()
            self._speech.status("end_of_text" if self._sentences else "nothing_read")
            return
        sentence = self._sentences[self._place]
        self._emit(Answer(sentence))
        say = self._speech.answer if cut_in else self._speech.add
        say(sentence, lambda: self._go_to(self._place + 1, cut_in=False), printed=True)
