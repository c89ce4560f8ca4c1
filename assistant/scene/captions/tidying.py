"""Tidies what the captioner writes into what is worth hearing (main paper, 5.3)."""

import re
from collections.abc import Callable

from assistant.speech.english import capitalised, folded

NUMBER = "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|fifty|hundred"
_PICTURE = r"(?:image|photo|photograph|picture)"
_OWNER = (
    r"(?:(?:a|an|the|one|two|his|her|their|someone's|somebody's) )?"
    r"(?:(?:person|man|woman|child|human|left|right|open|blurry|small)(?:'s)? )*"
)
_HAND = (
    rf"\b{_OWNER}(?:hands?|fingers?|thumb)\b"
    r"(?! (?:sanitizer|soap|towel|cream|lotion|dryer|mixer|drive))"
)
_HOLDS = r"(?:is |are )?(?:hold(?:ing|s)(?: up| out| onto)?|point(?:ing|s)(?: at| to| towards?))"
_BESIDE = r"(?:touching|reaching for|and|with|in front of|over|on|near)"
_SIDE = (
    r",? (?:is |are )?(?:on|to|in|at) (?:the|its) (?:(?:far|upper|lower|top|bottom) )?"
    r"(?:left|right)\b(?: side| corner)?"
)
_CLOSE_UP = r"close[- ]up(?: view| shot)?|view|shot"
_SIGN = r"[\w -]{0,14}(?:gesture|(?:ok|okay|peace|hand) sign)"
_REWRITES = [
    # Filler.
    (rf"^(?:in|on) (?:this|the) {_PICTURE},? (?:we can see |i can see |there (?:is|are) )?", ""),
    (rf"^(?:this|the) {_PICTURE} (?:shows|depicts|features|contains|displays|is(?: of)?) ", ""),
    (rf"^an? (?:[\w-]+ ){{0,4}}?(?:{_PICTURE}|{_CLOSE_UP}) (?:of|shows) ", ""),
    (rf",? (?:is |are )?(?:visible |shown |seen )?in (?:this|the) {_PICTURE}\b", ""),
    # The model cannot count, and its word on a signal or a switch must not be acted on.
    (rf"(?<=family) of (?:{NUMBER})\b|(?<= of) (?:{NUMBER})(?= \w)", ""),
    (rf"\b(?:{NUMBER})(?: (?:{NUMBER}))*(?= \w)", "some"),
    (r"\b(?:red|green|yellow|amber) (?=(?:traffic |stop ?)?(?:light|signal))", ""),
    (r"(?<=light) (?:that |which )?(?:is|shows|has turned) (?:red|green|yellow|amber)\b", ""),
    (r",? (?:that |which )?(?:is|are) (?:(?:turned|switched) )?(?:on|off)(?= ?(?:[.,]|$))", ""),
    # Drops the end of a list that repeats an earlier item.
    (r"(, (\w+),.*), (?:and )?\2(?=[.,])", r"\1"),
    # Left and right, which the model gives at random.
    (rf"{_SIDE} of the (?:{_PICTURE}|frame)\b", ""),
    (rf"{_SIDE} of ", " beside "),
    (_SIDE, ""),
    # The user's own hand.
    (rf"^{_HAND} (?:{_HOLDS}|{_BESIDE}) ", ""),
    (rf"^(?:a person|someone) {_HOLDS} (?!{_HAND})", ""),
    (rf",? (?:is |are )?(?:being )?(?:held )?(?:in|by|with|and|on) {_HAND}[^,.]*", ""),
    (rf",? (?:is )?(?:making|giving|showing|doing) (?:an?|the) {_SIGN}", ""),
]
# A claim about print: a quotation, or a name or number past the first word.
_CLAIM = re.compile(
    r"""(?<= )(?:"[^"]*"?|“[^”]*”?|'[^']+'|[A-Z][^\s,]*"""
    r"|[a-z]*[$€£]?\d[\d.,:/]*(?: ?(?:m?[glm]|kg|mcg|oz|lbs?)\b)?)"
)
_PLAIN_WORDS = {
    "I",
    "TV",
    "CD",
    "DVD",
    "USB",
    "SUV",
    "ATM",
    "LED",
    "T-shirt",
    "Christmas",
    "Frisbee",
    "Wii",
}
# The model is looping if it writes a word three times running, or a longer phrase twice.
_LOOP = re.compile(r"\b(\w+)(?:,? \1\b){2}|\b(\w+(?: \w+){1,5}),?(?: and)? \2\b", re.I)
# Where one phrase of a sentence ends and the next begins.
_JOINT = re.compile(
    r"(?=,| (?:with|that|which|has|have|is|are|and|of|for|about|from|by|as|at|on|in|says?|reads?"
    r"|saying|reading|titled|called|named|labell?ed|shows|showing|displays|displaying)\b)"
)
# Words that mean nothing once what followed them has been cut.
_DANGLING = re.compile(
    r" (?:full|filled|covered|topped|made|next|close)$"
    r"|(?:^| \w+ )an? (?:pair|group|piece|couple|bunch|set|pile|lot)$",
    re.I,
)
# A phrase that only leads up to some print.
_LEAD_IN = re.compile(
    r"^(?:,| \w+(?: it)?)$"
    r"|\b(?:words?|text|title|heading|headline|label|name|number|letters?|time|date)\b"
)


