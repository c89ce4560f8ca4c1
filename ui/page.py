"""The page's markup, and what its scripts need to know."""

from dataclasses import asdict
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from assistant.gestures import ACTING, BUILT_IN, GESTURE_TABLE, SWIPE, Notes, gesture_label
from assistant.interaction import commands as do
from assistant.interaction.bindings import ACTIONS, DEFAULTS, trigger_label
from assistant.media import MAX_PHOTO_BYTES, MAX_PHOTO_PIXELS
from assistant.profile import MAX_NAME, MAX_NOTE
from assistant.settings import IN_THE_PAGE, RANGES
from assistant.speech.phrases import PHRASES
from ui.options import OPTIONS

STATIC = Path(__file__).with_name("static")
TEMPLATES = Environment(
    loader=PackageLoader("ui"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)

TEMPLATES.filters["label"] = gesture_label
TEMPLATES.globals |= {"gestures": GESTURE_TABLE, "built_in": BUILT_IN, "acting": ACTING}

CUES: dict[str, Notes] = {
    **{key: GESTURE_TABLE[key].sound for key in ACTING},
    "hand_found": ((440, 45), (660, 60)),
    "hand_lost": ((440, 45), (294, 80)),
    "click": ((2093, 25),),
    "waiting": ((1568, 12),),
    "success": ((523, 70), (659, 70), (784, 70), (1047, 140)),
}
# Each two-tone filter gives the RGB colours that the dark parts and the light parts become.
_BLACK, _WHITE, _YELLOW = (0, 0, 0), (1, 1, 1), (1, 1, 0)
TWO_TONES = {
    "white": (_WHITE, _BLACK),
    "yellow": (_YELLOW, _BLACK),
    "green": ((0.2, 1, 0.2), _BLACK),
    "blue": (_YELLOW, (0, 0, 0.55)),
    "black": (_BLACK, _YELLOW),
    "paper": (_BLACK, _WHITE),
}


def markup(lan: bool = False) -> str:
    config = {
        "phrases": PHRASES,
        "cues": CUES,
        "gestures": {
            key: {"label": entry.label, "fingertips": entry.fingertips, "acts": key in ACTING}
            for key, entry in GESTURE_TABLE.items()
        },
        "defaults": asdict(IN_THE_PAGE),
        "maxPhotoBytes": MAX_PHOTO_BYTES,
        "maxPhotoPixels": MAX_PHOTO_PIXELS,
    }
    return TEMPLATES.get_template("page.html").render(
        config=config,
        actions=ACTIONS,
        repeating=_actions_of(do.ZoomBy, do.PanBy),
        needing_camera=_actions_of(do.Begin),
        options=OPTIONS,
        ranges=RANGES,
        max_name=MAX_NAME,
        max_note=MAX_NOTE,
        two_tones=TWO_TONES,
        max_typed=do.MAX_TYPED,
        lan=lan,
    )


def card() -> str:
    """The gesture card. `make assets` stores it as a file, so that it opens without the app."""
    swipes = {
        trigger_label(t): ACTIONS[a].label for t, a in DEFAULTS.items() if t.startswith(SWIPE)
    }
    return TEMPLATES.get_template("card.html").render(swipes=swipes) + "\n"


def _actions_of(*kinds: type[do.Command]) -> list[str]:
    return [name for name, action in ACTIONS.items() if isinstance(action.command, kinds)]
