"""Makes up lines of print, rich in figures. Their parts are in random order, to give no clues."""

import string
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

import numpy as np

from assistant.notation import FRACTIONS
from assistant.scene.naming.vocabulary import DEFAULT, read_vocabulary
from assistant.scene.print.trunk import SIGNS

T = TypeVar("T")
MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec March June July August October"
UNITS = "mg ml mL g kg l L oz lb mcg \N{MICRO SIGN}g IU % °C °F kcal kJ cm mm min h W V p ¢ tsp"
WORDS = (
    "take give every daily tablet tablets dose total subtotal tax cash change due price each per"
    " exp lot best before use by date qty no of to or at in on for the and a I is it if all oil"
    " ill Oslo solo loose old lids bill visa balance hours café crème jalapeño über süß Ø naïve"
)


def one_of(rng: np.random.Generator, choices: Sequence[T]) -> T:
    return choices[int(rng.integers(len(choices)))]


def digits(rng: np.random.Generator, count: int) -> str:
    return "".join(one_of(rng, "000112345678901") for _ in range(count))


def whole(rng: np.random.Generator, most: int = 3) -> str:
    return str(int(digits(rng, int(rng.integers(1, most + 1)))))


def decimal(rng: np.random.Generator) -> str:
    start = "" if rng.random() < 0.08 else whole(rng)
    return (
        f"{start}{one_of(rng, '....,') if start else '.'}{digits(rng, one_of(rng, (1, 2, 2, 3)))}"
    )


def fraction(rng: np.random.Generator) -> str:
    if rng.random() < 0.3:
        return one_of(rng, ("", "", f"{whole(rng, 1)} ")) + "/".join(
            one_of(rng, ("12", "14", "34", "13", "23", "18"))
        )
    return one_of(rng, ("", "", whole(rng, 1), f"{whole(rng, 1)} ")) + one_of(
        rng, FRACTIONS[:3] * 3 + FRACTIONS[3:5] + FRACTIONS
    )


def money(rng: np.random.Generator) -> str:
    amount = one_of(rng, (whole(rng), *[f"{whole(rng)}.{digits(rng, 2)}"] * 3, decimal(rng)))
    amount = f"{whole(rng, 2)},{digits(rng, 3)}.{digits(rng, 2)}" if rng.random() < 0.1 else amount
    form = one_of(rng, ("${}", "${}", "£{}", "£{}", "€{}", "{} €", "₹{}", "{}", "{}", "$ {}"))
    return "-" * (rng.random() < 0.12) + form.format(amount)


def date(rng: np.random.Generator) -> str:
    day, month, year = (int(rng.integers(*span)) for span in ((1, 32), (1, 13), (1990, 2045)))
    d, m, y, name = f"{day:02}", f"{month:02}", str(year)[2:], one_of(rng, MONTHS.split())
    parts = one_of(rng, ((d, m, y), (d, m, year), (m, d, year), (year, m, d), (m, year), (m, y)))
    figures = one_of(rng, "///..-").join(map(str, parts))
    named = f"{d} {name} {y}", f"{day} {name} {year}", f"{name} {day}, {year}", f"{d}{name}{y}"
    return one_of(rng, (figures, figures, one_of(rng, named), one_of(rng, named).upper()))


def figure(rng: np.random.Generator) -> str:
    kinds: list[Callable[[np.random.Generator], str]] = [whole, whole, decimal, fraction]
    number = one_of(rng, kinds)(rng)
    unit = one_of(rng, ("", " ")) + one_of(rng, UNITS.split())
    return one_of(
        rng,
        (
            *[number, number + unit, fraction(rng), money(rng), date(rng)] * 3,
            one_of(rng, f"<>≤≥±-+#({SIGNS}") + number,
            whole(rng, 2) + one_of(rng, "--\N{EN DASH}x\N{MULTIPLICATION SIGN}/") + whole(rng, 2),
            f"{whole(rng, 2)}:{digits(rng, 2)}",
            one_of(rng, "- ").join(digits(rng, int(rng.integers(2, 6))) for _ in range(2)),
            digits(rng, int(rng.integers(4, 13))),
        ),
    )


def word(rng: np.random.Generator) -> str:
    if rng.random() < 0.08:
        letters = one_of(rng, (string.ascii_uppercase + string.digits, string.printable[10:94]))
        return "".join(one_of(rng, letters) for _ in range(rng.integers(1, 7)))
    chosen = one_of(rng, one_of(rng, (WORDS.split(), _things())))
    cased = one_of(rng, (chosen, chosen, chosen.upper(), chosen.title()))
    return cased + one_of(rng, ("",) * 14 + tuple("::,.-"))


def line(rng: np.random.Generator) -> str:
    if rng.random() < 0.07:
        return one_of(rng, [*string.digits * 3, *"0000-ABCOISxX*", *FRACTIONS[:3]])
    count = one_of(rng, (1, 1, 1, 2, 2, 2, 3, 3, 4))
    return " ".join(one_of(rng, (figure, word))(rng) for _ in range(count))


def reading(rng: np.random.Generator) -> str:
    """What a display of seven segments may show."""
    if rng.random() < 0.04:
        return one_of(rng, ("Lo", "HI", "Err", "OFF", "End", "E1", "E3", "P2", "F8", "On"))
    number = one_of(
        rng,
        (
            *[whole(rng), f"{whole(rng)}.{digits(rng, 1)}", f"{whole(rng)}.{digits(rng, 2)}"] * 3,
            *[f"{whole(rng, 2)}:{digits(rng, 2)}"] * 2,
            f"{whole(rng, 2)}.{digits(rng, 3)}",
            digits(rng, int(rng.integers(2, 8))),
        ),
    )
    return "-" * (rng.random() < 0.07) + number


@cache
def _things() -> list[str]:
    return sorted({word for thing in read_vocabulary(DEFAULT) for word in thing.name.split()})