def tidy(text: str, finished: bool, printed: Callable[[], str]) -> tuple[list[str], bool]:
    """Whole sentences about the scene, and whether the model was caught inventing print.

    `printed` gives the text that is really in the picture.
    """
    parts = [part.strip() for part in re.split(r"(?<=[.!?])\s+|\n+", text.strip()) if part.strip()]
    if parts and not finished and parts[-1][-1] not in ".!?":
        unfinished = parts.pop()
        parts = parts or [_cut_back(unfinished)]
    sentences: list[str] = []
    invented = False
    for part in parts:
        part = (
            _cut_back(part[: max(loop.end(1), loop.end(2))])
            if (loop := _LOOP.search(part))
            else part
        )
        checked = _without_invented_print(part, printed)
        invented = invented or checked != part
        sentence = _rewritten(checked)
        is_filler = re.match(rf"(?i)overall|the {_PICTURE}|#|\*", sentence)
        if (
            sentence
            and not is_filler
            and not re.search(_HAND, sentence, re.I)
            and sentence not in sentences
        ):
            sentences.append(sentence)
    return sentences, invented


def cut_at(sentence: str, place: int) -> str:
    """The sentence without the phrase at this place, and all that follows from it."""
    if holder := re.match(rf"(?i)[^,]{{{place},{place + 12}}}? {_HOLDS} ", sentence):
        return _rewritten(sentence[holder.end() :])  # keep the held thing, and drop its holder
    return _rewritten(_cut_back(sentence[:place]))


def _rewritten(sentence: str) -> str:
    for pattern, replacement in _REWRITES:
        sentence = re.sub(pattern, replacement, sentence, flags=re.I)
    sentence = sentence.strip(" ,;:")
    if not re.search(r"\w", sentence):
        return ""
    return capitalised(sentence if sentence.rstrip("\"'”")[-1] in ".!?" else f"{sentence}.")


def _without_invented_print(sentence: str, printed: Callable[[], str]) -> str:
    """A small model makes up labels, brands and dates, so each stays only if OCR finds it too."""
    for claim in _CLAIM.finditer(sentence):
        if claim[0].rstrip(".!?").removesuffix("s") in _PLAIN_WORDS:
            continue
        if f" {folded(claim[0])} " not in f" {folded(printed())} ":
            return _cut_back(sentence[: claim.start()])
    return sentence


def _cut_back(unfinished: str) -> str:
    """Drops the broken phrase, and any before it that led up to it."""
    phrases = _JOINT.split(unfinished)[:-1]
    while len(phrases) > 1 and _LEAD_IN.search(phrases[-1]):
        phrases.pop()
    return _DANGLING.sub("", "".join(phrases))
