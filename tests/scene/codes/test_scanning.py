from datetime import date

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from assistant.documents import Document
from assistant.findings import Coded
from assistant.scene.codes.contents import contents
from assistant.scene.codes.decoding import Code, scan
from assistant.scene.codes.labels import COLUMNS, ROWS, label_sheet
from assistant.speech.wording import worded
from tests.scene.codes.drawing import BEANS, MEDICINE, drawn
from tests.support import page, room


def meaning(value, is_gs1=False):
    return contents(Code("QR Code", value, is_gs1, np.zeros((4, 2))), date(2027, 1, 4))


@settings(max_examples=8)
@given(st.integers(0, 359))
@pytest.mark.parametrize(
    ("value", "kind"), [(BEANS, "EAN13"), ("Peas", "QRCode"), ("Lot 7", "DataMatrix")]
)
def test_a_code_is_read_at_any_tilt(value, kind, angle):
    picture = drawn(value, kind, angle, blur=0.8, scale=3 if kind == "EAN13" else 8)
    assert [code.value for code in scan(picture).codes] == [value]


def test_stripes_and_print_are_no_code():
    stripes = np.random.default_rng(0).integers(0, 2, 160).repeat(4) * 255
    for picture in (np.tile(stripes[:, None], (480, 1, 3)), room(), page([(40, 40, BEANS)])):
        assert scan(picture.astype(np.uint8)).codes == ()


def test_nearness_grows_as_the_bars_come_into_view():
    nearness = [scan(drawn(at=(x, 240))).nearness for x in (900, 640, 320)]
    assert 0 == nearness[0] < nearness[1] < nearness[2] == 1


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ("(17)280315(10)A", "Expiry date: 15 March 2028."),
        ("(17)280200", "Expiry date: 29 February 2028."),
        ("(17)270103", "Expiry date: 3 January 2027. That date has passed."),
        ("(15)270104", "Best before 4 January 2027."),
        ("(17)990101", "Expiry date: 1 January 1999. That date has passed."),
        ("(17)281301", ""),
        ("(11)260101", ""),
    ],
)
def test_the_expiry_date_of_a_gs1_code(fields, said):
    code = meaning(f"(01)05012345678900{fields}", is_gs1=True)
    assert worded(code).text == f"Barcode 5012345678900. {said}".strip()


@pytest.mark.parametrize(
    ("link", "site"),
    [
        ("https://www.nhs.uk/a/b?c=d", "nhs.uk"),
        ("HTTP://EXAMPLE.ORG:8080/X", "example.org"),
        ("www.example.org/menu", "example.org"),
        ("https://bank.example@other.example/", "other.example"),
        ("https://other.example\\@bank.example/", "other.example"),
        ("https://\N{CYRILLIC SMALL LETTER A}pple.example", "xn--pple-43d.example"),
    ],
)
def test_a_link_is_told_by_the_site_that_it_really_goes_to(link, site):
    assert worded(meaning(link)).text == f"A QR code with a link to {site}."


def test_a_password_is_neither_spoken_nor_kept():
    code = meaning("WIFI:T:WPA;P:hunter2;S:Our\\;house;;")
    assert worded(code).text == "A QR code for the Wi-Fi network Our;house."
    assert "hunter2" not in code.key


@example("http://\x08", False)
@given(st.text(min_size=1) | st.text().map("https://{}".format), st.booleans())
def test_any_contents_give_plain_words(value, is_gs1):
    text = worded(meaning(value, is_gs1)).text
    assert text and text.isprintable()


def test_a_name_belongs_to_the_product_whichever_code_carries_it():
    boxes = [meaning(f"(01)0{BEANS}(21){serial}", is_gs1=True) for serial in (1, 2)]
    (bars,) = scan(drawn()).codes
    assert {code.key for code in (*boxes, contents(bars, date.today()))} == {f"0{BEANS}"}


def test_every_label_of_a_sheet_reads_and_is_new():
    sheets = [Document("labels", label_sheet()).page(1).pixels for _ in range(2)]
    values = {code.value for sheet in sheets for code in scan(sheet).codes}
    assert len(values) == 2 * COLUMNS * ROWS
    assert all(meaning(value).is_label for value in values)


def test_pointing_naming_asking_and_reading_all_reach_a_code(photos):
    box = drawn(MEDICINE, "DataMatrix", 20, scale=9, gs1=True)
    for result in (
        photos.identify(box, (320, 240)),
        photos.identify(box),
        photos.ask(box, "When does this expire?"),
        photos.ask(box, "What does the barcode say?"),
    ):
        assert "Expiry date: 31 December 1999. That date has passed." in result.text
    assert photos.read(drawn()).text == BEANS
    assert not photos.scan(room()).first(Coded)
