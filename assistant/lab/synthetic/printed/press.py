"""Makes the examples that train our readers: strips with their text, and views with rows."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from assistant.lab.synthetic.printed import ink, texts
from assistant.lab.synthetic.printed.fonts import Font, bitmap_fonts
from assistant.lab.synthetic.printed.panels import panel
from assistant.lab.synthetic.printed.photo import askew, clouds, ink_and_paper, photographed, stamp
from assistant.lab.synthetic.printed.texts import one_of
from assistant.media import read_photo, shrink
from assistant.scene.print import boxes, displays
from assistant.scene.print.lighting import evened

Rng = np.random.Generator
VIEW = 192, 256  # rows and columns


class Press:
    def __init__(self, families: Sequence[Sequence[Font]], backgrounds: Sequence[Path]):
        self._families = families
        self._backgrounds = [shrink(read_photo(path), 480) for path in backgrounds]

    def strip(self, rng: Rng) -> tuple[np.ndarray, str]:
        """A strip as the recogniser is given it, and its text, which is empty for no print."""
        makers = (self._typed, self._priced, self._dotted, self._displayed, self._unprinted)
        return makers[rng.choice(5, p=(0.53, 0.06, 0.11, 0.27, 0.03))](rng)

    def view(self, rng: Rng) -> tuple[np.ndarray, list[np.ndarray], list[np.ndarray]]:
        """A picture, with the boxes of its rows of segments and of its rows of dots."""
        surface = self._background(rng, VIEW).astype(np.float32)
        colour, paper = ink_and_paper(rng)
        if rng.random() < 0.75:
            left, top = (rng.random(2) ** 4 * 60).astype(int)
            surface[top:, left:] = paper
        for _ in range(rng.integers(6)):
            printed = self._letters(texts.line(rng), 8 * 9 ** rng.random() ** 1.5, rng)
            stamp(surface, printed, rng.uniform(-40, 200), rng.uniform(-10, 180), colour)
        segments, dots, pixels = [], [], 11 * 11 ** rng.random()
        if (kind := rng.random()) < 0.7:
            glass, rows, _ = self._panel(pixels, rng, ink.Segments if kind < 0.63 else None)
            corner = _lay(surface, glass, one_of(rng, rows), rng)
            segments = [row + corner for row in rows] if kind < 0.63 else []
        elif kind < 0.88:
            pixels = 10 * 5 ** rng.random()
            dots = self._dotted_rows(surface, pixels, colour, paper, rng)
        turn = rng.normal(0, 8) + 90 * rng.choice(4, p=(0.82, 0.06, 0.06, 0.06))
        matrix = askew(VIEW, turn, 0.05, rng)
        seen = cv2.warpPerspective(surface, matrix, VIEW[::-1], borderValue=paper.tolist())
        segments, dots = (
            [cv2.perspectiveTransform(row[None], matrix)[0] for row in rows]
            for rows in (segments, dots)
        )
        return photographed(seen, min(pixels, 24), rng, 0.8), segments, dots

    def rows_of_segments(self, rng: Rng) -> Iterator[tuple[np.ndarray, str]]:
        """Two crops of each row of one display, as the display reader gets them, with the text."""
        pixels = rng.uniform(14, 44)
        # A few displays are in ordinary type, since the row finder takes some such for segments.
        style = ink.SpareSegments if rng.random() < 0.9 else None
        glass, rows, readings = self._panel(pixels, rng, style)
        cased = _cased(glass, pixels, rng)
        image = photographed(cased, pixels, rng, rng.choice([0.5, 1, 1.3]))
        for row, text in zip(rows, readings, strict=True):
            around, within = displays.surroundings(image, row + round(pixels))
            for _ in range(2):
                box = boxes.grown(within, rng.uniform(0.05, 0.7), rng.uniform(0.02, 0.28))
                yield displays.as_seen(around, _jittered(box, rng)), text

    def _typed(self, rng: Rng) -> tuple[np.ndarray, str]:
        text = texts.line(rng)
        printed = self._letters(text, 40, rng)
        if rng.random() < 0.15:  # as a till prints: thin, and with faded streaks
            streaks = rng.random(printed.shape[1]) < 0.06
            printed = (
                printed * (1 - 0.8 * streaks) * clouds(printed.shape, 6, rng)[..., 0].clip(0.4)
            )
        return self._on_paper(printed, rng, 8), text

    def _priced(self, rng: Rng) -> tuple[np.ndarray, str]:
        units, cents = (
            one_of(rng, ("$", "$", "£", "€", "")) + texts.whole(rng),
            texts.digits(rng, 2),
        )
        cents = one_of(rng, (cents, cents, "99", "49", "95"))
        printed = ink.raised_price(units, cents, self._font(units, rng), 56, rng)
        text = f"{units}.{cents}"
        if rng.random() < 0.25:
            word = texts.word(rng)
            lead = self._letters(word, rng.uniform(30, 52), rng)[: len(printed)]
            lead = np.pad(lead, ((len(printed) - len(lead), 0), (0, 16)))
            printed, text = np.hstack([lead, printed]), f"{word} {text}"
        return self._on_paper(printed, rng, 16), text

    def _dotted(self, rng: Rng) -> tuple[np.ndarray, str]:
        text = _stamped_text(rng)
        return self._on_paper(ink.dotted(text, one_of(rng, bitmap_fonts()), rng), rng, 13), text

    def _displayed(self, rng: Rng) -> tuple[np.ndarray, str]:
        pixels = rng.uniform(16, 56)
        glass, rows, readings = self._panel(
            pixels, rng, ink.Segments if rng.random() < 0.95 else None
        )
        margin, chosen = round(pixels), int(rng.integers(len(rows)))
        cased = _cased(glass, pixels, rng)
        image, box = photographed(cased, 0.8 * pixels, rng), rows[chosen] + margin
        image = evened(image, 0.3 * pixels) if rng.random() < 0.4 else image
        box = _jittered(boxes.grown(box, rng.uniform(0.05, 0.5), rng.uniform(0.03, 0.25)), rng)
        text = readings[chosen]
        if rng.random() < 0.06 and set(text) & set("347."):  # upside down, it must not be read
            box, text = np.roll(box, 2, 0), ""
        return boxes.strip(image, box), text

    def _unprinted(self, rng: Rng) -> tuple[np.ndarray, str]:
        patch = self._background(rng, (48, one_of(rng, (48, 48, 64, 128))), 0.04, 0.2)
        return boxes.strip(patch, boxes.upright(0, 0, *patch.shape[1::-1])), ""

    def _on_paper(self, printed: np.ndarray, rng: Rng, smallest: float) -> np.ndarray:
        pixels = smallest * (44 / smallest) ** rng.random()
        scale = pixels / len(printed)
        size = max(round(printed.shape[1] * scale * rng.lognormal(0, 0.13)), 2), round(pixels)
        printed = cv2.resize(printed, size, interpolation=cv2.INTER_AREA) ** rng.lognormal(0, 0.3)
        colour, paper = ink_and_paper(rng)
        margin = round(pixels)
        shape = len(printed) + 2 * margin, printed.shape[1] + 2 * margin
        surface = np.full((*shape, 3), paper, np.float32)
        if rng.random() < 0.15:
            surface += (self._background(rng, shape) - surface) * rng.uniform(0, 0.35)
        box = stamp(surface, printed, margin, margin, colour)
        for side in (-1, 1):
            if (near := rng.random()) < 0.25:  # the next line
                y = margin + side * pixels * rng.uniform(1.15, 1.6)
                stamp(surface, printed[:, ::-1], rng.uniform(0, 2 * margin), y, colour)
            elif near < 0.32:  # a table's rule
                surface[round(shape[0] / 2 + side * pixels * rng.uniform(0.62, 0.9))] = colour
        image = photographed(surface, pixels, rng, rng.choice([0.3, 1, 1, 1.4]))
        box = boxes.grown(box, rng.uniform(0.03, 0.45), rng.uniform(0.03, 0.4))
        return boxes.strip(image, _jittered(box, rng))

    def _panel(
        self, pixels: float, rng: Rng, style: type[ink.Segments] | None
    ) -> tuple[np.ndarray, list[np.ndarray], list[str]]:
        """A display, its rows' boxes and their readings. With no style, it is in ordinary type."""
        rows = [
            (
                texts.word(rng)[:6] * (rng.random() < 0.3),
                texts.reading(rng),
                one_of(rng, [*texts.UNITS.split(), "°C", "°C", "°F"]) * (rng.random() < 0.4),
            )
            for _ in range(one_of(rng, (1, 1, 1, 2, 3)))
        ]

        def letters(text: str, size: float) -> np.ndarray:
            return self._letters(text, size, rng)

        digits = style(rng).ink if style else letters
        room = self._background(rng, (64, 128))
        return *panel(rows, pixels, digits, letters, room, rng), [row[1] for row in rows]

    def _dotted_rows(
        self, surface: np.ndarray, pixels: float, colour: np.ndarray, paper: np.ndarray, rng: Rng
    ) -> list[np.ndarray]:
        font, rows, (x, y) = one_of(rng, bitmap_fonts()), [], rng.uniform((-40, 10), (110, 130))
        for _ in range(rng.integers(1, 4)):
            dots = ink.dotted(_stamped_text(rng), font, rng)
            size = max(round(dots.shape[1] * pixels / len(dots)), 2), round(pixels)
            dots = cv2.resize(dots, size, interpolation=cv2.INTER_AREA)
            stamp(surface, np.ones(np.add(dots.shape, 4), "f"), x - 2, y - 2, paper)
            rows.append(stamp(surface, dots, x, y, colour))
            y += pixels * rng.uniform(1.25, 2) + 2
        return rows

    def _letters(self, text: str, pixels: float, rng: Rng) -> np.ndarray:
        return ink.typeset(text, self._font(text, rng).sized(max(2 * round(pixels / 2), 6)))

    def _font(self, text: str, rng: Rng) -> Font:
        while not (font := one_of(rng, one_of(rng, self._families))).letters.issuperset(text):
            pass
        return font

    def _background(
        self, rng: Rng, shape: tuple[int, int], least: float = 0.3, most: float = 1.0
    ) -> np.ndarray:
        """A random part of a photo, whose side is between `least` and `most` of the photo's."""
        photo = one_of(rng, self._backgrounds)
        size = np.array(photo.shape[:2])
        rows, columns = (size * rng.uniform(least, most)).astype(int)
        top, left = (rng.random(2) * (size - (rows, columns))).astype(int)
        return cv2.resize(photo[top : top + rows, left : left + columns], shape[::-1])


