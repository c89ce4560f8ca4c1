"""Describes a scene: with a checked caption, or by naming the page or packet that fills it."""

from dataclasses import dataclass, replace

from assistant.findings import CannotTell, Caption, Finding, Heading, Named, Reason
from assistant.intents.kinds import Printed
from assistant.scene.captions import claims
from assistant.scene.captions.tidying import NUMBER
from assistant.scene.evidence import Evidence
from assistant.scene.jobs import NAMING, Job, PointedJob, Tolerance
from assistant.scene.models.captioner import Prompt
from assistant.scene.naming import subject
from assistant.scene.naming.document import PAGES, document, is_full_of_print
from assistant.scene.naming.identify import LABELLED, as_named
from assistant.scene.naming.label import heading
from assistant.scene.naming.namer import Guess, softmax
from assistant.scene.print import read
from assistant.specs import NAMER
from assistant.speech.english import verb_for

# These lead the captioner into print, which it makes up. Without them it says what things are.
QUOTING = (
    "that",
    "says",
    "saying",
    "reads",
    "titled",
    "labeled",
    "word",
    "words",
    "advertises",
    '"',
)
CAPTION = Prompt(
    "Write a very short, simple caption for this photo.", " A", brevity=1.0, shunned=QUOTING
)
DETAIL = Prompt(
    "Describe this photo in detail.", " The photo shows", sentences=3, tokens=90, shunned=QUOTING
)
# A caption that was about print has little left once that is cut, so the things are asked for.
OBJECTS = replace(
    CAPTION,
    question="What objects are in this photo? Answer in one short sentence.",
    shunned=(*QUOTING, *NUMBER.split("|")),
)
DISPLAYS = ("thermostat", "keypad", "calculator", "kitchen timer", "bathroom scale", "sign")
# The least height of print that is told after a caption, as a share of the shorter side.
LEAST_HEADING_HEIGHT = 0.04


@dataclass(frozen=True)
class DescribeJob(Job):
    NEEDS = (*NAMING, "captioner")
    TOLERANCE = Tolerance.IF_RECOGNISABLE
    detail: bool = False

    def findings(self, evidence: Evidence) -> list[Finding]:
        return detail(evidence) if self.detail else describe(evidence)


@dataclass(frozen=True)
class DetailJob(PointedJob):
    """A sentence about a thing that has been named."""

    NEEDS = (*NAMING, "captioner")
    name: str = ""

    def findings(self, evidence: Evidence) -> list[Finding]:
        return elaborate(evidence, self)


def describe(evidence: Evidence) -> list[Finding]:
    evidence = _upright(evidence)
    if printed := _printed_subject(evidence):
        return [printed]
    caption, invented = claims.checked(evidence, evidence.written(CAPTION))
    if _length(caption) <= claims.STUB:
        caption = max(claims.checked(evidence, evidence.written(OBJECTS))[0], caption, key=_length)
    said: Finding = caption if caption.sentences else CannotTell(Reason.NO_CAPTION)
    # A sure name is better than a stub, or a caption with nothing in it that could be checked.
    is_weak = _length(caption) <= claims.STUB or not claims.things_in(evidence, caption)
    if is_weak and (guess := _overall(evidence)).thing:
        said = as_named(evidence, None, guess)
    # The captioner was kept from reading, so the user is told what any large print really says.
    unread = invented or (_may_be_print(evidence) and not said.printed)
    labelled = isinstance(said, Named) and said.label
    largest = heading(evidence, LEAST_HEADING_HEIGHT, most=1) if unread and not labelled else ""
    return [said, Heading(largest)] if largest else [said]


def detail(evidence: Evidence) -> list[Finding]:
    evidence = _upright(evidence)
    if _printed_subject(evidence):  # the captioner makes up whole scenes from a page
        return [read.quote(evidence, Job(), Printed())]
    caption, _ = claims.checked(evidence, evidence.written(DETAIL))
    return [caption if caption.sentences else CannotTell(Reason.NO_DETAIL)]


def elaborate(evidence: Evidence, job: DetailJob) -> list[Finding]:
    """A sentence about a thing that has been named, or nothing."""
    opening = f" The {job.name} {verb_for(job.name)}"
    prompt = Prompt(f"Describe the {job.name} in one short sentence.", opening)
    close_up = evidence.close_up(evidence.picture.square_box(evidence.picture.target(job), 0.6))
    caption, _ = claims.checked(close_up, close_up.written(prompt), job.name)
    return [caption] if len("".join(caption.sentences)) > len(opening) else []


def is_recognisable(evidence: Evidence) -> bool:
    return bool(_overall(evidence).thing)


def _length(caption: Caption) -> int:
    return len(" ".join(caption.sentences).split())


def _overall(evidence: Evidence) -> Guess:
    namer = evidence.tools.namer
    logits = namer.logits(evidence.view())
    if _may_be_print(evidence):
        logits = namer.with_print(logits, [line.text for line in evidence.print_on(None)])
    guess = namer.guess(softmax(logits), NAMER.sure_of_subject, NAMER.sure_of_contents)
    return Guess(None) if guess.is_a("never", "body") else guess


def _may_be_print(evidence: Evidence) -> bool:
    return evidence.belief(*PAGES, *LABELLED, *DISPLAYS) >= NAMER.may_be_print


def _upright(evidence: Evidence) -> Evidence:
    return evidence.upright if _may_be_print(evidence) else evidence


def _printed_subject(evidence: Evidence) -> Named | None:
    """A page, a screen or a packet, whose print says more of it than the captioner can."""
    if not (_may_be_print(evidence) and is_full_of_print(evidence)):
        return None
    guess = _overall(evidence)
    if guess.thing and guess.is_a(*LABELLED) and not guess.is_a(*PAGES):
        return as_named(evidence, subject.evident(evidence), guess)
    page = document(evidence, guess)
    return page and replace(page, outline=())
