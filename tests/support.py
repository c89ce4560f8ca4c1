"""A scripted user in front of an Assistant, with stand-ins for the models and the speaker."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from assistant.events import Ask, Cancel, Cue, Fault, Hush, Say, Seen, View
from assistant.findings import Caption, Coloured, Named, Page
from assistant.hands.mask import hand_mask
from assistant.hands.smoothing import Vote
from assistant.hands.types import Gesture, Hand, Recognition, Zoom
from assistant.interaction.assistant import Assistant
from assistant.lab.assets import sample
from assistant.result import Result
from assistant.scene import jobs
from assistant.scene.ask import QuestionJob
from assistant.scene.captions.describe import DetailJob
from assistant.scene.colour import ColourJob
from assistant.scene.naming.find import FindJob
from assistant.scene.naming.identify import IdentifyJob
from assistant.scene.print.read import ReadJob
from assistant.settings import Settings
from assistant.speech.wording import worded
from assistant.study.simulate import stick_hand as hand
from ui.page import STATIC

SAMPLE = STATIC / "sample.webm"
WIDTH, HEIGHT, PALM = 640, 480, 80
POSES = json.loads(Path(__file__).with_name("poses.json").read_text())


def room(seed=0):
    blobs = np.random.default_rng(seed).integers(0, 256, (12, 16, 3), np.uint8)
    return cv2.resize(blobs, (WIDTH, HEIGHT), interpolation=cv2.INTER_NEAREST)


def page(lines, size=(900, 600), letters=30):
    """`lines` are (x, y, text). For fractions and signs, see tests/scene/printing.py."""
    image = Image.new("RGB", size, "white")
    for x, y, text in lines:
        ImageDraw.Draw(image).text((x, y), text, "black", ImageFont.load_default(letters))
    return np.asarray(image)


def posed(pose, gesture="other", x=320, y=240):
    """A real skeleton: a rendered hand in one of POSES, with its palm's middle at x, y."""
    return Hand(np.array(POSES[pose]) * PALM / 100 + (x, y), Gesture(gesture), zoom=Zoom.HOLD)


def sideways(way):
    """A hand that points to the frame's right, or with -1 to its left."""
    upright = posed("point", "point", 0, 0)
    return replace(upright, landmarks=upright.landmarks @ [[0, way], [-way, 0]] + (320, 240))


def rendered(studio, pose, x, y, canvas):
    out, curled = (0, 0, 3, 0), (0, 78, 98, 50)
    angles = sample.POSES | {
        "palm": [(35, 0, -8, -10), (10, 0, 3, 0), out, (-8, 0, 3, 0), (-16, 0, 3, 0)],
        "fist": [(-14, 26, 30, 30), *[curled] * 4],
        "rock": [(-32, 28, 35, 35), out, curled, curled, (-14, 0, 3, 0)],
    }
    return sample.draw_hand(studio, canvas, np.array(angles[pose], float), 180, (x, y), 62)


def pointer_frames(studio):
    """A palm that moves right, a point to the left, the palm, a point to the right, and a fist."""
    wall = np.full((HEIGHT, WIDTH, 3), 150, np.uint8)
    palms = [rendered(studio, "palm", x, 270, wall) for x in range(320, 470, 5)]
    point = rendered(studio, "point", 320, 270, np.full((WIDTH, HEIGHT, 3), 150, np.uint8))
    left, right = (np.ascontiguousarray(np.rot90(point, turns)) for turns in (1, 3))
    fist = rendered(studio, "fist", 440, 270, wall)
    held = (palms[-1], left, palms[-1], right, fist)
    return [palms[0]] * 20 + palms + [frame for frame in held for _ in range(45)]


def default_answer(job):
    if isinstance(job, jobs.SurveyJob):
        return worded()
    if isinstance(job, DetailJob):
        return worded(Caption(("It is blue.",)))
    if isinstance(job, QuestionJob):
        return Result("An answer.")
    if isinstance(job, IdentifyJob):
        place = job.at or (0.7, 0.5)
        left = place[0] < 0.5
        outline = ((0.0, 0.0), (0.4, 1.0)) if left else ((0.6, 0.0), (1.0, 1.0))
        return worded(Named("mug" if left else "key", place=place, outline=outline))
    if isinstance(job, ColourJob):
        return worded(Coloured(("red",)))
    if isinstance(job, ReadJob):
        return worded(Page(("One. Two. Three.",), ("One.", "Two.", "Three.")))
    if isinstance(job, FindJob):
        return Result(f"{job.thing}, at 3 o'clock.")
    return Result("It has a table." if getattr(job, "detail", False) else "A kitchen.")


