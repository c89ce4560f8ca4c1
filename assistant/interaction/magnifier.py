"""The view's states: live, frozen for a while, or locked; and how each change is announced."""

import math

from assistant.events import View
from assistant.interaction.gallery import Gallery
from assistant.interaction.snapshot import Snapshot
from assistant.interaction.viewport import Viewport
from assistant.settings import Settings
from assistant.speech.phrases import zoom_phrase
from assistant.speech.queue import FREEZE, SpeechQueue

ZOOM_REST = 0.5  # seconds without a change before the zoom is announced
HINT_INTERVAL = 4.0


class Magnifier:
    def __init__(self, speech: SpeechQueue):
        self._speech = speech
        self.viewport = Viewport()
        self.frozen: Snapshot | None = None
        self.locked = False
        self._used_at = self._reminded_at = self._hinted_at = -math.inf
        self._zoomed_at: float | None = None
        self._blocked = 0.0  # how far the user has pushed against an edge

    def view(self, settings: Settings) -> View:
        port = self.viewport
        # A mirror is easier to aim with, but magnified or locked print must not be reversed.
        mirrored = settings.facing and port.zoom == 1 and not self.locked
        frame = self.frozen.frame if self.frozen else None
        return View(port.zoom, port.x, port.y, mirrored, frame, self.locked)

    def zoom(self, factor: float, gallery: Gallery, most: float, time: float) -> None:
        self._freeze(gallery, time)
        self.viewport = self.viewport.zoomed(factor, most)
        if abs(factor - 1) > 0.01:
            self._zoomed_at = time

    def pan(self, right: float, down: float, gallery: Gallery, time: float) -> None:
        self._freeze(gallery, time)
        before, self.viewport = self.viewport, self.viewport.panned(right, down)
        moved = math.hypot(self.viewport.x - before.x, self.viewport.y - before.y) * before.zoom
        wanted = math.hypot(right, down)
        self._blocked = self._blocked + wanted if moved <= 0.3 * wanted else 0.0
        if self._blocked > 0.15 and time - self._hinted_at > HINT_INTERVAL:
            self._hinted_at, self._blocked = time, 0.0
            self._speech.status("edge" if before.zoom > 1 else "zoom_first", "pan")

    def toggle_lock(self, gallery: Gallery, time: float) -> None:
        if self.locked:
            self.locked = False
            self.thaw()
        else:
            self._freeze(gallery, time)
            self.locked = True
            self._speech.status("locked", FREEZE)

    def thaw(self) -> None:
        if self.frozen and not self.locked:
            self.frozen = None
            self._speech.status("live", FREEZE)

    def reset(self) -> None:
        self.viewport, self.frozen, self.locked, self._zoomed_at = Viewport(), None, False, None

    def tick(self, settings: Settings, time: float) -> None:
        if self._zoomed_at is not None and time - self._zoomed_at >= ZOOM_REST:
            self._zoomed_at = None
            self._speech.status(zoom_phrase(self.viewport.zoom), "zoom")
        if time - self._used_at >= settings.thaw_time:
            self.thaw()
        if self.frozen and time - self._reminded_at >= settings.reminder_time:
            self._reminded_at = time
            self._speech.status("still_frozen", FREEZE)

    def _freeze(self, gallery: Gallery, time: float) -> None:
        self._used_at = time
        if not self.frozen:
            self.frozen = (gallery.best() if gallery.now.gesturing else gallery.recent()).snapshot
            self._reminded_at = time
            self._speech.status("frozen", FREEZE)
