import cv2
import numpy as np
import pytest
from PIL import ImageFont

from assistant.hands.mask import hand_mask
from assistant.lab.synthetic import keypads
from assistant.scene.jobs import Job
from assistant.scene.naming.identify import IdentifyJob
from assistant.scene.panel.follower import PlaneFollower
from assistant.scene.panel.keys import key_at, key_named, may_have_keys
from assistant.scene.panel.labels import label_meant, may_be_a_key
from assistant.scene.panel.layout import KeyArea
from assistant.scene.panel.pad import with_pad_filled
from assistant.scene.panel.reading import panel_in
from tests.support import hand, page, room

ROWS = [["Defrost", "", "Power"], [*"123"], [*"456"], [*"789"], ["Stop", "0", "Start"]]
DRAWN = keypads.drawn_panel(ROWS, ImageFont.load_default, np.random.default_rng(2))
SWAY = keypads.Sway(np.random.default_rng(1))


def pixel_of(label, time=0.0):
    return keypads.in_frame(DRAWN.key(label).middle, SWAY.to_frame(time))


def filled(*rows):
    """The rows of a pad, with a point for each gap, once it has been filled."""
    cells = {(x, y): label for y, row in enumerate(rows) for x, label in enumerate(row)}
    keys = [KeyArea(v, np.multiply(at, 80), np.full(2, 10)) for at, v in cells.items() if v != "."]
    if not (keys := with_pad_filled(keys)):
        return None
    cells |= {tuple((key.middle / 80).round()): key.label for key in keys}
    return ["".join(cells[x, y] for x in range(len(row))) for y, row in enumerate(rows)]


@pytest.mark.parametrize(
    ("seen", "whole"),
    [
        ("123 4.6 7..", "123 456 7.."),  # it may end at 7
        ("l23 459 7.9 .0.", "123 456 789 .0."),
        ("7.9 4.6 12.", "789 456 123"),
        ("12.45 6.890", "12345 67890"),
        ("123 4.. ...", None),
        ("132 4.6 789", None),
    ],
)
def test_a_pad_is_filled_only_where_its_grid_leaves_no_doubt(seen, whole):
    assert filled(*seen.split()) == (whole and whole.split())


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("start button", "Start/Pause"),
        ("number one", "1"),
        ("time", None),
        ("time cook", "Time Cook"),
        ("2", None),
        ("key", None),
    ],
)
def test_words_mean_one_key_or_none(words, label):
    assert label_meant(words, ["Start/Pause", "1", "2 min", "Time Cook", "Time Defrost"]) == label


def test_most_things_are_not_sought_on_a_panel():
    assert not any(map(may_be_a_key, ["keys", "car key", "mug", "button"]))


def test_in_a_photo_a_hidden_digit_is_known_but_a_hidden_word_is_not_its_neighbour(scene):
    image = keypads.filmed(DRAWN, SWAY.to_frame(0))
    hands = [hand("point", *pixel_of(label)).landmarks / keypads.FRAME for label in ("5", "Start")]
    image[hand_mask(hands, image.shape) > 0] = 200, 150, 120
    evidence = scene.evidence(Job(hands=tuple(tuple(map(tuple, h)) for h in hands)), image)
    assert key_at(evidence, pixel_of("5")).label == "5"
    between = (pixel_of("1") + pixel_of("2")) / 2
    for place in (pixel_of("Start"), pixel_of(""), between, np.zeros(2)):
        assert key_at(evidence, place) is None
    place = np.mean(key_named(evidence, "power button").outline, 0) * keypads.FRAME
    assert place == pytest.approx(pixel_of("Power"), abs=6)


@pytest.mark.parametrize(
    "lines",
    [
        ["Open the door and set the timer.", "Start", "Press Start, and then wait.", "Stop"],
        ["Popcorn", "Microwave", "Quick cook", "Serves", "2", "Keep cool"],
    ],
)
def test_a_page_or_a_packet_is_no_panel(scene, lines):
    image = page([(30, 20 + 65 * n, line) for n, line in enumerate(lines)], (560, 420))
    assert panel_in(scene.evidence(Job(), image)) is None


def small(to_frame):
    return keypads.filmed(DRAWN, to_frame, width=320)


def follower():
    corners = np.array([pixel_of(label) for label in ("Defrost", "Power", "Stop", "Start")])
    around = corners.mean(0) + 1.8 * (corners - corners.mean(0))
    return PlaneFollower(small(SWAY.to_frame(0)), (), around / keypads.FRAME)


def error(following, to_frame):
    now = keypads.in_frame(DRAWN.key("5").middle, to_frame)
    return np.hypot(*(following.then(now / keypads.FRAME) * keypads.FRAME - pixel_of("5")))


def test_following_does_not_drift_in_a_moving_shadow():
    following = follower()
    for time in np.arange(0, 5, 0.2):
        picture = small(SWAY.to_frame(time))
        picture[:, : int(64 * time)] //= 2
        assert following.follow(picture, ())
        assert error(following, SWAY.to_frame(time)) < 4


def test_a_jump_of_one_key_is_not_taken_for_no_move_and_a_lost_panel_is_found_again():
    following = follower()
    jumped = SWAY.to_frame(0) @ [[1, 0, 0], [0, 1, DRAWN.pitch[1]], [0, 0, 1]]
    assert following.follow(small(jumped), ())
    assert error(following, jumped) < 4
    assert not following.follow(cv2.resize(room(), (320, 180)), ())
    turned = np.vstack([cv2.getRotationMatrix2D((900, 400), 25, 0.85), [0, 0, 1]]) @ jumped
    assert any(following.follow(small(turned), ()) for _ in range(5))
    assert error(following, turned) < 4


def test_identify_and_find_reach_the_keys_in_a_photo(photos):
    image = keypads.filmed(DRAWN, SWAY.to_frame(0))
    assert photos.identify(image, tuple(pixel_of("8"))).text == "8."
    found = photos.find(image, "start")
    assert found.text.startswith("Start, at ") and found.printed


def test_a_clock_is_named_without_its_digits_being_read_as_keys(scene, stills):
    job = IdentifyJob(at=(272 / 1280, 180 / 720))
    evidence = scene.evidence(job, stills["empty"])
    (thing,) = scene.answer(job, evidence)
    assert "clock" in thing.name and not may_have_keys(thing)
