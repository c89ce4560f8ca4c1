"""Decodes the codes in a picture with zxing-cpp, which needs them nearly upright and sharp."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import cast

import cv2
import numpy as np
import zxingcpp
from zxingcpp import BarcodeFormat as Format

from assistant.media import shrink
from assistant.scene.codes.bars import redrawings
from assistant.scene.codes.locating import Patch, patches_in, upright_cut
from assistant.scene.codes.numbers import has_right_check_digit, printed_digits
from assistant.scene.print import boxes
from assistant.scene.print.ocr import Ocr

# Formats with no check digit are left out, since stripes of any kind can pass for them.
LINEAR = Format.EANUPC, Format.Code128, Format.DataBar
SQUARE = Format.QRCode, Format.DataMatrix
PRODUCT_FORMATS = {12: Format.UPCA, 13: Format.EAN13}  # by their number of digits
FEWEST_STRIPES, ALL_STRIPES = 10, 26  # for a patch that may be a barcode, and for a whole one
# One wrong reading in ten passes a barcode's check digit, so this many views have to agree.
WITNESSES = 5
LINEAR_PIXELS, SWEEP_PIXELS = 1200, 1600


@dataclass(frozen=True, eq=False)
class Code:
    format: str
    value: str
    is_gs1: bool
    corners: np.ndarray  # in pixels
    product_number: str = ""  # in full, if it is a shop's barcode

    @property
    def is_linear(self) -> bool:
        return not self.format.endswith(("QR Code", "Data Matrix"))


@dataclass(frozen=True)
class CodesInView:
    codes: tuple[Code, ...]
    nearness: float  # from 0 to 1: how much of a barcode is in view, decoded or not


def scan(image: np.ndarray, ocr: Ocr | None = None) -> CodesInView:
    """With `ocr` it is slower and thorough: it also tries every angle, and reads printed digits."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    patches, whole = patches_in(grey), boxes.upright(0, 0, *grey.shape[::-1])
    codes = _decoded(grey, whole, SQUARE)
    for patch in patches:
        if not any(_overlap(code, patch.corners) for code in codes):
            codes += _in_patch(grey, patch, ocr)
    if not codes and ocr:
        codes = _swept(grey)
    stripes = max((patch.stripes for patch in patches), default=0)
    nearness = min(stripes / ALL_STRIPES, 1) if stripes >= FEWEST_STRIPES else 0
    return CodesInView(tuple({code.value: code for code in codes}.values()), nearness)


def _in_patch(grey: np.ndarray, patch: Patch, ocr: Ocr | None) -> list[Code]:
    if patch.stripes >= FEWEST_STRIPES:
        sure, doubtful = _agreed(_linear_views(grey, patch))
        if sure or not ocr:
            return sure
        # These views vote all at once, since the first few may share one mistake.
        sure, more = _agreed(iter([list(_in_wide_views(grey, patch))]))
        return sure or _by_its_digits(grey, patch, doubtful + more, ocr)
    if patch.stripes or not 0.4 < boxes.aspect(patch.corners) < 2.5:
        return []
    return _in_square(grey, boxes.grown(patch.corners, 0.3, 0.3))


def _by_its_digits(grey: np.ndarray, patch: Patch, doubtful: list[Code], ocr: Ocr) -> list[Code]:
    """The print confirms a doubtful reading of the bars or, if it is whole, stands in for one."""
    for digits in dict.fromkeys(printed_digits(grey, patch.corners, ocr)):
        for code in doubtful:
            if digits in code.value and len(digits) >= len(code.value) - 2:
                return [code]
        if len(digits) in PRODUCT_FORMATS and has_right_check_digit(digits):
            return [Code(str(PRODUCT_FORMATS[len(digits)]), digits, False, patch.corners, digits)]
    return []


def _linear_views(grey: np.ndarray, patch: Patch) -> Iterator[list[Code]]:
    # The margins take in its quiet zones, and any end that glare has hidden.
    box = boxes.grown(patch.corners, 0.3 * boxes.aspect(patch.corners), 0)
    cut = upright_cut(grey, box, LINEAR_PIXELS / boxes.width(box))
    # A bar and the gap beside it are about three of the thinnest bars wide, on average.
    bar = LINEAR_PIXELS / 1.6 / patch.stripes / 3.2
    for drawings in redrawings(cut, min(bar, LINEAR_PIXELS / 120)):
        found = (code for drawing in drawings for code in _decoded(drawing, box, LINEAR))
        yield [replace(code, corners=patch.corners) for code in found]
    yield from (_decoded(view, box, LINEAR) for view in (cut, _sharpened(cut, 4, 1.5)))


