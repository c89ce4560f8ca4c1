"""The arguments of `handlens study`."""

from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path


def add_study_verbs(study: ArgumentParser, add_serving: Callable[[ArgumentParser], None]) -> None:
    verbs = study.add_subparsers(title="verbs", required=True, metavar="VERB")

    def add(
        name: str, summary: str, *needs: str, run: str = "", json: bool = False
    ) -> ArgumentParser:
        verb = verbs.add_parser(name, help=summary, description=summary)
        for need in needs:
            verb.add_argument(need, type=Path if need in ("plan", "file") else str)
        if json:
            verb.add_argument("--json", action="store_true", help="print one JSON object a line")
        verb.set_defaults(run=run or f"study.{name}")
        return verb

    add_serving(page := add("open", "Start the app, and open the Study page.", run="serve.serve"))
    page.set_defaults(study_page=True)
    add("example", "Print a plan to begin from.")
    add("check", "Check a plan, and show its orders of conditions.", "plan", json=True)
    add("new", "Make a study from a plan.", "plan")
    add("import", "Add participants from CSV or xlsx.", "study", "file", run="study.add")
    add(
        "list", "List the studies, or one's participants.", run="study.show", json=True
    ).add_argument("study", nargs="?")
    add("report", "Write the HTML report.", "study")
    add("export", "Write tidy CSV and JSON.", "study").add_argument(
        "--video", metavar="PARTICIPANT", help="write this one's video instead"
    )
    add(
        "replay",
        "Show what would have fired with other settings.",
        "study",
        "participant",
        json=True,
    ).add_argument("settings", nargs="*", metavar="SETTING=VALUE")
    add("withdraw", "Erase a participant's data.", "study", "participant").add_argument(
        "--yes", action="store_true", help="confirm, since it cannot be undone"
    )
    add("scrub", "Finish a withdrawal that a full disk cut short.", "study")
    add("simulate", "Run scripted participants through a plan, and report.", "plan").add_argument(
        "--participants", type=int, default=12, metavar="N"
    )
