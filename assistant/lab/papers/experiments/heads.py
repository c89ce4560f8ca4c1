"""The specialised heads: Figure 11, and Tables 5 to 7, of the main paper."""

from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.metrics import f1_score

from assistant.hands.model import HandModel
from assistant.hands.recognizer import recognize_photo
from assistant.hands.types import INDEX_TIP, THUMB_TIP, ZOOMS, Gesture, Zoom
from assistant.lab.data.hands import evaluation_photos, ti1k_clips
from assistant.lab.data.pictures import coco_targets, room_targets
from assistant.lab.evaluation.metrics import bleu, mean_ap
from assistant.lab.evaluation.report import table
from assistant.lab.papers import filters, objects
from assistant.lab.papers.experiments import plots
from assistant.lab.papers.experiments.designs import peer
from assistant.lab.papers.experiments.gestures import EXPORT
from assistant.lab.papers.heads import gesturing
from assistant.lab.papers.pinch import rendered_pinch
from assistant.lab.papers.reproduction import Reproduction
from assistant.lab.synthetic.studio import Studio
from assistant.media import Video, read_photo
from assistant.scene.naming.vocabulary import Thing

Pair = tuple[np.ndarray, np.ndarray, Zoom]  # frames t and t-d, and what the fingers did
Tips = Callable[[np.ndarray], np.ndarray | None]  # thumb and index, in pixels


def fingertips(reproduction: Reproduction) -> None:
    frames = [
        f
        for f in gesturing(reproduction.corpus.real.test)
        if f.gesture in (Gesture.POINT, Gesture.DRAG)
    ]
    truths = list(map(filters.joint_boxes, frames))
    networks = {label: reproduction.backbone(label) for label in ("MobileNetV3", "ResNet-18")}
    rows, curves = [], {}
    for label, heads in (networks | {EXPORT: reproduction.heads()}).items():
        (chosen, curves[label]), network = heads.filters(), heads.network
        maps = filters.activations(network, frames, [chosen.layer])[chosen.layer]
        pairs = filters.tips_found(chosen, maps, truths, network.pixels)
        ap = mean_ap([truth for truth, _ in pairs], [found for _, found in pairs])[1]
        settings = chosen.layer, chosen.count, f"{chosen.beta:g}", chosen.kernel
        rows.append([label, *settings, *filters.f1_and_iou(pairs), ap])
    header = ["", "Layer", "Filters", "Beta", "Kernel", "F1", "Mean IoU", "mAP"]
    table(f"Fingertips in {len(frames)} photos of point and drag", header, rows)
    plots.sweeps(reproduction.run.folder / "filters.png", curves)


def naming(reproduction: Reproduction) -> None:
    notes, stride = reproduction.model.graph.notes, reproduction.run.stride
    things = [Thing(name, tuple(kinds)) for name, *kinds in notes.things]
    rows = []
    for source, found in (("COCO", coco_targets()), ("Rooms", room_targets(1))):
        targets = found[::stride]
        both = objects.guesses(reproduction.model.things, targets)
        for way, beliefs in zip(("head alone", "with Filter Selection"), both, strict=True):
            belief, right = objects.marked(things, beliefs, targets)
            named = belief >= notes.sure
            scores = float(named.mean()), float(right[named].sum() / max(named.sum(), 1))
            rows.append([f"{source}, {way}", len(targets), *scores])
    table("The pointed object's class", ["", "Objects", "Named", "Right, of those"], rows)


def captions(reproduction: Reproduction) -> None:
    images = [frame.image() for frame, _ in reproduction.corpus.dev_captions]
    references, apart = (
        [texts for _, texts in reproduction.corpus.dev_captions],
        reproduction.independent(),
    )
    written = {
        EXPORT: [reproduction.model.caption(image) for image in images],
        "A backbone of its own": apart.captions().captions(apart.network.features(images)),
    }
    rows = (
        [label, *(bleu(texts, references, n) for n in range(1, 5))]
        for label, texts in written.items()
    )
    header = ["", *(f"BLEU-{n}" for n in range(1, 5))]
    table(f"Captions of {len(images)} Flickr8k dev photos", header, rows)


