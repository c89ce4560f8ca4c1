"""The network that reads a row of seven-segment digits from its pixels."""

import itertools

import numpy as np
import torch
from torch import Tensor, nn

from assistant.lab.synthetic.printed.press import Press
from assistant.lab.training.loop import Batch, Schedule, fast_precision
from assistant.lab.training.readers.parts import WIDTH, Neighbours, layer, numbered, spelling_loss
from assistant.scene.print.trunk import ALPHABET

SCHEDULE = Schedule(epochs=20, steps=330, rate=3e-3, decay=0.05)
ROWS = 32  # in a batch


class DigitReader(nn.Module):
    INPUTS, OUTPUTS = ["row"], ["odds"]

    def __init__(self) -> None:
        super().__init__()
        self.columns = nn.Sequential(
            *(layer(6, 32, 2), layer(32, 32)),
            *(layer(32, 64, 2), layer(64, 64)),
            *(layer(64, 96, (2, 1)), layer(96, 96)),
        )
        self.steps = nn.Linear(96 * 5, WIDTH)
        self.blocks = nn.ModuleList(Neighbours(reach) for reach in (1, 3, 6))
        self.letters = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, len(ALPHABET)))

    def forward(self, row: Tensor) -> tuple[Tensor]:
        return (self.logits(row).softmax(2),)

    def logits(self, row: Tensor) -> Tensor:
        columns = self.columns(row.permute(0, 3, 1, 2).float() / 64 - 2)
        steps = self.steps(columns.flatten(1, 2).transpose(1, 2))
        for block in self.blocks:
            steps = steps + block(steps)
        return self.letters(steps).float()


class DigitTask(nn.Module):
    def __init__(self, reader: DigitReader):
        super().__init__()
        self.reader = reader.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def forward(self, rows: Tensor, letters: Tensor, lengths: Tensor) -> Tensor:
        with fast_precision():
            odds = self.reader.logits(rows).log_softmax(2).transpose(0, 1)
        return spelling_loss(odds, torch.full_like(lengths, len(odds)), letters, lengths)


def rows(press: Press, rng: np.random.Generator) -> Batch:
    endless = (row for _ in itertools.count() for row in press.rows_of_segments(rng))
    pictures, texts = zip(*itertools.islice(endless, ROWS), strict=True)
    return [np.stack(pictures), *numbered(list(texts))]
