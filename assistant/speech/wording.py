"""The one place where findings become English: the words to show, and the words to speak."""

import re

from assistant import findings as found
from assistant.findings import Finding, Reason
from assistant.intents.kinds import Topic
from assistant.origin import Origin
from assistant.result import Result
from assistant.speech.code_wording import about_code, plain
from assistant.speech.english import capitalised, some_kind_of, verb_for, with_article

OF_THE_FROZEN_PICTURE = "In the frozen picture: {}"
_NOT_SURE = "I am not sure what that is."
_LABEL_ADVICE = "Turn its label toward the camera."
_CLEARER = "Hold it still, in more light, or try it nearer."
# What is wrong, and then what to do about it.
REASONS = {
    Reason.DARK: ("It is too dark to see.", "Turn on a light, or uncover the camera."),
    Reason.BRIGHT: ("It is too bright to see.", "Turn the camera away from the light."),
    Reason.COVERED: (
        "I see only one plain colour.",
        "Uncover the camera, or move it further back.",
    ),
    Reason.BLURRED: ("The picture is too blurred.", "Hold still, or move the camera further back."),
    Reason.SLIGHTLY_BLURRED: ("The picture is blurred.", "Hold still, or move further back."),
    Reason.TOO_SMALL: (_NOT_SURE, "Try moving closer."),
    Reason.TOO_CLOSE: (_NOT_SURE, "Move back, so that I can see all of it."),
    Reason.UNFAMILIAR: (_NOT_SURE, "Show me another side of it."),
    Reason.HAND_IN_THE_WAY: (
        "I am not sure.",
        "Point just beside the thing, so that your hand does not hide it.",
    ),
    Reason.ONLY_THE_USER: (
        "I see only you there.",
        "Hold the thing up to the camera, and point at it.",
    ),
    Reason.NO_CAPTION: ("I am not sure what is there.", "Try another angle, or move further back."),
    Reason.NO_DETAIL: ("I cannot make out any more.", ""),
    Reason.NO_TEXT: (
        "I see no text that I can read.",
        "Hold it flat, about a forearm from the camera.",
    ),
    Reason.ILLEGIBLE: ("I see print, but it is unclear.", _CLEARER),
    Reason.NO_LABEL: ("I cannot read a name on it.", _LABEL_ADVICE),
    Reason.NO_PAIR: (
        "I cannot make out two things.",
        "Lay them a little apart, on a plain surface.",
    ),
    Reason.NO_MONEY: ("I see no banknote.", "Hold it flat, about a forearm from the camera."),
    Reason.NO_CODE: ("I see no code.", "Turn the thing slowly, a hand's length from the camera."),
    Reason.CODE_UNREAD: ("I see what may be a code, but I cannot read it.", _CLEARER),
    Reason.NO_ANSWER: ("I am not sure about that.", ""),
    Reason.SAFETY: ("I cannot judge that from a picture.", "Please check it another way."),
    Reason.WHO: ("I do not recognise people.", ""),
    Reason.NOT_UNDERSTOOD: (
        "I cannot answer that.",
        "Ask what a thing is, its colour, where it is, or what it says.",
    ),
}
# The advice for these is no use to someone who has opened a file.
_ABOUT_THE_CAMERA = set(Reason) - {Reason.SAFETY, Reason.NOT_UNDERSTOOD}
_TURN_IT = "It may be on another side or page."
# What is missing, and where to look for it.
_TOPICS = {
    Topic.ALLERGENS: ("list of ingredients", "It is often on the back."),
    Topic.DOSE: ("directions for a dose", _TURN_IT),
    Topic.EXPIRY: ("date", "It is often on the lid, the base or the back."),
    Topic.DUE: ("due date", _TURN_IT),
    Topic.DATE: ("date", _TURN_IT),
    Topic.TOTAL: ("total", "It is often near the foot."),
    Topic.AMOUNT: ("amount", _TURN_IT),
    Topic.COOKING: ("directions", "They are often on the back."),
    Topic.NUTRITION: ("table of nutrition", "It is often on the back."),
    Topic.PHONE: ("phone number", "It is often at the top or the foot."),
    Topic.DISPLAY: ("number that I can read", "The display may be off, or lost in a reflection."),
    Topic.NUMBER: ("number that I can read", _TURN_IT),
    Topic.SENDER: ("name of a sender", "It is often at the top, or on the envelope's back."),
    Topic.WORDS: ("text that I can read", _TURN_IT),
}
_NEVER_SAFE = "I cannot say that it is safe, and there may be more out of view."
_MORE_PRINT = "There is more. Use Read to hear it all."
_UNCLEAR = "Some of the text is unclear."


