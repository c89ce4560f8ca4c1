"""Asks about a single photo, minding any gesturing hand in it as the live app does."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from assistant.errors import BadInput
from assistant.findings import Named
from assistant.hands.model import HandModel
from assistant.hands.recognizer import CropModel, GestureModel
from assistant.hands.types import Gesture, Hand
from assistant.intents.rules import sought
from assistant.origin import Origin
from assistant.paths import EXPORTS
from assistant.profile import TaughtThing
from assistant.result import Result
from assistant.scene import jobs
from assistant.scene.ask import QuestionJob
from assistant.scene.captions.describe import DescribeJob, DetailJob
from assistant.scene.codes.names import with_notes
from assistant.scene.codes.products import Products
from assistant.scene.codes.scanning import ScanJob
from assistant.scene.colour import ColourJob
from assistant.scene.naming.find import FindJob
from assistant.scene.naming.identify import IdentifyJob
from assistant.scene.print.read import ReadJob
from assistant.scene.print.turning import read_turning
from assistant.scene.scene import Scene
from assistant.shares import Point
from assistant.speech.wording import worded

# A hand with a smaller palm than this share of the picture's longer side is a bystander's.
OWN_PALM = 0.06
PHOTO = Origin()


class Photos:
    """Images are RGB arrays, and places are pixels. An origin comes with a page of a Document."""

    def __init__(
        self,
        scene: Scene | None = None,
        hand_model: Path | GestureModel = EXPORTS,
        known: tuple[TaughtThing, ...] = (),
        notes: Mapping[str, str] | None = None,
        products_online: bool = False,
    ):
        """`known` and `notes` are a profile's taught things, and its names for codes.

        With `products_online`, the number of each product is sent to Open Food Facts.
        """
        self._known, self._notes = known, notes or {}
        self._products = Products() if products_online else None
        self._scene, self._hand_model = scene or Scene(), hand_model
        self._last: tuple[np.ndarray, Hand | None] | None = None

    def describe(self, image: np.ndarray, detail: bool = False) -> Result:
        return self._run(DescribeJob(detail=detail), image)

    def ask(self, image: np.ndarray, question: str, origin: Origin = PHOTO) -> Result:
        place, direction = self._place(image, None)
        job = QuestionJob(at=place, direction=direction, known=self._known, question=question)
        return self._run(job, image, origin)

    def find(self, image: np.ndarray, thing: str) -> Result:
        """A question in place of a thing is answered as a question."""
        if not (name := sought(thing, meant_as_search=True)):
            return self.ask(image, thing)
        return self._run(FindJob(thing=name, known=self._known), image)

    def read(self, image: np.ndarray, origin: Origin = PHOTO) -> Result:
        return self._run(ReadJob(), image, origin)

    def read_turning(self, frames: Iterable[np.ndarray]) -> Result:
        """Reads a label that runs round a thing, from a dozen or two frames of one whole turn."""
        return self._named(read_turning(frames, self._scene.run))

    def scan(self, image: np.ndarray, origin: Origin = PHOTO) -> Result:
        return self._named(self._scene.run(ScanJob(origin=origin), image))

    def identify(self, image: np.ndarray, at: Point | None = None, detail: bool = False) -> Result:
        """Names what is at the pixel, or else at a pointing fingertip, or else the main subject."""
        place, direction = self._place(image, at)
        result = self._run(IdentifyJob(at=place, direction=direction, known=self._known), image)
        if detail and (named := result.first(Named)) and (name := result.name_to_describe):
            more = self._run(DetailJob(at=named.place, name=name), image)
            return worded(*result.findings, *more.findings, origin=PHOTO)
        return result

    def colour(
        self, image: np.ndarray, at: Point | None = None, of: Result | None = None
    ) -> Result:
        """The colour at the pixel or a fingertip, or else `of` a named thing, or in the middle."""
        place, direction = self._place(image, at)
        if not place and of and (named := of.first(Named)):
            place = named.place
        return self._run(ColourJob(at=place, direction=direction), image)

    def _place(self, image: np.ndarray, at: Point | None) -> tuple[Point | None, Point]:
        height, width = image.shape[:2]
        if at and not (0 <= at[0] <= width and 0 <= at[1] <= height):
            raise BadInput(
                f"{at[0]:g},{at[1]:g} is outside the picture, which is {width}x{height}."
            )
        hand = self._hand(image)
        # A pointing hand with its thumb out can be taken for a pinch.
        pointing = hand and hand.gesture in (Gesture.POINT, Gesture.PINCH)
        if hand and pointing and (not at or np.hypot(*(hand.index - at)) < 0.3 * hand.size):
            (x, y), (right, down) = at or hand.index, hand.direction
            return (x / width, y / height), (right / width, down / height)
        return at and (at[0] / width, at[1] / height), (0.0, 0.0)

    def _run(self, job: jobs.Job, image: np.ndarray, origin: Origin = PHOTO) -> Result:
        job = replace(job, origin=origin)
        if not origin.lines and (hand := self._hand(image)):
            landmarks = tuple((x, y) for x, y in (hand.landmarks / image.shape[1::-1]).tolist())
            job = replace(job, hands=(landmarks,))
        return self._named(self._scene.run(job, image))

    def _named(self, result: Result) -> Result:
        result = with_notes(result, self._notes)
        return self._products.named(result) if self._products else result

    def _hand(self, image: np.ndarray) -> Hand | None:
        if not (self._last and np.array_equal(self._last[0], image)):
            model = self._model
            seen = (
                model.photo(image, thorough=False)
                if isinstance(model, CropModel)
                else model.photo(image)
            )
            own = seen.gesture.acts and seen.hands[0].size > OWN_PALM * max(image.shape)
            self._last = image.copy(), seen.hands[0] if own else None
        return self._last[1]

    @cached_property
    def _model(self) -> GestureModel:
        given = self._hand_model
        return CropModel(HandModel(given)) if isinstance(given, Path) else given
