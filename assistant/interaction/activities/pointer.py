"""The pointer paper's controller: a palm moves, a sideways point clicks, and a fist stops."""

import math
from collections import deque

import numpy as np

from assistant.events import Cue, Pointer
from assistant.hands.postures import Posture, posture
from assistant.hands.types import PALM, Hand
from assistant.interaction.activities.activity import Activity
from assistant.interaction.context import Context
from assistant.interaction.snapshot import Snapshot
from assistant.settings import Settings

MARGIN = 0.22  # of the frame on each side, in which a hand would be partly out of view
# Seconds. A hand that closes into a point passes through a fist, so a fist has to last longer.
HOLDS = {Posture.PALM: 0.2, Posture.LEFT: 0.2, Posture.RIGHT: 0.2, Posture.FIST: 0.6}
# A palm shifts as it closes, so the pointer goes back to where it was CLOSING seconds before.
# A fist that is held for LEAVING seconds ends the activity.
CLOSING, LEAVING = 0.2, 2.5


class Controller:
    def __init__(self) -> None:
        self.on = False
        self._place = np.full(2, 0.5)
        self._trail: deque[tuple[float, np.ndarray]] = deque()
        self._armed = False  # a click needs a palm before it
        self._seen: Posture | None = None
        self._since = math.inf

    def held_for(self, wanted: Posture, time: float) -> float:
        return time - self._since if self._seen is wanted else 0.0

    def update(
        self, hands: tuple[Hand, ...], size: np.ndarray, time: float, settings: Settings
    ) -> Pointer | None:
        """Returns the pointer's new state, or None if nothing changes. `size` is the frame's."""
        postures = ((hand, posture(hand, settings.facing)) for hand in hands)
        hand, seen = next((pair for pair in postures if pair[1]), (None, None))
        if seen is not self._seen:
            self._seen, self._since = seen, time
        if seen is not Posture.PALM and self._trail:
            self._place = self._trail[0][1]
            self._trail.clear()
            return self._event()
        if not hand or not seen or time - self._since < HOLDS[seen] / settings.sensitivity:
            return None
        if seen is Posture.PALM:
            x, y = ((hand.landmarks[PALM].mean(0) / size - MARGIN) / (1 - 2 * MARGIN)).clip(0, 1)
            self._place = np.array([1 - x if settings.facing else x, y])
            self._trail.append((time, self._place))
            while time - self._trail[0][0] > CLOSING:
                self._trail.popleft()
            self.on = self._armed = True
            return self._event()
        if not self.on or not (self._armed or seen is Posture.FIST):
            return None
        self._armed, self.on = False, seen is not Posture.FIST
        return self._event(seen)

    def _event(self, seen: Posture | None = None) -> Pointer:
        x, y = self._place.round(4).tolist()
        return Pointer(
            self.on,
            x,
            y,
            "left" if seen is Posture.LEFT else "right" if seen is Posture.RIGHT else None,
        )


class Steering(Activity):
    """The pointer on the app's own page."""

    def __init__(self, context: Context):
        super().__init__(context)
        self._controller = Controller()
        self.say("pointer")

    def update(self, now: Snapshot) -> None:
        controller, was_on = self._controller, self._controller.on
        self.has_hand(now, ask=False)
        if event := controller.update(
            now.recognition.hands, now.size, now.time, self.context.settings
        ):
            self.context.emit(event)
            if event.click:
                self.context.emit(Cue("click"))
            if event.on != was_on:
                self.say("pointer_on" if event.on else "pointer_off", at_once=True)
        if controller.held_for(Posture.FIST, now.time) > LEAVING:
            self.end("activity_left")