def _in_wide_views(grey: np.ndarray, patch: Patch) -> Iterator[Code]:
    """The patch may be only part of a barcode, or lie a little askew of its bars."""
    width, (right, down) = boxes.width(patch.corners), boxes.axes(patch.corners)[0]
    for skew, zoom in product(np.radians((0, -3, 3, -6, 6)), (1.5, 3)):
        reach = width * np.array([1.3, 0.6])
        box = _turned_box(patch.corners.mean(0), reach, np.arctan2(down, right) + skew)
        cut = cv2.blur(upright_cut(grey, box, 300 * zoom / width), (1, 7))
        for view in (cut, _sharpened(cut, 1.2 * zoom, 2), _sharpened(cut, 2.4 * zoom, 2)):
            yield from _decoded(view, box, LINEAR)


def _turned_box(middle: np.ndarray, reach: np.ndarray, angle: float) -> np.ndarray:
    axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return middle + boxes.upright(*-reach, *reach) @ axes


def _in_square(grey: np.ndarray, box: np.ndarray) -> list[Code]:
    for side in (500, 900):
        cut = upright_cut(grey, box, min(side / boxes.width(box), 5))
        # A code that is drawn with a texture reads once all but its paper is made dark.
        inked = cv2.morphologyEx(cut, cv2.MORPH_OPEN, np.ones((side // 130,) * 2)) > 0.9 * cut.max()
        for view in (cut, _sharpened(cut, side / 130, 1.5), 255 * inked.astype(np.uint8)):
            if codes := _decoded(view, box, SQUARE):
                return codes
    return []


def _swept(grey: np.ndarray) -> list[Code]:
    small = shrink(grey, SWEEP_PIXELS)
    scale, middle = grey.shape[1] / small.shape[1], np.array(small.shape[::-1]) / 2
    zoom = float(np.clip(SWEEP_PIXELS / 2 / max(small.shape), 1, 3))

    def views() -> Iterator[list[Code]]:
        for angle in np.radians(range(0, 90, 15)):
            reach = abs(np.cos(angle)) * middle + abs(np.sin(angle)) * middle[::-1]
            box = _turned_box(middle, reach, angle)
            cut = upright_cut(small, box, zoom)
            for view in (cut, _sharpened(cut, 1.5 * zoom, 1.5)):
                yield _decoded(view, box * scale, LINEAR + SQUARE, either_way=True)

    return _agreed(views())[0]


def _agreed(views: Iterator[list[Code]]) -> tuple[list[Code], list[Code]]:
    """The first codes for which enough views outvote any rival, or else all the doubtful ones.

    A square code corrects its own errors, and so needs no vote.
    """
    votes: Counter[str] = Counter()
    seen: dict[str, Code] = {}

    def lead(code: Code) -> int:
        rivals = (o for o in seen.values() if o.value != code.value and _overlap(o, code.corners))
        return votes[code.value] - 2 * sum(votes[rival.value] for rival in rivals)

    for codes in views:
        votes.update(code.value for code in codes)
        seen.update({code.value: code for code in codes})
        if sure := [c for c in seen.values() if not c.is_linear or lead(c) >= WITNESSES]:
            return sure, []
    return [], list(seen.values())


def _decoded(
    view: np.ndarray, box: np.ndarray, formats: tuple[Format, ...], either_way: bool = False
) -> list[Code]:
    """`box` is where the view lies in the picture."""
    axes = np.array([box[1] - box[0], box[3] - box[0]]) / np.array(view.shape[::-1])[:, None]
    found = zxingcpp.read_barcodes(
        view, zxingcpp.BarcodeFormats(formats), try_rotate=either_way or formats == SQUARE
    )
    return [as_code(each, box[0] + _corners(each.position) @ axes) for each in found if each.text]


def as_code(found: zxingcpp.Barcode, corners: np.ndarray) -> Code:
    name, value = str(found.format), found.text
    # zxing-cpp gives American codes as 13 digits, and we give the digits that are printed.
    if found.format == Format.UPCE:
        value = cast(dict[str, str], found.extra)["UPCE"]
    elif found.format in (Format.EAN13, Format.UPCA) and value.startswith("0"):
        name, value = str(Format.UPCA), value[-12:]
    number = found.text if found.symbology == Format.EANUPC else ""
    return Code(name, value, found.content_type == zxingcpp.ContentType.GS1, corners, number)


def _corners(position: zxingcpp.Position) -> np.ndarray:
    points = position.top_left, position.top_right, position.bottom_right, position.bottom_left
    return np.array([(point.x, point.y) for point in points], float)


def _overlap(code: Code, box: np.ndarray) -> bool:
    """Whether they lie on one another. A barcode's own box may be as thin as one line."""
    return boxes.depth(box, code.corners.mean(0)) > -0.2 * boxes.width(code.corners)


def _sharpened(view: np.ndarray, reach: float, strength: float) -> np.ndarray:
    return cv2.addWeighted(view, 1 + strength, cv2.GaussianBlur(view, (0, 0), reach), -strength, 0)
