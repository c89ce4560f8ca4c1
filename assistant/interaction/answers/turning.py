"""Goes on reading a label for as long as the user turns it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from assistant.interaction.answers.requests import Requests
from assistant.interaction.answers.sliding import Slide, slide_between
from assistant.interaction.context import Context
from assistant.interaction.snapshot import Snapshot
from assistant.result import Result
from assistant.scene.print.sentences import sentences
from assistant.scene.print.sheet import find_sheet
from assistant.scene.print.turning import LabelSide, LabelSideJob
from assistant.scene.print.unrolling import UnrolledLabel

INTERVAL = 0.08  # seconds between the frames that are compared
# Slides in shares of the frame's width: more than a hand's sway, between looks, and any at all.
FIRST_STEP, STEP, STIR = 0.1, 0.06, 0.02
# Seconds of stillness until what is new is spoken, and until even an unfinished row is.
REST, LONG_REST = 0.7, 2.5
LINGER = 5.0  # seconds of stillness and silence after which the label is done with
LOST = 0.6  # seconds for which it may be impossible to follow
MOST_WAITING = 8  # frames, since the page has to keep each at full size
MOST_MISSES = 6  # looks in a row that show nothing known, since a tin has blank parts
LONGEST = 180.0  # seconds


@dataclass(frozen=True)
class _Look:
    seen: Snapshot
    is_turned: bool  # the print has moved past its surroundings, so new rows are on the same thing


class LabelTurning:
    def __init__(
        self,
        context: Context,
        requests: Requests,
        first: Snapshot,
        tell: Callable[[Sequence[str], str], None],
    ):
        """`first` is the frame that was read. `tell` takes new sentences, and the whole text."""
        self._context, self._requests, self._tell = context, requests, tell
        self._first = self._last = first
        self._label = UnrolledLabel()
        self._waiting = [_Look(first, True)]
        self._slid = self._turned = self._stirred = 0.0
        self._began_at = self._stirred_at = self._busy_at = self._followed_at = context.time
        self._has_news = self._is_fresh = self._is_looking = False
        self._misses = 0
        self.has_begun = False  # the print has moved, and not just swayed
        self.is_turned = False  # it has moved past its surroundings

    @property
    def frames(self) -> set[int]:
        return {look.seen.frame for look in self._waiting}

    @property
    def is_over(self) -> bool:
        if self.has_begun and (self._waiting or self._is_looking or self._has_news):
            return False
        return self._is_lost or self._context.time - self._busy_at > LINGER

    @property
    def _is_lost(self) -> bool:
        time = self._context.time
        is_gone = time - self._followed_at > LOST or self._misses > MOST_MISSES
        return is_gone or time - self._began_at > LONGEST

    def see(self, now: Snapshot, is_reading: bool) -> None:
        time = self._context.time
        if not self._is_lost and now.time - self._last.time >= INTERVAL:
            self._follow(now)
        is_resting = time - self._stirred_at > REST
        if is_reading or (self.has_begun and not is_resting):
            self._busy_at = time
        if not self.has_begun:
            return
        if is_resting and not self._is_lost and abs(self._slid) > STIR:
            self._keep(now)
        if self._requests.awaited:
            return
        self._is_looking = False
        if self._waiting:
            look, self._is_looking = self._waiting.pop(0), True
            job = LabelSideJob(look.seen.frame, hands=look.seen.gesturing)
            self._requests.ask(job, partial(self._take, look))
        elif is_resting and self._has_news:
            self._tell_news(is_last=time - self._stirred_at > LONG_REST)

    def _tell_news(self, is_last: bool) -> None:
        if self._is_fresh or is_last:
            self._is_fresh, self._has_news, self._busy_at = False, not is_last, self._context.time
            if news := sentences(self._label.news(unfinished_too=is_last)):
                self._tell(news, "\n".join(self._label.paragraphs))

    def _follow(self, now: Snapshot) -> None:
        # A gesturing hand slides across the print too, as it does to skip a sentence.
        slide = Slide(0.0, 0.0) if now.gesturing else slide_between(self._last, now)
        self._last = now
        if not slide:
            return
        self._followed_at = self._context.time
        self._slid += slide.in_frame
        self._turned += slide.past_surroundings
        # Once it is being turned, the sway of the camera must not pass for more turning.
        self._stirred += min(slide.in_frame, slide.past_surroundings, key=abs)
        if abs(self._stirred) > STIR:
            self._stirred, self._stirred_at = 0.0, self._context.time
        if abs(self._slid) < (STEP if self.has_begun else FIRST_STEP):
            return
        if self.has_begun or not self._is_a_moving_page(now):
            self.has_begun, self._stirred_at = True, self._context.time
            self._keep(now)
        else:
            self._followed_at = -math.inf

    def _is_a_moving_page(self, now: Snapshot) -> bool:
        """A page takes its sides along, while those of a tin with a pale label stay put."""
        before, after = find_sheet(self._first.reduced), find_sheet(now.reduced)
        if not (before and before.sides and before.has_small_print):
            return False
        return not after or np.abs(after.bounds - before.bounds).max() > abs(self._slid) / 2

    def _keep(self, now: Snapshot) -> None:
        is_turned = abs(self._turned) > 0.5 * abs(self._slid)
        self._waiting.append(_Look(now, is_turned))
        self._slid = self._turned = 0.0
        if len(self._waiting) > MOST_WAITING:  # every other one still overlaps with the next
            del self._waiting[1::2]
        if is_turned and not self.is_turned and self._context.settings.aiming_help:
            self._context.speech.status("keep_turning")
        self.is_turned |= is_turned

    def _take(self, look: _Look, result: Result) -> None:
        side = result.first(LabelSide)
        is_known = side and self._label.add(side.cells, look.is_turned)
        self._misses = 0 if is_known else self._misses + 1
        self._has_news = self._is_fresh = True
        if look.seen is self._first:
            self._label.count_as_said()