def by_distance(tips: Tips, now: np.ndarray, before: np.ndarray) -> Zoom:
    """The paper's baseline: a change of over 3 pixels in the gap, on a frame of 224."""
    found = [pair for pair in map(tips, (now, before)) if pair is not None]
    if len(found) < 2:
        return Zoom.HOLD
    scale = 224 / np.array(now.shape[1::-1])
    change = np.subtract(*(np.hypot(*(scale * (index - thumb))) for thumb, index in found))
    return Zoom.HOLD if abs(change) <= 3 else Zoom.IN if change > 0 else Zoom.OUT


def pinch(reproduction: Reproduction) -> None:
    model, default = reproduction.model, HandModel(threads=1)

    def head(now: np.ndarray, before: np.ndarray) -> Zoom:
        earlier = model.graph(before, head=Gesture.NONE).features
        return ZOOMS[model.graph(now, earlier, Gesture.PINCH).zoom.argmax()]

    def first(hands: list[np.ndarray]) -> np.ndarray | None:
        return hands[0][[THUMB_TIP, INDEX_TIP]] if hands else None

    def mediapipe(image: np.ndarray) -> np.ndarray | None:
        return first(list(peer().landmarks(image)[0]))

    finders: dict[str, Tips] = {
        "Filter Selection": lambda i: model.joints(model.graph(i, head=Gesture.PINCH), i)[:2],
        "the default model": lambda i: first(
            [h.landmarks for h in recognize_photo(i, default).hands]
        ),
    }
    if reproduction.with_peer:
        peer().open(still=True, most_hands=1)
        finders["MediaPipe"] = mediapipe
    ways = {"Pinch head": head} | {
        f"Distance, tips by {name}": partial(by_distance, tips) for name, tips in finders.items()
    }
    sets = {"TI1K clips": _filmed_pairs(), "Renders": _rendered_pairs(reproduction.run.scaled(200))}

    def f1(way: Callable[[np.ndarray, np.ndarray], Zoom], pairs: list[Pair]) -> float:
        guesses = [way(now, before) for now, before, _ in pairs]
        return float(f1_score([zoom for *_, zoom in pairs], guesses, average="macro"))

    rows = ([label, *(f1(way, pairs) for pairs in sets.values())] for label, way in ways.items())
    header = ["", *(f"{name} ({len(pairs)} pairs)" for name, pairs in sets.items())]
    table("Macro-F1 of in, out and hold", header, rows)


def _filmed_pairs() -> list[Pair]:
    """TI1K's frames 0.2 s apart. The gap changes by over 20 pixels in a zoom, under 5 in a hold."""
    pairs = []
    for clip in (clip for clip in ti1k_clips() if clip.name == "scale"):
        assert clip.tips is not None
        frames = [frame for _, frame in Video(clip.path)]
        gaps = np.linalg.norm((clip.tips[:, 0] - clip.tips[:, 1]) * frames[0].shape[1::-1], axis=1)
        for now, before, change in zip(frames[2:], frames, gaps[2:] - gaps[:-2], strict=False):
            if not 5 <= abs(change) <= 20:
                zoom = Zoom.HOLD if abs(change) < 5 else Zoom.IN if change > 0 else Zoom.OUT
                pairs.append((now, before, zoom))
    return pairs


def _rendered_pairs(count: int) -> list[Pair]:
    """New renders of the training mesh, over photos that training never saw."""
    studio = Studio([read_photo(photo.path) for photo in evaluation_photos()["COCO scenes"]])
    rng, pairs = np.random.default_rng(2000), []
    for _ in range(count):
        made = rendered_pinch(studio, rng)
        choices = list(made.pairs())
        now, before, zoom = choices[rng.integers(len(choices))]
        pairs.append((made.images[now], made.images[before], zoom))
    return pairs
