"""`make lab` opens the course, and `make test-notebooks` runs it."""

import argparse
import sys
from collections.abc import Sequence

from assistant.lab.course.jupyter_lab import open_lab
from assistant.lab.course.lesson import NOTEBOOKS
from assistant.lab.course.runner import run_all


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m assistant.lab.course", description=__doc__)
    verbs = parser.add_subparsers(dest="verb", required=True)
    verbs.add_parser("lab", help="open JupyterLab, and pass any other options on to it")
    add = verbs.add_parser("run", help="run lessons from top to bottom").add_argument
    add("numbers", nargs="*", type=int, metavar="NUMBER", help="of a lesson (default: all)")
    add("--reduced", action="store_true", help="on very little data, only to show that they run")
    add("--lanes", type=int, default=1, choices=range(1, 16), metavar="N", help="run N at a time")
    add("--write", action="store_true", help="store the outputs in the notebooks")
    options, rest = parser.parse_known_args(arguments)
    if options.verb == "lab":
        open_lab(rest)
        return 0
    lessons = {int(path.name[:2]): path for path in sorted(NOTEBOOKS.glob("[0-9][0-9]-*.ipynb"))}
    if not lessons:
        parser.error("the lessons come only with a clone")
    if unknown := [*rest, *(number for number in options.numbers if number not in lessons)]:
        parser.error(f"there is no lesson or option called {unknown[0]}")
    if options.write and (options.reduced or options.lanes > 1):
        parser.error("--write needs the usual size, and one lane")
    chosen = [lessons[number] for number in options.numbers or lessons]
    return int(not run_all(chosen, options.reduced, options.lanes, options.write))


if __name__ == "__main__":
    sys.exit(main())
