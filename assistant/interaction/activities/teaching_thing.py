"""Learns a new thing from three views of it, with spoken guidance."""

import numpy as np

from assistant.events import Cue
from assistant.findings import Glimpse
from assistant.interaction.activities.activity import Activity
from assistant.interaction.answers.answers import Answers
from assistant.interaction.context import Context
from assistant.interaction.snapshot import Snapshot, compare
from assistant.profile import Profile, StoredThing, taught_name
from assistant.result import Result
from assistant.scene.naming.taught import twin

VIEWS, MOST_DOUBTS = 3, 3  # the views to take, and the unusable ones after which it gives up
STEADY_TIME, VIEW_PATIENCE = 0.8, 8.0  # seconds of stillness for a view, and the longest wait
STEADY, MOVED = 0.04, 0.03  # a steady picture changes by less, and a new view by more


class TeachingThing(Activity):
    def __init__(self, context: Context, name: str, answers: Answers):
        super().__init__(context)
        self._name, self._answers = taught_name(name), answers
        context.profile | Profile(things={self._name: StoredThing.of([])})
        self._views: list[Glimpse] = []
        self._anchor: Snapshot | None = None  # the frame since which the picture has been steady
        self._last: Snapshot | None = None  # the last view that was taken
        self._waiting, self._doubts = False, 0
        self.say("teach_thing")

    def update(self, now: Snapshot) -> None:
        # The job for this view has failed, and the user has already been told.
        if self._waiting and not self._answers.requests.awaited:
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
        self.over, taught = True, Profile(things={self._name: StoredThing.of(self._views)})
        others = [known for known in self.context.profile.known if known.name != self._name]
        self.context.learn(taught)
        self.context.emit(Cue("success"))
        rival = twin(taught.known[0], others)
        warning = f" It looks much like {rival}, so I may not tell them apart." if rival else ""
        self.tell(f"I have learnt {self._name}.{warning}")


def _differs(before: Snapshot, now: Snapshot) -> bool:
    change = compare(before, now)
    return change.share > MOVED or float(np.abs(change.shift).max()) > MOVED
