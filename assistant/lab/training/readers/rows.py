"""The network that marks rows of segments and of dots."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from assistant.lab.synthetic.printed.press import VIEW, Press
from assistant.lab.training.loop import Batch, Schedule, fast_precision, stack
from assistant.lab.training.readers.parts import layer
from assistant.scene.print import boxes, rows

SCHEDULE = Schedule(epochs=24, steps=300, rate=3e-3, decay=0.02)
VIEWS = 16  # in a batch


class RowNetwork(nn.Module):
    """A small U-Net, which marks the core of each row."""

    INPUTS, OUTPUTS = ["view"], ["cores"]
    FREE_AXES = {"view": [1, 2], "cores": [2, 3]}  # noqa: RUF012

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                nn.Sequential(layer(3, 16, 2), layer(16, 32, 2)),
                nn.Sequential(layer(32, 48, 2), layer(48, 48)),
                nn.Sequential(layer(48, 64, 2), layer(64, 64), layer(64, 64)),
                nn.Sequential(layer(64, 96, 2), layer(96, 96), layer(96, 96), layer(96, 64)),
            ]
        )
        self.up = nn.ModuleList([layer(64, 48), layer(48, 32), layer(32, 16)])
        self.cores = nn.Conv2d(16, len(rows.Kind), 1)

    def forward(self, view: Tensor) -> tuple[Tensor]:
        return (self.logits(view).sigmoid(),)

    def logits(self, view: Tensor) -> Tensor:
        levels = [view.permute(0, 3, 1, 2).float() / 64 - 2]
        for stage in self.down:
            levels.append(stage(levels[-1]))
        features = levels.pop()
        for stage in self.up:
            features = stage(functional.interpolate(features, scale_factor=2.0) + levels.pop())
        return self.cores(features).float() - 3


class RowTask(nn.Module):
    def __init__(self, finder: RowNetwork):
        super().__init__()
        self.finder = finder.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def forward(self, views: Tensor, cores: Tensor, weights: Tensor) -> Tensor:
        with fast_precision():
            logits = self.finder.logits(views)
        return 10 * functional.binary_cross_entropy_with_logits(logits, cores, weights)


def views(press: Press, rng: np.random.Generator) -> Batch:
    def example() -> tuple[np.ndarray, ...]:
        image, *kinds = press.view(rng)
        cores, weights = np.zeros((2, *VIEW), np.uint8), np.ones((2, *VIEW), np.uint8)
        for marks, weight, found in zip(cores, weights, kinds, strict=True):
            for box in found:
                inset = rows.INSET * min(boxes.aspect(box), 1)
                core = boxes.grown(box, -inset, -inset)
                cv2.fillConvexPoly(marks, (8 * core).astype(np.int32), 255, shift=3)
                # A small row counts for more than its few pixels.
                extra = int(np.clip(70 / boxes.height(box), 2, 5))
                cv2.fillConvexPoly(weight, boxes.grown(box, 0.3, 0).astype(np.int32), extra)
        size = VIEW[1] // rows.STRIDE, VIEW[0] // rows.STRIDE
        small = (
            np.stack([cv2.resize(plane, size, interpolation=cv2.INTER_AREA) for plane in planes])
            for planes in (cores / np.float32(255), weights.astype(np.float32))
        )
        return rows.as_seen(image), *small

    return stack([example() for _ in range(VIEWS)])
