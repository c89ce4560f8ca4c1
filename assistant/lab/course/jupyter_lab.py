"""Opens the course in JupyterLab, which is told to ask nothing of the internet."""

import os
from collections.abc import Sequence
from pathlib import Path

from assistant.lab.course.lesson import NOTEBOOKS

QUIET = (
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",  # the usual one searches PyPI
)


def open_lab(arguments: Sequence[str]) -> None:
    # Only a file can turn off the pop-up that offers the news.
    folders = str(Path(__file__).with_name("jupyter")), os.environ.get("JUPYTER_CONFIG_PATH")
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, folders))
    from jupyterlab.labapp import LabApp

    first = min(NOTEBOOKS.glob("*.ipynb")).name
    start = f"--ServerApp.root_dir={NOTEBOOKS}", f"--LabApp.default_url=/lab/tree/{first}"
    private = "--MappingKernelManager.transport_encryption=auto"
    LabApp.launch_instance([*QUIET, *start, private, *arguments])
