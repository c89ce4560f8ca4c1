import numpy as np
import pytest

from assistant.lab.data import sources
from assistant.media import read_photo
from assistant.scene import jobs
from assistant.scene.naming.extent import Extent
from assistant.scene.naming.label import label_of
from tests.support import page


def label(scene, lines, contents=("juice",)):
    """Of a packet that fills the left half of the picture."""
    evidence = scene.evidence(jobs.Job(), page(lines, letters=50))
    left = np.zeros((128, 128), bool)
    left[:, :64] = True
    return label_of(
        evidence, Extent(left, evidence.picture.size, np.array([200, 300]), 1), contents
    )


def test_the_brand_and_the_flavour_come_from_the_packet_and_not_the_shelf(scene):
    own = [(60, 100, "SUNVALE"), (60, 200, "Apple Juice"), (60, 300, "NEW")]
    assert label(scene, [*own, (520, 100, "Hillfoot"), (520, 200, "Mango")]) == ("Sunvale", "apple")


@pytest.mark.parametrize(
    "scrap", [(60, 100, "XKRT"), (60, 100, "LY"), (-28, 100, "SUNVALE"), (60, 100, "ange & red")]
)
def test_a_scrap_is_no_brand(scene, scrap):
    assert label(scene, [scrap]) == ()


def test_a_real_carton_gets_its_kind_brand_and_flavour(data, photos):
    path = next(sources.GROCERIES.folder.glob("dataset/train/**/Tropicana-Apple-Juice_031.jpg"))
    assert photos.identify(read_photo(path)).text == "A carton of juice. Tropicana, apple."
