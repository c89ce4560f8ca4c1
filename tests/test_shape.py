"""Imports run one way, and the gesture loop and `--help` stay light."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DEVELOPMENT = {"data", "synthetic", "training", "evaluation", "reproduce", "course"}


def imports():
    graph = {}
    for path in (ROOT / "assistant").rglob("*.py"):
        part = path.relative_to(ROOT).with_suffix("").parts[1]
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "assistant":
                used = node.module.split(".")[1:2] or [alias.name for alias in node.names]
                graph.setdefault(part, set()).update(set(used) - {part})
    return graph


def test_no_two_parts_need_each_other_and_run_time_never_needs_training():
    graph = imports()
    assert "hands" in TopologicalSorter(graph).static_order()
    assert {part for part, used in graph.items() if used & DEVELOPMENT} <= DEVELOPMENT


@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("assistant.cli.main", {"numpy", "pydantic", "openvino"}),
        ("assistant.cli.recognize", {"torch", "pydantic", "pandas", "gradio"}),
        ("ui.server", {"torch", "scipy.stats"}),
    ],
)
def test_what_is_not_imported(module, heavy):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert heavy & set(loaded) == set()
