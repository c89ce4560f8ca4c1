"""Takes the courtesies off a question, and picks out the thing that it is about."""

import re
from unicodedata import normalize

_SHORT_FORMS = {
    r"\b(what|where|who|how|when|that|there)'?s\b|\b(it)'s\b": r"\1\2 is",
    r"\b(what|where)'re\b": r"\1 are",
    r"\bi'?m\b": "i am",
    r"\b(colo|flavo)r": r"\1ur",
    r"\bwh?at\b": "what",
    r"\bu\b": "you",
}
_COURTESY = re.compile(
    r"\b(?:please|pls|kindly|thank you(?: (?:so|very) much)?|thanks|question mark)\b"
    r"|^(?:(?:hi|hello|hey)(?: there)?|ok|okay|oh|so|well|alright|yes|um|uh|and|also|now|but)\b"
    r"|^(?:(?:can|could|would|will) (?:you|some\w+|any\w+)|are you able to)"
    r" (?:possibly )?(?:tell(?: me)?|let me know|give me|help me|(?=read|describe|identify|find))"
    r"|^(?:tell me|help me|let me know|do you know|i (?:need|want|would like|'d like) to know)\b"
    r"|^i (?:was|am) wondering\b"
)
VERB = r"(?:is|are|am|was|were|do|does|did|has|have|can|could|should|will|would|may|must)"
_ASKS = re.compile(
    rf"(?:wh(?:at|ere|o|ose|en|ich|y)|how|{VERB}|if|whether|describe|read|identify)\b."
)
DETERMINER = r"(?:the|this|that|these|those|my|his|her|their|our|your|an?|any|some)"
# Words that end the name of a thing.
_AFTER = re.compile(
    r" (?:is|are|was|were|in|on|at|near|by|under|behind|beside|next|inside|here|there|anywhere"
    r"|somewhere|nearby|around|visible|present|that|which|i|am|do|does|for|with|to|from|and|or"
    r"|now|right|today|again|look|looks|have|has|off|gone|made|turned|switched|(?:in|of) (?:th|it))"
    r"(?:\b|(?<=th)\w+).*"
)
_NO_THING = re.compile(
    rf"(?:{DETERMINER}|it|they|them|one|ones|thing|things|item|items|object|objects|product|stuff"
    r"|picture|photo|image|scene|view|anything|something|here|there|i|you|me|is|are)?"
)
_NO_CUE = re.compile(
    rf"{VERB}|{DETERMINER}|wh\w+|how|much|many|it|me|we|you|they|there|here|of|on|in|at|to|for|by|and"
    r"|be|all|need|says?|read|show\w*|come|spend|spent|pay|paid|owe|total|amount|due|price|costs?"
    r"|balance|dated?|number|bill|receipt|invoice|letter|label|page|thing|item|one|altogether"
)


def clauses(typed: str) -> list[str]:
    """Each sentence in lower case, with no greeting or thanks."""
    text = normalize("NFKC", typed).lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    for short, full in _SHORT_FORMS.items():
        text = re.sub(short, full, text)
    found = []
    for clause in re.split(r"[?!;]+|\.(?!\d)|,? and (?=what |how |is (?:it|there) )", text):
        bare = " ".join(re.findall(r"[\w'$£€%.-]+", clause))
        while (shorter := " ".join(_COURTESY.sub("", bare).split())) != bare:
            bare = shorter
        # "Tell me if there is a cup" asks "is there a cup".
        found.append(re.sub(r"^(?:if|whether) (.+?) (is|are)\b", r"\2 \1", bare))
    return [clause for clause in found if clause]


def cues(clause: str) -> tuple[str, ...]:
    """The words that narrow a question on print: "late" and "fee" in "how much is the late fee"."""
    words = re.findall(r"[^\W\d]{2,}", clause)
    return tuple(word.removesuffix("s") for word in words if not _NO_CUE.fullmatch(word))


def asks(clause: str) -> bool:
    """Whether it is put as a question. "Can opener" is not."""
    return bool(_ASKS.match(clause)) and not re.match(r"can (?!i|you|we|my|th|it|an?\b)", clause)


def thing_in(words: str) -> str:
    """The name with which these words begin: "keys" for "my keys on the table"."""
    name = re.sub(rf"^(?:(?:{DETERMINER}|pair of|of) )+", "", _AFTER.sub("", f" {words}").strip())
    if re.fullmatch(r"(?:some|any)(?:one|body)", name):
        return "person"
    return "" if _NO_THING.fullmatch(name) else name
