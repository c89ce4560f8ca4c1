"""Opens a file of one or more pages: a photo, a TIFF or a PDF."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from assistant.errors import BadInput
from assistant.media import decode_photo, opened_photo, photo_bytes
from assistant.origin import Origin

MAX_PAGES = 2000


@dataclass(frozen=True, eq=False)
class Sheet:
    pixels: np.ndarray
    origin: Origin


class Document:
    """Iterates over its pages, and decodes each only when it is wanted."""

    def __init__(self, name: str, content: bytes):
        self._name, self._content, self._pdf = name, content, None
        if b"%PDF-" in content[:1024]:
            from assistant.pdf import Pdf

            self._pdf = Pdf(name, content)
        self.pages = self._pdf.pages if self._pdf else self._count_frames()
        if self.pages > MAX_PAGES:
            raise BadInput(f"{name}: it has more than the limit of {MAX_PAGES} pages.")

    @classmethod
    def open(cls, path: Path) -> "Document":
        return cls(str(path), photo_bytes(path))

    def __iter__(self) -> Iterator[Sheet]:
        return map(self.page, range(1, self.pages + 1))

    def page(self, number: int) -> Sheet:
        """Returns the page with this number, counting from 1."""
        if not 1 <= number <= self.pages:
            raise BadInput(f"{self._name}: it has no page {number}.")
        if self._pdf:
            pixels, lines = self._pdf.page(number - 1)
            return Sheet(pixels, Origin(number, self.pages, lines))
        name = f"{self._name}, page {number}" if self.pages > 1 else self._name
        return Sheet(decode_photo(self._content, name, number - 1), Origin(number, self.pages))

    def _count_frames(self) -> int:
        """Only a TIFF has pages: other formats' further frames are an animation or a depth map."""
        with opened_photo(self._content, self._name) as image:
            count = 1
            while image.format == "TIFF" and count <= MAX_PAGES:
                try:
                    image.seek(count)
                except EOFError:
                    break
                count += 1
            return count