def worded(*findings: Finding, origin: Origin | None = None) -> Result:
    """Puts findings into words. An `origin` means that the picture is from a file."""
    if findings and isinstance(page := findings[0], found.Page):
        return _reading(page, findings[1:], origin)
    texts = [_shown(finding, origin) for finding in findings]
    if origin and origin.pages > 1 and findings == (found.CannotTell(Reason.NO_TEXT),):
        texts[0] = f"{page_number(origin)} {texts[0]}"
    speech = [_spoken(finding) or text for finding, text in zip(findings, texts, strict=True)]
    if (codes := sum(isinstance(finding, found.Coded) for finding in findings)) > 1:
        texts, speech = ([f"I see {codes} codes.", *words] for words in (texts, speech))
    text, spoken = (" ".join(dict.fromkeys(filter(None, words))) for words in (texts, speech))
    return Result(text, findings, spoken, origin=origin)


def page_number(origin: Origin) -> str:
    return f"Page {origin.page} of {origin.pages}."


def _shown(finding: Finding, origin: Origin | None = None) -> str:
    match finding:
        case found.CannotTell(reason, colours):
            wrong, advice = REASONS[reason]
            advice = "" if origin and reason in _ABOUT_THE_CAMERA else advice
            return _sentences(wrong, f"It is {_colours(colours)}" if colours else "", advice)
        case found.Taught():
            names = " or ".join(filter(None, (finding.name, finding.twin)))
            return _sentences(f"Looks like {names}", _label(finding))
        case found.PageOrScreen():
            kind = f"{with_article(finding.name)} with text" if finding.name else "printed text"
            return _sentences(kind, finding.heading and _shown(found.Heading(finding.heading)))
        case found.Heading(line):
            return _sentences(f"The largest print says: {line}")
        case found.Named():
            return _named(finding)
        case found.Opinion(sentences):
            return f"I think: {' '.join(sentences)}"
        case found.Caption(sentences):
            return " ".join(sentences)
        case found.YesOrNo(yes):
            return "I think so." if yes else "I think not."
        case found.Coloured(colours, thing):
            return _sentences(
                f"the {thing} {verb_for(thing)} {_colours(colours)}" if thing else _colours(colours)
            )
        case found.Pair(first, second) if first == second:
            return f"Both are {_colours(first)}."
        case found.Pair(first, second):
            return f"One is {_colours(first)}, and the other is {_colours(second)}."
        case found.Lit(is_dim=True):
            return "There is only a little light here."
        case found.Lit(lit):
            return "There is light here, from a lamp or a window." if lit else "It is dark."
        case found.Sighting():
            return _sighting(finding)
        case found.Counted(thing, None):
            return f"I see at least one, but I am not sure how many {thing} there are."
        case found.Counted(_, count):
            return f"I count {count}."
        case found.Quotation():
            return _quotation(finding)
        case found.Coded():
            return _sentences(*about_code(finding))
        case found.Money():
            return _money(finding)
        case found.PanelKey(label):
            return _sentences(label)
    return ""


