"""The one table of actions, with their buttons and keys; and which gesture sets off which."""

from dataclasses import dataclass
from typing import Literal

from assistant.gestures import SWIPE, gesture_label
from assistant.hands.strokes import Direction
from assistant.hands.types import Gesture
from assistant.interaction import commands as do
from assistant.profile import Profile, pose_trigger
from assistant.scene.ask import MatchJob
from assistant.scene.money.notes import MoneyJob

ZOOM_STEP, PAN_STEP = 2**0.5, 0.25
NOTHING = "nothing"

Panel = Literal["ask", "view", "speech", "learn"]


@dataclass(frozen=True)
class Action:
    label: str  # on its button, in the lists of actions, and in speech
    command: do.Command | None  # what it does when it is set off once
    panel: Panel | None = None  # the part of the page that holds its button, if it has one
    key: str = ""  # as KeyboardEvent.key gives it, in lower case
    follows: Gesture | None = None  # while it is held, it behaves as this gesture does


# Profiles store the names of these actions, so they must never change. Buttons stand in this order.
ACTIONS = {
    "name": Action("Name it", do.Name(), "ask", "n", follows=Gesture.POINT),
    "describe": Action("Describe", do.Describe(), "ask", "d", follows=Gesture.LOUPE),
    "read": Action("Read", do.Read(), "ask", "r"),
    "colour": Action("Colour", do.Colour(), "ask", "c"),
    "scan": Action("Scan", do.Scan(), "ask", "i"),
    "light": Action("Light", do.SenseLight(), "ask", ";"),
    "money": Action("Money", do.Examine("money", MoneyJob)),
    "match": Action("Do these match?", do.Examine("match", MatchJob)),
    "zoom": Action("Zoom as the hand moves", None, follows=Gesture.PINCH),
    "pan": Action("Move the picture with the hand", None, follows=Gesture.DRAG),
    "zoom-in": Action("Zoom in", do.ZoomBy(ZOOM_STEP), "view", "+"),
    "zoom-out": Action("Zoom out", do.ZoomBy(1 / ZOOM_STEP), "view", "-"),
    "freeze": Action("Freeze", do.Lock(), "view", "l"),
    "live": Action("Live view", do.Reset(), "view", "escape"),
    "left": Action("Move left", do.PanBy(-PAN_STEP, 0), "view", "arrowleft"),
    "right": Action("Move right", do.PanBy(PAN_STEP, 0), "view", "arrowright"),
    "up": Action("Move up", do.PanBy(0, -PAN_STEP), "view", "arrowup"),
    "down": Action("Move down", do.PanBy(0, PAN_STEP), "view", "arrowdown"),
    "filter": Action("Next filter", do.NextFilter(), "view", "v"),
    "pointer": Action("Pointer", do.Begin("pointer"), "view", "m"),
    "repeat": Action("Say again", do.Repeat(), "speech", "a"),
    "stop": Action("Quiet", do.Stop(), "speech", "s"),
    "slower": Action("Slower", do.Faster(-1), "speech", "j"),
    "faster": Action("Faster", do.Faster(), "speech", "k"),
    "pause": Action("Pause", do.Pause(), "speech", "p"),
    "back": Action("Back", do.Skip(-1), "speech", ","),
    "forward": Action("Forward", do.Skip(1), "speech", "."),
    "tutorial": Action("Tutorial", do.Begin("tutorial"), "learn", "h"),
    NOTHING: Action("Nothing", None),
}


def stroke_trigger(direction: str) -> str:
    return f"{SWIPE} {direction}"


DEFAULTS = {
    **{action.follows.value: name for name, action in ACTIONS.items() if action.follows},
    stroke_trigger(Direction.LEFT): "repeat",
    stroke_trigger(Direction.RIGHT): "read",
    stroke_trigger(Direction.UP): "filter",
    stroke_trigger(Direction.DOWN): "stop",
    stroke_trigger(Direction.UP_RIGHT): "faster",
    stroke_trigger(Direction.DOWN_LEFT): "slower",
    stroke_trigger(Direction.UP_LEFT): "colour",
    stroke_trigger(Direction.DOWN_RIGHT): "live",
}


def bindings(profile: Profile) -> dict[str, str]:
    """Every trigger that this profile has, with its action."""
    usual = DEFAULTS | {pose_trigger(name): NOTHING for name in profile.poses}
    return usual | {t: a for t, a in profile.bindings.items() if t in usual and a in ACTIONS}


def trigger_label(trigger: str) -> str:
    """The trigger's name for a user. A taught pose goes by the name that its user gave it."""
    kind, _, detail = trigger.partition(" ")
    return f"{gesture_label(kind)} {detail}" if kind == SWIPE else detail or gesture_label(kind)


def actions_for(trigger: str) -> dict[str, Action]:
    """The actions that a trigger can be bound to. A swipe gets none that has to be held."""
    is_swipe = trigger.startswith(SWIPE)
    return {k: a for k, a in ACTIONS.items() if a.command or not (is_swipe and a.follows)}
