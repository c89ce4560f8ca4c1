"""The models that look at pictures. Each is loaded when it is first needed."""

from functools import cached_property
from pathlib import Path

from assistant.scene.models.captioner import Captioner, SmolCaptioner, TransformersCaptioner
from assistant.scene.models.embedder import Embedder
from assistant.scene.models.segmenter import Segmenter
from assistant.scene.models.store import Report, converted
from assistant.scene.naming.namer import Namer
from assistant.scene.naming.vocabulary import read_vocabulary
from assistant.scene.print.ocr import Ocr


class Tools:
    def __init__(self, captioner: str | None, vocabulary: Path, report: Report):
        self._captioner, self._vocabulary, self._report = captioner, vocabulary, report

    @cached_property
    def captioner(self) -> Captioner:
        if self._captioner:
            return TransformersCaptioner(self._captioner)
        return SmolCaptioner(converted("captioner", self._report))

    @cached_property
    def namer(self) -> Namer:
        things = read_vocabulary(self._vocabulary)
        embedder = Embedder(converted("namer", self._report))
        return Namer(embedder, things, lambda share: self._report("preparing", share))

    @cached_property
    def segmenter(self) -> Segmenter:
        return Segmenter(converted("segmenter", self._report))

    @cached_property
    def ocr(self) -> Ocr:
        return Ocr()
