"""Draws things that bear a sum of money and are not money: vouchers, tags, cards and pages."""

from collections.abc import Iterator
from itertools import cycle, islice

import cv2
import numpy as np
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from assistant.lab.synthetic.printed.photo import askew, clouds, ink_and_paper, photographed

VIEW = 900, 700
# Each kind's width and height, and its lines, each with its size in pixels.
LAYOUTS = (
    (
        (680, 320),
        (("GIFT VOUCHER", 56), ("{sum}", 110), ("{words}", 34), ("No. 048213   {sum}", 26)),
    ),
    ((680, 300), (("{sum} OFF", 100), ("your next shop", 40), ("Coupon value {sum}", 28))),
    ((420, 300), (("SALE", 60), ("{sum}", 130))),
    ((540, 340), (("Gift card", 56), ("{sum}", 100), ("6032 5510 2000 4471", 34))),
    ((720, 320), (("CITY BANK", 40), ("Pay J. Smith", 30), ("{words} ONLY", 32), ("{sum}", 50))),
    ((480, 640), (("Dear Sam,", 28), ("Here is the", 28), ("{sum}", 60), ("that I owe you.", 28))),
)
SUMS = (
    ("$20", "TWENTY DOLLARS"),
    ("50 EURO", "FIFTY EURO"),
    ("£10", "TEN POUNDS"),
    ("₹500", "FIVE HUNDRED RUPEES"),
    ("€5", "FIVE EURO"),
)


def lookalikes(count: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    pairs = zip(cycle(LAYOUTS), cycle(SUMS))
    for (size, lines), (figures, words) in islice(pairs, count):
        texts = [(text.format(sum=figures, words=words), pixels) for text, pixels in lines]
        yield _on_a_table(_printed(size, texts, rng), rng)


def _printed(
    size: tuple[int, int], lines: list[tuple[str, int]], rng: np.random.Generator
) -> np.ndarray:
    ink, paper = ink_and_paper(rng)
    tinted = paper + rng.normal(0, 35, 3) * clouds(size[::-1], 4, rng)
    sheet = Image.fromarray(tinted.clip(0, 255).astype(np.uint8))
    draw, colour = ImageDraw.Draw(sheet), tuple(ink.astype(int).tolist())
    draw.rectangle((10, 10, size[0] - 10, size[1] - 10), outline=colour, width=int(rng.integers(5)))
    face = findfont(str(rng.choice(["DejaVu Sans", "DejaVu Serif"])))
    for row, (text, pixels) in enumerate(lines, 1):
        place = size[0] / 2, size[1] * row / (len(lines) + 1)
        draw.text(place, text, colour, ImageFont.truetype(face, pixels), "mm")
    return np.asarray(sheet)


def _on_a_table(sheet: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    table = (rng.uniform(40, 200, 3) + 40 * clouds(VIEW[::-1], 6, rng)).astype(np.uint8)
    centring = np.eye(3)
    centring[:2, 2] = np.subtract(VIEW, sheet.shape[1::-1]) / 2
    placing = centring @ askew(sheet.shape, rng.uniform(-25, 25), 0.03, rng)
    cv2.warpPerspective(sheet, placing, VIEW, table, borderMode=cv2.BORDER_TRANSPARENT)
    return photographed(table.astype(np.float32), 30, rng, 0.5)
