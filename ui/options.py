"""The table of the settings that the page offers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from assistant.speech.phrases import FILTERS, SPEECH_RATES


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
        Option("strokes", "Swipes of an open palm act"),
        Option("speech_only", "Speech only: no gesture zooms or moves the picture"),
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
    "Barcodes": [
        Option(
            "products_online", "Ask Open Food Facts for a product's name: sends only its number"
        ),
    ],
    "Picture and print": [
        Option("print_size", "Size of print", step=0.25),
        Option("filter", "Contrast filter", FILTERS),
        Option("brightness", "Brightness", step=0.25),
        Option("sharpening", "Edge sharpening", step=0.5, unit="of 3"),
    ],
}
