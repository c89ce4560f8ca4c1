"""Runs lessons from top to bottom, each in a kernel of its own, and tries their solutions."""

import os
import re
import tempfile
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from traitlets.config import Config

from assistant.lab.course.lesson import FOLDER_VARIABLE, REDUCED_VARIABLE

WIDGET = "application/vnd.jupyter.widget-view+json"
SOLUTION = re.compile(r"<summary>Solution</summary>\s+```python\n(.*?)```", re.DOTALL)
PROCESSOR_TIME = "import os; print(sum(os.times()[:4]))"


def run_all(lessons: Sequence[Path], reduced: bool, lanes: int, write: bool) -> bool:
    """Lessons are dealt out to the lanes in turn. Each lane keeps its results to itself, so with
    several lanes some lessons build on earlier ones, and some have to do without.
    """

    def lane(paths: Sequence[Path]) -> bool:
        with tempfile.TemporaryDirectory() as scratch:
            environment = {"HANDLENS_HOME": str(Path(scratch, "home"))}
            environment[REDUCED_VARIABLE] = "1" * reduced
            if not write:  # stored outputs have to name the folder that a student will see
                environment[FOLDER_VARIABLE] = str(Path(scratch, "course"))
            if lanes > 1:
                environment["OMP_NUM_THREADS"] = str(max((os.cpu_count() or 1) // lanes, 1))
            passed = [run(path, environment, write) for path in paths]
        return all(passed)

    with ThreadPoolExecutor(lanes) as pool:
        return all(list(pool.map(lane, (lessons[first::lanes] for first in range(lanes)))))


def run(path: Path, environment: Mapping[str, str], write: bool = False) -> bool:
    notebook, began = nbformat.read(path, 4), time.monotonic()
    own = list(notebook.cells)
    added = [*solutions(own), PROCESSOR_TIME]
    notebook.cells += [nbformat.v4.new_code_cell(code) for code in added]
    client = NotebookClient(
        notebook,
        startup_timeout=600,
        record_timing=False,
        config=Config(KernelManager={"transport_encryption": "auto"}),
        resources={"metadata": {"path": str(path.parent)}},
    )
    try:
        client.execute(env={**os.environ, **environment})
    except (CellExecutionError, DeadKernelError) as error:
        print(f"FAILED {path.name}\n{error}", flush=True)
        return False
    # The Assistant logs a fault and carries on, as it must for a user, but a lesson has failed.
    printed = (output.get("text", "") for cell in own for output in cell.get("outputs", []))
    if fault := next((text for text in printed if "Traceback (most recent" in text), None):
        print(f"FAILED {path.name}\n{fault}", flush=True)
        return False
    used = float(notebook.cells[-1].outputs[-1].text)
    took = time.monotonic() - began
    print(f"passed {path.name} in {took:.0f} s, with {used:.0f} s of processor time", flush=True)
    if write:
        notebook.cells = own
        notebook.metadata.pop("widgets", None)
        for cell in own:
            if cell.cell_type == "code":
                cell.outputs = tidied(cell.outputs)
        nbformat.write(notebook, path)
    return True


def solutions(cells: Sequence[NotebookNode]) -> list[str]:
    """For each exercise, its printed solution and then its check, which has to pass."""
    return [
        f"{found[1]}\nassert check({exercise.source.rpartition('check(')[2]}"
        for exercise, after in pairwise(cells)
        if (found := SOLUTION.search(after.source))
    ]


def tidied(outputs: Sequence[NotebookNode]) -> list[NotebookNode]:
    """The outputs without widgets, which need a kernel, and with progress bars as they ended."""
    kept: list[NotebookNode] = []
    for output in outputs:
        data = output.get("data", {})
        data.pop(WIDGET, None)
        if data.get("text/plain", "?").strip() in ("", "Output()"):  # what rich's bars leave behind
            continue
        if "name" in output and kept and kept[-1].get("name") == output.name:
            kept[-1].text += output.text
        else:
            kept.append(output)
    for output in kept:
        if output.output_type == "stream":
            ended = re.sub(r"[^\n]*\r(?!\n)", "", output.text)
            output.text = re.sub(r" \[\d[\d:]+<.*\]", "", ended)  # times differ on each machine
    return kept
