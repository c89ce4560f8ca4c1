import numpy as np
import pytest

from assistant.scene.light import WHITE, colour_of_light

WARM = np.array([1, 0.82, 0.62])


def plain(colour):
    noise = np.random.default_rng(0).normal(0, 2, (480, 640, 3))
    return (colour + noise).clip(0, 255).astype(np.uint8)


def table_with_things():
    scene = np.full((480, 640, 3), 90.0)
    scene[40:200, 40:300], scene[280:440, 60:260] = 235, (170, 40, 40)
    scene[260:420, 380:560], scene[60:160, 400:560] = 150, (50, 70, 160)
    return scene


def test_a_grey_sock_under_a_warm_bulb_is_grey(photos):
    assert photos.colour(plain(table_with_things() * WARM), (470, 340)).text == "Grey."


def test_a_brown_table_is_not_taken_for_a_warm_light():
    wood = np.tile([200.0, 160, 120], (480, 640, 1)) * np.linspace(0.6, 1, 640)[:, None]
    with_a_sock = wood.copy()
    with_a_sock[150:330, 250:400] = 120
    for scene in (wood, with_a_sock, table_with_things()):
        assert colour_of_light(plain(scene)) is WHITE


def test_a_dark_cloth_that_fills_the_view_is_not_darkness(photos):
    assert photos.colour(plain((21, 27, 51))).text == "Dark blue."
    assert photos.colour(plain((6, 6, 7))).text == "It is too dark to see."


@pytest.mark.parametrize(
    ("level", "said"), [(6, "It is dark"), (55, "only a little light"), (150, "There is light")]
)
def test_whether_it_is_light(photos, level, said):
    assert said in photos.ask(plain(level), "Is the light on?").text