def _spoken(finding: Finding) -> str:
    """The words to speak, or "" to speak those shown. A lone word gets a lead-in, to be heard."""
    match finding:
        case found.RoughCaption():
            return f"My rough guess is: {_shown(finding).lower()}"
        case found.Coloured(colours, ""):
            return f"The colour is {_colours(colours)}."
        case found.Taught() | found.PageOrScreen():
            return ""
        case found.Named(name, label=(), line="", packet=False) if name:
            return f"I see the {name}."
        case found.Named(line=line, only_line=True) if " " not in line:
            return f"It says: {line}"
    return ""


def _named(thing: found.Named) -> str:
    if thing.only_line:
        return thing.line
    if thing.packet and thing.name:
        what = _sentences(with_article(thing.name), ", ".join(thing.label))
    else:
        name = thing.name or (some_kind_of(thing.kinds[0]) if thing.kinds else _NOT_SURE)
        what = _sentences(name, _label(thing))
    return f"{what} It says: {thing.line}" if thing.line else what


def _label(thing: found.Named) -> str:
    return f"The label says: {', '.join(thing.label)}" if thing.label else ""


def _sighting(seen: found.Sighting) -> str:
    where = "in the middle" if seen.clock == 0 else f"at {seen.clock} o'clock"
    if seen.there and seen.taught:
        return f"Looks like {seen.thing}, {where}."
    if not isinstance(seen, found.Presence):
        where = f", {where}" if seen.there else ": not in view, as far as I can tell"
        return _sentences(seen.thing + where)
    if seen.there is None:
        return f"I am not sure whether I see {with_article(seen.thing)}."
    return f"Yes, I see {with_article(seen.thing)}." if seen.there else f"I see no {seen.thing}."


def _money(money: found.Money) -> str:
    if not money.values:
        return "It looks like a banknote, but I am not sure of its value. Show me the other side."
    if not money.currency:
        return f"A banknote marked {' and '.join(map(str, money.values))}."
    unit = money.currency.removesuffix("s")
    notes = [f"{value} {unit if value == 1 else money.currency}" for value in money.values]
    return f"{'Banknotes' if notes[1:] else 'A banknote'}: {' and '.join(notes)}."


def _quotation(quoted: found.Quotation) -> str:
    caution = _NEVER_SAFE if quoted.topic is Topic.ALLERGENS else ""
    if not quoted.lines:
        missing, advice = _TOPICS[quoted.topic]
        return _sentences(f"I see no {missing}", _UNCLEAR if quoted.unclear else "", advice)
    notes = (_MORE_PRINT if quoted.more else "", _UNCLEAR if quoted.unclear else "", caution)
    return _sentences(f"The print says: {quoted.lines[0]}", *quoted.lines[1:], *notes)


def _reading(page: found.Page, codes: tuple[Finding, ...], origin: Origin | None) -> Result:
    edges = " and ".join(page.cut_edges)
    cut = [f"The text runs off the {edges} of the picture."] if edges else []
    warning = " ".join([*cut, *([_UNCLEAR] if page.unclear else [])])
    # Each doubt is told in its place, so only a page that is full of them is announced.
    poor = [_sentences("Much of it is unclear", "" if origin else _CLEARER)] * page.mostly_unclear
    number = [page_number(origin)] if origin and origin.pages > 1 else []
    sentences = (*number, *cut, *poor, *page.sentences, *filter(None, map(_shown, codes)))
    values = (plain(code.value) for code in codes if isinstance(code, found.Coded))
    text = "\n".join((*page.paragraphs, *values))
    return Result(text, (page, *codes), warning=warning, sentences=sentences, origin=origin)


def _colours(colours: tuple[str, ...]) -> str:
    return " and ".join(colours) or "many colours"


def _sentences(*parts: str) -> str:
    ended = (
        part if re.search(r"[.!?]$", part) else f"{part.rstrip(',;:')}." for part in parts if part
    )
    return " ".join(map(capitalised, ended))
