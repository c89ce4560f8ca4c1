"""Everything that can be tuned, in one frozen object. Times are in seconds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from functools import cache
from typing import Any, Literal

from assistant.errors import BadInput

Filter = Literal["none", "grey", "inverted", "white", "yellow", "green", "blue", "black", "paper"]


def _within(default: float, low: float, high: float) -> Any:
    return field(default=default, metadata={"ge": low, "le": high})


@dataclass(frozen=True)
class Settings:
    facing: bool = False  # the camera faces the user, as a laptop's does
    voice: Literal["local", "google", "browser", "reader"] = "local"

    vote_time: float = _within(0.15, 0, 2)  # the paper's k: how long frames must agree on a gesture
    release_time: float = _within(0.3, 0, 2)  # how long a gesture may lapse before it ends
    pinch_interval: float = _within(0.2, 0.05, 1)  # the paper's d: a pinch's look-back time
    dwell_time: float = _within(0.6, 0.2, 3)  # how long a pointing finger must rest
    reverse_time: float = _within(1.2, 0.3, 10)  # the rest that lets a pinch change direction
    thaw_time: float = _within(4.0, 1, 600)  # from the last zoom or drag until the view is live
    reminder_time: float = _within(30.0, 5, 600)  # between reminders that the view is frozen
    max_zoom: float = _within(16.0, 2, 16)
    sensitivity: float = _within(1.0, 0.5, 2)  # more gives a shorter vote and a finer pinch
    pinch_gain: float = _within(1.0, 0.5, 3)
    smoothing: float = _within(1.0, 1, 3)  # steadies the landmarks, and forgives a shaking finger
    controls: Literal["both", "gestures", "buttons"] = "both"
    speech_only: bool = False  # pinch and drag do nothing
    strokes: bool = True  # swipes of an open palm act

    speech_rate: float = _within(1.0, 0.75, 3)
    detailed: bool = False  # a name or a caption is followed by more
    sounds: bool = True
    aiming_help: bool = True
    products_online: bool = False  # a product's number is sent to Open Food Facts, for its name

    # Only the page acts on these.
    print_size: float = _within(1.0, 1, 2)
    filter: Filter = "none"
    brightness: float = _within(1.0, 0.5, 3)
    sharpening: float = _within(0.0, 0, 3)
    cardboard: bool = False
    worn: bool = False
    letter_keys: bool = True
    profile: str = field(default="default", metadata={"max_length": 40})
    camera: str = field(default="", metadata={"max_length": 500})
    browser_voice: str = field(default="", metadata={"max_length": 500})

    @property
    def vote(self) -> float:
        return self.vote_time / self.sensitivity

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """Returns a copy with these values from a user or a page, each of which is checked."""
        from pydantic import ValidationError  # slow to import, and the gesture loop needs none

        for name in changes.keys() - NAMES:
            likely = "".join(f" Is it {near}?" for near in get_close_matches(name, NAMES, 1))
            raise BadInput(f"There is no setting called {name[:40]}.{likely}")
        try:
            checked = _adapter().validate_python(changes)
        except ValidationError as error:
            fault = error.errors()[0]
            cause = fault["msg"].replace("Input", str(fault["loc"][0]))
            raise BadInput(f"{cause}, not {str(fault['input'])[:40]}.") from None
        return replace(self, **{name: getattr(checked, name) for name in changes})


DEFAULTS = Settings()
IN_THE_PAGE = Settings(facing=True)  # a browser's camera is most often a laptop's


class Preferences:
    """The one owner of a user's settings. Every other part reads them here when it needs them."""

    def __init__(
        self,
        usual: Settings = DEFAULTS,
        on_change: Callable[[dict[str, Any]], None] = lambda news: None,
    ):
        self._usual, self._on_change = usual, on_change
        self._overruled: dict[str, Any] = {}
        self.chosen: dict[str, Any] = {}  # every value that has been set through `change`
        self.settings = usual  # the settings in force

    def change(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Takes all of these values or, if one is wrong, none. Returns those that are new."""
        checked = self._usual.changed(changes)
        values = {name: getattr(checked, name) for name in changes}
        news = {name: v for name, v in values.items() if self.chosen.get(name) != v}
        self.chosen |= news
        self._settle()
        self._on_change(news)
        return news

    def overrule(self, **values: Any) -> None:
        """Puts these values in force until the next call, whatever the user chooses."""
        self._overruled = values
        self._settle()

    def _settle(self) -> None:
        self.settings = replace(self._usual, **self.chosen | self._overruled)


NAMES = [setting.name for setting in fields(Settings)]
RANGES: dict[str, tuple[float, float]] = {
    setting.name: (setting.metadata["ge"], setting.metadata["le"])
    for setting in fields(Settings)
    if "ge" in setting.metadata
}


@cache
def _adapter() -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(Settings)
