"""Turns what an Assistant does into a session's log, within what was consented to."""

import math
from collections.abc import Iterable

from assistant.events import Answer, Did, Event, Fault, Hush, Say, Seen
from assistant.gestures import ACTING
from assistant.hands.types import Gesture, Hand
from assistant.study.session import SessionRun

WITHHELD = "[text from the camera, not kept]"
CONTINUOUS = ("zoom", "pan")  # a gesture gives the commands with these tags on every frame
# Seconds: the pause that parts two pinches or drags, the gap between frames of video, and the gap
# between records of the mean time that a frame takes.
SAME_GESTURE_GAP, VIDEO_INTERVAL, PACE_INTERVAL = 0.7, 0.1, 5.0


class Actions:
    """Counts a whole pinch or drag as one action, though it gives a command on every frame."""

    def __init__(self) -> None:
        self._at: dict[Did, float] = {}

    def is_new(self, did: Did, time: float) -> bool:
        if did.command not in CONTINUOUS or did.source not in ACTING:
            return True
        last, self._at[did] = self._at.get(did, -math.inf), time
        return time - last > SAME_GESTURE_GAP


class Recorder:
    def __init__(self, run: SessionRun):
        self._run, self._actions = run, Actions()
        self.gesture, self.said = Gesture.NONE, ""  # for the tester to watch; not stored
        self._playing: Say | None = None
        self._answer_due: float | None = None  # when the question that awaits an answer was asked
        self._sound_due: float | None = None
        self._filmed_at, self._paced_at = -math.inf, run.time
        self._frames, self._busy = 0, 0.0

    def frame(
        self, jpeg: bytes, size: tuple[int, int], hands: tuple[Hand, ...], took: float
    ) -> None:
        run, time = self._run, self._run.time
        self._frames, self._busy = self._frames + 1, self._busy + took
        if time - self._paced_at >= PACE_INTERVAL or time < self._paced_at:
            run.record("latency", "frame", self._busy / self._frames)
            self._paced_at, self._frames, self._busy = time, 0, 0.0
        if not (run.log and run.hands_on):
            return
        if "landmarks" in run.consents:
            run.log.hands.append((time, size, hands))
        if "video" in run.consents and time - self._filmed_at >= VIDEO_INTERVAL:
            self._filmed_at = time
            run.log.video.append((time, "video", jpeg))

    def events(self, events: Iterable[Event]) -> None:
        run = self._run
        for event in events:
            match event:
                case Seen(gesture=gesture):
                    if gesture is not self.gesture and run.hands_on:
                        run.record("gesture", gesture.value)
                    self.gesture = gesture
                case Did() if self._actions.is_new(event, run.time):
                    run.record("action", event.command, text=event.source)
                    if event.source in ACTING:
                        run.last_trigger = event.source
                    if event.asks:
                        self._answer_due = self._sound_due = run.time
                case Answer() if self._answer_due is not None:
                    run.record("latency", "answer", run.time - self._answer_due)
                    self._answer_due = None
                case Say():
                    self._ended("cut off")
                    self.said, self._playing = event.text, event if run.log else None
                    private = event.printed and "text" not in run.consents
                    text = WITHHELD if private else event.text
                    run.record("utterance", event.phrase or "", event.id, text)
                case Hush():
                    self._ended("cut off")
                case Fault():
                    run.record("fault", event.part)

    def playing(self, utterance: int) -> None:
        """Logs the delay from a question to its sound, once the page begins to play the answer."""
        answers = self._playing and self._playing.id == utterance and not self._playing.phrase
        if answers and self._sound_due is not None and self._answer_due is None:
            self._run.record("latency", "sound", self._run.time - self._sound_due)
            self._sound_due = None

    def spoken(self, utterance: int, whole: bool | None) -> None:
        if self._playing and self._playing.id == utterance:
            self._ended({True: "whole", False: "cut off", None: "unknown"}[whole])

    def _ended(self, how: str) -> None:
        if self._playing:
            self._run.record("played", how, self._playing.id)
        self._playing = None
