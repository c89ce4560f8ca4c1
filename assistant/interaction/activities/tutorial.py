"""Teaches each gesture aloud, checks it live, and says which finger is wrong."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from assistant.events import Cue
from assistant.hands.fingers import Trait, traits
from assistant.hands.types import Gesture, Hand
from assistant.interaction.activities.activity import Activity
from assistant.interaction.context import Context
from assistant.interaction.snapshot import Snapshot

HOLD, HINT_AFTER = 1.0, 1.5  # seconds to hold the right gesture, and to wait before a hint
MOST_HINTS = 5
WRONG = 0.5  # how far a trait must be from its aim to be mentioned
PINCH_TRAVEL, DRAG_TRAVEL = 0.35, 0.8  # in palms


@dataclass(frozen=True)
class TutorialStep:
    gesture: Gesture
    aims: dict[Trait, int]

    def travel(self, hand: Hand) -> np.ndarray | None:
        """What a pinch or a drag has to move, scaled so that a change of 1 is enough."""
        if self.gesture is Gesture.PINCH:
            return np.array([hand.gap / PINCH_TRAVEL])
        return hand.index / hand.size / DRAG_TRAVEL if self.gesture is Gesture.DRAG else None


_CURLED = {Trait.RING: 0, Trait.LITTLE: 0}
LESSONS = [
    TutorialStep(Gesture.POINT, {Trait.INDEX: 1, Trait.MIDDLE: 0, **_CURLED, Trait.THUMB: 0}),
    TutorialStep(
        Gesture.LOUPE, {Trait.THUMB_ON_INDEX: 1, Trait.MIDDLE: 1, Trait.RING: 1, Trait.LITTLE: 1}
    ),
    TutorialStep(Gesture.PINCH, {Trait.MIDDLE: 0, **_CURLED, Trait.INDEX: 1, Trait.THUMB: 1}),
    TutorialStep(Gesture.DRAG, {Trait.INDEX: 1, Trait.MIDDLE: 1, **_CURLED, Trait.THUMB: 0}),
]


def correction(lesson: TutorialStep, seen: np.ndarray) -> str:
    """The phrase for the first finger that is wrong."""
    for trait, aim in lesson.aims.items():
        if abs(seen[trait] - aim) > WRONG:
            return f"finger_{trait.name.lower()}_{aim}"
    return "finger_turn"


class Tutorial(Activity):
    def __init__(self, context: Context):
        super().__init__(context)
        self._lessons = LESSONS[:2] if context.settings.speech_only else LESSONS
        self._traits: deque[np.ndarray] = deque(maxlen=8)
        self.say("tutorial")
        self._begin(0)

    def skip(self, steps: int) -> bool:
        self.context.speech.stop()
        self._begin(max(self._place + steps, 0))
        return True

    def update(self, now: Snapshot) -> None:
        if self.has_hand(now):
            self._check(now, self._lessons[self._place], now.recognition.hands[0])
        else:
            self._right_at, self._wrong_at = now.time, now.time

    def _begin(self, place: int) -> None:
        self._place, self._hints = place, 0
        self._right_at = self._wrong_at = self.context.time
        self._travels: list[np.ndarray] = []
        self.over = place >= len(self._lessons)
        self.say("tutorial_end" if self.over else f"lesson_{self._lessons[place].gesture}")

    def _check(self, now: Snapshot, lesson: TutorialStep, hand: Hand) -> None:
        right, travel = now.recognition.gesture is lesson.gesture, lesson.travel(hand)
        if hand.measured:
            self._traits.append(traits(hand.landmarks))
        if not right:
            self._wrong_at = now.time
        else:
            self._right_at = now.time
            self._travels = [*self._travels[-150:], *([] if travel is None else [travel])]
        moved = travel is None or (self._travels and np.ptp(self._travels, 0).max() >= 1)
        if moved and now.time - self._wrong_at >= HOLD:
            self.context.emit(Cue("success"))
            self.say(f"learnt_{lesson.gesture}", at_once=True)
            self._begin(self._place + 1)
        elif now.time - max(self.quiet_since, self._wrong_at if right else self._right_at) > (
            2 * HINT_AFTER if right else HINT_AFTER
        ):
            self._hint(lesson, right)

    def _hint(self, lesson: TutorialStep, right: bool) -> None:
        self._hints += 1
        if self._hints > MOST_HINTS:
            self.say("lesson_left")
            self._begin(self._place + 1)
        elif right:
            self.say(f"move_{lesson.gesture}")
        elif self._traits:
            self.say(correction(lesson, np.median(self._traits, 0)))
        else:
            self.say("finger_turn")
