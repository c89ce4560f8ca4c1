import cv2
import numpy as np
import pytest

from assistant.scene.print.read import ReadJob
from assistant.scene.print.sentences import sentences
from tests.support import page

LETTER = [
    (60, 80, "Dr. Lee will see you at ten on the"),
    (60, 120, "first of May. Bring your card."),
]
HEARD = ("Dr. Lee will see you at ten on the first of May.", "Bring your card.")


@pytest.mark.parametrize("turns", range(4))
def test_print_is_read_whichever_way_up(photos, turns):
    assert photos.read(np.rot90(page(LETTER), turns)).sentences == HEARD


def test_tilted_print_keeps_its_order(photos):
    tilt = cv2.getRotationMatrix2D((300, 200), -20, 1)
    tilted = cv2.warpAffine(
        page([(x + 60, y + 120, t) for x, y, t in LETTER]), tilt, (900, 600), borderValue=(255,) * 3
    )
    assert photos.read(tilted).sentences == HEARD


def test_columns_of_prose_are_read_down(photos):
    left = ["The first column has", "some words that go", "on to its end."]
    right = ["The second one has", "other words that come", "only after that."]
    lines = [
        (x, 150 + 40 * row, text)
        for x, side in ((50, left), (500, right))
        for row, text in enumerate(side)
    ]
    result = photos.read(page([(250, 50, "A title across both columns"), *lines]))
    assert result.sentences == ("A title across both columns", " ".join(left), " ".join(right))


def test_a_table_is_read_across(photos):
    rows = [("Milk", "1.20"), ("Bread", "2.50"), ("Total", "3.70")]
    lines = [
        (x, 100 + 50 * n, cell)
        for n, row in enumerate(rows)
        for x, cell in zip((80, 600), row, strict=True)
    ]
    assert photos.read(page(lines)).text == "Milk 1.20\nBread 2.50\nTotal 3.70"


def test_text_that_runs_off_an_edge_is_announced_first(photos):
    assert (
        photos.read(page(LETTER)[:, :330]).sentences[0]
        == "The text runs off the right of the picture."
    )


def test_no_text_is_said(photos, stills):
    assert photos.read(stills["empty"][400:]).text == "I see no text that I can read."


def test_when_zoomed_only_the_view_is_read(scene):
    image = page([(60, 80, "Top line here"), (60, 480, "Bottom line here")])
    assert scene.run(ReadJob(region=(0, 0.5, 0.5, 1)), image).text == "Bottom line here"


def test_a_finger_on_print_reads_that_whole_line(photos):
    assert photos.identify(page(LETTER), (100, 138)).text.endswith("first of May. Bring your card.")


def test_abbreviations_and_prices_do_not_end_a_sentence():
    assert sentences(["Mr. Li paid 2.50 at St. Ann's. Then he left."]) == (
        "Mr. Li paid 2.50 at St. Ann's.",
        "Then he left.",
    )
