"""The committed export."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import onnx
import pytest

from assistant.errors import BadInput, ModelUnavailable
from assistant.findings import CannotTell, Reason
from assistant.hands.types import Gesture, Zoom
from assistant.lab.data.hands import evaluation_photos
from assistant.lab.data.pictures import flickr_captions
from assistant.lab.evaluation.metrics import bleu, macro_f1
from assistant.media import Video, read_photo
from assistant.paper.graph import PAPER_FILE
from assistant.paper.model import PaperModel
from assistant.paths import EXPORTS
from assistant.settings import Settings
from assistant.speech.wording import worded
from tests.support import SAMPLE, room


@pytest.fixture(scope="module")
def paper():
    return PaperModel()


@pytest.fixture(scope="module")
def watched(paper):
    stream = paper.stream()
    return [(time, stream.step(frame, time)) for time, frame in Video(SAMPLE)]


@pytest.mark.parametrize("name", ["point", "drag", "loupe", "pinch"])
def test_each_gesture_of_the_sample_is_seen(paper, stills, name):
    seen = paper.photo(stills[name])
    assert seen.gesture == name
    assert not seen.hands[0].measured


def test_an_empty_scene_has_no_hand(paper, stills):
    seen = paper.photo(stills["empty"])
    assert (seen.gesture, seen.hands) == (Gesture.NONE, ())


def test_a_resting_fingertip_is_found_and_stays_put(watched):
    hands = [seen.hands[0] for time, seen in watched if 3.5 <= time <= 4.1]
    tips = np.array([hand.index for hand in hands])
    assert np.abs(tips[-1] - (272, 228)).max() < 75  # half of that hand's palm
    assert np.ptp(tips, axis=0).max() < 0.25 * hands[-1].size


def test_the_samples_pinch_zooms_in(watched):
    zooms = [seen.zoom for _, seen in watched]
    assert zooms.count(Zoom.IN) >= 3
    assert zooms.count(Zoom.HOLD) >= 3


def test_a_still_pinch_holds_even_when_the_frames_change_size_or_time_goes_back(paper, stills):
    stream, frame = paper.stream(), stills["pinch"]
    shots = [(frame, n / 10) for n in range(5)] + [(cv2.pyrDown(frame), 0.5), (frame, 0.0)]
    assert [stream.step(*shot).hands[0].zoom for shot in shots] == [Zoom.HOLD] * 7


def test_new_settings_change_the_vote(paper, stills):
    stream, slow = paper.stream(), Settings(vote_time=0.5)
    voted = [stream.step(stills["point"], n / 10, slow).gesture for n in range(7)]
    assert voted.index(Gesture.POINT) == 5


@pytest.mark.parametrize(
    ("head", "running"),
    [
        (Gesture.POINT, {"joints", "things", "places"}),
        (Gesture.DRAG, {"joints"}),
        (Gesture.LOUPE, {"joints", "caption"}),
        (Gesture.PINCH, {"joints", "zoom"}),
        (Gesture.NONE, set()),
    ],
)
def test_the_switch_runs_only_the_active_head(paper, stills, head, running):
    for outputs in (paper.graph(room(), head=head), paper.graph(stills.get(head, stills["empty"]))):
        ran = {name for name, values in outputs._asdict().items() if values.any()}
        assert ran == running | {"gesture", "features"}


def test_idle_heads_are_skipped_and_not_merely_masked():
    nodes = onnx.load(EXPORTS / "paper" / PAPER_FILE).graph.node
    assert sum(node.op_type == "If" for node in nodes) == 5
    assert "TopK" not in {node.op_type for node in nodes}  # the captioner's search


def test_threads_do_not_disturb_one_another(paper, stills):
    images = list(stills.values()) * 3
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(paper.caption, images)) == list(map(paper.caption, images))


def test_a_caption_leaves_out_the_users_hand(paper, stills, monkeypatch):
    monkeypatch.setattr(paper, "caption", lambda image: "a hand is pointing to a brown dog")
    assert paper.describe(stills["loupe"]).text == "A brown dog."


def test_darkness_is_neither_described_nor_named(paper):
    dark = np.zeros((120, 160, 3), np.uint8)
    assert paper.describe(dark).text == worded(CannotTell(Reason.DARK)).text
    assert paper.identify(dark, (0.5, 0.5)).name is None


def test_the_samples_clock_is_named_and_its_bare_wall_is_not(paper, stills):
    assert paper.identify(stills["empty"], (0.21, 0.3)).name == "clock"
    wall = paper.identify(stills["empty"], (0.85, 0.15))
    assert (wall.name, "not sure" in wall.text) == (None, True)


def test_a_place_must_be_a_number(paper):
    with pytest.raises(BadInput, match="not a place"):
        paper.identify(room(), (float("nan"), 0.5))


def test_a_missing_damaged_or_foreign_file_is_reported(tmp_path):
    with pytest.raises(ModelUnavailable, match="missing or damaged"):
        PaperModel(tmp_path)
    (tmp_path / PAPER_FILE).write_bytes(b"not a graph")
    with pytest.raises(ModelUnavailable, match="missing or damaged"):
        PaperModel(tmp_path)
    (other := tmp_path / "other").mkdir()
    shutil.copy(EXPORTS / "finder.onnx", other / PAPER_FILE)
    with pytest.raises(ModelUnavailable, match="not an export"):
        PaperModel(other)


def test_it_runs_without_the_training_packages():
    banned = "torch", "timm", "sklearn", "onnx", "assistant.lab"
    code = f"import sys, assistant.paper.model; print([m for m in {banned} if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_gestures_of_unseen_people_stay_above_their_floor(data, paper):
    photos = evaluation_photos()["HaGRID crops"]
    guesses = [paper.photo(read_photo(photo.path)).gesture for photo in photos]
    assert macro_f1([photo.gesture for photo in photos], guesses) >= 0.70


def test_captions_stay_above_their_floor(data, paper):
    references = flickr_captions("dev")
    written = [paper.caption(read_photo(path)) for path in references]
    assert bleu(written, list(references.values()), 4) >= 0.15
