import numpy as np

from assistant.scene.jobs import Known, LookJob
from assistant.scene.photos import Photos


def test_pointing_and_find_know_a_taught_thing_and_read_its_label(scene, stills):
    room = stills["empty"]

    def taught(name, x, y):
        places = ((x + shift) / 1280 for shift in (-12, 0, 12))
        return Known(name, tuple(scene.run(LookJob(at=(at, y / 720)), room).view for at in places))

    photos = Photos(scene, known=(taught("my reminder", 640, 350), taught("my mug", 380, 545)))
    answer = photos.identify(room, (645, 345))
    assert answer.text.startswith("Looks like my reminder. The label says: Tea time")
    assert "apple" in photos.identify(room, (975, 510)).text.lower()
    assert photos.find(room, "Where is my mug?").text.startswith("Looks like my mug, at 8 o'clock")
    assert "not in view" in photos.find(np.ascontiguousarray(room[:, 760:]), "my mug").text
