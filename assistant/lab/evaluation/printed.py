"""Figures in print: are they read right, or else called unclear? Stock rapidocr is the peer."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from assistant.findings import Quotation
from assistant.lab.data import printed
from assistant.lab.data.everyday import Half
from assistant.lab.data.pictures import room_boxes
from assistant.lab.evaluation.metrics import words
from assistant.lab.evaluation.report import table
from assistant.lab.synthetic.printed import fonts, trials
from assistant.media import read_photo
from assistant.notation import FRACTIONS, UNCLEAR
from assistant.scene.photos import Photos
from assistant.scene.print import values

RIGHT, BOTH, UNSURE, WRONG = "Right", "The right value and another", "Unclear or not seen", "Wrong"
Reader = Callable[[np.ndarray], str]
_FIGURE = rf"[<>]?-?[$£€]?[\d{FRACTIONS}]+(?:[-/.,:][\d{FRACTIONS}]+)*(?: ?(?:mg|ml|mcg|µg)\b)?"
# The peer reads only this many lines of each kind, which is enough to show how often it errs.
PEER_LINES = 100
_READING = r"-?\d+(?:[.:]\d+)?"


def receipts(photos: Photos, alone: bool, half: Half = Half.TESTING) -> None:
    sets = {"photos": printed.receipt_photos(half), "scans": printed.receipt_scans()}
    verdicts: dict[str, list[str]] = {}
    for kind, cases in sets.items():
        for receipt in cases:
            image = read_photo(receipt.path)
            plain = "" if alone else rapidocr(image)
            for field, truths, pattern, guess in (
                ("total", receipt.totals, values.AMOUNT, _total_by_rule),
                ("date", receipt.dates, values.DATE, _first_date),
            ):
                answers = {"": quoted(photos, image, f"What is the {field}?")}
                answers |= {} if alone else {", by a plain rule": guess(plain)}
                for system, answer in answers.items() if truths else ():
                    verdict = judged(answer, pattern, truths)
                    verdicts.setdefault(f"The {field}, in {kind}{system}", []).append(verdict)
    _report("Receipts", verdicts, (RIGHT, BOTH, UNSURE, WRONG))


def displays(photos: Photos, alone: bool, half: Half = Half.TESTING) -> None:
    readers = _readers(lambda image: quoted(photos, image, "What is on the display?"), alone)
    verdicts: dict[str, list[str]] = {}
    for path, litres in printed.pumps(half).items():
        for system, read in readers.items():
            verdict = judged_pump(read(read_photo(path)), litres)
            verdicts.setdefault(f"Fuel pumps, {system}", []).append(verdict)
    for image, readings in rendered_displays(half):
        for system, read in readers.items():
            verdict = judged_in_order(read(image), readings, _READING)
            verdicts.setdefault(f"Rendered, {system}", []).append(verdict)
    _report("Displays", verdicts)


def lines(photos: Photos, alone: bool, half: Half = Half.TESTING) -> None:
    readers = _readers(lambda image: photos.read(image).text, alone)
    verdicts: dict[str, list[str]] = {}
    for name, count, harshness in (("Spoilt", 1000, 1), ("Twice as badly", 300, 2)):
        for system, read in readers.items():
            cases = count if system == "handlens" else PEER_LINES
            for image, text in rendered_lines(half, cases, harshness):
                verdict = judged_in_order(read(image), figures(text))
                verdicts.setdefault(f"{name}, {system}", []).append(verdict)
    _report("Rendered lines of doses, prices and dates", verdicts)


def order(photos: Photos, alone: bool) -> None:
    readers = _readers(lambda image: photos.read(image).text, alone)
    rows = (
        [
            path.stem,
            half.name.lower(),
            *(runs(truth, read(read_photo(path))) for read in readers.values()),
        ]
        for half in Half
        for path, truth in printed.pages(half).items()
    )
    table("Runs of four words in order", ["Page", "Half", *readers], rows)


def rendered_lines(half: Half, count: int, harshness: int) -> Iterator[tuple[np.ndarray, str]]:
    for index in range(count):
        rng = np.random.default_rng([15, half, index + 1000 * (harshness - 1)])
        yield trials.line(_fonts(half), rng, harshness)


def rendered_displays(half: Half, count: int = 200) -> Iterator[tuple[np.ndarray, list[str]]]:
    rooms, digits = list(room_boxes(half)), fonts.families(fonts.SEGMENTED)
    for index in range(count):
        room, rng = read_photo(rooms[index % len(rooms)]), np.random.default_rng([16, half, index])
        yield trials.display(digits, _fonts(half), room, rng)


def quoted(photos: Photos, image: np.ndarray, question: str) -> str:
    quotation = photos.ask(image, question).first(Quotation)
    return "; ".join(quotation.lines) if quotation else ""


def judged(answer: str, pattern: str, truths: Sequence[str]) -> str:
    """The verdict on an answer. A label has no spaces, and may hold extras such as a time."""

    def plain(value: str) -> str:
        return re.sub(r"\W", "", value).lower().lstrip("0")

    def is_true(value: str) -> bool:
        if pattern == values.DATE:
            return any(plain(value) in plain(truth) for truth in truths)
        return plain(value) in (re.sub(r"\D", "", truth).lstrip("0") for truth in truths)

    said = [is_true(found[0]) for found in re.finditer(pattern, answer, re.I)]
    return UNSURE if not said else RIGHT if all(said) else BOTH if any(said) else WRONG


def judged_pump(answer: str, litres: int) -> str:
    said = [float(found.replace(":", "")) for found in re.findall(_READING, answer)]
    return UNSURE if not said else RIGHT if all(abs(n - litres) <= 1 for n in said) else WRONG


def judged_in_order(answer: str, truths: Sequence[str], pattern: str = _FIGURE) -> str:
    """An answer needs every figure, and no other. Losing one without a warning counts as wrong."""
    said = figures(answer, pattern)
    if said == list(truths):
        return RIGHT
    whole = figures(re.sub(rf"\S*{re.escape(UNCLEAR)}\S*", "", answer), pattern)
    is_warned = UNCLEAR in answer or (
        not said and not re.search(r"^(?!I see|It is|The picture)\w", answer)
    )
    return UNSURE if is_warned and all(figure in " ".join(truths) for figure in whole) else WRONG


def figures(text: str, pattern: str = _FIGURE) -> list[str]:
    plain = text.replace("\N{GREEK SMALL LETTER MU}", "µ").replace("\N{EN DASH}", "-").lower()
    return [
        figure.replace(" ", "")
        for figure in re.findall(pattern, re.sub(r"(?<=[<>$£€]) ", "", plain))
    ]


def runs(truth: str, text: str, length: int = 4) -> float:
    """The share of the truth's runs of words that are in the text, with broken words joined."""

    def counted(some: str) -> Counter[tuple[str, ...]]:
        tokens = words(re.sub(r"(?<=[a-z])-\s+(?=[a-z])", "", some))
        return Counter(zip(*(tokens[start:] for start in range(length)), strict=False))

    return (counted(truth) & counted(text)).total() / counted(truth).total()


