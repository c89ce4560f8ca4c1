"""`make papers`: trains the papers' networks, and prints the tables of docs/papers.md."""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import torch

from assistant.errors import HandlensError
from assistant.lab.papers.classifier import Recipe
from assistant.lab.papers.corpus import Corpus
from assistant.lab.papers.experiments import detectors, gestures, heads
from assistant.lab.papers.experiments.sharing import sharing
from assistant.lab.papers.reproduction import EXACT, Reproduction
from assistant.lab.training.run import TrainingRun
from assistant.paths import EXPORTS

EXPERIMENTS: dict[str, Callable[[Reproduction], None]] = {
    "pretraining": gestures.pretraining,
    "compare": gestures.compare,
    "slices": gestures.slices,
    "clips": gestures.clips,
    "vote": gestures.vote,
    "fingertips": heads.fingertips,
    "naming": heads.naming,
    "captions": heads.captions,
    "pinch": heads.pinch,
    "sharing": lambda reproduction: sharing(reproduction.exported),
    "folds": detectors.folds,
    "attention": detectors.attention,
    "crops": detectors.crops,
}


def _options(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m assistant.lab.papers", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="+", choices=["train", *EXPERIMENTS], help="what to train or measure")
    add("--backbone", help="timm's name for the multi-head model's backbone")
    add("--from-scratch", action="store_true", help="without that backbone's ImageNet weights")
    add("--full", action="store_true", help="the papers' own sizes and lengths; needs a GPU")
    add("--scale", type=float, default=1.0, help="a share of the data and steps, from 0.02 up")
    add("--out", type=Path, help="where train puts paper.onnx (default: in the run's folder)")
    add("--model", type=Path, default=EXPORTS / "paper", help="the folder of the export to measure")
    add("--runs", type=Path, default=Path("runs"), help="where caches, checkpoints and plots go")
    add("--alone", action="store_true", help="without MediaPipe")
    options = parser.parse_args(arguments)
    if not 0.02 <= options.scale <= 100:
        parser.error("--scale must be from 0.02 to 100")
    return options


def main(arguments: Sequence[str] | None = None) -> int:
    options = _options(arguments)
    recipe = EXACT if options.full else Recipe()
    recipe = replace(
        recipe, backbone=options.backbone or recipe.backbone, pretrained=not options.from_scratch
    )
    # Different options get a different folder, so that no checkpoint is resumed with them.
    scale = "" if options.scale == 1 else f"-{options.scale}"
    marks = [options.backbone, options.from_scratch and "scratch", options.full and "full"]
    name = re.sub(r"[^\w.-]", "_", "-".join(["papers", *filter(None, marks)]) + scale)
    reproduction = Reproduction(
        Corpus(TrainingRun(options.runs / f"hand{scale}", options.scale)),
        TrainingRun(options.runs / name, options.scale),
        options.full,
        recipe,
        options.model,
        with_peer=not options.alone,
    )
    torch.set_flush_denormal(True)
    try:
        for part in options.parts:
            if part == "train":
                reproduction.exported = reproduction.export(
                    options.out or reproduction.run.folder / "export"
                ).parent
                print(f"Done. Try it with: handlens --model {reproduction.exported}")
            else:
                EXPERIMENTS[part](reproduction)
    except HandlensError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
