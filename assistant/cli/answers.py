"""`handlens describe`, `identify` and `read`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np

from assistant.cli.batch import ProgressLines, each, print_json
from assistant.cli.points import Place, parse_at, read_points
from assistant.documents import Document
from assistant.errors import BadInput
from assistant.findings import Quotation
from assistant.interaction.commands import Find, Question
from assistant.media import Video, is_video
from assistant.models import is_paper, load_model
from assistant.origin import Origin
from assistant.paper.scene import PaperOptions
from assistant.profile import Profile, load_profile
from assistant.result import Result
from assistant.scene.naming.vocabulary import DEFAULT, read_vocabulary
from assistant.scene.photos import PHOTO, Photos
from assistant.scene.scene import SceneOptions
from assistant.speech.wording import page_number, worded

PAGE_BREAK = "\n\f"
FRAME_GAP, LONGEST_VIDEO = 0.4, 60  # seconds, for a video of a label that is being turned


def scene_options(options: Namespace) -> SceneOptions:
    if options.vocabulary:
        read_vocabulary(options.vocabulary)  # a mistake in it is reported before any download
    chosen = options.captioner, options.vocabulary or DEFAULT
    return (
        PaperOptions(*chosen, options.model) if is_paper(options.model) else SceneOptions(*chosen)
    )


def describe(options: Namespace) -> int:
    photos = _photos(options)
    question, thing = Question(options.ask or "").text, Find(options.find or "").text

    def work(file: str) -> None:
        if question:
            text = _asked_of_each_page(photos, Document.open(Path(file)), question)
        elif thing:
            text = photos.find(_first_page(Path(file)), thing).text
        else:
            text = photos.describe(_first_page(Path(file)), options.detail).text
        _print(options, file, text, text=text)

    return each(options.files, work)


def identify(options: Namespace) -> int:
    if bool(options.points) == bool(options.files):
        raise BadInput("identify needs either files or --points CSV.")
    at = parse_at(options.at) if options.at else None
    places = (
        read_points(options.points)
        if options.points
        else [Place(f, Path(f), at) for f in options.files]
    )
    photos, load = _photos(options, reads=True), lru_cache(1)(_first_page)

    def work(place: Place | BadInput) -> None:
        if isinstance(place, BadInput):
            raise place
        image = load(place.path)
        try:
            result = photos.identify(image, place.at, options.detail)
        except BadInput as error:
            raise BadInput(f"{place.file}: {error}") from error
        text = result.text
        if options.colour:
            colour = photos.colour(image, place.at, result)
            text = worded(*result.findings, *colour.findings, origin=PHOTO).text
        _print(options, place.file, text, name=result.name, kinds=result.kinds, text=text)

    return each(places, work)


def read(options: Namespace) -> int:
    photos = _photos(options, reads=True)

    def work(file: str) -> None:
        texts, warnings = [], []
        for result, origin in _readings(photos, Path(file)):
            # `text` holds only what is printed, so that no program takes our words for the page's.
            number = [page_number(origin)] if result.printed and origin.pages > 1 else []
            text, warning = (result.text, result.warning) if result.printed else ("", result.text)
            lead = " ".join([*number, warning]).strip()
            texts.append(text)
            warnings += [lead] if warning else []
            if not options.json:  # each page as soon as it is read
                print(f"{file}: {lead}\n{text}".rstrip(), flush=True)
        if options.json:
            text = PAGE_BREAK.join(texts)
            print_json({"file": file, "text": text, "warning": " ".join(warnings) or None})

    return each(options.files, work)


def _readings(photos: Photos, path: Path) -> Iterator[tuple[Result, Origin]]:
    if is_video(path):
        yield photos.read_turning(_frames_to_read(path)), PHOTO
    else:
        for sheet in Document.open(path):
            yield photos.read(sheet.pixels, sheet.origin), sheet.origin


def _frames_to_read(path: Path) -> Iterator[np.ndarray]:
    # The whole video is gone through first, so that a long one is refused before any slow reading.
    if any(seconds > LONGEST_VIDEO for seconds, _ in Video(path)):
        raise BadInput(f"{path}: a video to read may last up to {LONGEST_VIDEO} seconds.")
    for _, frames in groupby(Video(path), lambda timed: timed[0] // FRAME_GAP):
        yield next(frames)[1]


def _asked_of_each_page(photos: Photos, document: Document, question: str) -> str:
    """Asks a question about print of each page in turn, until one of them answers it."""
    first = ""
    for sheet in document:
        result = photos.ask(sheet.pixels, question, sheet.origin)
        quoted = result.first(Quotation)
        if not quoted or quoted.lines:
            return (
                f"{page_number(sheet.origin)} {result.text}" if document.pages > 1 else result.text
            )
        first = first or result.text
    return first


def _first_page(path: Path) -> np.ndarray:
    document = Document.open(path)
    if document.pages > 1:
        print(f"handlens: {path}: this is about page 1 of {document.pages}.", file=sys.stderr)
    return document.page(1).pixels


def _photos(options: Namespace, reads: bool = False) -> Photos:
    """With `reads`, the reader of print loads in the background, alongside the other models."""
    profile = load_profile(options.profile, must_exist=True) if options.profile else Profile()
    scene = scene_options(options).scene(report=ProgressLines())
    if reads:
        ThreadPoolExecutor(1).submit(lambda: scene.tools.ocr)  # a failure shows when it is used
    return Photos(scene, load_model(options.model), profile.known, profile.codes)


def _print(options: Namespace, file: str, plain: str, **record: object) -> None:
    if options.json:
        print_json({"file": file, **record})
    else:
        print(f"{file}: {plain}", flush=True)
