"""Answers every kind of job. Each model is loaded when it is first needed."""

from dataclasses import dataclass
from functools import cache, cached_property, singledispatchmethod
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from assistant.intents import kinds
from assistant.intents.rules import understand
from assistant.scene import jobs, layout
from assistant.scene.captioner import Captioner, Check, Prompt, SmolCaptioner, TransformersCaptioner
from assistant.scene.colour import colour_of
from assistant.scene.embedder import Embedder
from assistant.scene.find import Finder
from assistant.scene.identify import ONLY_YOU, identify, target
from assistant.scene.jobs import Result
from assistant.scene.namer import Namer
from assistant.scene.ocr import Line, Ocr
from assistant.scene.picture import Picture
from assistant.scene.quality import BLURRED, COVERED, fault
from assistant.scene.store import Report, converted
from assistant.scene.taught import signature
from assistant.scene.vocabulary import DEFAULT, read_vocabulary
from assistant.scene.wording import capitalised, tidy

CAPTION = Prompt("Write a very short, simple caption for this photo.", " A", brevity=1.0)
DETAIL = Prompt("Describe this photo in detail.", " The photo shows", sentences=3, tokens=90)
NO_CAPTION = "I am not sure what is there. Try another angle, with your hand out of the way."
NO_TEXT = "I see no text that I can read. Hold it flat, about a forearm from the camera."
NEVER_GUESSED = kinds.Printed | kinds.Safety | kinds.HowMany | kinds.Who | kinds.Unclear
PAGE_PIXELS = 1280  # for finding lines; they are read at full size


@dataclass(frozen=True)
class SceneOptions:
    captioner: str | None = None  # a hub name or a folder, in place of our converted SmolVLM
    vocabulary: Path = DEFAULT

    def needs(self, job: jobs.Job) -> str | None:
        """The downloaded model that answers a job."""
        return job.NEEDS

    def scene(self, **callbacks: Any) -> "Scene":
        return Scene(self, **callbacks)


