"""The commands that ask about the picture: which frame each uses, and how its answer is told."""

import math
from dataclasses import replace
from functools import partial, singledispatchmethod

import numpy as np

from assistant.events import Answer, Cue
from assistant.hands.types import Gesture
from assistant.interaction import commands as do
from assistant.interaction.activity import Context
from assistant.interaction.gallery import SAME_VIEW, Gallery, Pick
from assistant.interaction.gestures import fingertip
from assistant.interaction.magnifier import Magnifier
from assistant.interaction.reading import Reading
from assistant.interaction.requests import Receiver, Requests
from assistant.interaction.snapshot import Snapshot, compare
from assistant.scene import jobs
from assistant.scene.jobs import Point, Result

PATIENCE = 1.0  # seconds of silence before it says that it is looking
TICK = 0.35  # seconds between the sounds that fill a wait
CAPTION_AHEAD = 0.6  # seconds for which a view must be steady before it is captioned unasked
CAPTION_INTERVAL = 1.0  # at most this often
REPEAT_TIME = 20.0  # asking again within this gives more detail
FIND_TIME, FIND_REMINDER = 120.0, 6.0


class Answers:
    def __init__(self, context: Context, gallery: Gallery, magnifier: Magnifier):
        self._context, self._speech, self._emit = context, context.speech, context.emit
        self.gallery, self.magnifier = gallery, magnifier
        self.requests, self._reading = Requests(self._emit), Reading(self._speech, self._emit)
        self._last: Result | None = None
        self._asked_at = math.inf
        self._captioned_at = self._ticked_at = -math.inf
        self._described: tuple[Snapshot, jobs.DescribeJob] | None = None
        self._aimed: tuple[do.Name, jobs.IdentifyJob, Pick] | None = None
        self._named: Result | None = None
        self._finding: tuple[str, float] | None = None
        self._found_at = -math.inf

    @property
    def frames(self) -> set[int]:
        """Those that a later event may name."""
        return self.requests.frames | ({self._aimed[2].snapshot.frame} if self._aimed else set())

    def tick(self) -> None:
        time = self._context.time
        if time - self._asked_at > PATIENCE:
            self._asked_at = math.inf
            if self.requests.awaited:
                self._speech.status("looking")
        if not self.requests.awaited or self._speech.busy:
            self._ticked_at = time
        elif time - self._ticked_at >= TICK:
            self._ticked_at = time
            self._emit(Cue("waiting"))
        if self.requests.awaited or self.magnifier.frozen:
            return
        if self._finding:
            self._keep_finding(*self._finding)
        elif steady := self.gallery.steady:
            self._caption_ahead(steady)

    def fail(self, request: int, phrase: str) -> None:
        if self.requests.fail(request):
            self._finding = self._described = None
            self._speech.withdraw("looking")
            self._speech.status(phrase)

    @singledispatchmethod
    def run(self, command: do.Command) -> None:
        raise TypeError(f"No action is registered for {command!r}")

    @run.register
    def _(self, command: do.Stop) -> None:
        self.requests.cancel()
        self._finding, self._reading.playing = None, False
        self._speech.stop()

    @run.register
    def _(self, command: do.Repeat) -> None:
        if self._reading.playing:
            self._reading.skip(0)
        elif self._last:
            self._say(self._last)
        else:
            self._speech.status("nothing_said")

    @run.register
    def _(self, command: do.Skip) -> None:
        self._reading.skip(command.sentences)

    @run.register
    def _(self, command: do.Pause) -> None:
        self._reading.toggle_pause()

    @run.register
    def _(self, command: do.Describe) -> None:
        now, described, self._described = self.gallery.now, self._described, None
        job = jobs.DescribeJob(*self._subject(self._pick()))
        repeated = described and self._is_repeat(*described, job)
        if repeated and not self._context.settings.detailed:
            self._ask(replace(job, detail=True), self._add, follows=True)
        elif repeated and (self._speech.answering or self.requests.awaited):
            self._described = described  # the detail is on its way already
        else:
            self._ask(job, partial(self._caption, job))
            self._described = now, job

    @run.register
    def _(self, command: do.Question) -> None:
        if question := self._typed(command.text):
            self._ask(jobs.QuestionJob(*self._subject(self._pick()), question), self._say)

    @run.register
    def _(self, command: do.Read) -> None:
        def read(result: Result) -> None:
            if result.sentences:
                self._reading.start(result.sentences)
                self._last = None
            else:
                self._say(result)

        # A page can change while the view does not, so an older frame serves only to lose a hand.
        pick = self._pick(fresh=not self.gallery.now.gesturing)
        self._ask(jobs.ReadJob(*self._subject(pick)), read)

    @run.register
    def _(self, command: do.Find) -> None:
        if thing := self._typed(command.text):
            self.run(do.Stop())
            self.magnifier.locked = False  # a direction is of use only in the live view
            self.magnifier.thaw()
            self._finding, self._last, self._asked_at = (
                (thing, self._context.time),
                None,
                self._context.time,
            )

    @run.register
    def _(self, command: do.Aim) -> None:
        if _in_frame(command.name.at):
            self._aimed = command.name, *self._identify(command.name)
            self.requests.prepare(self._aimed[1])

    @run.register
    def _(self, command: do.Name) -> None:
        self._named = None
        if not _in_frame(command.at):
            self._speech.status("finger_outside")
            return
        aimed, self._aimed = self._aimed, None
        job, pick = aimed[1:] if aimed and aimed[0] == command else self._identify(command)
        self._ask(job, partial(self._name, job, pick, command.again))

    @run.register
    def _(self, command: do.Elaborate) -> None:
        named, self._named = self._named, None
        if named and named.name and not named.printed and not named.taught:
            pick = self._pick(named.middle)
            frame, _, hands = self._subject(pick)
            job = jobs.DetailJob(
                frame, jobs.WHOLE, hands, pick.locate(named.middle), name=named.name
            )
            self.requests.ask(job, self._add, follows=True)

    @run.register
    def _(self, command: do.Colour) -> None:
        job = self._pointed()
        self._ask(
            jobs.ColourJob(job.frame, job.region, job.hands, job.at, job.direction), self._say
        )

    def look(self, receiver: Receiver) -> None:
        """Takes a view of the thing at a pointing fingertip, or in the middle."""
        job = self._pointed()
        self.requests.ask(
            jobs.LookJob(job.frame, job.region, job.hands, job.at, job.direction), receiver
        )

    def _pointed(self) -> jobs.IdentifyJob:
        now = self.gallery.now
        pointing = now.recognition.gesture is Gesture.POINT and now.gesturing
        return self._identify(fingertip(now.recognition.hands[0], now) if pointing else do.Name())[
            0
        ]

    def _pick(self, at: Point | None = None, fresh: bool = False) -> Pick:
        """The locked picture if there is one, and otherwise what the camera sees now."""
        if self.magnifier.locked and self.magnifier.frozen:
            return Pick(self.magnifier.frozen, np.zeros(2))
        return self.gallery.recent() if fresh else self.gallery.best(at)

    def _subject(self, pick: Pick) -> tuple[int, jobs.Region, tuple[jobs.Landmarks, ...]]:
        return pick.snapshot.frame, self.magnifier.viewport.region, pick.snapshot.gesturing

    def _identify(self, name: do.Name) -> tuple[jobs.IdentifyJob, Pick]:
        port, facing = self.magnifier.viewport, self._context.settings.facing
        at, direction = name.at or (port.x, port.y), name.direction
        if self.magnifier.locked and any(direction):  # the finger is a cursor on the locked picture
            at, direction = port.to_picture((1 - at[0] if facing else at[0], at[1])), (0.0, 0.0)
        pick = self._pick(at, fresh=not self.gallery.now.gesturing)
        frame, region, hands = self._subject(pick)
        others = pick.snapshot.recognition.hands[len(hands) :]
        held = pick.snapshot.share(others[0].landmarks[4::4].mean(0)) if others else None
        # A finger points at the world, which may lie outside a zoomed view.
        region = jobs.WHOLE if any(direction) else region
        known = self._context.profile.known
        return jobs.IdentifyJob(
            frame, region, hands, pick.locate(at), direction, facing, held, known
        ), pick

    def _name(self, job: jobs.IdentifyJob, pick: Pick, again: bool, result: Result) -> None:
        outline = tuple(
            (x, y) for x, y in (np.reshape(result.outline, (-1, 2)) + pick.shift).tolist()
        )
        last, result = self._last, replace(result, outline=outline)
        if (
            again
            and last
            and last.text == result.text
            and _within(job.at + pick.shift, last.outline)
        ):
            self._emit(Answer(result.text, outline))
        else:
            self._say(result)
            self._named = result
            if self._context.settings.detailed:
                self.run(do.Elaborate())

    def _caption(self, job: jobs.DescribeJob, result: Result) -> None:
        self._say(result)
        if self._context.settings.detailed and not result.doubt:
            self.requests.ask(replace(job, detail=True), self._add, follows=True)

    def _is_repeat(self, then: Snapshot, earlier: jobs.DescribeJob, job: jobs.DescribeJob) -> bool:
        now = self.gallery.now
        if now.time - then.time > REPEAT_TIME or earlier.region != job.region:
            return False
        hands = now.mask(then.hands + now.hands)
        return earlier.frame == job.frame or compare(then, now, hands).share < 3 * SAME_VIEW

    def _caption_ahead(self, steady: Snapshot) -> None:
        if self._context.time > max(
            steady.time + CAPTION_AHEAD, self._captioned_at + CAPTION_INTERVAL
        ):
            self._captioned_at = self._context.time
            self.requests.prepare(jobs.DescribeJob(steady.frame, self.magnifier.viewport.region))

    def _keep_finding(self, thing: str, since: float) -> None:
        def report(result: Result) -> None:
            news = not self._last or self._last.text != result.text
            if not self._speech.answering and (
                news or self._context.time - self._found_at > FIND_REMINDER
            ):
                self._found_at = self._context.time
                self._say(result)

        if self._context.time - since > FIND_TIME:
            self._finding = None
            self._speech.status("search_ended")
        else:
            now = self.gallery.now
            job = jobs.FindJob(
                now.frame,
                jobs.WHOLE,
                now.gesturing,
                thing,
                self._context.settings.facing,
                self._context.profile.known,
            )
            self.requests.ask(job, report)

    def _typed(self, text: str) -> str:
        if not text.strip():
            self._speech.status("type_first")
        return " ".join(text.split())

    def _ask(self, job: jobs.Job, receiver: Receiver, follows: bool = False) -> None:
        self.magnifier.thaw()  # the answer is about the present, so the screen must show it
        self._finding, self._described, self._asked_at = None, None, self._context.time
        self.requests.ask(job, receiver, follows)

    def _say(self, result: Result) -> None:
        self._last, self._reading.playing, self._asked_at = result, False, math.inf
        self._speech.withdraw("looking")
        where = "In the locked picture: " if self.magnifier.locked else ""
        self._speech.answer(where + result.speech, printed=result.printed)
        self._emit(Answer(result.text, result.outline))

    def _add(self, result: Result) -> None:
        self._speech.withdraw("looking")
        if result.text:
            last = self._last or Result("")
            text, printed = f"{last.text} {result.text}".strip(), last.printed or result.printed
            self._last = replace(last, text=text, printed=printed)
            self._speech.add(result.text, printed=result.printed)
            self._emit(Answer(self._last.text, last.outline))


def _in_frame(point: Point | None) -> bool:
    return point is None or all(0 <= share <= 1 for share in point)


def _within(point: np.ndarray, outline: tuple[Point, ...]) -> bool:
    """Whether a point is by an outlined thing."""
    if not outline:
        return False
    return bool(((np.min(outline, 0) - 0.05 < point) & (point < np.max(outline, 0) + 0.05)).all())
