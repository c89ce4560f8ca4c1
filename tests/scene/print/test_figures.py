"""Every figure is read right, or called unclear."""

import re

import cv2
import numpy as np
import pytest
from PIL import Image

from assistant.media import read_photo
from assistant.scene import jobs
from assistant.scene.captions.describe import DescribeJob
from assistant.scene.print.boxes import upright
from assistant.scene.print.line import Line
from assistant.scene.print.read import ReadJob
from assistant.scene.print.recogniser import decoded
from assistant.scene.print.settling import agreed
from assistant.scene.print.trunk import ALPHABET
from tests.scene.printing import Sheet

BOX = upright(0, 0, 200, 30)


@pytest.mark.parametrize(
    "lines",
    [
        ("Give ¼ of a sachet", "Add ¾ cup", "Take 2½ spoons", "Use ⅓ less"),
        ("Children <6 years", "Store at -20°C", "Refund -£4.10", "0.25 mg"),
        ("0",),
        ("£3",),
    ],
)
def test_fractions_signs_and_lone_digits(photos, lines):
    result = photos.read(Sheet().lines(*lines).pixels)
    assert (result.text.split(), result.warning) == (" ".join(lines).split(), "")


@pytest.mark.parametrize("digit", "1679")
def test_a_large_lone_digit_is_taken_to_be_upright(photos, digit):
    assert photos.read(Sheet().text(350, 100, digit, 220).pixels).text == digit


@pytest.mark.parametrize("size", [60, 180])
@pytest.mark.parametrize(("units", "cents"), [("$7", "49"), ("£12", "95")])
def test_raised_cents_get_their_point(photos, units, cents, size):
    sheet = Sheet(ground="#fd3").text(60, 120, units, size)
    sheet.text(66 + 0.64 * size * len(units), 120 + size / 9, cents, size / 2)
    assert photos.read(sheet.pixels).text == f"{units}.{cents}"


def test_a_display_of_several_rows_is_read_and_asked_about(photos):
    sheet = Sheet((700, 560), "#a9b79f")
    for row, (label, value) in enumerate((("SYS", "141"), ("DIA", "92"), ("PULSE", "67"))):
        sheet.text(50, 100 + 160 * row, label, 28).segments(
            560 - 86 * len(value), 60 + 160 * row, value
        )
    assert photos.read(sheet.pixels).text == "SYS 141\nDIA 92\nPULSE 67"
    assert photos.ask(sheet.pixels, "What is on the display?").text.endswith(
        "141. DIA 92. PULSE 67."
    )


@pytest.mark.parametrize(("ground", "colour"), [("#a9b79f", "#1b241b"), ("#100", "#f32")])
@pytest.mark.parametrize("value", ["39.4", "5.80"])
def test_a_display_keeps_its_point_and_unit(photos, value, ground, colour):
    sheet = (
        Sheet(ground=ground).segments(200, 170, value, 140, colour).text(600, 180, "°C", 44, colour)
    )
    assert photos.read(sheet.pixels).text == f"{value} °C"


