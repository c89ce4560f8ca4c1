"""Decides which one thing a hand means: a gesture first, then a taught pose, then a stroke."""

import math
from dataclasses import replace

import numpy as np

from assistant.events import Cue, View
from assistant.gestures import SWIPE, TAUGHT
from assistant.hands import postures
from assistant.hands.postures import Posture, posture
from assistant.hands.strokes import Stroke, Strokes
from assistant.hands.types import Gesture, Recognition
from assistant.interaction import handlers
from assistant.interaction.bindings import ACTIONS, Action, bindings, stroke_trigger
from assistant.interaction.commands import Command
from assistant.interaction.context import Context
from assistant.interaction.handlers import HANDLERS, Handler, Pinching, Pointing
from assistant.interaction.snapshot import Snapshot
from assistant.profile import Profile, pose_trigger
from assistant.settings import Settings

MAGNIFYING = (Gesture.PINCH, Gesture.DRAG)
TAUGHT_HOLD = 0.25  # seconds beyond the vote, since hands pass through many poses between gestures
OPEN_SHARE = 0.75  # the share of a stroke for which the palm must be open
Fired = list[tuple[Command, str]]  # each command, with the kind of gesture that gave it


class TaughtPoses:
    """Recognises taught poses, but only in a hand in which the model sees no gesture."""

    def __init__(self) -> None:
        self._poses: object = None
        self._prototypes: dict[str, np.ndarray] = {}
        self._rival: str | None = None
        self._held: str | None = None
        self._rival_since = self._held_at = -math.inf

    def find(
        self, seen: Recognition, profile: Profile, settings: Settings, time: float
    ) -> Recognition:
        if profile.poses is not self._poses:
            self._poses, self._held = profile.poses, None
            self._prototypes = {
                n: postures.prototype(np.array(e)) for n, e in profile.poses.items()
            }
        if not self._prototypes:
            return seen
        idle = [
            h for h in seen.hands if h.measured and not h.gesture.acts and not seen.gesture.acts
        ]
        named = (
            (h, postures.nearest(postures.description(h.landmarks), self._prototypes)) for h in idle
        )
        hand, name = next((pair for pair in named if pair[1]), (None, None))
        if name != self._rival:
            self._rival, self._rival_since = name, time
        elif name and time - self._rival_since >= settings.vote + TAUGHT_HOLD:
            self._held = name
        if name == self._held:
            self._held_at = time
        elif time - self._held_at > settings.release_time or seen.gesture.acts:
            self._held = None
        if not hand or name != self._held:
            return seen
        return replace(seen, hands=(hand, *(h for h in seen.hands if h is not hand)), taught=name)


class Triggers:
    def __init__(self, context: Context):
        self._context, self._strokes = context, Strokes()
        self._active: dict[tuple[str, str], Handler] = {}  # by trigger and action
        self._acted_at = -math.inf
        self.cue: str | None = None  # the sound of the gesture that is being held

    @property
    def restless(self) -> bool:
        """Whether a finger points, but has not yet rested on anything."""
        return any(isinstance(h, Pointing) and not h.spoken for h in self._active.values())

    def fired(self, now: Snapshot, view: View) -> Fired:
        seen, settings = now.recognition, self._context.settings
        grace = now.time - settings.vote  # a gesture that comes back needs a new vote
        self._active = {key: h for key, h in self._active.items() if grace - h.seen <= h.GRACE}
        stroke = self._strokes.update(seen.hands, now.time) if settings.strokes else None
        self.cue = None
        if not seen.acts:
            return self._stroke(stroke) if stroke else []
        self._acted_at = now.time
        source = TAUGHT if seen.taught else seen.gesture.value
        trigger = pose_trigger(seen.taught) if seen.taught else source
        action = self._action(trigger)
        silenced = settings.speech_only and action.follows in MAGNIFYING
        if not silenced and (action.follows or action.command):
            self.cue = source
        if not seen.hands or not (seen.taught or seen.hands[0].gesture is seen.gesture):
            return []
        handler, commands = self._update(trigger, now, view)
        commands = [] if silenced else commands
        if (
            isinstance(handler, Pinching)
            and view.frozen is None
            and handler.is_pointing(seen.hands[0], now.time)
        ):
            return [(c, source) for c in commands] + [
                (c, Gesture.POINT.value) for c in self._update(Gesture.POINT.value, now, view)[1]
            ]
        return [(command, source) for command in commands]

    def _action(self, trigger: str) -> Action:
        return ACTIONS[bindings(self._context.profile)[trigger]]

    def _update(self, trigger: str, now: Snapshot, view: View) -> tuple[Handler, list[Command]]:
        action, hand = self._action(trigger), now.recognition.hands[0]
        preferences = self._context.preferences
        if not (handler := self._active.get(key := (trigger, action.label))):
            if not action.follows:
                handler = handlers.Once(preferences, now, view, action.command)
            elif action.follows is Gesture.PINCH and trigger != Gesture.PINCH:
                handler = handlers.Sliding(preferences, now, view)
            elif action.follows is Gesture.PINCH and not hand.measured:
                handler = handlers.Stepping(preferences, now, view)
            else:
                handler = HANDLERS[action.follows](preferences, now, view)
            self._active[key] = handler
        commands = list(handler.update(hand, now))
        handler.seen = now.time
        return handler, commands

    def _stroke(self, stroke: Stroke) -> Fired:
        facing = self._context.settings.facing
        hands = stroke.hands[:: len(stroke.hands) // 12 + 1]
        opened = np.mean([posture(hand, facing) is Posture.PALM for hand in hands])
        direction = stroke.direction.mirrored if facing else stroke.direction
        command = self._action(stroke_trigger(direction)).command
        # A hand that drops from a gesture often falls open, and that is no stroke.
        if opened < OPEN_SHARE or stroke.began < self._acted_at + 0.5 or not command:
            return []
        self._context.emit(Cue(SWIPE))
        return [(command, SWIPE)]