def _stamped_text(rng: Rng) -> str:
    lead = one_of(rng, ("", "", "EXP ", "EXP:", "BB ", "USE BY ", "BEST BY ", "LOT ", "L", "MFG "))
    value = one_of(rng, (texts.date, texts.date, texts.date, texts.money, texts.reading))(rng)
    text = one_of(rng, (lead + value, lead + value, lead + value, texts.line(rng))).upper()
    plain = text.encode("ascii", "ignore").decode().split()
    return " ".join(plain) if any(map(str.isalnum, "".join(plain))) else texts.date(rng).upper()


def _cased(glass: np.ndarray, pixels: float, rng: Rng) -> np.ndarray:
    margin, casing = round(pixels), (rng.uniform(20, 250),) * 3
    return cv2.copyMakeBorder(glass, margin, margin, margin, margin, 0, value=casing)


def _lay(surface: np.ndarray, glass: np.ndarray, row: np.ndarray, rng: Rng) -> np.ndarray:
    """Puts the glass where the row's middle is in view, and returns its top left."""
    corner = (rng.uniform(0.25, 0.75, 2) * VIEW[::-1] - row.mean(0)).round().astype(int)
    left, top = corner.tolist()
    shown = glass[max(-top, 0) :, max(-left, 0) :]
    part = surface[max(top, 0) :, max(left, 0) :][: shown.shape[0], : shown.shape[1]]
    part[:] = shown[: part.shape[0], : part.shape[1]]
    return corner


def _jittered(box: np.ndarray, rng: Rng) -> np.ndarray:
    """The box with a detector's usual errors: a little shifted, tilted and slanted."""
    shift, tilt, slant = rng.normal(0, 0.035, 2), rng.normal(0, 0.04), rng.normal(0, 0.04)
    errors = shift + np.array([[slant, tilt], [slant, -tilt], [-slant, -tilt], [-slant, tilt]])
    return box + errors * boxes.height(box)
