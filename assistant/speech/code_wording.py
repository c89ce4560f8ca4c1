"""The sentences for a barcode or a QR code."""

from assistant.findings import Coded, Expiry, Lookup
from assistant.notation import MONTHS

LONGEST_QUOTE = 300  # letters: a code can hold thousands
_LOOKUPS = {
    Lookup.UNKNOWN: "Open Food Facts does not know it",
    Lookup.FAILED: "I could not ask Open Food Facts just now",
}


def about_code(code: Coded) -> list[str]:
    """A code that is only an aside to a thing's name is not told of for its bare number."""
    expiry = _expiry(code.expiry) if code.expiry else []
    if code.note:
        return [f"You named this code: {code.note}", *expiry]
    if code.product:
        return [f"Open Food Facts says: {code.product}", *expiry]
    if code.is_aside and not (code.site or code.is_label):
        return expiry
    return [_contents(code), *expiry, *([_LOOKUPS[code.lookup]] if code.lookup in _LOOKUPS else [])]


def _contents(code: Coded) -> str:
    kind = "A QR code" if "QR" in code.format else "A code"
    if code.is_label:
        return "A handlens label with no name yet. You can name it under Teach"
    if code.site:
        return f"{kind} with a link to {code.site}"
    if code.number:
        return f"Barcode {code.value if code.value.isdigit() else code.printed_number}"
    if code.network is not None:  # its password is not for the room to hear
        return f"{kind} for the Wi-Fi network {plain(code.network)}"
    text = plain(code.value)
    if len(text) > LONGEST_QUOTE:
        return f"{kind} with a long text. It begins: {text[:LONGEST_QUOTE].rsplit(' ', 1)[0]}"
    return f"{kind} that says: {text}"


def _expiry(expiry: Expiry) -> list[str]:
    day = f"{expiry.day.day} {MONTHS[expiry.day.month - 1]} {expiry.day.year}"
    kind = "Best before" if expiry.is_best_before else "Expiry date:"
    return [f"{kind} {day}", *(["That date has passed"] if expiry.is_past else [])]


def plain(text: str) -> str:
    """Anyone can print a code, so nothing in it may steer a terminal."""
    return " ".join("".join(sign if sign.isprintable() else " " for sign in text).split())
