"""Parses the command line. Each verb imports what it needs, so that `--help` answers at once."""

import argparse
import io
import os
import re
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from assistant.cli.groups import add_profile_verbs, add_study_verbs
from assistant.errors import HandlensError
from assistant.paths import EXPORTS, PAPER


def _model(typed: str) -> Path:
    """The folder that --model means: "paper", a folder, or an ONNX file in that folder."""
    path = Path(typed)
    if typed.lower() == "paper" and not any(path.glob("*.onnx")):
        return PAPER
    return path.parent if path.suffix.lower() == ".onnx" else path


def parser() -> argparse.ArgumentParser:
    def add_models(to: argparse.ArgumentParser, *wanted: str) -> None:
        options: dict[str, tuple[Callable[[str], object], str, str]] = {
            "model": (_model, "MODEL", "paper, or the folder of a model that you trained"),
            "captioner": (str, "NAME", "another captioner: a hub name or a folder"),
            "vocabulary": (Path, "FILE", "your own list of things to name"),
            "profile": (str, "NAME", "use what was taught to this profile"),
        }
        for name in wanted:
            kind, metavar, summary = options[name]
            # The default is suppressed, so that a verb does not undo an option given before it.
            to.add_argument(
                f"--{name}", type=kind, metavar=metavar, help=summary, default=argparse.SUPPRESS
            )

    def add_serving(to: argparse.ArgumentParser) -> None:
        add = partial(to.add_argument, default=argparse.SUPPRESS)
        add("--port", type=int, help="default: the first free one from 7860")
        add("--no-browser", action="store_true", help="do not open the page")
        add("--lan", action="store_true", help="serve phones on this network, and print their link")
        add("--new-link", action="store_true", help="with --lan: make earlier links stop working")
        add_models(to, "model", "captioner", "vocabulary")

    def add_verb(name: str, summary: str, run: str, files: str = "+") -> argparse.ArgumentParser:
        verb = verbs.add_parser(name, help=summary, description=summary)
        verb.add_argument("files", nargs=files, metavar="FILE")
        verb.add_argument("--json", action="store_true", help="print one JSON object a line")
        verb.set_defaults(run=run)
        return verb

    main = argparse.ArgumentParser(
        prog="handlens",
        description="A hands-free camera assistant. With no verb, it starts the app.",
    )
    add_serving(main)
    main.set_defaults(run="serve.serve", model=EXPORTS, captioner=None, vocabulary=None, port=None)
    main.set_defaults(no_browser=False, lan=False, new_link=False, study_page=False, profile=None)
    verbs = main.add_subparsers(title="verbs")

    recognize = add_verb(
        "recognize", "Recognise gestures in photos and videos.", "recognize.recognize"
    )
    recognize.add_argument(
        "--render",
        type=Path,
        metavar="OUT",
        help="draw the results into this file, or this folder for several",
    )
    recognize.add_argument(
        "--tracker",
        choices=("landmarks", "sift"),
        default="landmarks",
        help="sift: the trajectory paper's",
    )
    add_models(recognize, "model")

    describe = add_verb("describe", "Describe the scene in photos.", "answers.describe")
    how = describe.add_mutually_exclusive_group()
    how.add_argument("--detail", action="store_true", help="up to three sentences")
    how.add_argument("--ask", metavar="QUESTION", help="answer this about each photo")
    how.add_argument("--find", metavar="THING", help="give this thing's direction")
    add_models(describe, "model", "captioner", "vocabulary", "profile")

    identify = add_verb(
        "identify",
        "Name the thing at the fingertip, or else the evident subject.",
        "answers.identify",
        "*",
    )
    where = identify.add_mutually_exclusive_group()
    where.add_argument("--at", metavar="X,Y", help="name the thing at this pixel")
    where.add_argument(
        "--points", type=Path, metavar="CSV", help="a table with the columns file, x and y"
    )
    identify.add_argument("--detail", action="store_true", help="add a sentence about the thing")
    identify.add_argument("--colour", "--color", action="store_true", help="add its colour")
    add_models(identify, "model", "captioner", "vocabulary", "profile")

    add_models(add_verb("read", "Read the print in photos and PDFs.", "answers.read"), "model")

    scan = add_verb("scan", "Read the barcodes and QR codes in photos and PDFs.", "codes.scan")
    scan.add_argument("--name", metavar="NOTE", help="keep this name for the code, in the profile")
    scan.add_argument(
        "--products", action="store_true", help="send each product's number to Open Food Facts"
    )
    add_models(scan, "profile")
    summary = "Make a sheet of QR labels to print, for tins and clothes."
    labels = verbs.add_parser("labels", help=summary, description=summary)
    labels.add_argument("out", type=Path, metavar="PDF", help="the new file")
    labels.set_defaults(run="codes.labels")

    summary = "Give the words in which print is spoken, or speak it into a file."
    say = verbs.add_parser("say", help=summary, description=summary)
    say.add_argument(
        "texts", nargs="+", metavar="TEXT", help="or - for each line of standard input"
    )
    say.add_argument("--out", type=Path, metavar="WAV", help="write the local voice's sound here")
    say.add_argument("--json", action="store_true", help="print one JSON object a line")
    say.set_defaults(run="say.say")
    # Without this, argparse would take a text such as -$5 or -18°C for an option.
    say._negative_number_matcher = re.compile(r"-[^-a-z]")

    summary = "Move the desktop's cursor by hand."
    pointer = verbs.add_parser("pointer", help=summary, description=summary)
    pointer.add_argument(
        "--camera", default="0", help="its number, or a video to play in its place"
    )
    pointer.add_argument("--away", action="store_true", help="the camera does not face you")
    pointer.set_defaults(run="pointer.pointer")
    add_models(pointer, "model", "profile")

    summary = "List, export, import and delete what was taught."
    add_profile_verbs(verbs.add_parser("profile", help=summary, description=summary))
    summary = "Check the models, the voice, the runtime and the data folder."
    doctor = verbs.add_parser("doctor", help=summary, description=summary)
    doctor.set_defaults(run="doctor.doctor")
    add_models(doctor, "model")

    summary = "Plan, run and report usability studies."
    add_study_verbs(verbs.add_parser("study", help=summary, description=summary), add_serving)
    return main


def main(arguments: list[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # text that was read may hold any letter
    module, function = options.run.split(".")
    try:
        return getattr(import_module(f"assistant.cli.{module}"), function)(options)
    except HandlensError as error:
        print(f"handlens: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
