"""The slim Darknet in a Faster R-CNN (sections 4 and 5 of the small R-CNN paper)."""

from itertools import pairwise

import torch
from torch import nn
from torchvision.models.detection import FasterRCNN
from torchvision.models.detection.faster_rcnn import FastRCNNPredictor
from torchvision.models.detection.rpn import AnchorGenerator
from torchvision.ops import Conv2dNormActivation, MultiScaleRoIAlign

from assistant.lab.papers.detectors.detector import CLASSES, Detector, DetectorPlan, InBfloat16
from assistant.lab.training.loop import Schedule

FILTERS = 16, 32, 64, 128, 256, 512, 1024
SMALL = DetectorPlan(pixels=128, width=0.5, batch=8, schedule=Schedule(6, 500, 2e-3, decay=0.05))
FULL = DetectorPlan(pixels=720, width=1.0, batch=8, schedule=Schedule(40, 500, 1e-3))


def slim_rcnn(plan: DetectorPlan = SMALL) -> Detector:
    """Six convolutions see the photo. The seventh sees each region that is proposed."""
    torch.manual_seed(0)
    widths = [3, *(round(plan.width * filters) for filters in FILTERS)]
    *early, fifth, sixth, seventh = (
        Conv2dNormActivation(given, made, activation_layer=nn.LeakyReLU)
        for given, made in pairwise(widths)
    )
    # The fifth is not pooled, or a distant hand would be smaller than one cell.
    trunk = nn.Sequential(*(nn.Sequential(conv, nn.MaxPool2d(2)) for conv in early), fifth, sixth)
    region = nn.Sequential(nn.MaxPool2d(2), seventh, nn.AdaptiveAvgPool2d(1), nn.Flatten())
    proposals = 1000 if plan.width >= 1 else 24
    net = FasterRCNN(
        InBfloat16(trunk, widths[-2]),
        min_size=plan.pixels,
        max_size=plan.pixels,
        rpn_anchor_generator=AnchorGenerator(
            (tuple(round(share * plan.pixels) for share in (0.12, 0.25, 0.45, 0.75)),), ((1, 1.8),)
        ),
        rpn_pre_nms_top_n_train=4 * proposals,
        rpn_pre_nms_top_n_test=4 * proposals,
        rpn_post_nms_top_n_train=proposals,
        rpn_post_nms_top_n_test=proposals,
        box_roi_pool=MultiScaleRoIAlign(
            ["0"], output_size=4 if plan.width < 1 else 14, sampling_ratio=1
        ),
        box_head=InBfloat16(region, widths[-1]),
        box_predictor=FastRCNNPredictor(widths[-1], CLASSES),
        box_batch_size_per_image=proposals // 2,
        box_positive_fraction=0.5,
    )
    return Detector(net, plan.pixels)
