import numpy as np
import pytest

from assistant.findings import Glimpse
from assistant.profile import Profile, StoredThing, TaughtThing, parse_profile
from assistant.scene import jobs
from assistant.scene.naming import taught, taught_by_crops
from assistant.scene.naming.identify import GlimpseJob
from assistant.scene.photos import Photos

PLACES = {"my reminder": (640, 350), "my mug": (380, 545)}


def as_now(scene, room, x, y):
    return scene.run(GlimpseJob(at=(x / 1280, y / 720)), room).first(Glimpse)


def as_released_in_0_2_0(scene, room, x, y):
    view = taught_by_crops.signature(scene.evidence(jobs.Job(), room), np.array([x, y]))
    return Glimpse(view.astype("<f2").tobytes())


@pytest.mark.parametrize("look", [as_now, as_released_in_0_2_0])
def test_pointing_and_find_know_a_taught_thing_and_read_its_label(scene, stills, look):
    room = stills["empty"]
    things = {
        name: StoredThing.of([look(scene, room, x + shift, y) for shift in (-12, 12)])
        for name, (x, y) in PLACES.items()
    }
    photos = Photos(scene, known=parse_profile("mine", Profile(things=things).to_bytes()).known)
    answer = photos.identify(room, (645, 345))
    assert answer.text.startswith("Looks like my reminder. The label says: Tea time")
    assert "apple" in photos.identify(room, (975, 510)).text.lower()
    assert photos.find(room, "Where is my mug?").text.startswith("Looks like my mug, at 8 o'clock")
    assert "not in view" in photos.find(np.ascontiguousarray(room[:, 760:]), "my mug").text


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("50mg", "atenolol"), ["heart"]),
        (("aspirin",), ["pain"]),
        (("100mg", "atenolol"), []),
        (("vitamin", "chewable"), []),
    ],
)
def test_the_print_tells_twins_apart(scene, stills, words, said):
    view = as_now(scene, stills["empty"], 640, 350).view
    labels = {"heart": ("50mg", "atenolol"), "pain": ("75mg", "aspirin")}
    known = [TaughtThing(name, (view,), label) for name, label in labels.items()]
    assert taught.matches(Glimpse(view, words), known, scene.tools.namer) == said