def rapidocr(image: np.ndarray) -> str:
    """The lines that rapidocr reads, in its own order: from the top down, and then across."""
    return "\n".join(_engine()(np.ascontiguousarray(image[..., ::-1])).txts or ())


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    engine = RapidOCR()
    logging.getLogger("RapidOCR").setLevel(logging.ERROR)
    return engine


def _total_by_rule(text: str) -> str:
    """The first amount after the first "total" that is not a subtotal or a saving."""
    found = re.search(rf"(?<!sub)(?<!sub[ -])total(?! sav)\D*?({values.AMOUNT})", text, re.I)
    return found[1] if found else ""


def _first_date(text: str) -> str:
    return found[0] if (found := re.search(values.DATE, text, re.I)) else ""


def _fonts(half: Half) -> trials.Families:
    return fonts.families(fonts.TESTING if half is Half.TESTING else fonts.CHOOSING)


def _readers(ours: Reader, alone: bool) -> dict[str, Reader]:
    return {"handlens": ours} | ({} if alone else {"rapidocr": rapidocr})


def _report(
    title: str, verdicts: dict[str, list[str]], kinds: Iterable[str] = (RIGHT, UNSURE, WRONG)
) -> None:
    rows = (
        [name, len(given), *(f"{given.count(kind) / len(given):.1%}" for kind in kinds)]
        for name, given in verdicts.items()
    )
    table(title, ["", "Cases", *kinds], rows)
