"""The editable list of things that can be named, each with its broader words."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from assistant.errors import BadInput

DEFAULT = Path(__file__).parents[1] / "vocabulary.txt"
CONTAINER = "container"
MAX_BYTES, MAX_THINGS = 1_000_000, 10_000


@dataclass(frozen=True)
class Thing:
    name: str
    kinds: tuple[str, ...]  # narrowest first
    synonyms: tuple[str, ...] = ()
    packaging: str = ""  # "carton", for a carton of juice

    @property
    def is_only_a_holder(self) -> bool:
        return self.is_a(CONTAINER) and not self.packaging

    def is_a(self, *words: str) -> bool:
        return any(word in words for word in (self.name, *self.kinds))


def read_vocabulary(path: Path = DEFAULT) -> list[Thing]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadInput(f"{path}: it is over the limit of {MAX_BYTES / 1e6:.0f} MB.")
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise BadInput(
            f"{path}: it cannot be read. Is it there, and saved as UTF-8 text?"
        ) from error

    things: dict[str, Thing] = {}

    def add(entry: str, kinds: tuple[str, ...]) -> Thing:
        name, *synonyms = _split(entry, "/")
        return things.setdefault(
            name, Thing(name, tuple(k for k in kinds if k != name), tuple(synonyms))
        )

    group: tuple[str, ...] = ()
    for number, raw in enumerate(lines, 1):
        line = raw.replace('"', "").partition("#")[0].strip(" \t,;\xa0")
        if heading := re.fullmatch(r"\[(.*)\]", line):
            group = tuple(reversed(_split(heading[1], ">")))
            continue
        if "[" in line or "]" in line or line.count(":") > 1 or "\0" in line:
            raise BadInput(
                f"{path}, line {number}: expected [group] or 'thing: kinds', not {raw!r}."
            )
        parent, _, children = line.rpartition(":")
        kinds = group
        if _split(parent, "/"):
            broader = add(parent, group)
            kinds = (broader.name, *broader.kinds)
        for entry in _split(children, ",;\t"):
            if _split(entry, "/"):
                add(entry, kinds)
    if not 2 <= len(things) <= MAX_THINGS:
        raise BadInput(f"{path}: it lists {len(things)} things, and needs 2 to {MAX_THINGS:,}.")
    return [_packed(thing, things) for thing in things.values()]


def _packed(thing: Thing, things: dict[str, Thing]) -> Thing:
    """Gives a packet the kinds of its container: a carton of juice is a carton too."""
    for words in (thing.name, *thing.synonyms):
        holder = things.get(words.partition(" of ")[0]) if " of " in words else None
        if holder and holder.is_a(CONTAINER):
            kinds = dict.fromkeys((*thing.kinds, holder.name, *holder.kinds))
            return replace(thing, kinds=tuple(kinds), packaging=holder.name)
    return thing


def _split(text: str, separators: str) -> list[str]:
    parts = (" ".join(part.lower().split()) for part in re.split(f"[{separators}]", text))
    return [part for part in parts if part]
