"""`make bench`: prints the speed tables of docs/figures.md. Run nothing else meanwhile."""

import argparse
from importlib import import_module

PARTS = ("hands", "answers", "reading", "daily", "page", "users", "study", "commands", "endurance")

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
for part in parser.parse_args().only:
    import_module(f"benchmarks.{part}").run()
