"""Picks the brand and the flavour out of the print on a packet, and leaves the scraps."""

import re
from collections.abc import Iterable, Sequence

from assistant.scene.evidence import Evidence
from assistant.scene.naming.extent import Extent
from assistant.scene.print.layout import edges_touched
from assistant.scene.print.line import Line
from assistant.speech.english import folded, singulars

# The odds that a line's least certain letter needs. A known word vouches for itself, so needs less.
SURE_OF_NAME, SURE_OF_LINE, SURE_OF_KNOWN_WORD = 0.94, 0.85, 0.7
# The least height of a brand, and of a flavour, as a share of the tallest line's.
PROMINENT, NOTICEABLE = 0.6, 0.3
MOST_WORDS = 5
# The vocabulary's fruit and vegetables count as flavours too.
FLAVOURS = (
    "almond,bacon,barbecue,basil,bbq,beef,berry,blackcurrant,camomile,caramel,chamomile,cheddar"
    ",cheese,chicken,chili,chilli,chocolate,cinnamon,cranberry,curry,decaf,decaffeinated,diet"
    ",earl grey,ham,hazelnut,honey,lamb,lavender,maple,mint,mocha,paprika,peanut,peppermint,pork"
    ",salmon,salt,salted,semi skimmed,skimmed,soya,spicy,strawberries,sugar free,toffee,tuna"
    ",turkey,unsalted,unsweetened,vanilla,vinegar,wholemeal,zero"
)
STRENGTH = re.compile(r"\d[\d.,]* ?(?:mg|mcg|µg|iu)\b", re.I)
SALES_TALK = {"new", "neu", "extra", "original", "premium", "quality", "bio", "classic", "free"}


def label_of(
    evidence: Evidence, extent: Extent | None, contents: Sequence[str] = ()
) -> tuple[str, ...]:
    """The brand and flavour on a thing, less the words in `contents`, which are said already."""
    namer, lines = evidence.tools.namer, evidence.print_on(extent)
    tallest = max((line.height for line in lines), default=0)
    whole = [line for line in lines if _is_whole(line, lines, evidence)]
    # A medicine is its name and strength, however large the pharmacy's or the patient's name is.
    medicine = evidence.belief("medical item") >= 0.2
    if medicine and (strengths := list(filter(_gives_a_strength, whole))):
        return (max(strengths, key=lambda line: line.height).text,)
    grown = (namer.things[index] for index in namer.members("fruit", "vegetable"))
    flavours = {*FLAVOURS.split(","), *(word for t in grown for word in (t.name, *t.synonyms))}
    brands, tastes = [], []
    for line in sorted(whole, key=lambda line: -line.height):
        words = _without(line.text, contents)
        if _mentions(words, flavours):
            if line.sureness >= SURE_OF_KNOWN_WORD and line.height >= NOTICEABLE * tallest:
                tastes.append((line, words.lower()))
        elif (
            _may_be_a_name(words)
            and line.sureness >= SURE_OF_NAME
            and line.height >= PROMINENT * tallest
        ):
            brands.append((line, words.title() if words.isupper() else words))
    return tuple(dict.fromkeys([*_downward(brands[:2]), *_downward(tastes[:2])]))


def is_wordlike(text: str) -> bool:
    """Whether it holds a word that could be said. Three letters are too often part of one."""
    return any(
        len(word) >= 4
        and re.search("[aeiouy]", word)
        and not re.search(r"[^aeiouy]{5}|(.)\1\1", word)
        for word in folded(text).split()
        if word.isalpha() and word.isascii()
    )


def largest_lines(lines: Sequence[Line]) -> tuple[str, ...]:
    """The text of the three largest lines that are surely read, in reading order."""
    sure = [line for line in lines if line.sureness >= SURE_OF_KNOWN_WORD and len(line.text) > 2]
    largest = sorted(sure, key=lambda line: -line.height)[:3]
    return tuple(_downward((line, line.text) for line in largest))


def heading(evidence: Evidence, least: float = 0, most: int = 2) -> str:
    """The largest lines that are surely read, and no scraps. `least` is a share of the picture."""
    shortest = least * evidence.picture.size.min()
    lines = [line for line in evidence.print_on(None) if line.height >= shortest]

    def is_sure(line: Line) -> bool:
        needed = SURE_OF_KNOWN_WORD if len(line.text.split()) > 2 else SURE_OF_LINE
        return line.sureness >= needed and not edges_touched([line], *evidence.picture.size)

    sure = sorted(filter(is_sure, lines), key=lambda line: -line.height)
    # A number means little with no label, unless it is a display's reading, which stands out.
    if sure and re.fullmatch(r"-?\d+[.,:]\d+.{0,3}", sure[0].text):
        return sure[0].text
    fit = [line for line in sure if is_wordlike(line.text) and not re.search(r"\d", line.text)][
        :most
    ]
    large = [line for line in fit if line.height >= NOTICEABLE * fit[0].height]
    return ", ".join(text.rstrip(",.:") for text in _downward((line, line.text) for line in large))


def _gives_a_strength(line: Line) -> bool:
    name = STRENGTH.split(line.text)
    return len(name) > 1 and is_wordlike(name[0]) and line.sureness >= SURE_OF_LINE


def _may_be_a_name(words: str) -> bool:
    """Whether it may be a brand, not a field with a colon, sales talk or part of a sentence."""
    partway = (words[:1].islower() and " " in words) or ":" in words
    return is_wordlike(words) and not partway and not set(folded(words).split()) <= SALES_TALK


def _is_whole(line: Line, lines: Sequence[Line], evidence: Evidence) -> bool:
    """Whether a line is short, not cut by a hyphen, an edge or a hand, and no stump of another."""
    words, picture = folded(line.text), evidence.picture
    stump = any(
        words in (o := folded(other.text)) and words not in o.split() and words != o
        for other in lines
    )
    cut = (
        line.text.endswith("-")
        or edges_touched([line], *picture.size)
        or picture.is_hidden(line.corners).any()
    )
    return 0 < len(words.split()) <= MOST_WORDS and not stump and not cut


def _without(text: str, contents: Sequence[str]) -> str:
    """ "Apple juice" is only "Apple" once juice has been said, but "milk free" stays whole."""
    words = text.strip(" -.,:;!|").split()
    said = {folded(word) for word in contents}
    return " ".join(words[:-1] if words and folded(words[-1]) in said else words)


def _mentions(text: str, wanted: set[str]) -> bool:
    plain = folded(text)
    forms = {form for word in plain.split() for form in (word, *singulars(word))}
    return bool(forms & wanted) or any(words in plain for words in wanted if " " in words)


def _downward(lines: Iterable[tuple[Line, str]]) -> list[str]:
    """The words, in the order in which their lines are read, whichever way up they are."""

    def depth(line: Line) -> float:
        down = line.corners[3] - line.corners[0]
        return float(line.corners.mean(0) @ down) / max(line.height, 1)

    return [words for _, words in sorted(lines, key=lambda pair: depth(pair[0]))]
