"""The two kinds of exported model behind one interface: ours on crops, and the paper's."""

from pathlib import Path
from typing import Protocol

import numpy as np

from assistant.errors import ModelUnavailable
from assistant.hands.model import HandModel
from assistant.hands.recognizer import Recognizer, recognize_photo
from assistant.hands.types import Recognition
from assistant.interaction.assistant import Sees
from assistant.paper.graph import PAPER_FILE
from assistant.paths import PAPER
from assistant.settings import Settings


class GestureModel(Protocol):
    def photo(self, image: np.ndarray) -> Recognition: ...
    def stream(self, settings: Settings | None = None) -> Sees: ...


class CropModel:
    def __init__(self, model: HandModel):
        self.model = model

    def photo(self, image: np.ndarray) -> Recognition:
        return recognize_photo(image, self.model)

    def stream(self, settings: Settings | None = None) -> Sees:
        return Recognizer(self.model, settings)


def is_paper(folder: Path) -> bool:
    if folder == PAPER and not folder.exists():
        raise ModelUnavailable(
            "The paper's model is for non-commercial use, so only a clone has it."
            " Name its folder with: --model CLONE/exports/paper"
        )
    return (folder / PAPER_FILE).exists()


def load_model(folder: Path, threads: int = 2) -> GestureModel:
    if not is_paper(folder):
        return CropModel(HandModel(folder, threads))
    from assistant.paper.model import PaperModel

    return PaperModel(folder, threads)
