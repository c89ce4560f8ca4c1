"""Tells someone who cannot see the picture how things stand: by short sounds, and by hints."""

import math
from collections import Counter
from collections.abc import Callable

import numpy as np

from assistant.events import Cue, Event
from assistant.hands.types import Gesture
from assistant.interaction.snapshot import Snapshot
from assistant.scene.light import DARK
from assistant.settings import Settings
from assistant.speech.queue import SpeechQueue

FOUND_AFTER, LOST_AFTER = 0.1, 0.6  # seconds, so that a flicker of the tracker makes no sound
SAME_GESTURE_GAP = 1.0  # a gesture that returns within this many seconds makes no second sound
EDGE = 0.03  # a fingertip within this share of the frame from its edge gets a hint
NEAR, FAR = 0.6, 0.045  # the largest and smallest palm, as a share of the frame's shorter side
# Seconds that a fault must last before it gets a hint. Any other fault must last 1.2.
PATIENCE = {"aim_still": 3.0, "aim_no_hand": 15.0}
# Seconds between any two hints, before a hint's first repeat, and until a past fault is forgotten.
QUIET, FIRST_REST, FORGOTTEN = 5.0, 15.0, 120.0
TOPIC = "aim"


class Guide:
    def __init__(self, speech: SpeechQueue, emit: Callable[[Event], None]):
        self._speech, self._emit = speech, emit
        self._has_hand = self._ever_hand = False
        self._agreed_at: float | None = None
        self._made_at: dict[str | None, float] = {}
        self._fault: str | None = None
        self._fault_since = self._hinted_at = -math.inf
        self._given: Counter[str] = Counter()
        self._given_at: dict[str, float] = {}
        self._noticed_at: dict[str, float] = {}

    def sound(self, now: Snapshot, cue: str | None) -> None:
        """Plays a sound when a hand comes or goes, and `cue` when its gesture is newly made."""
        seen = bool(now.recognition.hands)
        if seen == self._has_hand or self._agreed_at is None:
            self._agreed_at = now.time
        elif now.time - self._agreed_at > (FOUND_AFTER if seen else LOST_AFTER):
            self._has_hand, self._ever_hand, self._agreed_at = seen, True, now.time
            self._emit(Cue("hand_found" if seen else "hand_lost"))
        if cue and now.time - self._made_at.get(cue, -math.inf) > SAME_GESTURE_GAP:
            self._emit(Cue(cue))
        self._made_at[cue] = now.time

    def hint(self, now: Snapshot, settings: Settings, restless: bool) -> None:
        """Gives a hint on aiming, if nothing is being said. The wait doubles with each repeat."""
        fault = self._find_fault(now, settings, restless)
        if fault != self._fault:
            self._fault, self._fault_since = fault, now.time
        if not fault:
            return
        if now.time - self._noticed_at.get(fault, now.time) > FORGOTTEN:
            del self._given[fault]
        self._noticed_at[fault] = now.time
        rest = FIRST_REST * 2 ** (self._given[fault] - 1) if self._given[fault] else 0
        if (
            now.time - self._fault_since >= PATIENCE.get(fault, 1.2)
            and now.time - self._hinted_at >= QUIET
            and now.time - self._given_at.get(fault, -math.inf) >= rest
            and not self._speech.busy
        ):
            self._given[fault] += 1
            self._given_at[fault] = self._hinted_at = now.time
            self._speech.status(fault, TOPIC)

    def _find_fault(self, now: Snapshot, settings: Settings, restless: bool) -> str | None:
        if not now.recognition.hands:
            if now.thumbnail.max() < DARK:
                return "aim_dark"
            unseen = not self._ever_hand and not self._given["aim_no_hand"]
            return "aim_no_hand" if unseen and settings.controls != "buttons" else None
        gesture, hand = now.recognition.gesture, now.recognition.hands[0]
        if settings.controls == "buttons" or gesture in (Gesture.DRAG, Gesture.LOUPE):
            return None
        # The wrist is often out of view, and need not be in it.
        tips = hand.index[None] if gesture is Gesture.POINT else hand.landmarks[4:13:4]
        (left, top), (right, bottom) = (tips / now.size).min(0), (tips / now.size).max(0)
        ways = ("aim_left", "aim_right") if settings.facing else ("aim_right", "aim_left")
        margins = np.array([left, 1 - right, top, 1 - bottom])
        palm = hand.size / now.size.min()
        if palm > NEAR:
            return "aim_further"
        if margins.min() < EDGE:
            return (*ways, "aim_down", "aim_up")[margins.argmin()]
        if palm < FAR and not gesture.acts:
            return "aim_closer"
        return "aim_still" if restless else None
