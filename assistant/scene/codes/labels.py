"""Draws a sheet of QR labels to print, cut out and stick on tins and clothes."""

import io
import secrets

import segno
from PIL import Image, ImageDraw

from assistant.scene.codes.contents import LABEL_PREFIX

DOTS = 300  # to the inch
# The sheet is as wide as A4 and as tall as US Letter, so that it fits on either.
SHEET = round(8.27 * DOTS), 11 * DOTS
COLUMNS, ROWS = 5, 6
CELL, MODULE = 450, 11  # in dots: a label is 38 mm wide, and the code on it 27 mm


def label_sheet() -> bytes:
    """A PDF of one page. Its codes are random, so no two labels of any sheets are the same."""
    sheet = Image.new("1", SHEET, 1)
    left, top = (SHEET[0] - COLUMNS * CELL) // 2, (SHEET[1] - ROWS * CELL) // 2
    for place in range(COLUMNS * ROWS):
        x, y = left + place % COLUMNS * CELL, top + place // COLUMNS * CELL
        code = _picture_of(LABEL_PREFIX + secrets.token_hex(7))
        margin = (CELL - code.width) // 2
        sheet.paste(code, (x + margin, y + margin))
        ImageDraw.Draw(sheet).rectangle((x, y, x + CELL, y + CELL), outline=0)
    sheet.save(file := io.BytesIO(), "PDF", resolution=DOTS, title="handlens labels")
    return file.getvalue()


def _picture_of(value: str) -> Image.Image:
    # The most correction of errors, since a label gets creased and stained.
    segno.make_qr(value, error="h").save(file := io.BytesIO(), "png", scale=MODULE, border=0)
    return Image.open(file)
