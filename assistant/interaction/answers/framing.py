"""Talks the user into holding a whole page in view, and picks the frame to read."""

import math
from collections import deque

import numpy as np

from assistant.interaction.context import Context
from assistant.interaction.snapshot import Snapshot, compare
from assistant.scene.print.sheet import SheetInView, find_sheet

# Seconds for which the page must be whole: if it has come to rest, and if it has not.
SHORT_HOLD, LONG_HOLD = 0.4, 1.8
STILL = 0.05  # the speed, in frames a second, under which print does not smear
PACE = 0.2  # seconds over which that speed is measured
HURRY = 6.5  # seconds after which a page that only passes through the frame will do
AGREED = 0.15  # seconds for which a direction must hold before it is spoken
HEARD = 1.2  # seconds that a direction is given before another may cut in
REPEAT = 1.8  # seconds from the start of a direction until it is said again
# Seconds until it gives up: in all, when the page does not move, and when it is not seen.
GIVE_UP, UNMOVED, UNSEEN = 15.0, 6.0, 4.0
LOST_AFTER = 0.8  # seconds, since a blurred frame or two may hide the page
MOVED = 0.04  # of the frame
# A cut page that spans this much of the frame will not fit, or leaves little room to stop in.
FULL, TIGHT = 0.72, 0.55
SMALL = 0.45  # a whole page that spans less than this is too far away to read
TOPIC = "framing"
WHOLE_PAGE, LOST_PAGE = "sheet_whole", "sheet_lost"
# The move that brings in an edge of the picture. A camera that faces the user sees their right
# on its left, and there it is the page that moves.
CAMERA_MOVES = {"left": "left", "right": "right", "top": "up", "bottom": "down"}
SHEET_MOVES = {"left": "left", "right": "right", "top": "down", "bottom": "up"}


def is_cut_off(sheet: SheetInView, seen: Snapshot, earlier: Snapshot) -> bool:
    """Whether this is surely a page that runs out of the frame."""
    if sheet.is_whole or not sheet.has_small_print:
        return False
    # With no side in view it may be a picture of print, which no move would change.
    return sheet.sides > 0 or (sheet.print_runs_off and compare(earlier, seen).shift.any().item())


def direction(sheet: SheetInView, facing: bool, has_overshot: bool = False) -> str:
    """The phrase that says what to do next."""
    mover, moves = ("sheet", SHEET_MOVES) if facing else ("camera", CAMERA_MOVES)
    if sheet.is_whole:
        return f"{mover}_closer" if sheet.span.max() < SMALL else WHOLE_PAGE
    # Someone who has gone past the place once would do so again, but moving back widens it.
    full = TIGHT if has_overshot else FULL
    if any(sheet.span[int(edge in ("top", "bottom"))] > full for edge in sheet.cuts):
        return f"{mover}_further"
    return f"{mover}_{moves[max(sheet.cuts, key=sheet.cuts.__getitem__)]}"


class PageFraming:
    def __init__(self, context: Context, sheet: SheetInView):
        self._context, self._speech = context, context.speech
        self._began_at = self._seen_at = self._moved_at = self._wanted_at = context.time
        self._place = sheet.bounds
        self._wanted = direction(sheet, context.settings.facing)
        self._said, self._said_at = "", -math.inf
        self._path = deque([(context.time, sheet.bounds)])
        self._merit = 0.0
        self.is_framed = self._has_overshot = False
        self.best: Snapshot | None = None  # the sharpest frame since the page was last cut off
        self._say()

    @property
    def is_hopeless(self) -> bool:
        time = self._context.time
        deadlines = self._began_at + GIVE_UP, self._moved_at + UNMOVED, self._seen_at + UNSEEN
        return time > min(deadlines)

    def see(self, now: Snapshot) -> None:
        sheet = find_sheet(now.reduced)
        speed = self._track(sheet) if sheet else math.inf
        wanted = self._next_step(sheet)
        if wanted == WHOLE_PAGE and sheet and not now.gesturing:
            # A smear that spoils small print hardly shows in a small frame, so speed counts too.
            merit = now.sharpness / max(speed, STILL)
            if not self.best or merit >= self._merit:
                self.best, self._merit = now, merit
        self.is_framed = bool(self.best) and self._has_held(wanted, speed)
        if self.is_framed:
            return
        if wanted != self._wanted:
            self._has_overshot |= self._said == WHOLE_PAGE
            self._wanted, self._wanted_at = wanted, self._context.time
            self.best = self.best if wanted == WHOLE_PAGE else None
        if self._is_due():
            self._say()

    def end(self) -> None:
        self._speech.withdraw(TOPIC)

    def _track(self, sheet: SheetInView) -> float:
        """Notes where the page is, and returns its speed."""
        time = self._seen_at = self._context.time
        if np.abs(sheet.bounds - self._place).max() > MOVED:
            self._place, self._moved_at = sheet.bounds, time
        self._path.append((time, sheet.bounds))
        while time - self._path[1][0] >= PACE:
            self._path.popleft()
        then, before = self._path[0]
        return float(np.abs(sheet.bounds - before).max()) / max(time - then, PACE)

    def _next_step(self, sheet: SheetInView | None) -> str:
        if sheet:
            return direction(sheet, self._context.settings.facing, self._has_overshot)
        return LOST_PAGE if self._context.time - self._seen_at > LOST_AFTER else self._wanted

    def _has_held(self, wanted: str, speed: float) -> bool:
        if wanted != WHOLE_PAGE:
            return self._context.time - self._began_at > HURRY
        return self._has_wanted(WHOLE_PAGE, SHORT_HOLD if speed < STILL else LONG_HOLD)

    def _has_wanted(self, phrase: str, seconds: float) -> bool:
        return self._wanted == phrase and self._context.time - self._wanted_at >= seconds

    def _is_due(self) -> bool:
        since = self._context.time - self._said_at
        if self._wanted == self._said:
            return since >= REPEAT and not self._speech.busy
        # The word to stop cannot wait, or the user would move on past the place.
        may_cut_in = self._wanted == WHOLE_PAGE or since >= HEARD or not self._speech.busy
        return may_cut_in and self._has_wanted(self._wanted, AGREED)

    def _say(self) -> None:
        self._speech.stop()
        self._speech.status(self._wanted, TOPIC)
        self._said, self._said_at = self._wanted, self._context.time
