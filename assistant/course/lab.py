"""Opens the course in JupyterLab, which is told to ask nothing of the internet."""

from collections.abc import Sequence

from assistant.course.lesson import NOTEBOOKS

QUIET = (
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",  # the usual one searches PyPI
)


def open_lab(arguments: Sequence[str]) -> None:
    from jupyterlab.labapp import LabApp

    first = min(NOTEBOOKS.glob("*.ipynb")).name
    start = f"--ServerApp.root_dir={NOTEBOOKS}", f"--LabApp.default_url=/lab/tree/{first}"
    private = "--MappingKernelManager.transport_encryption=auto"
    LabApp.launch_instance([*QUIET, *start, private, *arguments])
