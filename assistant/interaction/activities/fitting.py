"""Ten seconds of exercise that fit the pinch, the dwell and the smoothing to one person's hand.

The two movements are those of the RGRNet paper. The figures are for settings, and for nothing else.
"""

from dataclasses import dataclass

import numpy as np

from assistant.events import Cue
from assistant.hands.types import INDEX_TIP, THUMB_TIP, WRIST, Hand, palm_size
from assistant.interaction.activities.activity import Activity
from assistant.interaction.context import Context
from assistant.interaction.snapshot import Snapshot
from assistant.profile import Profile
from assistant.settings import Settings

PARTS = {"fit_tap": 4.0, "fit_open": 4.0, "fit_still": 2.0}  # seconds with the hand in view
# What the default settings suit, in palms and in cycles a second.
USUAL_RANGE, USUAL_SPEED, USUAL_TREMOR = 1.0, 1.5, 0.025
# The least movement that counts, in palms, and the seconds of the mean from which tremor strays.
LEAST_RANGE, TREND_TIME = 0.15, 0.4
FITTED = ("pinch_gain", "sensitivity", "dwell_time", "smoothing")
Track = list[tuple[float, np.ndarray]]  # times and landmarks


@dataclass(frozen=True)
class Measures:
    pinch_range: float
    speed: float
    tremor: float

    @classmethod
    def of(cls, tapping: Track, opening: Track, still: Track) -> "Measures":
        gaps = [np.hypot(*(p[INDEX_TIP] - p[THUMB_TIP])) / palm_size(p) for _, p in tapping]
        reaches = [np.hypot(*(p[8::4] - p[WRIST]).T).mean() / palm_size(p) for _, p in opening]
        rates = _cycles(gaps) / PARTS["fit_tap"], _cycles(reaches) / PARTS["fit_open"]
        times = np.array([time for time, _ in still])
        tips = np.array([p[INDEX_TIP] for _, p in still]) / np.median(
            [palm_size(p) for _, p in still]
        )
        near = np.abs(times[:, None] - times) <= TREND_TIME / 2
        wobble = np.linalg.norm(tips - near @ tips / near.sum(1, keepdims=True), axis=1)
        return cls(
            float(np.ptp(np.percentile(gaps, (5, 95)))),
            float(np.mean(rates)),
            float(np.median(wobble)),
        )

    def settings(self) -> dict[str, float]:
        slowness = np.clip(USUAL_SPEED / max(self.speed, 0.1), 1, 4) ** 0.5
        smoothing = np.clip(self.tremor / USUAL_TREMOR, 1, 3)
        gain = np.clip(USUAL_RANGE / self.pinch_range, 0.5, 3)
        fitted = {
            "pinch_gain": gain,
            # A small pinch must count, but not one that tremor alone could make.
            "sensitivity": round(4 * np.clip(gain / smoothing, 0.5, 2)) / 4 if gain > 1.25 else 1,
            "dwell_time": Settings.dwell_time * slowness * smoothing**0.3,
            "smoothing": smoothing,
        }
        return {
            name: round(float(value), 2 if name == "sensitivity" else 1)
            for name, value in fitted.items()
        }


def _cycles(values: list[float]) -> float:
    """Counts cycles, with half a cycle for each swing across the middle third of the range."""
    low, high = np.percentile(values, (5, 95))
    shares = (np.array(values) - low) / max(high - low, LEAST_RANGE)
    sides = shares[np.abs(shares - 0.5) > 1 / 6] > 0.5
    return np.count_nonzero(np.diff(sides)) / 2


class Fitting(Activity):
    def __init__(self, context: Context):
        super().__init__(context)
        self._tracks: list[Track] = []
        self.say("fit")
        self._next()

    def _next(self) -> None:
        self.say(list(PARTS)[len(self._tracks)])
        self._tracks.append([])
        self._spent = 0.0

    def update(self, now: Snapshot) -> None:
        if not self.has_hand(now) or self.context.speech.busy:
            return
        track, hand = self._tracks[-1], now.recognition.hands[0]
        if not track:
            self.context.emit(Cue("click"))
        self._spent += min(now.time - track[-1][0], 0.25) if track else 0
        track.append((now.time, _unsmoothed(hand)))
        if self._spent < list(PARTS.values())[len(self._tracks) - 1]:
            return
        if len(self._tracks) < len(PARTS):
            self._next()
        elif (
            measures := Measures.of(*self._tracks)
        ).pinch_range < LEAST_RANGE or not measures.speed:
            self.end("fit_failed")
        else:
            self._apply(measures.settings())

    def _apply(self, fitted: dict[str, float]) -> None:
        self.over = True
        self.context.configure(**fitted)
        self.context.learn(Profile(fit=fitted))
        self.context.emit(Cue("success"))
        self.tell(
            f"Done. A point now takes {fitted['dwell_time']:g} seconds. Pinch gain is"
            f" {fitted['pinch_gain']:.0%}, and smoothing is {fitted['smoothing']:.0%}."
            " These are only settings, and not a medical test."
        )


def _unsmoothed(hand: Hand) -> np.ndarray:
    return hand.landmarks if hand.raw is None else hand.raw
