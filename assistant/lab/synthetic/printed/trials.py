"""Whole pictures that test the reader, in wordings and fonts that were never used in training."""

from collections.abc import Sequence

import cv2
import numpy as np

from assistant.lab.synthetic.printed import ink, texts
from assistant.lab.synthetic.printed.fonts import Font
from assistant.lab.synthetic.printed.panels import Row, panel
from assistant.lab.synthetic.printed.photo import askew, ink_and_paper, photographed, stamp
from assistant.lab.synthetic.printed.texts import one_of

Rng = np.random.Generator
Families = Sequence[Sequence[Font]]


def line(families: Families, rng: Rng, harshness: float) -> tuple[np.ndarray, str]:
    """A dose, a price or a date, 16 to 44 pixels to the em, badly photographed."""
    text, pixels = one_of(rng, (_dose, _price, _date))(rng), int(rng.integers(16, 45))
    printed = ink.typeset(text, _font(families, text, rng).sized(pixels))
    colour, paper = ink_and_paper(rng)
    surface = np.full((200, max(printed.shape[1] + 120, 640), 3), paper, np.float32)
    stamp(surface, printed, (surface.shape[1] - printed.shape[1]) / 2, 85, colour)
    return _shot(surface, paper, 0.72 * pixels, rng, harshness), text


def display(
    digits: Families, families: Families, room: np.ndarray, rng: Rng
) -> tuple[np.ndarray, list[str]]:
    """A thermometer, scale, timer or meter, and the reading in each of its rows."""

    def number(low: float, high: float, places: int = 0) -> str:
        return f"{rng.uniform(low, high):.{places}f}"

    pressure = [("SYS", number(90, 190), ""), ("DIA", number(50, 110), "")]
    kinds: tuple[list[Row], ...] = (
        [("", number(35, 41, 1), "°C")],
        [("", number(96, 104, 1), "°F")],
        [("", number(-24, 9), "°C")],
        [("", number(40, 130, 1), "kg")],
        [("", number(5, 2500), "g")],
        [("", number(2, 19, 1), "mmol/L")],
        [("", f"{number(0, 23)}:{rng.integers(60):02}", "")],
        [("", number(0, 240, 2), "V")],
        [*pressure, ("PULSE", number(45, 130), "")],
    )
    rows = [(label, value.replace("-0", "0"), unit) for label, value, unit in one_of(rng, kinds)]
    face, pixels = one_of(rng, one_of(rng, digits)), rng.uniform(36, 220 / len(rows) ** 0.7)
    glass, _ = panel(
        rows,
        pixels,
        lambda text, size: ink.typeset(text, face.sized(round(size))),
        lambda text, size: ink.typeset(text, _font(families, text, rng).sized(round(size))),
        room,
        rng,
    )
    casing = np.full(3, rng.uniform(30, 245), np.float32)
    below, beside = (
        max(int(side - own) // 2, 60) for side, own in zip((720, 1280), glass.shape, strict=False)
    )
    surface = cv2.copyMakeBorder(glass, below, below, beside, beside, 0, value=casing.tolist())
    return _shot(surface, casing, min(pixels, 50), rng), [row[1] for row in rows]


def _shot(
    surface: np.ndarray, around: np.ndarray, letters: float, rng: Rng, harshness: float = 1
) -> np.ndarray:
    matrix = askew(surface.shape, rng.normal(0, 3), 0.025, rng)
    seen = cv2.warpPerspective(surface, matrix, surface.shape[1::-1], borderValue=around.tolist())
    return photographed(seen, letters, rng, harshness)


def _font(families: Families, text: str, rng: Rng) -> Font:
    able = [fit for family in families if (fit := [f for f in family if f.letters >= set(text)])]
    return one_of(rng, one_of(rng, able))


def _dose(rng: Rng) -> str:
    count = one_of(rng, ("1", "2", "3", "½", "¼", "¾", "1½", "1/2", "1-2"))
    amount = one_of(
        rng, ("0.5", "2.5", "7.5", "0.125", "1.25", "5", "10", "20", "75", "100", "500")
    )
    unit, hours = one_of(rng, ("mg", "ml", "mcg", "\N{MICRO SIGN}g")), one_of(rng, (4, 6, 8, 12))
    forms = (
        f"Take {count} tablet every {hours} hours",
        f"Give {amount} {unit} twice a day",
        f"Children <{hours} years: {amount}{unit}",
        f"AMLODIPINE {amount} {unit}",
        f"No more than {rng.integers(2, 13)} in 24 hours",
    )
    return one_of(rng, forms)


def _price(rng: Rng) -> str:
    price = f"{one_of(rng, '$£€')}{10 ** rng.uniform(-0.5, 3.3):,.2f}"
    forms = ("Now only {}", "Amount payable {}", "Refund -{}", "{} a month", "{}")
    return one_of(rng, forms).format(price)


def _date(rng: Rng) -> str:
    lead = one_of(rng, ("Expires", "Sell by", "Issued", "Appointment on", "EXP"))
    return f"{lead} {texts.date(rng)}"
