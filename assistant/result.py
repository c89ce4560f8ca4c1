"""An answer: what was found, and the words for it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from assistant.findings import CannotTell, Finding, Money, Named, Sighting, Taught
from assistant.origin import Origin
from assistant.shares import Point

if TYPE_CHECKING:
    from assistant.scene.print.line import Line

F = TypeVar("F", bound=Finding)


@dataclass(frozen=True)
class Result:
    text: str  # the words to show; empty when there is nothing to add
    findings: tuple[Finding, ...] = ()
    spoken: str = ""  # the words for the voice, if they differ from `text`
    warning: str = ""  # says that a reading's text is cut off or unclear
    sentences: tuple[str, ...] = ()  # a reading, sentence by sentence, warnings first
    origin: Origin | None = field(default=None, compare=False, repr=False)  # as it was worded

    def every(self, kind: type[F]) -> list[F]:
        return [finding for finding in self.findings if isinstance(finding, kind)]

    def first(self, kind: type[F]) -> F | None:
        return next(iter(self.every(kind)), None)

    @property
    def speech(self) -> str:
        return self.spoken or self.text

    @property
    def name(self) -> str | None:
        """The name of the thing that was recognised or found, or None if it is in doubt."""
        if seen := self.first(Sighting):
            return seen.thing if seen.there else None
        if self.first(Money):
            return "banknote"
        named = self.first(Named)
        return named.name if named and not (isinstance(named, Taught) and named.twin) else None

    @property
    def kinds(self) -> tuple[str, ...]:
        if self.first(Money):
            return ("money",)
        return named.kinds if (named := self.first(Named)) else ()

    @property
    def outline(self) -> tuple[Point, ...]:
        return next((finding.outline for finding in self.findings if finding.outline), ())

    @property
    def printed(self) -> bool:
        """Whether the text may hold words that were read from print."""
        return any(finding.printed for finding in self.findings)

    @property
    def is_advice(self) -> bool:
        """Whether the text is advice in place of an answer."""
        return bool(self.findings) and isinstance(self.findings[0], CannotTell)

    @property
    def unsettled(self) -> tuple["Line", ...]:
        return next((finding.unsettled for finding in self.findings if finding.unsettled), ())

    @property
    def name_to_describe(self) -> str | None:
        """The name of a thing of which the captioner may say more."""
        named = self.first(Named)
        return named.name if named and not (named.printed or isinstance(named, Taught)) else None
