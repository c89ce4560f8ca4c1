"""Loads either kind of exported model: ours on crops, or the paper's on whole frames."""

from pathlib import Path

from assistant.errors import ModelUnavailable
from assistant.hands.model import HandModel
from assistant.hands.recognizer import CropModel, GestureModel
from assistant.paper.graph import PAPER_FILE
from assistant.paths import PAPER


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
