"""Follows up to two hands from frame to frame."""

import math

import numpy as np

from assistant.hands.crops import Crop
from assistant.hands.model import HandModel, HandReading
from assistant.hands.search import SAME_HAND, decide, search, second_looks, settle
from assistant.hands.smoothing import History, OneEuro
from assistant.hands.specs import FINDER, HAND
from assistant.hands.types import GESTURES, ZOOMS, Gesture, Hand, Zoom
from assistant.settings import Settings

MOST_HANDS = 2
REMEMBERED_TIME = 0.35  # seconds for which a lost hand is sought where it was
SEARCH_INTERVAL = 0.3  # seconds between looks for a second hand, while the first is idle
# After EMPTY_TIME seconds with no hand, searches are EMPTY_INTERVAL apart and need a higher score.
EMPTY_TIME, EMPTY_INTERVAL = 0.4, 0.06
ODDS_TIME = 0.06  # the time constant that smooths gesture probabilities
PINCHING_TIME = (
    2.0  # a pinch that has not moved for this many seconds may be a hand holding something
)
MID_PINCH = np.array([0.25 if gesture is Gesture.OTHER else 1 for gesture in GESTURES[:-1]])


class _Track:
    def __init__(self, reading: HandReading, time: float):
        self._filter = OneEuro(reading.landmarks)
        self._odds = reading.gestures
        self.history = History()
        self._zoomed_at = -math.inf
        self.seen_at = time
        self.update(reading, time, paired=False)

    def update(
        self, reading: HandReading, time: float, paired: bool = True, smoothing: float = 1.0
    ) -> None:
        elapsed = max(time - self.seen_at, 1e-3)
        self.seen_at, self.crop = time, Crop.around_hand(reading.landmarks)
        self.presence = reading.presence
        self.history.add(time, reading.landmarks)
        self._odds = reading.gestures + math.exp(-elapsed / ODDS_TIME) * (
            self._odds - reading.gestures
        )
        # A closed pinch looks much like a grip, so during a zoom "other" needs more evidence.
        odds = self._odds * (MID_PINCH if time - self._zoomed_at < PINCHING_TIME else 1)
        gesture, confidence = decide(odds / odds.sum())
        zoom = ZOOMS[reading.zooms.argmax()] if paired else Zoom.HOLD
        if gesture is Gesture.PINCH and zoom is not Zoom.HOLD:
            self._zoomed_at = time
        landmarks = self._filter.update(reading.landmarks, elapsed, smoothing)
        self.hand = Hand(landmarks, gesture, confidence, zoom, raw=reading.landmarks)

    def claim(self, time: float) -> int:
        """How strongly this hand asks to be the acting one."""
        if self.seen_at < time:
            return 0
        if not self.hand.gesture.acts:
            return 1
        return (
            2
            if self.hand.gesture is Gesture.PINCH and time - self._zoomed_at > PINCHING_TIME
            else 3
        )


class Tracker:
    def __init__(self, model: HandModel):
        self._model = model
        self._tracks: list[_Track] = []
        self._time = self._searched_at = -math.inf
        self._seen_at: float | None = None
        self._searches = 0

    def update(self, frame: np.ndarray, time: float, settings: Settings) -> tuple[Hand, ...]:
        """The hands in this frame, the acting one first."""
        seen: list[_Track] = []
        for track in self._tracks:
            earlier = track.history.nearest(time - settings.pinch_interval)
            crop = track.crop if track.seen_at == self._time else track.crop.scaled(1.25)
            if reading := settle(self._model, frame, crop, earlier):
                moved = Crop.around_hand(reading.landmarks)
                if all(moved.distance(other.crop) > SAME_HAND for other in seen):
                    track.update(reading, time, smoothing=settings.smoothing)
                    seen.append(track)
        self._time = time
        self._tracks = [track for track in self._tracks if time - track.seen_at <= REMEMBERED_TIME]

        acting = any(track.claim(time) == 3 for track in seen)
        doubtful = any(track.presence < HAND.solid for track in seen)
        curious = doubtful or (not acting and len(seen) < MOST_HANDS)
        self._seen_at = time if seen or self._seen_at is None else self._seen_at
        empty = time - self._seen_at > EMPTY_TIME
        interval = SEARCH_INTERVAL if seen else EMPTY_INTERVAL if empty else 0
        if curious and time - self._searched_at >= interval:
            # Even in an empty view, every seventh search takes a low score, for a faint hand.
            self._search(
                frame,
                time,
                seen,
                FINDER.candidate_when_empty if empty and self._searches % 7 else FINDER.candidate,
            )
        elif not curious:
            self._searches = 0
        # The sort is stable, so the acting hand keeps its place against an equal.
        self._tracks = sorted(self._tracks, key=lambda track: -track.claim(time))[:MOST_HANDS]
        return tuple(track.hand for track in self._tracks if track.seen_at == time)

    def _search(self, frame: np.ndarray, time: float, seen: list[_Track], bar: float) -> None:
        # One region a frame keeps the cost flat: the whole frame, then a second look, in turn.
        turn, second = divmod(self._searches, 2)
        others = second_looks(frame)
        region = others[turn % len(others)] if second else Crop.whole(frame)
        self._searched_at, self._searches = time, self._searches + 1
        solid = [track for track in seen if track.presence >= HAND.solid]
        for reading in search(self._model, frame, region, [t.crop for t in solid], 2, bar):
            found = Crop.around_hand(reading.landmarks)
            # A lost hand may have moved some way. A doubtful one may be a forearm taken for a palm.
            near = (t for t in self._tracks if t.crop.distance(found) < (0.3 if t in seen else 0.7))
            track = next((t for t in near if t not in solid), None)
            if not track:
                self._tracks.append(_Track(reading, time))
            elif track not in seen or (
                reading.presence > track.presence and not found.fits(track.crop)
            ):
                track.update(reading, time, paired=False)
