"""Draws print for the reader's tests, with no help from the code that made its training data."""

from pathlib import Path

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from assistant.scene.print.boxes import upright
from assistant.scene.print.line import Line

FONT = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf")
PAPER = np.full((1400, 1400, 3), 255, np.uint8)
SEGMENTS = ["abcdef", "bc", "abged", "abgcd", "fgbc", "afgcd", "afgedc", "abc", "abcdefg", "abfgcd"]
DOTS = {
    "0": "0E 11 13 15 19 11 0E",
    "1": "04 0C 04 04 04 04 0E",
    "2": "0E 11 01 02 04 08 1F",
    "3": "1F 02 04 02 01 11 0E",
    "7": "1F 01 02 04 08 08 08",
    "/": "00 01 02 04 08 10 00",
    "B": "1E 11 11 1E 11 11 1E",
    " ": "00",
}


class Sheet:
    def __init__(self, size=(900, 500), ground="#f0efe8"):
        self.image = Image.new("RGB", size, ground)
        self.draw = ImageDraw.Draw(self.image)

    @property
    def pixels(self):
        return np.asarray(self.image)

    def text(self, x, y, text, size=34, colour="#111"):
        self.draw.text((x, y), text, colour, ImageFont.truetype(FONT, size))
        return self

    def lines(self, *texts, size=34):
        for row, text in enumerate(texts):
            self.text(50, 40 + 1.7 * size * row, text, size)
        return self

    def grid(self, rows, width=210, height=66):
        for r, row in enumerate(rows):
            for c, cell in enumerate(row):
                x, y = 30 + c * width, 30 + r * height
                self.draw.rectangle((x, y, x + width, y + height), outline="#111", width=2)
                self.text(x + 14, y + 16, cell, 26)
        return self

    def segments(self, x, y, text, size=100, colour="#1b241b"):
        w, h, t = 0.5 * size, size / 2, 0.06 * size
        ends = {"a": (0, 0, w, 0), "g": (0, h, w, h), "d": (0, size, w, size)}
        ends |= {"f": (0, 0, 0, h), "b": (w, 0, w, h), "e": (0, h, 0, size), "c": (w, h, w, size)}
        for letter in text:
            if letter == ".":
                dot = x - 0.18 * size
                self.draw.ellipse((dot - t, y + size - t, dot + t, y + size + t), colour)
                continue
            for x0, y0, x1, y1 in (ends[name] for name in SEGMENTS[int(letter)]):
                dx, dy = (t, -t) if y0 == y1 else (-t, t)
                bar = x + x0 + dx, y + y0 + dy, x + x1 - dx, y + y1 - dy
                self.draw.rounded_rectangle(bar, t, colour)
            x += 0.86 * size
        return self

    def dots(self, x, y, text, pitch=8):
        for place, letter in enumerate(text):
            for row, bits in enumerate(DOTS[letter].split()):
                for column in (c for c in range(5) if int(bits, 16) & 16 >> c):
                    self.draw.circle((x + (6 * place + column) * pitch, y + row * pitch), 3, "#222")
        return self


def laid_out(*rows, pitch=34, width=300):
    """Lines as OCR would give them. A row is one text, or a tuple with one for each column."""
    return [
        Line.certain(text, upright(x, y, x + 10 * len(text), y + 24))
        for r, row in enumerate(rows)
        for c, text in enumerate((row,) if isinstance(row, str) else row)
        for x, y in [(20 + c * width, 20 + r * pitch)]
        if text
    ]


def pdf(*pages, extra=b""):
    """Each page is a list of (x, y, text), or else its own stream of operators."""
    font = (
        b"<</Font<</F <</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>"
    )
    kids = b" ".join(b"%d 0 R" % (3 + 2 * n) for n in range(len(pages)))
    parts = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d>>" % (kids, len(pages)),
    ]
    for page in pages:
        stream = (
            page
            if isinstance(page, bytes)
            else b"".join(
                b"BT /F 14 Tf %d %d Td (%s) Tj ET\n" % (x, y, text.encode("cp1252"))
                for x, y, text in page
            )
        )
        parts += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]%s/Resources%s/Contents %d 0 R>>"
            % (extra, font, len(parts) + 2),
            b"<</Length %d>>stream\n%s\nendstream" % (len(stream), stream),
        ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(parts, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"
