"""The arguments of `handlens study` and `handlens profile`, which have verbs of their own."""

from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path

FLAGS = {"json": "print one JSON object a line", "yes": "confirm, since it cannot be undone"}


def _adder(group: ArgumentParser, module: str) -> Callable[..., ArgumentParser]:
    verbs = group.add_subparsers(title="verbs", required=True, metavar="VERB")

    def add(name: str, summary: str, *needs: str, run: str = "", flag: str = "") -> ArgumentParser:
        verb = verbs.add_parser(name, help=summary, description=summary)
        for need in needs:
            kind = Path if need in ("plan", "file") else str
            verb.add_argument(need.rstrip("?"), type=kind, nargs="?" if "?" in need else None)
        if flag:
            verb.add_argument(f"--{flag}", action="store_true", help=FLAGS[flag])
        verb.set_defaults(run=run or f"{module}.{name}")
        return verb

    return add


def add_profile_verbs(profile: ArgumentParser) -> None:
    add = _adder(profile, "profile")
    add("list", "List the profiles, and what each was taught.", run="profile.show", flag="json")
    add("export", "Print a profile as JSON.", "name")
    add("import", "Add an exported profile.", "file", "name?", run="profile.add")
    add("delete", "Delete a profile.", "name", flag="yes")


def add_study_verbs(study: ArgumentParser, add_serving: Callable[[ArgumentParser], None]) -> None:
    add = _adder(study, "study")
    add_serving(page := add("open", "Start the app, and open the Study page.", run="serve.serve"))
    page.set_defaults(study_page=True)
    add("example", "Print a plan to begin from.")
    add("check", "Check a plan, and show its orders of conditions.", "plan", flag="json")
    add("new", "Make a study from a plan.", "plan")
    add("import", "Add participants from CSV or xlsx.", "study", "file", run="study.add")
    add("list", "List the studies, or one's participants.", "study?", run="study.show", flag="json")
    add("report", "Write the HTML report.", "study")
    export = add("export", "Write tidy CSV and JSON.", "study")
    export.add_argument("--video", metavar="PARTICIPANT", help="write this one's video instead")
    replay = add("replay", "Try other settings on a session.", "study", "participant", flag="json")
    replay.add_argument("settings", nargs="*", metavar="SETTING=VALUE")
    add("withdraw", "Erase a participant's data.", "study", "participant", flag="yes")
    add("scrub", "Finish a withdrawal that a full disk cut short.", "study")
    simulate = add("simulate", "Run scripted participants through a plan, and report.", "plan")
    simulate.add_argument("--participants", type=int, default=12, metavar="N")
