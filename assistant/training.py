"""`make train`: trains the hand model, and exports it."""

import argparse
import hashlib
import sys
from pathlib import Path

import torch

from assistant.errors import HandlensError
from assistant.lab.data.formats import read_own
from assistant.lab.training.loop import join_processes
from assistant.lab.training.run import TrainingRun


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m assistant.training", description=__doc__)
    parser.add_argument(
        "--out", type=Path, help="where the ONNX files go (default: in the run's folder)"
    )
    parser.add_argument(
        "--runs", type=Path, default=Path("runs"), help="where caches and checkpoints go"
    )
    parser.add_argument(
        "--scale", type=float, default=1.0, help="a share of the full run, from 0.01 up"
    )
    parser.add_argument(
        "--own", type=Path, metavar="FOLDER", help="your own photos, as one more source"
    )
    parser.add_argument(
        "--small", action="store_true", help="only the finger and stroke networks, into --out"
    )
    options = parser.parse_args()
    if not 0.01 <= options.scale <= 100:
        parser.error("--scale must be from 0.01 to 100")
    torch.set_flush_denormal(True)
    join_processes()
    try:
        # Each scale and set of photos has its own folder, so no run resumes another's checkpoint.
        name = "hand" if options.scale == 1 else f"hand-{options.scale}"
        if options.own:
            name += "-" + hashlib.sha256(repr(read_own(options.own)).encode()).hexdigest()[:8]
        folder = options.runs / name
        target = options.out or folder / "model"
        run = TrainingRun(folder, options.scale, options.own)
        if options.small:
            run.train_small(target)
            print(f"Done. Those in exports/ are the ones that are used; these are in {target}")
            return 0
        run.train(target)
    except HandlensError as error:
        print(error, file=sys.stderr)
        return 1
    print(f"Done. Try it with: handlens --model {target}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
