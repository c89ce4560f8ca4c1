"""The rules that give a question its intent, drawn from questions that blind people asked.

The first rule that fits wins, so whatever must never be guessed comes first. A question reaches
the captioner only if it has one of the forms at the end, which ask how something looks.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from assistant.intents import kinds
from assistant.intents.kinds import Intent, Topic
from assistant.intents.phrases import DETERMINER, VERB, asks, clauses, cues, thing_in

MOST_INTENTS = 2  # as in "What is this, and what colour is it?"
LONGEST_NAME = 4  # words

_THING = r"(.+)"
_THIS = r"(?:this|that|it|these|those|they)"
_MEDICINE = r"(?:tablets?|pills?|capsules?|medic(?:ine|ation)s?|drops|puffs|spoonfuls?)"
_ALLERGEN = (
    r"(?:(?:pea|tree |hazel|wal)?nuts?|almonds?|gluten|wheat|dairy|milk|lactose|eggs?|soya?|sesame"
    r"|(?:shell)?fish|mustard|celery|sul(?:f|ph)ites?|alcohol|pork|meat|gelatine?|caffeine|sugar)"
)
_HAZARD = (
    r"(?:stove|hob|oven|burners?|cooker|gas|iron|heater|fire|flames?|candles?|grill|straighteners?"
    r"|taps?|faucet|alarm|(?:traffic|crossing|pedestrian|walk) (?:light|signal|sign))"
)
_UNDERFOOT = r"(?:steps?|stairs?|kerb|curb|holes?|ice|traffic|cars?|broken glass|fire|smoke)"
_PLACE = r"(?:\w*room|kitchen|office|garden|street|shop|store|park|hall\w*|garage)\b"
_DISPLAY = r"(?:screen|display|lcd|monitor|thermometer|thermostat|dial|knob|needle|meter|timer)"
_PRINT = rf"(?:{_DISPLAY}|page|paper|sheet|envelope|letter|poster|sign|receipt|note)"
_PACKET = r"(?:box|can|tin|bottle|jar|bag|packet|package|pack|carton|container|tube)"
_CODE = r"(?:(?:bar|qr) ?codes?|qr|data matrix)"
_TOPICS = {
    Topic.ALLERGENS: r"allerg|\btraces?\b|intoleran|ingredient|co?eliac|vegan|vegetarian"
    r"|halal|kosher|diabetics"
    rf"|\b{_ALLERGEN}[ -]free|\bfree (?:from|of)\b|\bcontains?\b|\bdecaf\w* *$"
    rf"|^(?:is|are|any)\b.* {_ALLERGEN} in (?:{_THIS}(?! (?:pic|pho|ima|room))|here)\b"
    rf"|^(?:does|do|has|have) .*\b(?:have|got|has) .*\b{_ALLERGEN}\b",
    Topic.EXPIRY: r"expir|\bexp\b|\b(?:in|out of)[ -]date\b|\b(?:use|sell|best|good)[ -](?:by|"
    r"before|until|till)\b|\bgo(?:es)? (?:off|bad)\b",
    Topic.DOSE: r"\bdos(?:e|es|age|ing)\b|(?:\b|\d)(?:mg|milligrams?|strength)\b"
    rf"|\b(?:how|when)\b.*\b(?:i|to|she|he|they|we) (?:take|give)\b|how often|how many {_MEDICINE}"
    r" (?:a|per|each|do|should|can)\b"
    rf"|(?:directions|instructions) (?:for|on) .*(?:taking|{_MEDICINE})",
    Topic.NUTRITION: r"calori|nutrition|sodium|\bcarb(?:s|ohydrate)|\bprotein\b(?! (?:bar|sh|po))"
    r"|how much (?:fat|salt|sugar|fib)|\bservings?\b",
    Topic.COOKING: r"\b(?:directions?|instructions?|recipe)\b"
    r"|\bhow\b.*\b(?:cook|bake|prepare|make|heat|microwave|boil|wash)\b|\bcook(?:ing)? time",
    Topic.DUE: r"\b(?:when|date|day)\b.*\b(?:pay|paid|due)\b|\bdue date\b|\bdeadline\b",
    Topic.DATE: r"\bdate\b|^when\b|\bwhat (?:is the )?(?:day|month|year)\b",
    Topic.TOTAL: r"\b(?:total|owe)\b",
    Topic.AMOUNT: r"\b(?:price|costs?|amount|balance|denomination|worth)\b"
    r"|\b(?:dollar|euro|pound|rupee)s?\b(?! cake)|^how much (?:is|are|was|does|did"
    r"|money)\b|\bpay\b",
    Topic.PHONE: r"\b(?:(?:tele)?phone|contact|helpline) (?:number|no)\b"
    r"|\bnumber\b.* (?:call|ring|dial)\b",
    Topic.DISPLAY: r"^(?!.*\b(?:what colour|is .* (?:on|off)$))"
    r".*\b(?:(?:the|this|my) (?:display|lcd|thermometer|thermostat|meter|timer|scales?|pump)\b"
    r".*\b(?:says?|reads?|show\w*)"
    r"|on (?:the|this|my) (?:display|lcd|thermometer|meter|timer|scales?|pump))\b",
    Topic.NUMBER: r"\b(?:numbers?|digits?|code|serial|temperature|degrees|weigh[ts]*|size"
    r"|percent\w*|wattage|frequency|pressure|pulse|score|captcha|pin *$|blood sugar"
    r"|glucose|password|time|speed|age"
    r"|ounces|grams|minutes|miles|distance|set (?:to|at|on)|settings?|readings? *$)\b"
    r"|\bhow (?:much|long|old|far|tall|heavy|big|wide|high|fast|warm|hot|cold|deep)\b",
    Topic.SENDER: r"\bwho\b.*\b(?:from|sent|for|to)\b|\b(?:sender|address\w*)\b",
}
_Rule = tuple[str, Callable[..., Intent]]
# What a pattern captures is the thing that is asked about.
_RULES: list[_Rule] = [
    (
        rf"^(?:where (?:is|are|did i (?:put|leave))|find|locate|look for|search for) {_THING}",
        kinds.Where,
    ),
    (r"^where (.+) (?:is|are)$", kinds.Where),
    (
        rf"^(?:i (?:am looking for|(?:have )?lost|can'?t find|cannot find)"
        rf"|where can i find) {_THING}",
        kinds.Where,
    ),
    (rf"^(?!.*\b(?:expir|date))(?:scan\b|.*\b{_CODE}\b)", kinds.WhatCode),
    *((words, partial(kinds.Printed, topic=topic)) for topic, words in _TOPICS.items()),
    (rf"^(?:is|are|did i \w+|have i \w+) (?:{DETERMINER} )?((?:\w+ )?{_HAZARD})\b", kinds.Safety),
    (rf"colour (?:is|are) {DETERMINER} ((?:traffic|crossing|pedestrian) \w+)", kinds.Safety),
    (
        r"\b(?:safe|safely|unsafe|danger\w*|poison\w*|toxic|harm\w*|edible|healthy"
        r"|suitable|mou?ldy?"
        r"|rotten|spoil\w+|gone (?:off|bad)|cooked|raw|boiling|rash|infect\w+|bleeding|wound|mole"
        r"|pregnan\w+|positive|negative|genuine|counterfeit|fake|obstruct\w+|obstacles?|hazards?"
        r"|locked|unlocked|slippery|leak\w*)\b|\b(?:clear path|(?:in|on) my way)\b"
        r"|^(?:is|are)\b.*\b(?:ok|okay|alright|fine|good|bad|fresh|hot|sharp|clear|done"
        r"|ready|coming)"
        r"(?: (?:to|for|yet|now|still)\b|$)"
        rf"|\b(?:can|should|may|could) (?:i|we|he|she|they|{DETERMINER} \w+) (?:still )?"
        r"(?:eat|drink|take|have|give|cross|touch|use|mix|walk|go|swallow)\b"
        rf"|^(?:will|would|could) {_THIS}\b(?!.* (?:go|match))|\b(?:right|correct"
        rf"|wrong) {_MEDICINE}",
        kinds.Safety,
    ),
    (rf"^do(?:es)? {_THING} (?:match|go together)\b", kinds.Match),
    (r"\bmatch(?:ing)?\b(?! ?box)|\bgo (?:well )?(?:with|together)\b|\bsame colour", kinds.Match),
    (
        rf"^(?:is|are) (?:there )?(?:{DETERMINER} )?(?:{_PLACE} |table |desk )?"
        r"(?:lights?|lamp)\b.* (?:on|off)\b|^is it (?:dark|light"
        r"|bright)\b(?! \w+$)",
        kinds.Light,
    ),
    (rf"\b(?:colours?|shade)\b.*?\b(?:is|are|of) {_THING}", kinds.WhatColour),
    (rf"\bcolours? {_THING} (?:is|are|am)\b", kinds.WhatColour),
    (r"\b(?:colours?|shade)\b", kinds.WhatColour),
    (
        rf"^(?:is|are) {_THING}(?<! dark)(?<! light)(?<! or) (?:(?:(?:dark|light|or) )*(?:red|green"
        r"|blue|yellow|black|white|gr[ae]y|brown|pink|purple|navy|beige) ?)+$",
        kinds.WhatColour,
    ),
    (rf"\bhow many {_THING}", kinds.HowMany),
    (rf"^count {_THING}", kinds.HowMany),
    (
        r"\b(?:flavou?rs?|scent|brand|title|author|manufacturer|logo|variety|called|company)\b"
        r"|\bname of\b|\bwho (?:makes|made|wrote)\b"
        rf"|\b(?:what|which) (?:{_MEDICINE}|drug|book|cd|dvd|movie|film|album|card|game"
        rf"|make|model)\b",
        kinds.Label,
    ),
    (
        r"\b(?:says?|said|reads?|written|writing|text|words?|printed|message|spell\w*|labels?)\b"
        r"|\b(?:buttons|information|language|displayed)\b"
        rf"|\b(?:on|in) {DETERMINER} (?:\w+ )?{_PRINT}\b|{_DISPLAY} (?:is )?show|\bon screen",
        kinds.Printed,
    ),
    (r"^who(?:se)?\b|\b(?:his|her|their) name\b", kinds.Who),
    (r"^(?:describe|what (?:is|are) (?:a )?description of) ?(.*)", kinds.Description),
    (rf"^what (?:does|do) {_THING} look like|^what (.+) looks? like", kinds.Description),
    (
        r"^what (?:do|can) you see\b|\b(?:picture|photo|image)\b.* of$|^where am i\b"
        r"|^what is (?:in front|around|ahead|happening|going on|there$|here$)"
        rf"|^what (?:is )?(?:(?:in|on) )?(?:{DETERMINER} )?(?:picture|photo|image|scene|room)\b",
        kinds.Description,
    ),
    (
        r"^(?:(?:is|are) there|do you see|any) (?:an? |any )?"
        rf"({_ALLERGEN}|{_UNDERFOOT})(?:$| (?:in|on|at|here|ahead)\b)",
        kinds.IsThereDanger,
    ),
    (
        rf"^(?:(?:is|are) there|(?:do|did|can) you see(?! wh| if)|do i have|any) {_THING}",
        kinds.IsThere,
    ),
    (r"^is ((?:some|any)(?:one|body))(?: here| there| in\b.*| around)?$", kinds.IsThere),
    (
        rf"^(?:is|are) {_THING} (?:visible|here|there|in (?:view|the (?:picture|photo"
        rf"|image|frame)))$",
        kinds.IsThere,
    ),
    (rf"^(?:is|are) {_THIS} (?!(?:an?|the) {_PLACE})(?:.+ or |an? |my |the )", kinds.What),
    (r"\b(?:kind|type|sort|breed)s? of (.+)", kinds.What),
    (
        r"\bidentify\b|^name\b|^what (?:\w+ )?(?:am i|i am) (?:holding|looking|pointing)\b"
        rf"|\bwhat (?:is |are |was )?{_THIS}(?: (?!\w+ing\b)[\w-]+){{0,2}}(?: of(?: \w+)?"
        rf"| is| are)?$"
        rf"|\b(?:what|which)(?: [\w-]+){{1,3}} (?:(?:is|are) {_THIS}|{_THIS} (?:is|are))$"
        rf"|\bwh(?:at|ich)\b.*\b(?:in|inside) (?:{_THIS}|here|my hand)$|\bcontents\b"
        rf"|\bwh(?:at|ich)\b.*\b(?:in|inside|on) {DETERMINER} (?:\w+ )?{_PACKET}\b"
        rf"|^what (?:is )?{DETERMINER} (?:thing|item|product|object|{_PACKET})\b"
        rf"|^what (?:do you think|{_THIS} is)\b|^what is {_THIS} (?:in my hand|(?:that )?i )",
        kinds.What,
    ),
]
_ABOUT_LOOKS = re.compile(
    rf"^(?:is|are) {_THIS} (?:an?|the) {_PLACE}"
    r"|^(?:is|are|does|do|has) .*\b(?:open|closed|shut|empty|full|dirty|clean|tidy|messy|stain\w*"
    r"|strip\w+|plain|pattern\w*|spotted|round|square|wooden|folded|upside down|inside out|sunny"
    r"|cloudy|raining|snowing|sitting|standing|lying|asleep|sleeping|smiling|wearing|holding)\b"
    r"|^(?:is|are) .*\b(?:tv|television|screen|monitor|phone|computer|laptop) (?:on|off)$"
    r"|^(?:what|which|how is)\b.*\b(?:shape|pattern|design|style|material|made of|weather|animal"
    r"|doing|wearing|holding|carrying|eating|playing|riding|sitting|standing|sport)\b"
    r"|^what (?:is|are) (?:on|in|under|behind|beside|next to|near|above) "
)


def understand(typed: str) -> tuple[Intent, ...]:
    """One intent, or two for two questions. A bare name is a thing to find."""
    parts = clauses(typed)
    known = list({_subject(each): each for each in filter(None, map(_by_rule, parts))}.values())
    if known:
        return tuple(known[-MOST_INTENTS:])  # in a long message, the question comes last
    if len(parts) == 1 and _is_name(parts[0]):
        return (kinds.Where(thing_in(parts[0])),)
    if looks := list(filter(_ABOUT_LOOKS.search, parts)):
        return (_about_looks(looks[-1]),)
    last = parts[-1] if parts else ""
    if re.match(rf"(?:is|are) {_THIS}(?: (?!(?:on|off)$)\S+){{1,3}}$", last):
        return (kinds.What(),)  # "Is this aspirin?"
    if re.match(rf"what\b.*\b(?:{_THIS}|picture|photo)\b", last):
        return (kinds.What(),)
    # Any other yes or no could be a matter of safety in words that we do not know.
    return (kinds.Safety() if re.match(r"(?:is|are|does|do|has|did) ", last) else kinds.Unclear(),)


def _subject(intent: Intent) -> object:
    """The key by which two questions count as the same one, asked again."""
    return intent.topic if isinstance(intent, kinds.Printed) else type(intent)


def sought(typed: str, meant_as_search: bool = False) -> str | None:
    """The thing to look for, unless the words ask something else.

    In a search, "date book" is a thing although Ask would take it for a question about a date.
    """
    parts = clauses(typed)
    match understand(typed):
        case (kinds.Where(thing),) if thing:
            return thing
    if meant_as_search and len(parts) == 1 and not asks(parts[0]):
        return thing_in(parts[0]) or None
    return None


def is_a_code(thing: str) -> bool:
    return bool(re.fullmatch(rf"{_CODE}|codes?", thing))


def _by_rule(clause: str) -> Intent | None:
    for pattern, make in _RULES:
        if found := re.search(pattern, clause):
            intent = make(*(thing_in(words) for words in found.groups() if words))
            return (
                replace(intent, cues=cues(clause)) if isinstance(intent, kinds.Printed) else intent
            )
    return None


def _is_name(clause: str) -> bool:
    name = thing_in(clause)
    return not asks(clause) and clause.endswith(name) and 0 < len(name.split()) <= LONGEST_NAME


def _about_looks(clause: str) -> Intent:
    yes_or_no = bool(re.match(rf"{VERB}\b", clause))
    part = r"(?:(?:front|back|side|top|bottom) of \w+ )?"
    named = re.search(rf"\b(?:the|this|that|these|those|my) {part}(.+)", clause)
    words = thing_in(named[1]).split() if named else []
    # The last word is what is asked of the thing: "is the door open", "what is the dog doing".
    said_of_it = named and named[1].split() == words and (yes_or_no or words[-1].endswith("ing"))
    thing = " ".join(words[:-1] if said_of_it else words)
    return kinds.Other(thing, f"{clause[0].upper()}{clause[1:]}?", yes_or_no)
