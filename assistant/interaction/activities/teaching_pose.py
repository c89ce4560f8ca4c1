"""Learns a new pose from the user, with spoken guidance."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from assistant.errors import BadInput
from assistant.events import Cue
from assistant.gestures import gesture_label
from assistant.hands import postures
from assistant.hands.postures import Posture, posture
from assistant.hands.types import Hand
from assistant.interaction.activities.activity import Activity
from assistant.interaction.bindings import ACTIONS
from assistant.interaction.context import Context
from assistant.interaction.snapshot import Snapshot
from assistant.profile import Profile, pose_trigger, taught_name

# How many examples in a row must agree, the seconds between them, and the most that are taken.
EXAMPLES, EXAMPLE_INTERVAL, TRIES = 10, 0.3, 50
CLASH = 0.3  # the share of examples that may pass for something else


def too_like(hands: Sequence[Hand], others: dict[str, np.ndarray]) -> str | None:
    """The words for what these examples would be mistaken for, or None if they are distinct."""

    def likeness(hand: Hand) -> str | None:
        seen = postures.description(hand.landmarks)
        if hand.gesture.acts:
            return f"the {gesture_label(hand.gesture)} gesture"
        if name := postures.nearest(seen, others, 1.2 * postures.REACH):
            return f"your gesture {name}"
        if posture(hand, facing=False) is Posture.PALM:
            return "the open palm that swipes"
        return postures.nearest(seen, {"a hand at rest": postures.RESTING}, 1.2 * postures.REACH)

    counts = Counter(filter(None, map(likeness, hands)))
    return counts.most_common(1)[0][0] if counts.total() > CLASH * len(hands) else None


class TeachingPose(Activity):
    def __init__(self, context: Context, name: str, action: str):
        super().__init__(context)
        if action not in ACTIONS:
            raise BadInput("Choose what the gesture should do.")
        self._name, self._action = taught_name(name), action
        context.profile | Profile({self._name: []})  # a full profile is refused now, not afterwards
        self._hands: list[Hand] = []
        self._taken_at, self._tries = context.time, 0
        self.say("teach_pose")

    def update(self, now: Snapshot) -> None:
        ready = self.has_hand(now) and not self.context.speech.busy
        if not ready or now.time - self._taken_at < EXAMPLE_INTERVAL:
            return
        # With two hands in view, the higher one is taken to be showing the pose.
        hand = min(now.recognition.hands, key=lambda hand: hand.box[1])
        self._taken_at, self._tries = now.time, self._tries + 1
        self._hands = [*self._hands[1 - EXAMPLES :], hand]
        self.context.emit(Cue("waiting"))
        seen = np.array([postures.description(hand.landmarks) for hand in self._hands])
        scatter = np.linalg.norm(seen - np.median(seen, 0), axis=1)
        if len(seen) == EXAMPLES and (scatter > postures.REACH).sum() <= 1:
            self._learn()
        elif self._tries >= TRIES:
            self.end("teach_unsteady")

    def _learn(self) -> None:
        poses, self.over = self.context.profile.poses, True
        others = {n: postures.prototype(np.array(e)) for n, e in poses.items() if n != self._name}
        if rival := too_like(self._hands, others):
            self.tell(f"I have not learnt it, because it is too like {rival}. Try another shape.")
            return
        shapes = [
            ((hand.landmarks - hand.landmarks[0]) * 100 / hand.size).round(1)
            for hand in self._hands
        ]
        examples = [[(x, y) for x, y in shape.tolist()] for shape in shapes]
        self.context.learn(
            Profile({self._name: examples}, bindings={pose_trigger(self._name): self._action})
        )
        self.context.emit(Cue("success"))
        self.tell(f"I have learnt {self._name}. Its action is: {ACTIONS[self._action].label}.")
