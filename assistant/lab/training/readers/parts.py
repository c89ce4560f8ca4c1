"""The layers and the loss that the readers share."""

import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from assistant.scene.print.trunk import ALPHABET, BLANK, OTHER

WIDTH = 160  # features at each step along a line


class Neighbours(nn.Module):
    """Mixes each step with those `reach` to either side, except any that `within` masks."""

    def __init__(self, reach: int):
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.mix = nn.Conv1d(WIDTH, 2 * WIDTH, 3, padding=reach, dilation=reach)
        self.back = nn.Linear(2 * WIDTH, WIDTH)

    def forward(self, steps: Tensor, within: Tensor | int = 1) -> Tensor:
        mixed = self.mix((self.norm(steps) * within).transpose(1, 2)).transpose(1, 2)
        return self.back(functional.gelu(mixed))


def layer(inputs: int, outputs: int, stride: int | tuple[int, int] = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def numbered(texts: list[str]) -> list[np.ndarray]:
    """The texts' letters as numbers, end to end, and each text's length, as CTC takes them."""
    letters = [max(ALPHABET.find(letter), OTHER) for text in texts for letter in text]
    return [np.array(letters), np.array([len(text) for text in texts])]


def spelling_loss(odds: Tensor, steps: Tensor, letters: Tensor, lengths: Tensor) -> Tensor:
    losses = functional.ctc_loss(odds, letters, steps, lengths, BLANK, "none", True)
    # Large losses are damped, so that an unreadable line does not drown the others.
    return (4 * (losses / 4).log1p()).mean()
