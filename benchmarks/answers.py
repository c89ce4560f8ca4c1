"""Times answers through Python and the command line, beside stock transformers and rapidocr."""

import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import torch
import transformers
from PIL import Image

from assistant.lab.data.pictures import coco_photos, receipts
from assistant.lab.evaluation.report import table
from assistant.media import read_photo
from assistant.scene.captions.describe import CAPTION
from assistant.scene.models.captioner import TransformersCaptioner
from assistant.scene.photos import Photos
from assistant.specs import CAPTIONER
from benchmarks.timing import command_seconds, median_seconds


@cache
def images() -> list[np.ndarray]:
    return [read_photo(path) for path in list(coco_photos().values())[-11:]]


@cache
def transformers_caption_seconds() -> float:
    captioner = TransformersCaptioner(CAPTIONER.name)
    return median_seconds(lambda image: captioner(image, CAPTION, lambda: None), images())


@cache
def detr_seconds() -> float:
    """The time of one pass through facebook/detr-resnet-50's layers, at its input size.

    The weights are random, since loading the real ones needs timm and does not change the time.
    """
    backbone = transformers.ResNetConfig()
    detr = transformers.DetrForObjectDetection(
        transformers.DetrConfig(backbone_config=backbone)
    ).eval()
    with torch.inference_mode():
        return median_seconds(detr, torch.rand(6, 1, 3, 800, 1066))


def run() -> None:
    import rapidocr  # imported after our own modules, which turn the usage reports off

    photos, stock = Photos(), rapidocr.RapidOCR(params={"Global.log_level": "critical"})
    pages = [read_photo(path) for path in list(receipts())[-8:]]

    def huge(image: np.ndarray) -> np.ndarray:
        scale = (12e6 / image[..., 0].size) ** 0.5
        return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)

    features: dict[str, tuple[Callable[[np.ndarray], object], list[np.ndarray], str, float]] = {
        "describe": (
            photos.describe,
            images(),
            "transformers, one tile",
            transformers_caption_seconds(),
        ),
        "identify": (photos.identify, images(), "one DETR pass", detr_seconds()),
        "read": (photos.read, pages, "rapidocr's defaults", median_seconds(stock, pages)),
    }
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for verb, (work, cases, peer, theirs) in features.items():
            small, large = median_seconds(work, cases), median_seconds(work, map(huge, cases[:5]))
            Image.fromarray(cases[0]).save(path := Path(folder, "photo.jpg"))
            cold = command_seconds(verb, path)
            rows.append(
                [
                    verb,
                    *(f"{t:.2f}" for t in (small, large, cold)),
                    f"{theirs:.2f} ({peer})",
                    f"{theirs / small:.1f}x",
                ]
            )
    rows.append(
        [
            "find",
            f"{median_seconds(lambda image: photos.find(image, 'chair'), images()):.2f}",
            "",
            "",
            "",
            "",
        ]
    )
    table(
        "Answers: median seconds",
        ["", "Python", "Python, 12 MP", "Command, with start-up", "Peer", "Ratio"],
        rows,
    )
