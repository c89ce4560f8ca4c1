"""Guides a finger to a key: a word for the way to go, and beeps that rise as it nears."""

import math

import numpy as np

from assistant.events import Beep
from assistant.interaction.context import Context
from assistant.scene.panel.layout import KeyArea

REMINDER = 2.5  # seconds until a direction is repeated, and twice as long for other advice
SETTLING = 0.15  # seconds that a new direction must hold, so that tremor does not change it
LOST_AFTER = 1.0  # seconds for which the finger or the panel may be missed without a word
WITHIN = 0.7  # the share of a key that the finger is led into, so that it does not stop on the rim
FAR = 8.0  # in halves of the key: from here the beeps are at their lowest and slowest
HERTZ, INTERVAL = (1100.0, 400.0), (0.12, 0.6)  # at the key, and far from it
ARRIVED = Beep(1500.0, 0.25)
NO_FINGER = "I see {}. Point a finger at the keys."
NO_PANEL = "I have lost the keys. Move the camera back a little."


class KeyGuide:
    def __init__(self, context: Context):
        self._context = context
        self._axis: int | None = None
        self._advice = self._said = ""
        self._advice_since = self._said_at = self._beeped_at = -math.inf

    def lead(self, place: np.ndarray, key: KeyArea) -> None:
        """One way is finished before the other, since keys are felt along rows and columns."""
        way = (key.middle - place) / key.half
        if self._axis is None or abs(way[self._axis]) < WITHIN:
            self._axis = int(np.abs(way).argmax())
        across = ("Right.", "Left.") if self._context.settings.facing else ("Left.", "Right.")
        words = (across, ("Up.", "Down."))[self._axis][int(way[self._axis] > 0)]
        self._advise(words, SETTLING, REMINDER)
        far, time = min(float(np.hypot(*way)) / FAR, 1), self._context.time
        if time - self._beeped_at >= np.interp(far, (0, 1), INTERVAL):
            self._beeped_at = time
            self._context.emit(Beep(round(float(np.interp(far, (0, 1), HERTZ))), 0.05))

    def miss_finger(self, key: KeyArea) -> None:
        patience = LOST_AFTER if self._said else 0
        self._advise(NO_FINGER.format(key.label), patience, 2 * REMINDER, printed=True)

    def miss_panel(self) -> None:
        self._advise(NO_PANEL, LOST_AFTER, 2 * REMINDER)

    def _advise(self, words: str, patience: float, reminder: float, printed: bool = False) -> None:
        time, speech = self._context.time, self._context.speech
        if words != self._advice:
            self._advice, self._advice_since = words, time
        is_due = words != self._said or (time - self._said_at > reminder and not speech.busy)
        if is_due and time - self._advice_since >= patience:
            self._said, self._said_at = words, time
            speech.answer(words, printed=printed)
