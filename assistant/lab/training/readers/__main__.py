"""`make train-readers`: trains the networks that help PP-OCR with figures, and exports them."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from assistant.errors import HandlensError
from assistant.lab.data.hands import groceries
from assistant.lab.data.pictures import room_boxes
from assistant.lab.synthetic.printed import fonts
from assistant.lab.synthetic.printed.press import Press
from assistant.lab.training.export import export_half
from assistant.lab.training.loop import Sampler, Schedule, fit
from assistant.lab.training.readers import digits, figures, rows
from assistant.scene.print.trunk import Trunk

# A task, whose only submodule is the network; the source of its examples; and its schedule.
Recipe = tuple[torch.nn.Module, Sampler, Schedule]
RECIPES: dict[str, Callable[[Press], Recipe]] = {
    "figures": lambda press: (
        figures.FigureTask(figures.FigureHead()),
        partial(figures.strips, press, Trunk(torch.get_num_threads())),
        figures.SCHEDULE,
    ),
    "rows": lambda press: (
        rows.RowTask(rows.RowNetwork()),
        partial(rows.views, press),
        rows.SCHEDULE,
    ),
    "digits": lambda press: (
        digits.DigitTask(digits.DigitReader()),
        partial(digits.rows, press),
        digits.SCHEDULE,
    ),
}


def train(path: Path, task: torch.nn.Module, sample: Sampler, schedule: Schedule) -> None:
    checks = [sample(np.random.default_rng([0, 1, n])) for n in range(schedule.steps // 12 + 1)]
    fit(task, sample, checks, schedule, path.with_suffix(".pt"))
    (network,) = task.children()
    inputs = len(network.INPUTS)  # type: ignore[arg-type]
    export_half(network, path, [tuple(part[:1] for part in batch[:inputs]) for batch in checks], {})


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m assistant.lab.training.readers", description=__doc__
    )
    parser.add_argument("--only", nargs="+", choices=RECIPES, default=RECIPES)
    parser.add_argument("--out", type=Path, default=Path("runs/readers"), metavar="FOLDER")
    options = parser.parse_args()
    torch.set_flush_denormal(True)
    cv2.setNumThreads(torch.get_num_threads())
    try:
        backgrounds = [*room_boxes(0), *(photo.path for photo in groceries("train")[::4])]
        press = Press(fonts.families(fonts.TRAINING), backgrounds)
        options.out.mkdir(parents=True, exist_ok=True)
        for name in options.only:
            torch.manual_seed(0)
            train(options.out / f"{name}.onnx", *RECIPES[name](press))
    except HandlensError as error:
        print(error, file=sys.stderr)
        return 1
    print(f"Done. Those in exports/ are the ones that are used; these are in {options.out}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
