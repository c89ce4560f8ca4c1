"""Whether simulated users who follow the spoken directions get a whole page read."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from statistics import median

import numpy as np
import soundfile

from assistant.events import Ask, Event, Hush, Say
from assistant.hands.types import Gesture, Recognition
from assistant.interaction import commands as do
from assistant.interaction.assistant import Assistant
from assistant.lab.evaluation.report import table
from assistant.lab.synthetic import pages
from assistant.lab.synthetic.camera import dim, motion_blur
from assistant.lab.synthetic.pages import PagePose
from assistant.lab.synthetic.printed.photo import clouds
from assistant.scene.print.read import ReadJob
from assistant.scene.scene import Scene
from assistant.settings import DEFAULTS, Settings
from ui.page import STATIC

FPS, LIVE, STILL = 15, (320, 240), (1920, 1440)
EXPOSURE = 1 / 60
LIMIT = 10.0  # seconds from pressing Read
ANSWER_TIME = 1.0  # seconds of the limit that are set aside for reading the frame
LEAST_WORDS = 0.98  # the share of a page's words that must be read, in their order
REPORTED_SEEDS = 6000  # the first; the guidance was tuned on lower ones
# What each phrase does to the page in the frame: right, down and nearer. A camera that faces the
# user has their left on its right.
MOVES = {
    "camera_left": (1, 0, 0),
    "camera_right": (-1, 0, 0),
    "camera_up": (0, 1, 0),
    "camera_down": (0, -1, 0),
    "camera_further": (0, 0, -1),
    "camera_closer": (0, 0, 1),
    "sheet_left": (1, 0, 0),
    "sheet_right": (-1, 0, 0),
    "sheet_up": (0, -1, 0),
    "sheet_down": (0, 1, 0),
    "sheet_further": (0, 0, -1),
    "sheet_closer": (0, 0, 1),
}


class PageHolder:
    """Hears a direction late, follows it a little askew for a while, and is slow to stop."""

    def __init__(self, rng: np.random.Generator):
        self._rng = rng
        x, y = rng.uniform(-0.4, 0.4), rng.uniform(-0.3, 0.3)
        lean = rng.uniform(-0.15, 0.15), rng.uniform(-0.25, 0.25)
        self._aim = PagePose(x, y, rng.uniform(0.65, 1.6), rng.normal(0, 6), lean)
        self._delay, self._inertia = rng.uniform(0.25, 0.6), rng.uniform(0.1, 0.3)
        self._speed, self._stint = rng.uniform(0.12, 0.3), rng.uniform(1.2, 2.5)
        self._sway, self._hertz = rng.uniform(0.004, 0.015, 2), rng.uniform(0.3, 1, 2)
        self._plans: list[tuple[float, np.ndarray]] = [(-np.inf, np.zeros(3))]
        self._velocity = np.zeros(3)
        self.pose, self.smear = self._aim, np.zeros(2)

    def hear(self, phrase: str, time: float) -> None:
        move = np.array(MOVES.get(phrase, (0, 0, 0)), float)
        if phrase == "sheet_lost":
            move = -self._plans[-1][1]
        # The word that says which way comes up to 0.8 s into a direction.
        understood = time + (0.8 if move.any() else 0.3) + self._delay
        self._plans.append((understood, move + move.any() * self._rng.normal(0, 0.15, 3)))

    def advance(self, time: float) -> None:
        since, move = [plan for plan in self._plans if plan[0] <= time][-1]
        wanted = self._speed * move * (time - since < self._stint)
        self._velocity += (wanted - self._velocity) * min(1 / FPS / self._inertia, 1)
        right, down, nearer = self._velocity / FPS
        aim, zoom = self._aim, np.exp(nearer)
        self._aim = aim = replace(
            aim, x=aim.x * zoom + right, y=aim.y * zoom + down, height=aim.height * zoom
        )
        x, y = np.array([aim.x, aim.y]) + self._sway * np.sin(2 * np.pi * self._hertz * time)
        self.smear = np.array([x - self.pose.x, y - self.pose.y]) * FPS * EXPOSURE
        self.pose = replace(aim, x=x, y=y)


class _NoHands:
    def step(self, frame: np.ndarray, time: float, settings: Settings = DEFAULTS) -> Recognition:
        return Recognition(Gesture.NONE)


@dataclass(frozen=True)
class FramingTrial:
    """The frame that Read chose, and when."""

    seed: int
    pose: PagePose
    smear: np.ndarray
    seconds: float

    @property
    def is_framed(self) -> bool:
        corners = self.pose.corners(pages.A4, LIVE)
        return self.seconds + ANSWER_TIME <= LIMIT and bool(
            ((corners >= 0) & (corners <= LIVE)).all()
        )


class _Set:
    def __init__(self, seed: int, size: pages.Size):
        self._rng = rng = np.random.default_rng(seed)
        self._page, self.texts = pages.letter(rng)
        self._table = pages.table_top(size, rng)
        self._light = 1 - rng.uniform(0.05, 0.35) * clouds(self._table.shape, 2, rng)

    def frame(self, pose: PagePose, smear: np.ndarray) -> np.ndarray:
        frame = pages.on_table(self._page, pose, self._table) * self._light
        if (length := np.hypot(*smear) * len(frame)) > 1.5:
            frame = motion_blur(frame, length, np.arctan2(smear[1], smear[0]))
        return dim(frame, 1, 2, self._rng)


def follow_directions(seed: int, guided: bool = True) -> FramingTrial:
    """Every other user holds the page up to a camera that faces them."""
    stage, user = _Set(seed, LIVE), PageHolder(np.random.default_rng([seed, 1]))
    assistant = Assistant(Settings(facing=bool(seed % 2), aiming_help=guided), _NoHands())
    shown, playing = [], None
    for number in range(30 * FPS):
        time = number / FPS - 1
        user.advance(time)
        shown.append((user.pose, user.smear))
        events: list[Event] = assistant.step(stage.frame(*shown[-1]), time, number)
        if number == FPS:
            events += assistant.command(do.Read(), time)
        if playing and time >= playing[1]:
            events += assistant.spoken(playing[0], time)
        for event in events:
            if isinstance(event, Ask) and isinstance(event.job, ReadJob):
                return FramingTrial(seed, *shown[event.job.frame], time)
            if isinstance(event, Say) and event.phrase:
                user.hear(event.phrase, time)
                sound = soundfile.info(STATIC / "phrases" / f"{event.phrase}.mp3")
                playing = event.id, time + sound.duration
            elif isinstance(event, Hush):
                playing = None
    raise AssertionError(f"Read never chose a frame, with seed {seed}")


def is_read(trial: FramingTrial, scene: Scene) -> bool:
    """Whether all of the page's text came out in time, with or without its margins in view."""
    if trial.seconds + ANSWER_TIME > LIMIT:
        return False
    stage = _Set(trial.seed, STILL)
    heard = scene.run(ReadJob(), stage.frame(trial.pose, trial.smear)).text.split()
    truth = " ".join(stage.texts).split()
    blocks = SequenceMatcher(None, truth, heard, False).get_matching_blocks()
    return sum(block.size for block in blocks) >= LEAST_WORDS * len(truth)


def whole_page(scene: Scene, count: int = 50) -> None:
    rows = []
    for name, guided in (("With directions", True), ("With none", False)):
        trials = [follow_directions(REPORTED_SEEDS + index, guided) for index in range(count)]
        read = sum(is_read(trial, scene) for trial in trials)
        framed = sum(trial.is_framed for trial in trials)
        rows.append([name, read / count, framed / count, median(t.seconds for t in trials)])
    table(
        f"A page in frame, for {count} simulated users (synthetic)",
        ["", "Whole page read within 10 s", "All four corners in view", "Median seconds to aim"],
        rows,
    )
