"""The head that corrects PP-OCR's scores from its own inner features."""

import numpy as np
import torch
from torch import Tensor, nn

from assistant.lab.synthetic.printed.press import Press
from assistant.lab.training.loop import Batch, Schedule, fast_precision
from assistant.lab.training.readers.parts import WIDTH, Neighbours, numbered, spelling_loss
from assistant.scene.print.trunk import ALPHABET, UNLIKELIEST, Trunk

SCHEDULE = Schedule(epochs=24, steps=250, rate=1.5e-3, decay=0.02)
STRIPS = 24  # in a batch
REACHES = 1, 2, 1, 3


class FigureHead(nn.Module):
    """Its output starts as PP-OCR's own scores, so it has to learn only what to change."""

    INPUTS, OUTPUTS = ["strokes", "shapes", "scores"], ["odds"]
    FREE_AXES = {"strokes": [3], "shapes": [3], "scores": [2], "odds": [1]}  # noqa: RUF012

    def __init__(self) -> None:
        super().__init__()
        # Each of these two layers sees one step of its features: two columns, at full height.
        self.strokes = nn.Sequential(nn.Linear(192 * 6 * 2, WIDTH), nn.LayerNorm(WIDTH))
        self.shapes = nn.Sequential(nn.Linear(384 * 3 * 2, WIDTH), nn.LayerNorm(WIDTH))
        self.scores = nn.Linear(len(ALPHABET), WIDTH)
        self.blocks = nn.ModuleList(Neighbours(reach) for reach in REACHES)
        self.norm, self.change = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, len(ALPHABET) + 1)
        nn.init.zeros_(self.change.weight)

    def forward(self, strokes: Tensor, shapes: Tensor, scores: Tensor) -> tuple[Tensor]:
        return (self.logits(strokes, shapes, scores, torch.ones(1, 1, 1)).softmax(2),)

    def logits(self, strokes: Tensor, shapes: Tensor, scores: Tensor, within: Tensor) -> Tensor:
        """`within` is 0 at the steps that lie between two strips."""
        scores = scores.transpose(1, 2)
        steps = self.strokes(_by_step(strokes)) + self.shapes(_by_step(shapes))
        steps = steps + self.scores(1 - scores / UNLIKELIEST)
        for block in self.blocks:
            steps = steps + block(steps, within)
        change = self.change(self.norm(steps)).float()
        trust = torch.sigmoid(change[..., :1] + 2)
        return trust * scores + 2 * change[..., 1:]


def _by_step(features: Tensor) -> Tensor:
    columns = features.flatten(1, 2).transpose(1, 2)
    return columns.reshape(columns.shape[0], -1, 2 * columns.shape[2])


class FigureTask(nn.Module):
    def __init__(self, head: FigureHead):
        super().__init__()
        self.head = head

    def forward(self, *batch: Tensor) -> Tensor:
        strokes, shapes, scores, within, places, steps, letters, lengths = batch
        with fast_precision():
            logits = self.head.logits(strokes, shapes, scores, within)
        return spelling_loss(logits[0].log_softmax(1)[places], steps, letters, lengths)


def strips(press: Press, trunk: Trunk, rng: np.random.Generator) -> Batch:
    """A batch of strips, laid end to end with gaps, which wastes less than padding each one."""
    made = [press.strip(rng) for _ in range(STRIPS)]
    seen = [trunk.see(strip) for strip, _ in made]
    steps = np.array([len(each.others) for each in seen])
    starts = np.cumsum(steps + max(REACHES)) - steps - max(REACHES)
    total = 64 * -(-(starts[-1] + steps[-1]) // 64)  # rounded up, so that kernels are reused

    def joined(parts: list[np.ndarray]) -> np.ndarray:
        columns = parts[0].shape[-1] // steps[0]
        batch = np.zeros((*parts[0].shape[:-1], columns * total), np.float32)
        for start, part in zip(columns * starts, parts, strict=True):
            batch[..., start : start + part.shape[-1]] = part
        return batch

    inputs = [joined([np.asarray(each[part]) for each in seen]) for part in range(3)]
    within = joined([np.ones((1, count)) for count in steps])[..., None]
    places = (np.arange(steps.max())[:, None] + starts).clip(max=total - 1)
    return [*inputs, within, places, steps, *numbered([text for _, text in made])]
