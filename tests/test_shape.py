"""Imports run one way, and the gesture loop and `--help` stay light."""

import ast
import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCES = [path for package in ("assistant", "ui") for path in (ROOT / package).rglob("*.py")]
# The first is the lab, and the second is the command that starts its training.
NOT_INSTALLED = {"assistant.lab", "assistant.training"}


def part_of(module):
    return ".".join(module.split(".")[:2])


def imports():
    """What each part imports when it runs. The two modules that start the app stand alone."""
    graph = {}
    for path in SOURCES:
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        part = module if module in ("assistant.cli.serve", "ui.net.server") else part_of(module)
        code = re.sub(r"(?m)^if TYPE_CHECKING:.*\n(?: .*\n)+", "", path.read_text("utf-8"))
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.ImportFrom) and re.match(r"(assistant|ui)\b", node.module):
                used = {part_of(f"{node.module}.{alias.name}") for alias in node.names}
                graph.setdefault(part, set()).update(used - {part})
    return graph


def test_no_two_parts_need_each_other_and_nothing_installed_needs_the_lab():
    graph = imports()
    assert "assistant.hands" in TopologicalSorter(graph).static_order()
    assert {part for part, used in graph.items() if used & NOT_INSTALLED} <= NOT_INSTALLED


def test_no_two_classes_share_a_name():
    names = Counter(
        name
        for path in SOURCES
        for name in re.findall(r"(?m)^class ([A-Z]\w*)", path.read_text("utf-8"))
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_every_folder_of_tests_mirrors_one_of_the_source():
    folders = {path.parent.relative_to(ROOT / "tests") for path in ROOT.glob("tests/**/test_*.py")}
    assert [
        f for f in folders if not (ROOT / "assistant" / f).is_dir() and not (ROOT / f).is_dir()
    ] == []


def test_every_file_that_the_docs_link_to_is_there():
    pages = [
        *ROOT.glob("*.md"),
        *ROOT.glob("docs/*.md"),
        *ROOT.glob("exports/**/*.md"),
        ROOT / "notebooks/README.md",
    ]
    links = [
        (page, link.partition("#"))
        for page in pages
        for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text("utf-8"))
    ]
    assert len(links) > 50
    for page, (file, _, anchor) in links:
        target = page.parent / (file or page.name)
        assert target.exists(), (page.name, file)
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], (
                page.name
            )


@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("assistant.cli.main", {"numpy", "pydantic", "openvino"}),
        ("assistant.cli.recognize", {"torch", "pydantic", "pandas", "gradio"}),
        ("ui.net.server", {"torch", "scipy.stats"}),
    ],
)
def test_what_is_not_imported(module, heavy):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert heavy & set(loaded) == set()
