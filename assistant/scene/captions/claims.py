"""Checks what the captioner wrote against the other evidence, and keeps what is borne out."""

import re
from collections.abc import Iterator

from assistant.findings import Caption
from assistant.scene.captions.tidying import cut_at, tidy
from assistant.scene.evidence import Evidence
from assistant.scene.models.captioner import Written
from assistant.scene.naming import find
from assistant.specs import CAPTIONER, NAMER

_PEOPLE = re.compile(
    r"(?:person|people|m[ae]n|wom[ae]n|boys?|girls?|lad(?:y|ies)|guys?|child(?:ren)?|kids?|toddlers?"
    r"|bab(?:y|ies)|someone|players?)"
)
_BODIES = re.compile(
    r"(?:faces?|eyes?|mouth|nose|ears?|lips|skin|legs?|knees?|f(?:oo|ee)t|toes?|belly|stomach"
    r"|breasts?|butt|buttocks|naked|nude|body|hair)"
)
# Here these are seldom the vocabulary's things: they are colours, materials, verbs or places.
_NOT_THINGS = {
    "orange",
    "glass",
    "can",
    "light",
    "cream",
    "picture",
    "label",
    "screen",
    "top",
    "field",
}
_PAST_THE_SUBJECT = re.compile(r",| (?:with|and|on|in|at|is|are|has|near|next|\w+ing) ")
LONGEST_NAME = STUB = 3  # words


def checked(evidence: Evidence, written: Written, granted: str = "") -> tuple[Caption, bool]:
    """The part of the caption that is borne out, and whether the captioner invented print.

    Things named in `granted` are known to be there, and are not checked.
    """
    consulted = False

    def printed() -> str:
        nonlocal consulted
        consulted = True
        return " ".join(line.text for line in evidence.print.page)

    sentences, invented = tidy(written.text, written.finished, printed)
    kept = [_borne_out(evidence, sentence, granted) for sentence in sentences]
    # A stub such as "The clock." says something only as the first sentence.
    kept[1:] = (sentence for sentence in kept[1:] if len(sentence.split()) > STUB)
    return Caption(tuple(filter(None, kept)), consulted), invented


def things_in(evidence: Evidence, caption: Caption) -> list[str]:
    return [thing for sentence in caption.sentences for _, thing in _things(evidence, sentence)]


def _borne_out(evidence: Evidence, sentence: str, granted: str) -> str:
    for start, thing in _things(evidence, sentence):
        is_subject = not _PAST_THE_SUBJECT.search(sentence[:start])
        if thing not in granted and not _is_supported(evidence, thing, is_subject):
            shorter = cut_at(sentence, start)
            return shorter and _borne_out(evidence, shorter, granted)
    return sentence


def _things(evidence: Evidence, sentence: str) -> Iterator[tuple[int, str]]:
    """Each thing that the sentence names, with its offset. The longest name wins: "hot dog"."""
    words, place = list(re.finditer(r"[a-z]+", sentence.lower())), 0
    while place < len(words):
        for length in range(LONGEST_NAME, 0, -1):
            name = " ".join(word[0] for word in words[place : place + length])
            if _is_human(name) or (name not in _NOT_THINGS and evidence.tools.namer.meant_by(name)):
                yield words[place].start(), name
                break
        place += length


def _is_human(name: str) -> bool:
    return bool(_PEOPLE.fullmatch(name) or _BODIES.fullmatch(name))


def _is_supported(evidence: Evidence, thing: str, is_subject: bool) -> bool:
    if _BODIES.fullmatch(thing):  # a person in view does not prove that this part is
        return (
            bool(evidence.tools.namer.meant_by(thing))
            and find.namers_belief(evidence, thing) >= NAMER.borne_out
        )
    human = _is_human(thing)
    seen = find.namers_belief(evidence, "body" if human else thing)
    if human and evidence.picture.hidden is not None:
        return seen >= NAMER.despite_a_hand  # what is left of the user's own arm is no person
    # The captioner confirms its own inventions when asked, so its word is not enough for a person,
    # nor for a subject that the namer takes for something else.
    if human:
        return seen >= NAMER.borne_out or (seen >= NAMER.glimpsed and _is_agreed(evidence, thing))
    if is_subject and evidence.tools.namer.odds(evidence.view()).max() >= NAMER.another_subject:
        return seen >= NAMER.despite_another
    return seen >= NAMER.borne_out or _is_agreed(evidence, thing)


def _is_agreed(evidence: Evidence, thing: str) -> bool:
    return find.captioners_belief(evidence, thing) >= CAPTIONER.agreed
