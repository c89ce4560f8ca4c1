"""Whether the key under a sliding finger is the one that is said, as the camera sways.

The hand model, the reader and the following are the real ones. Only the namer is stood in for,
by an answer of "keypad", and so the first key too has to come from the following.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from assistant.events import Say
from assistant.findings import Named
from assistant.hands.model import HandModel
from assistant.hands.recognizer import CropModel
from assistant.interaction.assistant import Assistant
from assistant.interaction.replay import replay
from assistant.lab.evaluation.composite import PointingHand
from assistant.lab.evaluation.report import table
from assistant.lab.synthetic import keypads
from assistant.lab.synthetic.printed.fonts import TESTING, families
from assistant.lab.synthetic.studio import Studio
from assistant.result import Result
from assistant.scene.jobs import Job
from assistant.scene.naming.identify import IdentifyJob
from assistant.scene.panel.keys import PanelJob
from assistant.scene.scene import Scene
from assistant.speech.english import folded
from assistant.speech.wording import worded

FPS, STOPS = 15, 6
# Seconds: before the hand comes, for its first rest, for each slide, and for each later rest.
BARE, FIRST, SLIDE, REST = 1.0, 1.4, 0.4, 0.6
TREMOR = 3.0  # pixels each way, at 5 Hz
OUTCOMES = ("Right", "Wrong", "Silent")


class _Visit:
    """A finger rests anywhere in the middle 60% of some keys, and last of all between two."""

    def __init__(self, studio: Studio, fonts: str, rng: np.random.Generator):
        styles = (kinds := families(fonts))[rng.integers(len(kinds))]
        font = styles[rng.integers(len(styles))]
        self.panel = panel = keypads.drawn_panel(keypads.some_rows(rng), font.sized, rng)
        self._sway, self._hand = keypads.Sway(rng), keypads.cut_out(PointingHand(studio, rng).on)
        labelled = [key for key in panel.keys if key.label]
        self.keys = [labelled[n] for n in rng.choice(len(labelled), STOPS, replace=False)]
        places = [key.middle + key.half * rng.uniform(-0.6, 0.6, 2) for key in self.keys]
        places.append(
            panel.keys[rng.integers(2)].middle + panel.pitch * np.eye(2)[rng.integers(2)] / 2
        )
        self.ends = BARE + FIRST + (SLIDE + REST) * np.arange(len(places))
        self._times = np.column_stack([self.ends - REST, self.ends]).ravel()
        self._path = np.repeat(places, 2, 0)

    def tip(self, time: float) -> np.ndarray:
        steady = [np.interp(time, self._times, along) for along in self._path.T]
        return steady + TREMOR * np.sin(2 * np.pi * 5 * time + np.arange(2))

    def frame(self, time: float, width: int = 1280) -> np.ndarray:
        finger = (self._hand, self.tip(time)) if time >= BARE else None
        return keypads.filmed(self.panel, self._sway.to_frame(time), finger, width)

    def is_true(self, words: str, time: float) -> bool:
        """Whether the finger was on that key in the last quarter of a second."""
        tips = [self.tip(time - ago) for ago in np.linspace(0, 0.25, 6)]
        keys = (key for key in self.panel.keys if _is_same(key.label, words))
        return any((np.abs(tip - key.middle) <= key.half).all() for key in keys for tip in tips)

    def nearest_print(self, scene: Scene, time: float) -> str:
        tip = keypads.in_frame(self.tip(time), self._sway.to_frame(time))
        lines = scene.evidence(Job(), self.frame(time)).print.page
        near = min(lines, key=lambda line: np.hypot(*(line.corners.mean(0) - tip)), default=None)
        return near.text if near else ""


def keys(scene: Scene, seeds: range = range(1000, 1020), fonts: str = TESTING) -> None:
    """The thresholds were chosen on seeds below 100, in the fonts for choosing."""
    studio, model = Studio(), CropModel(HandModel())
    ours, baseline, others = Counter[str](), Counter[str](), Counter[str]()
    for seed in seeds:
        visit = _Visit(studio, fonts, np.random.default_rng(seed))
        said = list(_keys_said(visit, scene, Assistant(recognizer=model.stream())))
        for key, end in zip(visit.keys, visit.ends, strict=False):
            heard = [words for time, words in said if time <= end]
            # A key that was crossed on the way is rightly said, but is no answer for this one.
            is_new = any(end - REST < time <= end for time, _ in said)
            is_told = heard and (is_new or _is_same(heard[-1], key.label))
            ours[_outcome(heard[-1] if is_told else "", key.label)] += 1
            baseline[_outcome(visit.nearest_print(scene, end), key.label)] += 1
        others["said"] += len(said)
        others["untrue"] += sum(not visit.is_true(words, time) for time, words in said)
        others["between"] += any(time > visit.ends[-1] - REST + 0.25 for time, _ in said)
    table(
        f"The key under the finger (synthetic): {ours.total()} rests on {len(seeds)} panels",
        ["", *OUTCOMES],
        [
            [name, *(f"{counts[o] / counts.total():.3f} ({counts[o]})" for o in OUTCOMES)]
            for name, counts in (("handlens", ours), ("The nearest print in the frame", baseline))
        ],
    )
    table(
        "Keys that are said as the finger slides (synthetic)",
        ["", "Count", "Of"],
        [
            ["Said of a key that the finger was not on", others["untrue"], others["said"]],
            ["Rests between two keys at which one was said", others["between"], len(seeds)],
        ],
    )


def _keys_said(visit: _Visit, scene: Scene, assistant: Assistant) -> Iterator[tuple[float, str]]:
    def answer(job: Job, _: np.ndarray) -> Result:
        if isinstance(job, PanelJob):
            return scene.run(job, visit.frame(job.frame / FPS))
        return worded(Named("keypad")) if isinstance(job, IdentifyJob) else Result("")

    times = (number / FPS for number in range(round(visit.ends[-1] * FPS)))
    for time, event in replay(((t, visit.frame(t, 640)) for t in times), assistant, answer):
        if isinstance(event, Say) and event.printed:
            yield time, event.text


def _is_same(label: str, words: str) -> bool:
    return folded(label) == folded(words)


def _outcome(words: str, label: str) -> str:
    return "Silent" if not folded(words) else "Right" if _is_same(label, words) else "Wrong"
