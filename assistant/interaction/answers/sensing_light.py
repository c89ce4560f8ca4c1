"""Says whether it is light, and then plays a tone that follows the brightness."""

import math

from assistant.events import Beep
from assistant.interaction.answers.answerer import Answerer
from assistant.scene.light import brightness_ahead, light_in
from assistant.speech.wording import worded

TONE_TIME = 120.0  # seconds until the tone ends by itself
LOWEST, OCTAVES = 220.0, 3  # the pitch of darkness in hertz, and the rise to full brightness
NOTE = 0.15  # seconds


class SensingLight(Answerer):
    _ends_at: float | None = None
    _played_at = -math.inf

    @property
    def is_searching(self) -> bool:
        return self._ends_at is not None

    def cancel(self) -> None:
        self._ends_at = None
        self._context.speech.withdraw("light_tone")

    def toggle(self) -> None:
        if self.is_searching:
            self.cancel()
            self._context.speech.stop()
            self._context.speech.status("stopped")
            return
        self._begin_search()
        self._teller.say(worded(light_in(self._viewfinder.gallery.now.reduced)))
        self._context.speech.status("light_tone")
        self._ends_at = self._context.time + TONE_TIME

    def tick(self) -> None:
        now = self._viewfinder.gallery.now
        if self._ends_at is None:
            return
        if self._context.time > self._ends_at:
            self.cancel()
            self._context.speech.status("search_ended")
        elif now.time - self._played_at >= NOTE:
            self._played_at = now.time
            hertz = LOWEST * 2 ** (OCTAVES * brightness_ahead(now.thumbnail))
            self._context.emit(Beep(round(hertz), NOTE))
