import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.scene.print.boxes import upright
from assistant.scene.print.layout import paragraphs
from assistant.scene.print.line import Line
from assistant.scene.print.sentences import sentences
from tests.scene.printing import PAPER, laid_out


def read(*rows, **spacing):
    return paragraphs(laid_out(*rows, **spacing), PAPER)


def test_a_list_beside_its_method_is_read_down():
    assert read(
        ("You need", "What to do"),
        ("3 apples", "Peel the fruit and add"),
        ("50 g sugar", "2 cups of water. Boil for"),
        ("1 lemon", "10 minutes with a lid on."),
    ) == [
        *("You need", "3 apples", "50 g sugar", "1 lemon", "What to do"),
        "Peel the fruit and add 2 cups of water. Boil for 10 minutes with a lid on.",
    ]


def test_labels_take_the_values_under_them():
    assert read(("Late fee", "Amount due", "Pay by"), ("£8.00", "£71.20", "9 May 2028")) == [
        "Late fee £8.00",
        "Amount due £71.20",
        "Pay by 9 May 2028",
    ]


def test_a_dosing_chart_with_wrapped_cells_keeps_each_age_with_its_dose():
    assert read(
        ("Adults", "Take two tablets with a"),
        ("", "glass of water at night"),
        ("Children", "Take one tablet with a"),
        ("", "glass of milk at noon"),
    ) == [
        "Adults: Take two tablets with a glass of water at night",
        "Children: Take one tablet with a glass of milk at noon",
    ]


@pytest.mark.parametrize(
    "rows",
    [
        [("Defrost", "Grill", "Clock"), ("1", "2", "3"), ("4", "5", "6")],
        [("Aspirin", "75 mg", "Daily"), ("Ramipril", "5 mg", "Nightly")],
        [("Monday", "Soup", "Pie"), ("Tuesday", "Salad", "Fish")],
    ],
)
def test_a_first_row_that_is_no_heading_is_not_made_one(rows):
    assert read(*rows) == [", ".join(row) for row in rows]


def test_two_figures_are_never_run_together():
    assert read(("Item 2", "500"), ("Item 3", "250")) == ["Item 2, 500", "Item 3, 250"]


def test_a_sentence_runs_from_one_column_into_the_next():
    left = ["The river rose in the", "night and by dawn it had", "reached the steps of the"]
    right = ["old town hall. Nobody", "was hurt in the flood and", "the road is open again."]
    assert read(*zip(left, right, strict=True)) == [" ".join(left + right)]


@given(
    st.lists(
        st.tuples(
            *[st.integers(0, 1200)] * 2,
            st.integers(8, 300),
            st.integers(8, 60),
            st.sampled_from(["{}", "w{} and the", "Word {}:"]),
        ),
        max_size=40,
    )
)
def test_however_lines_lie_none_is_lost(places):
    lines = [
        Line.certain(form.format(1000 + n), upright(x, y, x + width, y + height))
        for n, (x, y, width, height, form) in enumerate(places)
    ]
    said = set(re.findall(r"\d+", " ".join(paragraphs(lines, PAPER))))
    assert said == {str(1000 + n) for n in range(len(lines))}


def test_a_long_list_is_parted_at_its_commas():
    text = "Ingredients: " + ", ".join(["dried wheat flour"] * 40)
    assert " ".join(parts := sentences([text])) == text
    assert 2 < len(parts) < 6
