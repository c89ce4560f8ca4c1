import numpy as np
import pytest

from assistant.findings import CannotTell, Money, Reason
from assistant.lab.data.daily import banknotes
from assistant.lab.data.everyday import Half
from assistant.lab.synthetic.lookalikes import lookalikes
from assistant.media import read_photo
from assistant.scene.jobs import Job
from assistant.scene.money.agreement import agreed
from assistant.scene.money.markings import Markings
from assistant.scene.money.notes import MoneyJob, money_in
from assistant.scene.money.reading import NoteView, upright_box
from assistant.scene.naming.extent import Extent
from assistant.scene.picture import Picture
from assistant.scene.print.boxes import upright
from assistant.scene.print.line import Line

PICTURE = Picture.of(np.zeros((400, 600, 3), np.uint8), Job())


def line(text, x=20, y=20):
    return Line.certain(text, upright(x, y, x + 12 * len(text), y + 24))


def markings(*texts):
    return Markings.of([line(text, y=20 + 50 * row) for row, text in enumerate(texts)], PICTURE)


def said(texts, look):
    printed = markings(*texts.split("|"))
    return agreed(printed, {value: look for value in printed.values if value in look})


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("₹500 RESERVE BANK OF INDIA", {500}),
        ("50EURO", {50}),
        ("10 000", {10000}),
        ("FIVE HUNDREDRUPEES", {500}),
        ("Twenty Pounds", {20}),
        ("FIVE HUND", set()),
        ("₹900", set()),
        ("2019", set()),
        ("SERIES 2000", set()),
        ("5AB 218922", set()),
        ("$20.50", set()),
    ],
)
def test_values_are_told_from_years_serials_and_misreadings(text, values):
    assert markings(text).values == values


@pytest.mark.parametrize(
    ("texts", "look", "money"),
    [
        ("20|EURO", {20: 0.9, 200: 0.1}, Money((20,), "euros")),
        ("10|TEN DOLLARS", {10: 0.01, 100: 0.99}, Money((10,), "dollars")),
        ("£20|£20", {20: 0.1, 50: 0.9}, Money((20,), "pounds")),
        ("1000|1000", {}, Money((1000,))),
        ("1000|1000|RUPEES", {}, Money((1000,))),
        ("10|10|EURO|FEDERAL RESERVE", {10: 1.0}, Money((10,))),
        ("5|20 EURO", {5: 0.5, 20: 0.5}, Money((20, 5), "euros")),
    ],
)
def test_a_value_is_spoken_when_evidence_agrees(texts, look, money):
    assert said(texts, look) == money


@pytest.mark.parametrize(
    ("texts", "look"),
    [
        ("EURO", {20: 1.0}),
        ("20", {20: 1.0}),
        ("20|EURO", {20: 0.1, 50: 0.9}),
        ("20|20|EURO", {20: 0.001, 50: 0.999}),
        ("1|1|EURO", {50: 1.0}),
        ("5|5|EURO", {5: 0.7, 50: 0.3}),
        ("5 EURO", {5: 0.4, 50: 0.6}),
    ],
)
def test_no_value_is_spoken_on_one_witness_or_if_a_nought_may_be_hidden(texts, look):
    assert said(texts, look).values == ()


def test_a_scrap_of_a_figure_is_not_a_second_note():
    assert said("50|5|EURO", {5: 0.88, 50: 0.12}).values == ()
    assert said("50|50|5|EURO", {5: 0.88, 50: 0.12}).values == (50,)


def test_two_readings_of_one_figure_are_one_witness():
    assert Markings.of([line("50", x=32), line("₹50 RESERVE")], PICTURE).witnesses(50) == 1


def test_a_doubtful_figure_or_one_at_the_edge_is_ignored():
    doubtful = Line("50", line("50").corners, (1.0, 0.5))
    assert not Markings.of([doubtful, line("50", x=575)], PICTURE).values


def test_a_voucher_gives_itself_away():
    assert markings("Gift Voucher", "£10").is_disowned
    assert not markings("Bank of England", "£10").is_disowned


def test_the_close_up_turns_the_print_upright():
    pixels = np.zeros((400, 600, 3), np.uint8)
    pixels[190:210, 380:400] = 255
    upside_down = Line.certain("EURO", np.roll(upright(200, 190, 400, 210), 2, 0))
    view = NoteView.of(pixels, upright_box([upside_down], np.array([[300, 200]])))
    y, x = np.argwhere(view.pixels[..., 0] > 128).mean(0)
    assert x < view.pixels.shape[1] / 3
    assert view.to_picture(np.array([x, y])) == pytest.approx([389.5, 199.5], abs=1)


def test_the_table_under_a_note_is_not_money():
    mask = np.ones((64, 64), bool)
    mask[24:40, 16:48] = False
    assert money_in(None, Extent.at(mask, PICTURE.size, np.array([20, 20]), 1.0)) is None


def test_a_voucher_is_refused_without_reading_it(scene, monkeypatch):
    monkeypatch.delattr("assistant.scene.money.notes.lines_in")
    voucher = next(lookalikes(1, np.random.default_rng(0)))
    assert scene.run(MoneyJob(), voucher).first(CannotTell).reason is Reason.NO_MONEY


def test_a_photographed_note_is_read_upside_down(scene, data):
    note = next(n for n in banknotes(Half.CHOOSING) if (n.currency, n.values) == ("euro", (50,)))
    image = np.ascontiguousarray(np.rot90(read_photo(note.path), 2))
    assert scene.run(MoneyJob(), image).first(Money) == Money((50,), "euros")
