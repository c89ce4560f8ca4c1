"""The committed lessons against today's library. `make test-notebooks` runs them in full."""

import inspect
import re
from importlib import import_module

import nbformat
import pytest

from assistant.lab.course.lesson import NOTEBOOKS
from assistant.lab.course.runner import WIDGET, solutions

LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))
LISTING = re.compile(r"From `([\w.]+)`:\s+```python\n(.*)```", re.DOTALL)
LOCAL_PATH = re.compile(r"/(home|root|tmp|Users|work)/|site-packages|\b[A-Z]:\\\\")


@pytest.fixture(params=LESSONS, ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture
def cells(path):
    return nbformat.read(path, 4).cells


def outputs(cells):
    return [output for cell in cells for output in cell.get("outputs", [])]


def test_the_lessons_are_numbered_in_order_and_listed():
    assert [int(path.name[:2]) for path in LESSONS] == list(range(1, 16))
    listed = re.findall(r"\((\d\d-.*?\.ipynb)\)", (NOTEBOOKS / "README.md").read_text("utf-8"))
    assert listed == [path.name for path in LESSONS]


def test_it_has_one_switch_a_summary_and_exercises_with_solutions(path, cells):
    text = "\n".join(cell.source for cell in cells)
    assert cells[0].source.startswith(f"# {int(path.name[:2])}. ")
    assert text.count("Lesson(full=False)") == 1
    assert text.index("## Summary") < text.index("## Exercises")
    assert len(solutions(cells)) == len(re.findall(r"^check\(", text, re.MULTILINE)) >= 2
    assert "sys.path" not in text


def test_everything_that_it_imports_is_still_there(cells):
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    wanted = re.findall(r"^from (?:assistant|ui)\S* import (?:\([^)]*\)|.*)", code, re.MULTILINE)
    imported = {}
    exec("\n".join(wanted), imported)
    assert imported["Lesson"].__module__ == "assistant.lab.course.lesson"


def test_the_source_that_it_shows_is_the_librarys_own(cells):
    for output in outputs(cells):
        if listing := LISTING.fullmatch(output.get("data", {}).get("text/markdown", "")):
            library = inspect.getsource(import_module(listing[1]))
            assert " ".join(listing[2].split()) in " ".join(library.split())


def test_its_stored_outputs_come_from_one_whole_run_on_the_public_data(cells):
    counts = [cell.execution_count for cell in cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert not any(output.output_type == "error" for output in outputs(cells))
    assert not re.search("stand-in takes|runs on synthetic|Warning", str(outputs(cells)))


def test_it_is_small_and_names_no_local_path(path):
    assert path.stat().st_size < 300_000
    assert not LOCAL_PATH.search(re.sub(r"base64,[\w+/=]+", "", path.read_text("utf-8")))


def test_every_picture_has_alt_text_and_none_needs_a_kernel(cells):
    shown = [output.get("data", {}) for output in outputs(cells)]
    pictures = [data["text/html"] for data in shown if "<img" in data.get("text/html", "")]
    assert len(pictures) >= 4
    assert all(re.match(r'<img alt="[^"]{30,}"', picture) for picture in pictures)
    assert not any(kind.startswith("image/") or kind == WIDGET for data in shown for kind in data)
