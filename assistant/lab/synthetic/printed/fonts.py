"""The fonts that train our readers, that choose their thresholds, and that test them."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from fontTools.ttLib import TTFont
from matplotlib.font_manager import findSystemFonts
from PIL import ImageFont

from assistant.errors import BadInput

TRAINING = (
    "Anonymous Pro,B612,B612 Mono,C059,Carlito,Comic Neue,DejaVu Sans,DejaVu Sans Mono,DejaVu Serif"
    ",Dosis,Fira Code,FreeMono,FreeSans,FreeSerif,Go,Go Mono,Hack,Inconsolata,Inter,Lato"
    ",League Spartan,Liberation Mono,Liberation Sans,Liberation Sans Narrow,Liberation Serif"
    ",Linux Biolinum O,Linux Libertine O,Nimbus Mono PS,Nimbus Roman,Nimbus Sans,Nimbus Sans Narrow"
    ",OCR B,Open Sans,Open Sans Condensed,Oxygen Mono,P052,Play,Quicksand,Roboto,Roboto Condensed"
    ",URW Bookman,URW Gothic"
)
CHOOSING = "Cantarell,Karla,PT Mono,PT Sans,PT Sans Narrow,PT Serif"
TESTING = "Andika,Cabin,Caladea,Charis SIL,Clear Sans,Gillius ADF,JetBrains Mono"
SEGMENTED = "DSEG7 Classic,DSEG7 Classic Mini,DSEG7 Modern,DSEG7 Modern Mini"  # for testing only
BITMAPS = Path("/usr/share/fonts/X11/misc")
_UNFIT = ("thin", "hairline", "extralight", "extra light", "outline", "invert", "sharp")


@dataclass(frozen=True)
class Font:
    path: str
    letters: frozenset[str]

    def sized(self, pixels: int) -> ImageFont.FreeTypeFont:
        return _opened(self.path, pixels)


@cache
def families(names: str) -> list[list[Font]]:
    """The styles of each family. All must be installed, or runs could not be compared."""
    wanted = names.split(",")
    if missing := [name for name in wanted if name not in _installed()]:
        raise BadInput(f"These fonts are missing: {', '.join(missing)}. See docs/training.md.")
    return [[font_at(path) for path in _installed()[name]] for name in wanted]


def font_at(path: str) -> Font:
    return Font(path, frozenset(map(chr, TTFont(path, lazy=True).getBestCmap())))


@cache
def bitmap_fonts() -> list[ImageFont.FreeTypeFont]:
    """X11's small fonts, whose pixels serve as the dots of a dot-matrix printer."""
    sizes = ("5x7", "5x8", "6x9", "6x10", "6x10", "6x12", "6x13", "7x13", "8x13B")
    if not BITMAPS.is_dir():
        raise BadInput("X11's bitmap fonts are missing. See docs/training.md.")
    return [_opened(str(BITMAPS / f"{s}.pcf.gz"), int(s[2:].rstrip("B"))) for s in sizes]


@cache
def _installed() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in sorted(findSystemFonts()):
        try:
            family, style = ImageFont.truetype(path).getname()
        except OSError:  # a font of pictures, which has only one size
            continue
        if not any(word in f"{style} {Path(path).name}".lower() for word in _UNFIT):
            found.setdefault(str(family), []).append(path)
    return found


@lru_cache(2000)
def _opened(path: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)
