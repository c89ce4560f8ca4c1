"""One table for every button and its key, and one for the settings that the page offers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from assistant.interaction import commands as do
from assistant.interaction.bindings import ZOOM_STEP
from assistant.speech.phrases import FILTERS, SPEECH_RATES

PAN_STEP = 0.25


@dataclass(frozen=True)
class Control:
    label: str
    key: str  # as KeyboardEvent.key gives it, in lower case
    command: do.Command
    shown: str = ""  # the key as it is printed, when that differs


CONTROLS = {
    "ask": [
        Control("Name it", "n", do.Name()),
        Control("Describe", "d", do.Describe()),
        Control("Read", "r", do.Read()),
        Control("Colour", "c", do.Colour()),
    ],
    "typed": [Control("Ask", "q", do.Question()), Control("Find", "f", do.Find())],
    "view": [
        Control("Zoom in", "+", do.ZoomBy(ZOOM_STEP)),
        Control("Zoom out", "-", do.ZoomBy(1 / ZOOM_STEP)),
        Control("Freeze", "l", do.Lock()),
        Control("Live view", "escape", do.Reset(), "Esc"),
        Control("Move left", "arrowleft", do.PanBy(-PAN_STEP, 0), "←"),
        Control("Move right", "arrowright", do.PanBy(PAN_STEP, 0), "→"),
        Control("Move up", "arrowup", do.PanBy(0, -PAN_STEP), "↑"),
        Control("Move down", "arrowdown", do.PanBy(0, PAN_STEP), "↓"),
        Control("Next filter", "v", do.NextFilter()),
        Control("Pointer", "m", do.Begin("pointer")),
    ],
    "speech": [
        Control("Say again", "a", do.Repeat()),
        Control("Quiet", "s", do.Stop()),
        Control("Slower", "j", do.Faster(-1)),
        Control("Faster", "k", do.Faster()),
        Control("Pause", "p", do.Pause()),
        Control("Back", ",", do.Skip(-1)),
        Control("Forward", ".", do.Skip(1)),
    ],
    "learn": [Control("Tutorial", "h", do.Begin("tutorial"))],
}


@dataclass(frozen=True)
class Option:
    """A checkbox, or a list if it has choices, or a slider if it has a step."""

    setting: str
    label: str
    choices: Mapping[Any, str] | None = None
    step: float = 0
    unit: str = ""  # with none, the value is shown as a percentage


VOICES = {
    "local": "Its own voice",
    "reader": "My screen reader",
    "browser": "A voice of this browser",
    "google": "Google's voice: sends the text of each answer to Google",
}
OPTIONS = {
    "Camera and gestures": [
        Option("camera", "Camera", {"": "Automatic"}),
        Option("facing", "The camera faces me, as a laptop's does"),
        Option("dwell_time", "Dwell time of a point", step=0.1, unit="seconds"),
        Option("sensitivity", "Sensitivity of gestures", step=0.25),
        Option("pinch_gain", "Gain of a pinch", step=0.1),
        Option("smoothing", "Smoothing of tremor", step=0.1),
        Option("strokes", "Strokes of an open palm act"),
        Option("speech_only", "Speech only: pinch and drag are off"),
    ],
    "Speech and sound": [
        Option("voice", "Speak with", VOICES),
        Option("browser_voice", "Browser's voice", {}),
        Option("speech_rate", "Speed", {rate: f"{rate:.0%}" for rate in SPEECH_RATES}),
        Option("detailed", "Detailed answers"),
        Option("sounds", "Short sounds for hands, gestures and waits"),
        Option("aiming_help", "Spoken help to aim"),
        Option("letter_keys", "Keys work without Alt and Shift"),
    ],
    "Picture and print": [
        Option("print_size", "Size of print", step=0.25),
        Option("filter", "Contrast filter", FILTERS),
        Option("brightness", "Brightness", step=0.25),
        Option("sharpening", "Edge sharpening", step=0.5, unit="of 3"),
    ],
}
