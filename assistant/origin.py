"""What is known of a picture that came from a file, and not from a camera."""

from dataclasses import dataclass


@dataclass(frozen=True)
class OwnLine:
    """A line of a PDF's own text, which needs no recognising."""

    text: str
    box: tuple[float, float, float, float]  # left, top, right and bottom, in shares of the page


@dataclass(frozen=True)
class Origin:
    page: int = 1
    pages: int = 1
    lines: tuple[OwnLine, ...] = ()
