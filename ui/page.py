"""The page's markup, and what its scripts need to know."""

from dataclasses import asdict
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from assistant.interaction.bindings import ACTIONS
from assistant.interaction.commands import MAX_TYPED, Command
from assistant.media import MAX_PHOTO_BYTES, MAX_PHOTO_PIXELS
from assistant.profile import MAX_NAME
from assistant.settings import RANGES, Settings
from assistant.speech.phrases import PHRASES
from ui.controls import CONTROLS, OPTIONS

STATIC = Path(__file__).with_name("static")
TEMPLATES = Environment(
    loader=PackageLoader("ui"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)

# Each short sound as notes of hertz and milliseconds, where 0 hertz is a rest.
CUES = {
    "hand_found": [(440, 45), (660, 60)],
    "hand_lost": [(440, 45), (294, 80)],
    "point": [(1175, 60)],
    "loupe": [(659, 45), (831, 45), (988, 70)],
    "pinch": [(880, 35), (0, 35), (880, 35)],
    "drag": [(349, 160)],
    "taught": [(784, 50), (523, 50), (784, 60)],
    "stroke": [(392, 30), (523, 30), (698, 30), (932, 40)],
    "click": [(2093, 25)],
    "waiting": [(1568, 12)],
    "success": [(523, 70), (659, 70), (784, 70), (1047, 140)],
}
# What dark and light become, in red, green and blue.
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
        "defaults": asdict(Settings(facing=True)),
        "maxPhotoBytes": MAX_PHOTO_BYTES,
        "maxPhotoPixels": MAX_PHOTO_PIXELS,
    }
    return TEMPLATES.get_template("page.html").render(
        config=config,
        controls=CONTROLS,
        order=_order,
        options=OPTIONS,
        ranges=RANGES,
        actions=ACTIONS,
        max_name=MAX_NAME,
        two_tones=TWO_TONES,
        max_typed=MAX_TYPED,
        lan=lan,
    )


def _order(command: Command) -> dict[str, object]:
    return {"name": type(command).__name__, "fields": asdict(command)}
