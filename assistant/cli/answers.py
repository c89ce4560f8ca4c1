"""`handlens describe`, `identify` and `read`."""

from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

from assistant.cli.batch import ProgressLines, each, print_json
from assistant.cli.points import Place, parse_at, read_points
from assistant.errors import BadInput
from assistant.interaction.commands import Find, Question
from assistant.media import read_photo
from assistant.models import is_paper, load_model
from assistant.paper.scene import PaperOptions
from assistant.profile import load_profile
from assistant.scene.photos import Photos
from assistant.scene.scene import SceneOptions
from assistant.scene.vocabulary import DEFAULT, read_vocabulary
from assistant.scene.wording import worded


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
        image = read_photo(Path(file))
        if question:
            result = photos.ask(image, question)
        else:
            result = photos.find(image, thing) if thing else photos.describe(image, options.detail)
        _print(options, file, result.text, text=result.text)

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
    photos, load = _photos(options, reads=True), lru_cache(1)(read_photo)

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
            text = worded(*result.findings, *photos.colour(image, place.at, result).findings).text
        _print(options, place.file, text, name=result.name, kinds=result.kinds, text=text)

    return each(places, work)


def read(options: Namespace) -> int:
    photos = _photos(options, reads=True)

    def work(file: str) -> None:
        result = photos.read(read_photo(Path(file)))
        # `text` holds only what is printed, so that a program never takes our words for the page's.
        text, warning = (result.text, result.warning) if result.printed else ("", result.text)
        _print(options, file, f"{warning}\n{text}".rstrip(), text=text, warning=warning or None)

    return each(options.files, work)


def _photos(options: Namespace, reads: bool = False) -> Photos:
    """If it `reads`, the reader loads on another core while the other models do."""
    known = load_profile(options.profile, must_exist=True).known if options.profile else ()
    scene = scene_options(options).scene(report=ProgressLines())
    if reads:
        ThreadPoolExecutor(1).submit(lambda: scene.tools.ocr)  # a failure shows when it is used
    return Photos(scene, load_model(options.model), known)


def _print(options: Namespace, file: str, plain: str, **record: object) -> None:
    if options.json:
        print_json({"file": file, **record})
    else:
        print(f"{file}: {plain}", flush=True)
