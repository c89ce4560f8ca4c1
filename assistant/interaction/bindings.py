"""Which action each gesture, stroke and taught pose sets off. A user may change any of them."""

from dataclasses import dataclass

from assistant.hands.strokes import Direction
from assistant.hands.types import Gesture
from assistant.interaction import commands as do
from assistant.profile import Profile, pose_trigger

ZOOM_STEP = 2**0.5


@dataclass(frozen=True)
class Action:
    label: str
    command: do.Command | None  # what it does when it is set off once
    follows: Gesture | None = None  # held, it behaves as this gesture does


ACTIONS = {
    "name": Action("Name the thing", do.Name(), Gesture.POINT),
    "describe": Action("Describe the scene", do.Describe(), Gesture.LOUPE),
    "zoom": Action("Zoom as the hand moves", None, Gesture.PINCH),
    "pan": Action("Drag the picture", None, Gesture.DRAG),
    "read": Action("Read", do.Read()),
    "colour": Action("Say the colour", do.Colour()),
    "repeat": Action("Say again", do.Repeat()),
    "stop": Action("Be quiet", do.Stop()),
    "pause": Action("Pause the reading", do.Pause()),
    "faster": Action("Speak faster", do.Faster()),
    "slower": Action("Speak slower", do.Faster(-1)),
    "filter": Action("Next filter", do.NextFilter()),
    "zoom-in": Action("Zoom in", do.ZoomBy(ZOOM_STEP)),
    "zoom-out": Action("Zoom out", do.ZoomBy(1 / ZOOM_STEP)),
    "freeze": Action("Freeze", do.Lock()),
    "live": Action("Live view", do.Reset()),
    "pointer": Action("Start the pointer", do.Begin("pointer")),
    "nothing": Action("Nothing", None),
}


def stroke_trigger(direction: str) -> str:
    return f"stroke {direction}"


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
    usual = DEFAULTS | {pose_trigger(name): "nothing" for name in profile.poses}
    return usual | {t: a for t, a in profile.bindings.items() if t in usual and a in ACTIONS}