def test_every_key_of_a_keypad_is_read_and_none_is_taken_for_its_display(photos):
    sheet = Sheet((640, 720), "#222").segments(190, 30, "250", 90, "#4e6")
    for place, key in enumerate("1234567890"):
        x, y = 130 + 130 * (place % 3), 180 + 110 * (place // 3)
        sheet.draw.rounded_rectangle((x, y, x + 112, y + 80), 10, outline="#999", width=3)
        sheet.text(x + 47, y + 24, key, 26, "#eee")
    assert re.findall(r"\w+", photos.read(sheet.pixels).text) == ["250", *"1234567890"]
    assert photos.ask(sheet.pixels, "What is on the display?").text == "The print says: 250."


def test_a_dot_matrix_date(photos):
    assert photos.read(Sheet().dots(80, 200, "BB 17/03/2031").pixels).text == "BB 17/03/2031"


def test_a_grid_keeps_its_zeros_and_passes_over_its_empty_cells(photos):
    rows = [
        ("Tablet", "Breakfast", "Lunch", "Bed"),
        ("Round", "0", "2", "0"),
        ("Oval", "", "", "½"),
    ]
    assert photos.read(Sheet().grid(rows).pixels).text.splitlines() == [
        "Tablet, Breakfast, Lunch, Bed",
        "Round: Breakfast, 0; Lunch, 2; Bed, 0",
        "Oval: Bed, ½",
    ]


def test_a_ruled_table_of_words_is_read_across(photos):
    rows = [
        ("under six years of age", "ask a doctor first"),
        ("six to twelve years", "one spoon at night"),
    ]
    rows += [("over twelve years", "two spoons at night")]
    assert photos.read(Sheet().grid(rows, 400).pixels).text.splitlines() == [
        ": ".join(row) for row in rows
    ]


LABEL = ("Take 3 capsules daily", "No more than 6 in 24 hours")


@pytest.mark.parametrize("axis", [0, 1])
def test_mirrored_print(photos, axis):
    assert photos.read(np.flip(Sheet().lines(*LABEL).pixels, axis)).text == "\n".join(LABEL)


@pytest.mark.parametrize("colours", [("white", "white"), ("black", "black"), ("white", "black")])
def test_print_on_a_transparent_picture(photos, tmp_path, colours):
    sheet = Sheet()
    sheet.image = Image.new("RGBA", (900, 300))
    sheet.draw = type(sheet.draw)(sheet.image)
    sheet.text(40, 40, LABEL[0], colour=colours[0]).text(40, 120, LABEL[1], colour=colours[1])
    sheet.image.save(tmp_path / "clear.png")
    assert photos.read(read_photo(tmp_path / "clear.png")).text == "\n".join(LABEL)


def test_a_tall_screenshot(photos):
    sheet, steps = Sheet((500, 7000)), [f"Step {n}: whisk well" for n in range(1, 13)]
    for place, step in enumerate(steps):
        sheet.text(30, 60 + 571 * place, step, 18)  # some lie on the seams between tiles
    assert photos.read(sheet.pixels).text.splitlines() == steps


def smudged(sigma):
    pixels = Sheet().lines("Atenolol tablets", "Take 38.5 mg every morning").pixels.copy()
    pixels[90:150, 138:218] = cv2.GaussianBlur(pixels[90:150, 138:218], (0, 0), sigma)
    return pixels


@pytest.mark.parametrize("sigma", [4, 5, 6, 8, 11])
def test_a_smudged_figure_is_right_or_unclear_in_its_place(photos, sigma):
    result = photos.read(smudged(sigma))
    dose = r"(38\.5|\[unclear\]\D?)"
    assert re.fullmatch(f"Atenolol tablets\nTake {dose} mg every morning", result.text)
    assert bool(result.warning) == ("[unclear]" in result.text)


def test_rules_and_leaders_beside_print_are_not_smudges(photos):
    sheet = Sheet().lines("Soup of the day", "Bread and butter")
    sheet.draw.line((330, 62, 700, 62), "#111", 3)
    sheet.draw.rectangle((380, 90, 480, 300), "#555")
    assert photos.read(sheet.pixels).text == "Soup of the day\nBread and butter"


def test_a_newer_frame_that_agrees_settles_a_doubt_and_one_that_differs_does_not(scene):
    def frame(dose):
        return Sheet().lines("Atenolol tablets", f"Take {dose} mg").pixels

    first = scene.evidence(ReadJob(), frame("25")).print.page
    doubted = tuple(
        Line(each.letters, each.corners, (0.7,) * len(each.odds)) if "25" in each.letters else each
        for each in first
    )
    job = ReadJob(earlier=jobs.EarlierPrint(doubted, (0.02, 0.0)))
    assert scene.run(job, np.roll(frame("25"), 18, 1)).text.endswith("Take 25 mg")
    assert scene.run(job, np.roll(frame("75"), 18, 1)).text.endswith("Take [unclear] mg")


def test_two_weak_readings_that_agree_are_still_unclear():
    weak = Line("25", BOX, (0.5, 1))
    assert agreed(weak, weak).text == "[unclear]"


@pytest.mark.parametrize(
    ("letters", "doubted", "text"),
    [
        ("Take 2.5 mg", ".", "Take [unclear] mg"),
        ("Total £14.20", "4", "Total [unclear]"),
        ("Total £14.20", "2", "Total £14.[unclear]"),
        ("EXP 08/2029", "8", "EXP [unclear]/2029"),
        ("5 mcg daily", "c", "5 [unclear] daily"),
        ("Take 7.S mg", "", "Take [unclear] mg"),
        ("peanuts, 2 eggs", "a", "peanuts, 2 eggs"),
    ],
)
def test_doubt_is_told_where_it_lies(letters, doubted, text):
    odds = tuple(0.5 if letter == doubted else 1.0 for letter in letters)
    assert Line(letters, BOX, odds).text == text


def test_a_decimal_point_that_nearly_showed_makes_its_figure_unclear():
    odds = np.eye(len(ALPHABET))[[ALPHABET.index(letter) for letter in "\0002\0\0005\0"]]
    assert decoded(odds, ["?"] * 6, BOX).text == "25"
    odds[3, [0, ALPHABET.index(".")]] = 0.7, 0.3
    assert decoded(odds, ["?"] * 6, BOX).text == "[unclear]"


def test_a_file_gets_no_advice_about_the_camera(photos, scene):
    for image in (np.zeros((200, 300, 3), np.uint8), cv2.blur(smudged(1), (45, 45))):
        answers = (
            photos.read(image),
            photos.describe(image),
            photos.ask(image, "What is the total?"),
        )
        assert not any(word in each.text for each in answers for word in ("camera", "Hold", "Turn"))
        assert "camera" in scene.run(DescribeJob(), image).text