class Scene:
    def __init__(
        self,
        options: SceneOptions | None = None,
        report: Report = lambda stage, share: None,
        check: Check = lambda: None,
    ):
        self._options, self._report, self._check = options or SceneOptions(), report, check

    def load(self, part: str) -> None:
        """Loads and runs a model now, so that its first answer is as quick as the rest."""
        blank = Picture.of(np.zeros((480, 640, 3), np.uint8), jobs.Job())
        if part == "namer":
            identify(self.namer, self.ocr, blank, jobs.IdentifyJob(), lambda: None)
        elif part == "captioner":
            self.captioner(blank.pixels, Prompt("", tokens=2), lambda: None)
        else:
            box = np.array([[0, 0], [96, 0], [96, 32], [0, 32]])
            self.ocr.lines(blank.pixels, [box], lambda: None)
            layout.sentences(["Ready."])

    @cached_property
    def captioner(self) -> Captioner:
        if self._options.captioner:
            return TransformersCaptioner(self._options.captioner)
        return SmolCaptioner(converted("captioner", self._report))

    @cached_property
    def namer(self) -> Namer:
        things = read_vocabulary(self._options.vocabulary)
        embedder = Embedder(converted("namer", self._report))
        return Namer(embedder, things, lambda share: self._report("preparing", share))

    @cached_property
    def ocr(self) -> Ocr:
        return Ocr()

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self.namer)

    def run(self, job: jobs.Job, image: np.ndarray) -> Result:
        """`image` is the whole RGB frame."""
        problem = fault(image)
        # A colour needs no detail, and print may be legible in a picture that is poor as a whole.
        harmless = isinstance(job, jobs.ColourJob) and problem in (BLURRED, COVERED)
        if problem and not harmless and not isinstance(job, jobs.ReadJob):
            return Result(problem, doubt=True)
        result = self.answer(job, Picture.of(image, job))
        return Result(problem, doubt=True) if problem and result.text == NO_TEXT else result

    @singledispatchmethod
    def answer(self, job: jobs.Job, picture: Picture) -> Result:
        raise TypeError(f"No answer is registered for {job!r}")

    @answer.register
    def _(self, job: jobs.DescribeJob, picture: Picture) -> Result:
        if job.detail:
            detail, _ = self._say(picture.pixels, DETAIL)
            return detail if detail.text else Result("I cannot make out any more.", doubt=True)
        said, real_print = self._say(picture.pixels, CAPTION)
        caption = said.text
        if real_print is None:
            return said if caption else Result(NO_CAPTION, doubt=True)
        # A caption that invents print often has the thing wrong as well.
        doubt = (
            f"Possibly {caption[0].lower()}{caption[1:]}"
            if caption
            else "I am not sure what it is."
        )
        text = f"{doubt} The largest print says: {real_print}" if real_print else doubt
        return Result(text, printed=True)

    @answer.register
    def _(self, job: jobs.QuestionJob, picture: Picture) -> Result:
        if any(isinstance(intent, NEVER_GUESSED) for intent in understand(job.question)):
            return Result("I do not guess at that. Use Read to hear the print.", doubt=True)
        answer, _ = self._say(picture.pixels, Prompt(job.question, sentences=2, tokens=60))
        if not answer.text:
            return Result("I am not sure. For print, use Read.", doubt=True)
        return Result(f"I think: {answer.text}", printed=True)  # it may have been asked to read

    @answer.register
    def _(self, job: jobs.IdentifyJob, picture: Picture) -> Result:
        return identify(self.namer, self.ocr, picture, job, self._check)

    @answer.register
    def _(self, job: jobs.LookJob, picture: Picture) -> Result:
        views = self.namer.views(picture, target(picture, job), self._check)
        if self.namer.recognise(views, facing=False, known=()).is_a("body"):
            return Result(ONLY_YOU, doubt=True)
        return Result("", view=signature(views).astype("<f2").tobytes())

    @answer.register
    def _(self, job: jobs.DetailJob, picture: Picture) -> Result:
        opening = f" The {job.name} {'are' if job.name.endswith('s') else 'is'}"
        prompt = Prompt(f"Describe the {job.name} in one short sentence.", opening)
        sentence, _ = self._say(picture.square(target(picture, job), 0.6)[0], prompt)
        return sentence if len(sentence.text) > len(opening) else Result("")  # not the name alone

    @answer.register
    def _(self, job: jobs.ColourJob, picture: Picture) -> Result:
        patch, corner = picture.square(target(picture, job, 0.35), 0.09)
        square = corner + len(patch) * np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
        colour = f"{capitalised(colour_of(patch))}."
        return Result(colour, outline=picture.to_shares(square), lead_in="The colour is")

    @answer.register
    def _(self, job: jobs.FindJob, picture: Picture) -> Result:
        return self._finder(picture, job, self._check)

    @answer.register
    def _(self, job: jobs.ReadJob, picture: Picture) -> Result:
        lines = self._lines(picture.pixels)
        if not (paragraphs := layout.paragraphs(lines)):
            return Result(NO_TEXT)
        warnings = []
        if edges := layout.edges_touched([line for line in lines if line.text], *picture.size):
            warnings.append(f"The text runs off the {' and '.join(edges)} of the picture.")
        if any(not line.text for line in lines):
            warnings.append("Some of the text is not clear, and is left out.")
        sentences = (*warnings, *layout.sentences(paragraphs))
        return Result(
            "\n".join(paragraphs), sentences=sentences, warning=" ".join(warnings), printed=True
        )

    def _lines(self, pixels: np.ndarray) -> list[Line]:
        return self.ocr.lines(pixels, self.ocr.boxes(pixels, PAGE_PIXELS), self._check)

    def _say(self, pixels: np.ndarray, prompt: Prompt) -> tuple[Result, str | None]:
        """The words and, if they held invented print, the largest line that is really there."""
        lines = cache(lambda: [line for line in self._lines(pixels) if len(line.text) > 1])
        words, finished = self.captioner(pixels, prompt, self._check)
        sentences, invented = tidy(words, finished, lambda: " ".join(line.text for line in lines()))
        # The print is consulted only when the words claim some.
        said = Result(" ".join(sentences), printed=bool(lines.cache_info().currsize))
        if not invented:
            return said, None
        largest = max(
            lines(), key=lambda line: cv2.contourArea(line.corners.astype("f")), default=None
        )
        return said, largest.text if largest and len(largest.text) > 4 else ""
