import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from assistant.lab.course.__main__ import main
from assistant.lab.course.runner import run

BAR = r"""import sys
print("\r 10%| 1/9 [00:00<?]\r100%| 9/9 [00:01<00:00, 9it/s]", file=sys.stderr)"""
EXERCISE = "from assistant.lab.course.exercise import check\nanswer = ...\ncheck(answer, 4)"


def lesson_with(tmp_path, solution):
    folded = f"<details><summary>Solution</summary>\n\n```python\n{solution}\n```\n\n</details>"
    cells = [new_code_cell(BAR), new_code_cell(EXERCISE), new_markdown_cell(folded)]
    nbformat.write(new_notebook(cells=cells), path := tmp_path / "01-test.ipynb")
    return path


def test_outputs_are_stored_tidily_and_the_solution_stays_out(tmp_path):
    path = lesson_with(tmp_path, "answer = 4")
    assert run(path, {}, write=True)
    bar, exercise, _ = nbformat.read(path, 4).cells
    assert [output.text for output in bar.outputs] == ["100%| 9/9\n"]
    assert exercise.outputs[0].data["text/plain"].startswith("Not tried yet")


def test_a_wrong_solution_fails_the_lesson_and_nothing_is_stored(tmp_path, capsys):
    before = (path := lesson_with(tmp_path, "answer = 5")).read_bytes()
    assert not run(path, {}, write=True)
    assert "FAILED 01-test.ipynb" in capsys.readouterr().out
    assert path.read_bytes() == before


def test_a_fault_that_is_only_logged_fails_the_lesson(tmp_path):
    logged = "import logging\ntry:\n    1 / 0\nexcept Exception:\n    logging.exception('survived')"
    nbformat.write(new_notebook(cells=[new_code_cell(logged)]), path := tmp_path / "01-test.ipynb")
    assert not run(path, {})


@pytest.mark.parametrize("arguments", ["run 99", "run --fast", "run --write --reduced"])
def test_bad_options_are_refused(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments.split())
