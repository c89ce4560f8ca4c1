"""Draws the pages of a PDF, and takes their own text where it can be trusted."""

import math
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from assistant.errors import BadInput
from assistant.origin import OwnLine

PAGE_PIXELS, LONGEST_SIDE = 3.5e6, 16000  # about 190 dots an inch for A4
MOST_LETTERS = 50_000  # on a page; one with more is read from its picture
CELL_GAP = 0.7  # in letter heights: a wider gap parts two cells or columns
_ONE_AT_A_TIME = threading.Lock()  # PDFium has global state
_HYPHENS = "\x02\xad\ufffe"  # the forms in which PDFium gives a hyphen at the end of a line


class _Letter(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float
    index_on_page: int

    @property
    def height(self) -> float:
        return self.bottom - self.top


class Pdf:
    def __init__(self, name: str, content: bytes):
        self._name, self._content = name, content
        with self._opened() as document:
            self.pages = len(document)

    def page(self, index: int) -> tuple[np.ndarray, tuple[OwnLine, ...]]:
        with self._opened() as document:
            document.init_forms()  # without this, what was typed into a form is not drawn
            page = document[index]
            width, height = page.get_size()
            scale = min(
                math.sqrt(PAGE_PIXELS / (width * height)), LONGEST_SIDE / max(width, height)
            )
            with closing(page.render(scale, rev_byteorder=True)) as bitmap:
                pixels = bitmap.to_numpy()[..., :3].copy()
                return pixels, tuple(_own_lines(page, bitmap, pixels))

    @contextmanager
    def _opened(self) -> Iterator[pdfium.PdfDocument]:
        try:
            with _ONE_AT_A_TIME, closing(pdfium.PdfDocument(self._content)) as document:
                yield document
        except pdfium.PdfiumError as error:
            is_locked = error.err_code == raw.FPDF_ERR_PASSWORD
            cause = "needs a password. Save a copy without one" if is_locked else "is damaged"
            raise BadInput(f"{self._name}: this PDF {cause}.") from error


def _own_lines(
    page: pdfium.PdfPage, bitmap: pdfium.PdfBitmap, pixels: np.ndarray
) -> Iterator[OwnLine]:
    text, (rows, columns) = page.get_textpage(), pixels.shape[:2]
    if text.count_chars() > MOST_LETTERS:
        return
    for line in _runs(_letters(text, bitmap.get_posconv(page))):
        left, top = line[0].left, min(letter.top for letter in line)
        right, bottom = line[-1].right, max(letter.bottom for letter in line)
        drawn = pixels[
            max(int(top), 0) : max(int(bottom), 0), max(int(left), 0) : max(int(right), 0)
        ]
        # Text that is covered, or of the paper's colour, is left out: no sighted reader sees it.
        if drawn.size and np.ptp(drawn[..., 1]) > 16 and _is_trusted(text, line, page):
            words = " ".join("".join(letter.text for letter in line).split())
            yield OwnLine(words, (left / columns, top / rows, right / columns, bottom / rows))


def _letters(text: pdfium.PdfTextPage, places: pdfium.PdfPosConv) -> Iterator[_Letter]:
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text, index)
        letter = chr(code) if 0 < code < 0xD800 or 0xE000 <= code < 0x110000 else "\ufffd"
        left, bottom, right, top = text.get_charbox(index, loose=True)
        (x0, y0), (x1, y1) = places.to_bitmap(left, top), places.to_bitmap(right, bottom)
        is_ligature = "\ufb00" <= letter <= "\ufb06"
        letter = unicodedata.normalize("NFKC", letter) if is_ligature else letter
        yield _Letter("-" if letter in _HYPHENS else letter, x0, y0, x1, y1, index)


def _runs(letters: Iterator[_Letter]) -> Iterator[list[_Letter]]:
    """Groups the letters into runs that lie on one line and have no wide gap."""
    run: list[_Letter] = []
    spaced = False
    for letter in letters:
        if letter.text.isspace():
            spaced = True
            continue
        if run:
            last = run[-1]
            height, gap = max(last.height, letter.height), letter.left - last.right
            level = (
                letter.top < last.bottom - 0.3 * height and last.top < letter.bottom - 0.3 * height
            )
            if not (level and -height < gap < CELL_GAP * height):
                yield run
                run = []
        run.append(letter._replace(text=f" {letter.text}") if spaced and run else letter)
        spaced = False
    if run:
        yield run


def _is_trusted(text: pdfium.PdfTextPage, line: list[_Letter], page: pdfium.PdfPage) -> bool:
    """Whether the PDF's own text for a line can be used. If not, it is read from the picture."""
    first = line[0].index_on_page
    mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text, first))
    is_anothers_ocr = mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE
    is_turned = page.get_rotation() or math.cos(raw.FPDFText_GetCharAngle(text, first)) < 0.99
    is_garbled = any(
        unicodedata.category(letter.text[-1]) in ("Cc", "Co", "Cn")
        or letter.text[-1] == "\ufffd"
        or raw.FPDFText_HasUnicodeMapError(text, letter.index_on_page) == 1
        for letter in line
    )
    # Raised cents and footnote marks would run into the number before them.
    has_raised_digits = any(
        before.text[-1].isdigit()
        and letter.text[-1].isdigit()
        and letter.height < 0.85 * before.height
        for before, letter in pairwise(line)
    )
    return not (is_anothers_ocr or is_turned or is_garbled or has_raised_digits)
