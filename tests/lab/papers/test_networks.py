"""Each network learns a toy problem, with no download and no data."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from assistant.errors import BadInput
from assistant.hands.types import ZOOMS, Gesture, Zoom
from assistant.lab.evaluation.metrics import ccp
from assistant.lab.papers.backbone import PAPER, Backbone
from assistant.lab.papers.captioner import train_captioner
from assistant.lab.papers.classifier import Classifier, Recipe, joint_loss, train_classifier
from assistant.lab.papers.detectors import crop_classifier, rgrnet, slim_rcnn
from assistant.lab.papers.detectors.detector import DetectorPlan, mosaic, train_detector, true_boxes
from assistant.lab.papers.experiments.designs import size
from assistant.lab.papers.filters import FilterMaps, rank_filters
from assistant.lab.papers.frames import Split
from assistant.lab.papers.objects import imagenet_things, least_belief, misleading, names_it
from assistant.lab.papers.pinch import Pinch, train_pinch_head
from assistant.lab.papers.source_bias import fit_despite_sources
from assistant.lab.papers.views import close_move, moved
from assistant.lab.training.loop import Schedule
from assistant.paper.detections import Detections
from tests.support import hand

TINY = "test_resnet"  # timm's smallest
BRIEF = Schedule(1, 40, 5e-3)
RECIPE = Recipe(TINY, False, pixels=64, batch=8, small=None, synthetic=BRIEF, real=BRIEF)


def test_the_papers_backbone_has_its_published_size():
    backbone = Backbone(PAPER, pretrained=False)
    assert (backbone.width, round(backbone.size() / 1e6, 1)) == (1024, 40.6)


def test_an_unknown_backbone_is_reported():
    with pytest.raises(BadInput, match="no backbone named"):
        Backbone("darknet-fifty-three")


def test_lightening_changes_no_feature():
    backbone = Backbone(pretrained=False)
    for layer in backbone.modules():  # untrained statistics would fade every feature to zero
        layer.momentum = 1.0
    frames = 255 * torch.rand(4, 64, 64, 3, generator=torch.manual_seed(0))
    backbone.train()(frames)
    before = backbone.eval()(frames)
    backbone.lighten()
    assert before.std() > 0.1
    assert torch.allclose(backbone(frames), before, atol=1e-3)
    assert not backbone.train().net.bn1.training


def test_phase_one_learns_and_carries_on_from_its_checkpoints(toys, tmp_path):
    split = Split(toys[:32], toys[32:40], toys[40:])
    network = train_classifier(RECIPE, split, toys[:32], folder=tmp_path)
    images = [frame.image() for frame in split.test]
    assert network.gestures(images) == [frame.gesture for frame in split.test]
    again = train_classifier(RECIPE, split, toys[:2], folder=tmp_path)
    assert torch.equal(again.features(images), network.features(images))


def test_the_evened_head_ignores_a_feature_that_only_tells_the_source():
    labels = torch.tensor([0, 2] * 20 + [2] * 160)
    sources = np.array(["mixed"] * 40 + ["loupes"] * 160)
    pose = (labels == 2) + torch.randn(200, generator=torch.manual_seed(0))
    features = torch.stack([pose, torch.tensor(sources == "loupes").float()], 1)

    def lean(head):
        return (head.weight[2] - head.weight[0]).tolist()

    assert lean(fit_despite_sources(features, labels, np.full(200, "one")))[1] > 1
    on_pose, on_source = lean(fit_despite_sources(features, labels, sources))
    assert on_pose > 0.3 > abs(on_source)


def test_a_name_that_is_mostly_wrong_is_muted():
    beliefs = 0.9 * np.eye(3)[[0, 0, 0, 1, 1, 2]]
    assert misleading(beliefs, np.array([1, 0, 0, 1, 1, 0], bool)) == [0]


def test_the_hint_wants_a_peak_on_the_joint_and_ignores_unknown_hands():
    maps, landmarks = torch.zeros(2, 30, 4, 4), torch.tensor([0.875, 0.125]).repeat(2, 21, 1)
    landmarks[1] = torch.nan
    maps[0, :, 0, 3] = 0.7
    assert joint_loss(maps, landmarks) < joint_loss(maps.mT, landmarks)
    assert joint_loss(maps[1:], landmarks[1:]) == 0


@given(st.integers(0, 10_000))
def test_a_close_move_keeps_the_index_tip_in_view(seed):
    point = hand("point")
    tip = moved(point.index, close_move(point.landmarks, 224, np.random.default_rng(seed)))
    assert ((tip >= 0) & (tip <= 224)).all()


def test_filter_selection_finds_the_filter_that_marks_each_class():
    rng, truths = np.random.default_rng(0), []
    maps = rng.random((12, 9, 7, 7), "f4")
    for filters in maps:
        cells = rng.integers(0, 7, (2, 2))
        for planted, (x, y) in zip((6, 2), cells, strict=True):
            filters[planted, y, x] = 9
        truths.append(Detections(np.hstack([cells, cells + 1]) / 7, np.arange(2), np.ones(2)))
    ranked = rank_filters(maps, truths, 2)
    assert ranked[:, 0].tolist() == [6, 2]
    heat = FilterMaps(ranked[:, :1])(torch.tensor(maps))
    assert heat[-1, 1, y, x] == pytest.approx(1, abs=1e-3)


def test_the_captioner_says_what_the_picture_shows():
    views = np.tile(np.eye(2, dtype="f4").repeat(16, 1)[[0, 1, 1], None], (14, 2, 1))
    texts = [["A dog runs."], ["A cat sleeps on a bed."], ["A cat sleeps on a bed."]] * 14
    captioner = train_captioner(views, texts, Schedule(1, 25, 5e-3))
    written = captioner.captions(torch.tensor(views[:2, 0, :, None, None]))
    assert written == ["a dog runs", "a cat sleeps on a bed"]


def test_the_pinch_head_learns_the_direction_of_a_change():
    def bar(gap):
        return cv2.rectangle(
            np.zeros((64, 64, 3), "u1"), (8, 8), (56, int(56 * gap)), [255] * 3, -1
        )

    torch.manual_seed(0)
    network, rng = Classifier(RECIPE).eval(), np.random.default_rng(0)
    gaps = rng.uniform(0.2, 1, (30, 2))[:, [0, 0, 1]]
    pinches = (Pinch(list(map(bar, row)), row.tolist()) for row in gaps)
    head = train_pinch_head(network, pinches, Schedule(1, 120, 3e-3))
    now, before = (
        network.features(list(map(bar, g))).float() for g in ([0.9, 0.3, 0.6], [0.3, 0.9, 0.6])
    )
    assert [ZOOMS[best] for best in head(now, before).argmax(1)] == [Zoom.IN, Zoom.OUT, Zoom.HOLD]


def test_imagenets_classes_become_broad_things_of_the_vocabulary():
    things, members = imagenet_things()
    assert members.sum(1).max() == 1
    named = {index: things[members[index].argmax()] for index in (207, 504, 526)}
    assert [thing.name for thing in named.values()] == ["dog", "cup", "table"]
    assert names_it(named[526], "coffeetable")
    assert not names_it(named[526], "chair")


def test_the_bar_for_a_name_rises_above_wrong_answers():
    beliefs = np.array([0.3, 0.52, 0.55, 0.65, 0.9])
    assert least_belief(beliefs, beliefs > 0.6) == 0.6


@pytest.mark.parametrize("make", [slim_rcnn.slim_rcnn, rgrnet.rgrnet])
def test_a_detector_learns_where_and_what(toys, make):
    plan = DetectorPlan(128, 0.125, 4, Schedule(1, 130, 6e-3), mosaic=0.1, blurred=0.1)
    detector = train_detector(make(plan), plan, toys[:36], toys[36:40])
    found = detector.detect([frame.image() for frame in toys[40:]])
    assert ccp(list(map(true_boxes, toys[40:])), found) >= 0.75


def test_the_full_detectors_are_the_papers_sizes():
    slim = slim_rcnn.slim_rcnn(slim_rcnn.FULL).net
    assert round((size(slim.backbone) + size(slim.roi_heads.box_head)) / 1e6, 1) == 6.3
    plain, attending = (rgrnet.Pyramid(1.0, attention) for attention in (False, True))
    assert size(plain) < 12.54e6 < size(attending)
    assert [maps.shape[-1] for maps in attending(torch.zeros(1, 3, 128, 128))] == [16, 8, 4, 2]


def test_a_mosaics_boxes_lie_on_its_hands(toys):
    picture, rows = mosaic(toys[:4], 128, np.random.default_rng(0))
    assert rows[:, 0].tolist() == [1, 2, 1, 2]
    for label, x0, y0, x1, y1 in rows.astype(int):
        assert picture[(y0 + y1) // 2, (x0 + x1) // 2].argmax() == (0 if label == 1 else 2)


def test_the_similarity_network_rejects_what_it_was_never_shown(toys):
    torch.manual_seed(0)
    network = crop_classifier.CropClassifier(TINY, pretrained=False)
    crop_classifier.train_crop_classifier(network, toys[:24], toys[24:], replace(BRIEF, rate=2e-3))
    known = crop_classifier.known_crops(toys[24:26])[0]
    green = known[:1, ..., [1, 0, 2]]
    assert network.gestures(np.vstack([known, green])) == [
        Gesture.POINT,
        Gesture.DRAG,
        Gesture.OTHER,
    ]
