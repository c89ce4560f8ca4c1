"""Words in capitals, and abbreviations."""

import re

_INITIALS = (
    "aa aaa abv atm dob faq fda gmt hiv irs isbn llc nhs otc pdf plc rda upc url usa usb uv vat"
)
_SHORT_WORDS = (
    "am an as at be by do go he hi if in is it lo me my no of oh ok on or ox so to up us we"
)
_SHORTENED = {
    "approx": "approximately",
    "amt": "amount",
    "dr": "Dr",
    "exp": "expiry",
    "ii": "two",
    "iii": "three",
    "ltd": "limited",
    "mr": "Mr",
    "mrs": "Mrs",
    "qty": "quantity",
    "st": "St",
    "wt": "weight",
}
WORD = r"[^\W\d_²³¹¼-¾]+(?:['’][^\W\d_]+)?"  # noqa: RUF001


def word(found: re.Match[str]) -> str:
    """Lowers a word in capitals, which a voice would spell out, unless it really is initials."""
    printed, plain = found[0], found[0].lower()
    if plain in _SHORTENED:
        return _SHORTENED[plain]
    if len(printed) == 1 or not printed.isupper():
        return printed
    is_initials = (
        plain in _INITIALS.split()
        or (len(plain) == 2 and plain not in _SHORT_WORDS.split())
        or (plain == "us" and not found.string.isupper())
        or (len(plain) <= 6 and plain.isascii() and not re.search("[aeiouy']", plain))
    )
    # Between other letters, a lone A is said as the article unless stops join them.
    return (
        (".".join(printed) + "." if "A" in printed else " ".join(printed)) if is_initials else plain
    )
