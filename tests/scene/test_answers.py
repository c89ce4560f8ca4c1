import re

import cv2
import numpy as np
import pytest

from assistant.findings import CannotTell, Reason
from assistant.scene import jobs
from assistant.scene.captions import claims
from assistant.scene.captions.describe import CAPTION
from assistant.scene.colour import colours_of
from assistant.scene.models.captioner import TransformersCaptioner, Written
from assistant.scene.naming.find import FindJob, clock_position
from assistant.scene.photos import PHOTO
from assistant.specs import CAPTIONER
from assistant.speech.wording import worded
from tests.support import page

APPLE, MUG, CLOCK = (975, 510), (385, 550), (260, 230)


@pytest.mark.parametrize(("at", "word"), [(APPLE, "fruit"), (MUG, "cup"), (CLOCK, "clock")])
def test_the_thing_at_a_point_is_named_and_outlined(photos, stills, at, word):
    result = photos.identify(stills["empty"], at)
    assert word in (result.name, *result.kinds)
    assert result.text.lower().startswith(result.name)
    outline = (np.array(result.outline) * (1280, 720)).astype(np.float32)
    assert cv2.pointPolygonTest(outline, at, False) > 0


def test_a_pointing_finger_gives_the_place_and_the_hand_is_never_named(photos, stills):
    assert "clock" in photos.identify(stills["point"]).name
    for gesture in ("point", "loupe", "pinch", "drag"):
        said = photos.describe(stills[gesture]).text + str(
            photos.identify(stills[gesture], (345, 435)).name
        )
        assert not {"hand", "finger", "arm", "person"} & set(said.lower().replace(".", " ").split())


def test_detail_adds_a_sentence_after_the_name(photos, stills):
    name, sentence = photos.identify(stills["empty"], APPLE, detail=True).text.split(". ", 1)
    assert "apple" in name.lower()
    assert "apple" in sentence


def test_noise_gets_no_name(photos):
    result = photos.identify(np.random.default_rng(0).integers(0, 256, (480, 640, 3), np.uint8))
    assert (result.name, "not sure" in result.text) == (None, True)


def test_a_caption_is_short_and_detail_is_longer(photos, stills):
    short, long = (photos.describe(stills["empty"], detail).text for detail in (False, True))
    assert "clock" in short
    assert len(short.split(". ")[0].split()) <= 15
    assert len(long) > len(short.split(". ")[0])


def test_the_samples_caption_names_what_is_there_without_a_hedge(photos, stills):
    said = photos.describe(stills["empty"]).text.lower()
    assert all(thing in said for thing in ("clock", "apple"))
    assert not re.search(r"possibly|not sure|\d", said)


@pytest.mark.parametrize("turns", [0, 1, 2])
def test_with_no_place_the_subject_is_named_and_outlined_wherever_it_lies(photos, stills, turns):
    corner = np.full((600, 800, 3), stills["empty"][350, 1150], np.uint8)
    corner[:260, :260] = stills["empty"][80:340, 130:390]
    result = photos.identify(np.ascontiguousarray(np.rot90(corner, turns)))
    assert "clock" in (result.name, *result.kinds)
    middle = [(0.16, 0.21), (0.21, 0.84), (0.84, 0.79)][turns]
    assert np.mean(result.outline, 0) == pytest.approx(middle, abs=0.08)


def test_a_blurred_thing_that_can_be_made_out_gets_its_name_and_advice(photos, stills):
    clock = cv2.GaussianBlur(stills["empty"][60:360, 110:410], (0, 0), 6)
    for result in (photos.identify(clock), photos.describe(clock)):
        assert "clock" in result.text.lower()
        assert result.findings[-1] == CannotTell(Reason.SLIGHTLY_BLURRED)


def test_a_page_is_described_by_its_heading(photos):
    letter = page(
        [
            (60, 140 + 45 * row, "Your next payment is due at the end of the month")
            for row in range(9)
        ]
    )
    letter = np.minimum(letter, page([(60, 40, "Riverside Water")], letters=60))
    for picture in (letter, np.ascontiguousarray(np.rot90(letter))):
        assert "The largest print says: Riverside Water" in photos.describe(picture).text


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("A clock on a wall, with a dog.", ("A clock on a wall.",)),
        ("A woman holding an apple.", ("An apple.",)),
        ("A baby's bottom.", ()),
    ],
)
def test_what_the_other_evidence_does_not_bear_out_is_not_said(scene, stills, written, kept):
    evidence = scene.evidence(jobs.Job(), stills["empty"])
    assert claims.checked(evidence, Written(written, True, 1))[0].sentences == kept


def test_a_note_about_tea_is_not_tea(photos, stills):
    assert "drink" not in photos.identify(stills["empty"]).kinds
    assert "drink" not in photos.identify(stills["empty"], (640, 300)).kinds


def test_an_array_that_is_filled_anew_gets_a_new_answer(photos, stills):
    frame = stills["empty"][60:360, 110:410].copy()
    assert "clock" in photos.identify(frame).text.lower()
    frame[:] = stills["empty"][350:650, 825:1125]
    assert "apple" in photos.identify(frame).text.lower()


def test_another_captioner_runs_through_transformers(stills):
    captioner = TransformersCaptioner(CAPTIONER.name)
    text, finished, _ = captioner(stills["empty"], CAPTION, lambda: None)
    assert finished
    assert "clock" in text
    assert (
        captioner.yes_log_odds(stills["empty"], "Is there a dog in the picture?", lambda: None) < 0
    )


def test_finding_gives_the_users_own_left_and_right(scene, stills):
    def find(thing, facing=False):
        return scene.run(FindJob(thing=thing, facing=facing), stills["empty"]).text

    assert find("apple") in ("Apple, at 4 o'clock.", "Apple, at 3 o'clock.")
    assert find("apples", facing=True) in ("Apples, at 8 o'clock.", "Apples, at 9 o'clock.")
    assert "not in view" in find("bicycle")
    assert "not in view" in find("lawn flamingo")


def test_clock_positions():
    assert [clock_position(*way) for way in ((0, -1), (1, 0), (0, 1), (-1, 0), (-0.1, -1))] == [
        12,
        3,
        6,
        9,
        12,
    ]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda image: image // 12, Reason.DARK),
        (lambda image: cv2.GaussianBlur(image, (0, 0), 40), Reason.BLURRED),
        (lambda image: np.full_like(image, (170, 40, 30)), Reason.COVERED),
        (lambda image: np.full_like(image, 253), Reason.BRIGHT),
    ],
)
def test_a_poor_picture_is_explained_and_not_guessed_at(photos, stills, spoil, reason):
    image = spoil(stills["empty"])
    assert (
        photos.describe(image).text
        == photos.identify(image).text
        == worded(CannotTell(reason), origin=PHOTO).text
    )


@pytest.mark.parametrize(
    ("rgb", "name"),
    [
        ((200, 25, 30), "red"),
        ((20, 30, 100), "dark blue"),
        ((160, 200, 240), "light blue"),
        ((40, 150, 60), "green"),
        ((240, 220, 40), "yellow"),
        ((250, 140, 20), "orange"),
        ((110, 70, 40), "brown"),
        ((245, 170, 190), "pink"),
        ((15, 15, 18), "black"),
        ((240, 238, 235), "white"),
        ((125, 125, 128), "grey"),
    ],
)
def test_colours(rgb, name):
    assert colours_of(np.full((20, 20, 3), rgb, np.uint8)) == (name,)


def test_the_colour_at_a_point(photos, stills):
    assert photos.colour(stills["empty"], MUG).text == "Blue."
