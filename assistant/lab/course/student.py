"""The student's own model: where it lies, and how it is marked."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from tqdm import tqdm

from assistant.hands.model import HandModel
from assistant.hands.recognizer import recognize_photo
from assistant.hands.specs import FINDER, HAND
from assistant.lab.course import draw, plots
from assistant.lab.course.lesson import Lesson, shown
from assistant.lab.course.material import Case
from assistant.lab.course.show import Illustration, note
from assistant.lab.evaluation.metrics import CLASSES, confusion, macro_f1
from assistant.paths import EXPORTS

PAGE = 6  # mistakes shown on one page


def model_folder(lesson: Lesson) -> Path:
    """The student's model or, if there is none yet, ours."""
    folder = lesson.folder / "model"
    if all((folder / name).exists() for name in (FINDER.file, HAND.file)):
        note(f"This lesson uses your own model, in `{shown(folder)}`.")
        return folder
    note("You have no model from lesson 4 yet, so this lesson uses the one in `exports/`.")
    return EXPORTS


class Marks:
    """A model's guess for each case, with its score and its mistakes."""

    def __init__(self, model: HandModel, cases: Sequence[Case]):
        self.seen = [recognize_photo(case.image, model) for case in tqdm(cases, "marking")]
        self.truth = [case.gesture for case in cases]
        self.guesses = [seen.gesture for seen in self.seen]
        self.f1 = macro_f1(self.truth, self.guesses)
        self.wrong = [
            number
            for number, (truth, guess) in enumerate(zip(self.truth, self.guesses, strict=True))
            if truth is not guess and (truth.acts or guess.acts)
        ]
        self.pages = max(-(-len(self.wrong) // PAGE), 1)

    def confusion(self) -> Illustration:
        counts = pd.DataFrame(confusion(self.truth, self.guesses), CLASSES, CLASSES)
        return plots.matrix(counts, "true gesture", "guess")

    def mistakes(self, page: int) -> Illustration:
        """One page of mistakes. Only skeletons are drawn, because the photos show people."""
        panels = {}
        for number in self.wrong[PAGE * (page - 1) : PAGE * page]:
            hands = self.seen[number].hands
            title = f"{number}: {self.truth[number]}\ntaken for {self.guesses[number]}"
            panels[title] = draw.skeleton(hands[0].landmarks if hands else None)
        alt = "The skeletons that the model saw in photos that it got wrong."
        return plots.sheet(panels or {"No mistakes": draw.skeleton(None)}, alt)
