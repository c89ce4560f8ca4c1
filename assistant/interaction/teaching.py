"""Learns a new pose or a new thing from the user, with spoken guidance."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from assistant.errors import BadInput
from assistant.events import Cue
from assistant.hands import postures
from assistant.hands.postures import Posture, posture
from assistant.hands.types import Hand
from assistant.interaction.activity import Activity, Context
from assistant.interaction.answers.answers import Answers
from assistant.interaction.bindings import ACTIONS
from assistant.interaction.snapshot import Snapshot, compare
from assistant.profile import Profile, Thing, pose_trigger, taught_name
from assistant.scene.findings import Glimpse
from assistant.scene.result import Result
from assistant.scene.taught import twin

EXAMPLES, EXAMPLE_INTERVAL, TRIES = 10, 0.3, 50
CLASH = 0.3  # the share of examples that may pass for something else
GESTURE_NAMES = {
    "point": "pointing",
    "loupe": "the okay sign",
    "pinch": "the pinch",
    "drag": "two fingers",
}
VIEWS, STEADY_TIME, STEADY, MOVED, VIEW_PATIENCE, MOST_DOUBTS = 3, 0.8, 0.04, 0.03, 8.0, 3


def too_like(hands: Sequence[Hand], others: dict[str, np.ndarray]) -> str | None:
    """What these examples would be taken for, in words."""

    def likeness(hand: Hand) -> str | None:
        seen = postures.description(hand.landmarks)
        if hand.gesture.acts:
            return GESTURE_NAMES.get(hand.gesture, hand.gesture)
        if name := postures.nearest(seen, others, 1.2 * postures.REACH):
            return f"your gesture {name}"
        if posture(hand, facing=False) is Posture.PALM:
            return "the open palm that makes strokes"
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
        # With two in view, the raised one is being shown.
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


class TeachingThing(Activity):
    def __init__(self, context: Context, name: str, answers: Answers):
        super().__init__(context)
        self._name, self._answers = taught_name(name), answers
        context.profile | Profile(things={self._name: Thing.of([])})
        self._views: list[Glimpse] = []
        self._anchor: Snapshot | None = None  # since which the picture has been steady
        self._last: Snapshot | None = None  # the last view
        self._waiting, self._doubts = False, 0
        self.say("teach_thing")

    def update(self, now: Snapshot) -> None:
        if (
            self._waiting and not self._answers.requests.awaited
        ):  # it failed, and that has been said
            self.over = True
        if self._waiting or self.context.speech.busy:
            self._anchor, self.quiet_since = None, now.time
            return
        if not self._anchor or compare(self._anchor, now).share > STEADY:
            self._anchor = now
        moved = not self._last or _differs(self._last, now)
        # Hands that shake, or a thing that looks alike from every side, must not wait for ever.
        if (
            moved and now.time - self._anchor.time >= STEADY_TIME
        ) or now.time - self.quiet_since > VIEW_PATIENCE:
            self._waiting, self._last = True, now
            self.context.emit(Cue("click"))
            self._answers.look(self._take)

    def _take(self, result: Result) -> None:
        self._waiting = False
        if not (glimpse := result.first(Glimpse)):
            self._doubts, self._last = self._doubts + 1, None
            self.over = self._doubts >= MOST_DOUBTS
            self.tell(
                f"{result.text} I have stopped, and learnt nothing." if self.over else result.text
            )
            return
        self._views.append(glimpse)
        if len(self._views) < VIEWS:
            self.say(f"teach_view_{len(self._views) + 1}")
            return
        self.over, taught = True, Profile(things={self._name: Thing.of(self._views)})
        others = [known for known in self.context.profile.known if known.name != self._name]
        self.context.learn(taught)
        self.context.emit(Cue("success"))
        rival = twin(taught.known[0], others)
        warning = f" It looks much like {rival}, so I may not tell them apart." if rival else ""
        self.tell(f"I have learnt {self._name}.{warning}")


def _differs(before: Snapshot, now: Snapshot) -> bool:
    change = compare(before, now)
    return change.share > MOVED or float(np.abs(change.shift).max()) > MOVED
