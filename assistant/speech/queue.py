"""Decides the order of speech. One utterance is out at a time."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

from assistant.events import Event, Hush, Say
from assistant.speech.phrases import PHRASES, WARNINGS
from assistant.speech.words.rules import spoken

FREEZE = "freeze"  # news on this topic must be heard even after an answer cuts in
_PAUSE = "pause"
_IDS = itertools.count(1)  # shared, so that a late report never ends a newer queue's utterance


@dataclass(frozen=True)
class _Utterance:
    text: str
    phrase: str | None = None  # None for an answer
    topic: str = ""
    then: Callable[[], None] | None = None
    printed: bool = False


class SpeechQueue:
    def __init__(self, emit: Callable[[Event], None]):
        self._emit = emit
        self._waiting: list[_Utterance] = []
        self._playing: _Utterance | None = None
        self._paused: list[_Utterance] = []
        self._playing_id, self._deadline = 0, 0.0

    @property
    def busy(self) -> bool:
        return bool(self._playing or self._waiting)

    @property
    def answering(self) -> bool:
        return any(u and u.phrase is None for u in (self._playing, *self._waiting))

    @property
    def paused(self) -> bool:
        return bool(self._paused)

    def answer(
        self, text: str, then: Callable[[], None] | None = None, printed: bool = False
    ) -> None:
        """Says an answer at once, and drops older ones. `then` is called if it plays to the end."""
        self.stop_answers()
        if self._playing and (self._playing.topic == FREEZE or self._playing.phrase in WARNINGS):
            self._waiting.insert(0, self._playing)
        self._playing = None
        self._waiting.insert(0, _Utterance(text, then=then, printed=printed))

    def add(self, text: str, then: Callable[[], None] | None = None, printed: bool = False) -> None:
        """Queues more of the same answer, after what is already waiting."""
        (self._paused or self._waiting).append(_Utterance(text, then=then, printed=printed))

    def again(self, text: str, printed: bool = False) -> None:
        """Says the text as `answer` does, but keeps what was paused so that it can be resumed."""
        paused = self._paused
        self.answer(text, printed=printed)
        self._paused = paused

    def toggle_pause(self) -> None:
        """Sets aside whatever is being said, or takes it up from the start of its sentence."""
        if self._paused:
            paused = self._paused
            self.stop()
            self._waiting[:0] = paused
        elif unsaid := [u for u in (self._playing, *self._waiting) if u and u.topic != _PAUSE]:
            self.stop()
            self._paused = [u for u in unsaid if u.phrase not in WARNINGS]
            self.status("paused", _PAUSE)
        else:
            self.status("nothing_paused", _PAUSE)

    def status(self, phrase: str, topic: str = "") -> None:
        """Queues a status phrase, in place of any on the same topic that is still waiting."""
        topic = topic or phrase
        self.withdraw(topic)
        self._waiting.append(_Utterance(PHRASES[phrase], phrase, topic))

    def withdraw(self, topic: str) -> None:
        self._waiting = [waiting for waiting in self._waiting if waiting.topic != topic]

    def stop_answers(self) -> None:
        self._paused = []
        self._waiting = [waiting for waiting in self._waiting if waiting.phrase]
        if self._playing and self._playing.phrase is None:
            self._hush()

    def stop(self) -> None:
        """Stops speaking and empties the queue, except for warnings not yet heard to the end."""
        self._waiting, self._paused = self._unheard_warnings(), []
        self._hush()

    def quiet(self) -> None:
        """Stops at the user's request: the warning being said is dropped, but later ones stay."""
        self._hush()
        self.stop()

    def take_warnings(self, other: "SpeechQueue") -> None:
        self._waiting += other._unheard_warnings()

    def finished(self, utterance: int) -> None:
        if self._playing and utterance == self._playing_id:
            then, self._playing = self._playing.then, None
            if then:
                then()

    def tick(self, time: float) -> None:
        if time > self._deadline:  # a player that never reports back must not silence us
            self.finished(self._playing_id)
        if not self._playing and self._waiting:
            self._playing = playing = self._waiting.pop(0)
            words = spoken(playing.text)
            self._playing_id, self._deadline = next(_IDS), time + 8 + 0.2 * len(words)
            self._emit(Say(self._playing_id, playing.text, playing.phrase, playing.printed, words))

    def _unheard_warnings(self) -> list[_Utterance]:
        return [u for u in (self._playing, *self._waiting) if u and u.phrase in WARNINGS]

    def _hush(self) -> None:
        if self._playing:
            self._playing = None
            self._emit(Hush())