class User:
    """Each utterance plays for `speaking` seconds, and each job takes `thinking`."""

    def __init__(self, fps=30, speaking=0.5, thinking=0.0, **settings):
        self.assistant = Assistant(Settings(**{"aiming_help": False} | settings), self)
        self.fps, self.speaking, self.thinking = fps, speaking, thinking
        self.time, self.view, self.answer = 0.0, room(), default_answer
        self.events, self.frames, self.cut_off = [], {}, []
        self._vote = Vote()
        self._hands, self._playing, self._jobs, self._number = (), None, {}, 0
        self._kept, self.expects_faults = set(), False

    def step(self, frame, time, settings):
        seen = self._hands[0].gesture if self._hands else Gesture.NONE
        return Recognition(self._vote.update(seen, time, settings), self._hands)

    def do(self, seconds, *hands):
        """Each of `hands` is a Hand, or a function of the share of the time gone."""
        count = round(seconds * self.fps)
        for index in range(count):
            self.time += 1 / self.fps
            self._hands = tuple(h((index + 1) / count) if callable(h) else h for h in hands)
            frame = self.view.copy()
            shares = [h.landmarks / (WIDTH, HEIGHT) for h in self._hands]
            frame[hand_mask(shares, frame.shape) > 0] = 200, 150, 120
            self.frames[self._number] = bool(hands)
            self._kept.add(self._number)
            self._take(self.assistant.step(frame, self.time, self._number))
            self._number += 1
        return self

    def pinch(self, start, end, seconds=0.6, rest=0.2):
        zoom = Zoom.IN if end > start else Zoom.OUT
        self.do(seconds, lambda share: hand("pinch", gap=start + share * (end - start), zoom=zoom))
        return self.do(rest, hand("pinch", gap=end))

    def press(self, command):
        self._take(self.assistant.command(command, self.time))
        return self

    def hear(self, phrase):
        self._take(self.assistant.announce(phrase, self.time))
        return self

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def asked(self, kind):
        return [ask.job for ask in self.of(Ask) if type(ask.job) is kind]

    @property
    def said(self):
        return [say.phrase or say.text for say in self.of(Say)]

    @property
    def cues(self):
        return [cue.name for cue in self.of(Cue)]

    @property
    def shown(self):
        return self.of(View)[-1]

    def _take(self, events):
        self.events += events
        for event in events:
            assert self.expects_faults or not isinstance(event, Fault), event
            if isinstance(event, Say | Hush):
                self.cut_off += [self._playing[0].text] if self._playing else []
                self._playing = (event, self.time) if isinstance(event, Say) else None
            elif isinstance(event, Ask):
                assert event.job.frame in self._kept, "the page no longer has that frame"
                self._jobs[event.id] = event.job, self.time
            elif isinstance(event, Cancel):
                self._jobs.pop(event.id, None)
            elif isinstance(event, Seen):
                self._kept &= set(event.keep)
            elif isinstance(event, View):
                assert event.frozen is None or event.frozen in self._kept
        for request, (job, since) in list(self._jobs.items()):
            if self.time - since >= self.thinking and self._jobs.pop(request, None):
                self._take(self.assistant.answer(request, self.answer(job), self.time))
        if self._playing and self.time - self._playing[1] >= self.speaking:
            (say, _), self._playing = self._playing, None
            self._take(self.assistant.spoken(say.id, self.time))


def on_two_processes(*arguments):
    launch = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--nproc-per-node=2"]
    on_loopback = os.environ | {
        "GLOO_SOCKET_IFNAME": "lo",
        "PYTHONPATH": str(Path(__file__).parents[1]),
    }
    subprocess.run([*launch, "--local-addr=127.0.0.1", *arguments], check=True, env=on_loopback)
