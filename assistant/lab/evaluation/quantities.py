"""Measures whether a printed quantity keeps its value when spoken, with Whisper listening."""

import io
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from assistant.lab.evaluation.report import table
from assistant.lab.evaluation.speech import LISTENER, listener
from assistant.specs import VOICE
from assistant.speech.voices import LocalVoice

_UNITS = {
    "mg": r"mg\b|milligram",
    "\N{MICRO SIGN}g": "mcg|microgram|[µμ]g",
    "ml": r"ml\b|millilit",
    "g": r"\d ?g\b|\bgram",
    "kg": "kg|kilo",
    "oz": "oz|ounce",
}
_MONEY = {"£": "£|pound", "$": r"\$|dollar", "€": "€|euro"}
_FRACTIONS = {
    **dict.fromkeys(("½", "1/2"), r"half|1/2|½"),
    **dict.fromkeys(("¼", "1/4"), r"(?:a|1) quarter|1/4|¼"),
    **dict.fromkeys(("¾", "3/4"), r"3.quarters|3/4|¾"),
}


@dataclass(frozen=True)
class Quantity:
    printed: str
    numbers: tuple[str, ...]  # these have to be heard in this order, with no others
    marks: tuple[str, ...] = ()  # patterns that must all be heard: its sign, unit or fraction


def quantities(count: int, seed: int) -> Iterator[Quantity]:
    chance = random.Random(seed)
    for index in range(count):
        small, large = chance.randint(2, 12), chance.randint(13, 999)
        decimal = f"{chance.randint(1, 99)}.{chance.randint(1, 9)}"
        price = f"{chance.randint(2, 400)}.{chance.randint(1, 99):02}"
        (unit, its_name), (sign, currency), (fraction, its_words) = (
            chance.choice(list(kinds.items())) for kinds in (_UNITS, _MONEY, _FRACTIONS)
        )
        under, over = "under|less than|<", "over|more than|greater than|>"
        kinds = (
            Quantity(f"It holds {large} {unit}", (str(large),), (its_name,)),
            Quantity(
                f"GIVE {decimal}{unit.upper() if unit.isascii() else unit} NOW",
                (decimal,),
                (its_name,),
            ),
            Quantity(f"Use {decimal.replace('.', ',')} {unit}", (decimal,), (its_name,)),
            Quantity(f"Give .{small % 9 + 1} ml", (f"0.{small % 9 + 1}",), (_UNITS["ml"],)),
            Quantity(f"Dose: {small} 000 {unit}", (f"{small}000",), (its_name,)),
            Quantity(f"Total {sign}{price}", (price,), (currency,)),
            Quantity(f"Balance -{sign}{price}", (price,), (currency, "minus|negative|-")),
            Quantity(f"Children <{small} years", (str(small),), (under,)),
            Quantity(f"Adults >{small + 40} kg", (str(small + 40),), (over, _UNITS["kg"])),
            Quantity(
                f"Every {small}\N{EN DASH}{small + 2} hours",
                (str(small), str(small + 2)),
                (r"\d ?(?:to|-) ?\d",),
            ),
            Quantity(
                f"Store at -{small + 10}°C",
                (str(small + 10),),
                ("minus|negative|-", "celsius|° ?c"),
            ),
            Quantity(f"Take {fraction} tablet", (), (its_words,)),
            Quantity(f"Add {small % 4 + 1} {fraction} cups", (str(small % 4 + 1),), (its_words,)),
        )
        yield kinds[index % len(kinds)]


def is_kept(quantity: Quantity, heard: str) -> bool:
    """Whether the value survived. Whisper may write words or digits, so both become digits."""
    from transformers.models.whisper.english_normalizer import EnglishNumberNormalizer

    plain = re.sub(
        r"(?<=\d),(?=\d{3})|[.,!](?!\d)", "", heard.lower().replace("\N{FRACTION SLASH}", "/")
    )
    plain = re.sub(r"\bn[oa]ught\b", "zero", re.sub(r"(?<=[a-z])-(?=[a-z])", " ", plain))
    # The normaliser would turn "and a half" into a decimal, and so drop the word "half".
    text = re.sub(r"\bone\b", "1", EnglishNumberNormalizer()(plain.replace("and a half", "& half")))
    both = f"{plain} | {text}"
    # "Three pounds fifty" is 3.50, and "three pounds and five pence" is 3.05.
    cents = r"(\d+)(?: (?:pound|dollar|euro)s?)? (?:and )?¢?(\d\d?)\b(?: pence| cents?| penny|p)?"
    if re.search("[$£€]", quantity.printed):
        text = re.sub(cents, lambda found: f"{found[1]}.{found[2]:0>2}", text)
    numbers = re.findall(r"\d*\.?\d+", re.sub("|".join(_FRACTIONS.values()), "", text))
    has_marks = all(re.search(mark, both) for mark in quantity.marks)
    return has_marks and list(map(Fraction, numbers)) == list(map(Fraction, quantity.numbers))


def heard_back(alone: bool, count: int = 200, seed: int = 1) -> None:
    VOICE.fetch()
    voice, hear = LocalVoice(), listener()

    def ours(text: str) -> bytes:
        voice.record(text, buffer := io.BytesIO())
        return buffer.getvalue()

    rows = []
    # Whisper is slow, and the baseline is so far behind that a quarter of the cases shows it.
    speakers: list[tuple[str, Callable[[str], bytes], int]] = [("handlens", ours, count)]
    speakers += [] if alone else [("The same voice, given the print", voice, count // 4)]
    for name, say, cases in speakers:
        heard = [(case, hear(say(case.printed)).strip()) for case in quantities(cases, seed)]
        lost = [f'{case.printed} as "{text}"' for case, text in heard if not is_kept(case, text)]
        rows.append([name, cases, f"{1 - len(lost) / cases:.1%}", "; ".join(lost[:20])])
    table(f"Quantities, as {LISTENER} hears them", ["", "Cases", "Same value", "Misses"], rows)
