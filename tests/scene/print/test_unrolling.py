import re

import numpy as np
import pytest

from assistant.result import Result
from assistant.scene.print.cells import Cell
from assistant.scene.print.turning import LabelSide, LabelSideJob, read_turning
from assistant.scene.print.unrolling import UnrolledLabel
from assistant.speech.wording import worded

DOSES = [
    "Adults: take 2 tablets with water, up to 1000 mg a day.",
    "Infant: take 1 tablets with water, up to 100 mg a day.",
    "Keep it cool. The batch is 11101110011 and no other.",
]


def window(rows, start, width):
    """The cells of a frame that shows `width` letters of each row, cut wherever they fall."""
    cells = []
    for number, row in enumerate(rows):
        shown = (" " * 99 + row)[99 + start : 99 + start + width]
        if text := shown.strip():
            left = 15 * shown.index(text)
            cells.append(Cell(text, left, left + 15 * len(text), 50 * number, 30, np.zeros((4, 2))))
    return tuple(cells)


def unrolled(rows, starts, width=28):
    label = UnrolledLabel()
    for start in starts:
        label.add(window(rows, start, width))
    return label


@pytest.mark.parametrize("way", [1, -1])
def test_rows_that_are_nearly_alike_are_each_joined_once_over_two_turns(way):
    assert unrolled(DOSES, [*range(-14, 46, 5)][::way] * 2).paragraphs == DOSES


@pytest.mark.parametrize("width", [12, 20, 28])
@pytest.mark.parametrize("step", [7, 11, 16, 23])
def test_no_figure_is_told_that_is_not_on_the_label(step, width):
    for first in (-5, -3, 0):
        told = " ".join(unrolled(DOSES, range(first, 50, step), width).paragraphs)
        assert set(re.findall(r"\d+", told)) <= {"1", "2", "100", "1000", "11101110011"}, told


def test_a_figure_that_two_frames_read_differently_is_unclear():
    label = unrolled(["Give the child 15 drops in water"], [0], 40)
    label.add(window(["Give the child 75 drops in water"], 0, 40))
    assert "child [unclear] drops" in label.paragraphs[0]


def test_a_new_dose_is_told_with_its_whole_sentence_and_only_once():
    label = unrolled(DOSES[:2], [-5])
    label.count_as_said()
    for start in range(-1, 45, 4):
        label.add(window(DOSES[:2], start, 28))
    assert (label.news(), label.news()) == (DOSES[:2], [])


def test_print_on_another_thing_is_not_added():
    label = unrolled(DOSES[:1], [0])
    assert not label.add(window(["Bleach. Do not drink."], 0, 28), is_same_thing=False)
    assert len(label.paragraphs) == 1


def test_a_series_of_frames_is_read_as_one_label_unless_nothing_moves():
    def run(job, start):
        if isinstance(job, LabelSideJob):
            return worded(LabelSide(window(DOSES, start, 28)))
        return Result("Read as a photo.")

    assert read_turning(range(-14, 46, 5), run).text == "\n".join(DOSES)
    assert read_turning([0, 0], run).text == "Read as a photo."
    assert read_turning([], run).is_advice
