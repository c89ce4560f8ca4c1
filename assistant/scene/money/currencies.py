"""The currencies whose notes are known by name. To add one, add a row."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Currency:
    name: str  # in the plural, as it is spoken
    sign: str
    units: tuple[str, ...]  # its name as its notes print it, in the singular
    issuers: tuple[str, ...]  # words that only its issuers print
    note: str  # what the namer calls one of its notes
    colours: dict[int, str]  # each value, and its colour; "" if that does not tell it from the rest


CURRENCIES = (
    Currency(
        "dollars",
        "$",
        ("dollar",),
        ("federal reserve", "united states of america"),
        "dollar bill",
        dict.fromkeys((1, 2, 5, 10, 20, 50, 100), ""),
    ),
    Currency(
        "euros",
        "€",
        ("euro", "eypo", "eypq", "ebpo"),  # its Greek and its Cyrillic are read as Latin letters
        ("bce ecb",),
        "euro banknote",
        {5: "grey", 10: "red", 20: "blue", 50: "orange"}
        | {100: "green", 200: "yellow", 500: "purple"},
    ),
    Currency(
        "pounds",
        "£",
        ("pound",),
        ("bank of england", "bank of scotland", "clydesdale bank", "ulster bank"),
        "pound sterling banknote",
        {1: "green", 5: "turquoise", 10: "orange", 20: "purple", 50: "red", 100: ""},
    ),
    Currency(
        "rupees",
        "₹",
        ("rupee",),
        ("bank of india",),
        "indian rupee banknote",
        {1: "pink", 2: "red", 5: "green", 10: "brown", 20: "yellow-green", 50: "cyan"}
        | {100: "lavender", 200: "orange", 500: "grey", 2000: "magenta"},
    ),
)
