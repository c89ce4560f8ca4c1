"""The little grammar that names need."""

import re
from unicodedata import combining, normalize

_IRREGULAR = {
    "people": "person",
    "men": "man",
    "women": "woman",
    "children": "child",
    "feet": "foot",
    "teeth": "tooth",
    "mice": "mouse",
    "geese": "goose",
    "knives": "knife",
    "shelves": "shelf",
    "leaves": "leaf",
}
_SINGULAR_IN_S = re.compile(r"(?:ss|us|is|\b(?:gas|lens|canvas|thermos|atlas|news))$")
# Uncountable nouns, which take no "a".
_UNCOUNTED = re.compile(
    "bacon|beer|bleach|bread|broccoli|butter|candy|cereal|cheese|chocolate|coffee|conditioner|corn"
    "|cream|detergent|fabric|flour|food|fruit|furniture|garlic|ginger|glue|grass|gum|hair|ham|honey"
    "|jam|juice|ketchup|laundry|lettuce|liquor|lotion|luggage|mayonnaise|meat|medicine|medication"
    "|milk|money|mustard|oil|paper|pasta|perfume|popcorn|rice|salt|sand|sauce|shampoo|snow|soap"
    "|soda|soup|spinach|sugar|syrup|tape|tea|toast|tofu|toothpaste|vinegar|water|wine|yogurt"
)
_SOUNDS_LIKE_A_VOWEL = re.compile(r"(?!u[krst][aeioub]|uni|eu|one)[aeiou]|hour|(?:suv|lcd)\b")


def capitalised(text: str) -> str:
    initialism = re.match(r"(?:tv|dvd|usb|suv|id|qr)\b", text)
    end = initialism.end() if initialism else 1
    return text[:end].upper() + text[end:]


def folded(text: str) -> str:
    """The text's words in lower case and with no accents, which OCR often loses."""
    plain = "".join(c for c in normalize("NFKD", text.casefold()) if not combining(c))
    return " ".join(re.findall(r"\d+(?:[.,:/]\d+)*|[^\W\d_]+", plain))


def is_plural(name: str) -> bool:
    head = _head(name)
    return (
        head in _IRREGULAR
        or head == "skis"
        or (head.endswith("s") and not _SINGULAR_IN_S.search(head))
    )


def singulars(name: str) -> list[str]:
    """What the name may be the plural of."""
    start, space, last = name.rpartition(" ")
    if last in _IRREGULAR:
        return [start + space + _IRREGULAR[last]]
    endings = (("s", ""), ("es", ""), ("ies", "y"))
    return [name.removesuffix(end) + new for end, new in endings if name.endswith(end)]


def some_kind_of(group: str) -> str:
    return group if group.startswith("part of") else f"some kind of {group}"


def verb_for(name: str) -> str:
    return "are" if is_plural(name) else "is"


def with_article(name: str) -> str:
    if is_plural(name) or _UNCOUNTED.fullmatch(_head(name)):
        return name
    return f"an {name}" if _SOUNDS_LIKE_A_VOWEL.match(name) else f"a {name}"


def _head(name: str) -> str:
    """The word that the verb agrees with: "box", in "box of chocolates"."""
    return re.split(" (?:of|in|with) ", name.lower())[0].rpartition(" ")[2]
