"""All that the models make of one picture. Each part is computed once, and only if it is needed."""

import math
from functools import cached_property

import numpy as np

from assistant.findings import Reason
from assistant.scene.codes.decoding import CodesInView, scan
from assistant.scene.jobs import Job
from assistant.scene.light import colour_of_light
from assistant.scene.models.captioner import Check, Prompt, Written
from assistant.scene.models.embedder import PATCHES, UNFOCUSED, Patches, centres, focus_on
from assistant.scene.models.segmenter import Features
from assistant.scene.models.tools import Tools
from assistant.scene.naming.extent import Extent
from assistant.scene.picture import Box, Picture
from assistant.scene.print.line import Line
from assistant.scene.print.printed import PrintInView

SPOTS_ACROSS = 9
SPOTS = centres(SPOTS_ACROSS)
SPOT_WIDTH = 0.06  # as a share of the picture
LABEL_LINES = 8  # only this many of the largest lines are read for a label
HAND_WEIGHT = -4.0  # the log-weight of a patch in which a hand was painted out


class Evidence:
    def __init__(self, picture: Picture, tools: Tools, check: Check, flaw: Reason | None = None):
        self.picture, self.tools, self.check, self.flaw = picture, tools, check, flaw
        self._patches: dict[tuple[Box, int], Patches] = {}
        self._extents: dict[tuple[float, ...], list[Extent]] = {}
        self._agreements: dict[str, float] = {}

    def view(
        self, box: Box | None = None, focus: np.ndarray = UNFOCUSED, evenly: bool = False
    ) -> np.ndarray:
        """The namer's vector of a crop, or of the whole picture; or one for each row of `focus`."""
        box = box or self.picture.box
        places = box[:2] + PATCHES * np.subtract(box[2:], box[:2])
        hand = HAND_WEIGHT * self.picture.is_hidden(places)
        return self._seen(box, 0).pooled(focus + hand, evenly)

    def turned_view(self, quarters: int) -> np.ndarray:
        return self._seen(self.picture.box, quarters).pooled()

    def survey(self) -> None:
        """Does the slow part of naming that does not depend on where a finger will point."""
        _ = self.features, self.spots, self.print.large, self.scan

    def without(self, hand: Extent) -> "Evidence":
        return Evidence(self.picture.without(hand.mask), self.tools, self.check, self.flaw)

    def close_up(self, box: Box) -> "Evidence":
        return self._of(self.picture.cut(box))

    @cached_property
    def upright(self) -> "Evidence":
        """The evidence for the picture turned so that its print is upright; itself, if it is so."""
        lines = [line for line in self.print_on(None) if len(line.text) > 3]
        right, down = sum((line.corners[1] - line.corners[0] for line in lines), np.zeros(2))
        quarters = round(math.atan2(down, right) / (math.tau / 4)) % 4 if len(lines) > 1 else 0
        return self._of(np.rot90(self.picture.pixels, quarters)) if quarters else self

    @cached_property
    def spots(self) -> np.ndarray:
        """The namer's vector for each of SPOTS."""
        return self.view(focus=focus_on(SPOTS, SPOT_WIDTH), evenly=True)

    @cached_property
    def features(self) -> Features:
        self.check()
        return self.tools.segmenter.see(self.picture.pixels)

    def extents(self, at: np.ndarray) -> list[Extent]:
        """The extents of the things that the pixel may be part of, from smallest to largest."""
        if (place := tuple(at.tolist())) not in self._extents:
            size = self.picture.size
            readings = zip(*self.tools.segmenter.masks(self.features, at / size), strict=True)
            extents = (Extent.at(logits > 0, size, at, float(score)) for logits, score in readings)
            self._extents[place] = sorted(extents, key=lambda extent: extent.share)
        return self._extents[place]

    @cached_property
    def print(self) -> PrintInView:
        return PrintInView(self.picture.pixels, self.tools.ocr, self.check, self.picture.own_lines)

    @cached_property
    def scan(self) -> CodesInView:
        """The codes that a quick look finds."""
        return scan(self.picture.pixels)

    @cached_property
    def light(self) -> np.ndarray:
        return colour_of_light(self.picture.pixels)

    def print_on(self, extent: Extent | None) -> list[Line]:
        """The largest lines on a thing, and none from behind it; or those of the whole picture."""
        boxes = [box for box in self.print.large.boxes if not extent or extent.holds(box.mean(0))]
        return self.print.legible(boxes[:LABEL_LINES])

    def belief(self, *groups: str) -> float:
        """The namer's belief that the whole picture shows a thing in one of these groups."""
        return float(self._odds[self.tools.namer.members(*groups)].sum())

    @cached_property
    def _odds(self) -> np.ndarray:
        return self.tools.namer.odds(self.view())

    def yes_log_odds(self, question: str) -> float:
        """The captioner's log-odds that the answer to the question is yes."""
        if question not in self._agreements:
            pixels = self.picture.pixels
            self._agreements[question] = self.tools.captioner.yes_log_odds(
                pixels, question, self.check
            )
        return self._agreements[question]

    def written(self, prompt: Prompt) -> Written:
        return self.tools.captioner(self.picture.pixels, prompt, self.check)

    def _of(self, pixels: np.ndarray) -> "Evidence":
        return Evidence(Picture.of(pixels, Job()), self.tools, self.check, self.flaw)

    def _seen(self, box: Box, quarters: int) -> Patches:
        if (box, quarters) not in self._patches:
            self.check()
            pixels = np.ascontiguousarray(np.rot90(self.picture.cut(box), quarters))
            self._patches[box, quarters] = self.tools.namer.embedder.see(pixels)
        return self._patches[box, quarters]
