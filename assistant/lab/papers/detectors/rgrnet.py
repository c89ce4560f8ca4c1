"""RGRNet (section 3 of its paper): a CSP backbone with attention, FPN and PAN, and four scales."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional
from torchvision.models.detection.fcos import FCOS, FCOSHead
from torchvision.models.detection.rpn import AnchorGenerator
from torchvision.ops import Conv2dNormActivation, SqueezeExcitation

from assistant.lab.papers.detectors.detector import CLASSES, Detector, DetectorPlan, InBfloat16
from assistant.lab.training.loop import Schedule

WIDTHS = 32, 64, 128, 256, 384, 512  # at strides 2 to 64
STRIDES = 8, 16, 32, 64
SMALL = DetectorPlan(128, 0.5, 16, Schedule(8, 500, 3e-3, decay=0.05), mosaic=0.25, blurred=0.2)
FULL = DetectorPlan(640, 1.0, 16, Schedule(300, 350, 1e-3, decay=0.05), mosaic=1.0, blurred=0.2)


def conv(given: int, made: int, kernel: int = 1, stride: int = 1) -> nn.Module:
    return Conv2dNormActivation(given, made, kernel, stride, activation_layer=nn.SiLU)


def focus(made: int) -> nn.Module:
    """Trades half the resolution for four times the channels, losing nothing."""
    return nn.Sequential(nn.PixelUnshuffle(2), conv(12, made, 3))


class C3(nn.Module):
    """Half the channels go through residual units, and half go round them."""

    def __init__(self, given: int, made: int, units: int = 1):
        super().__init__()
        half = made // 2
        self.through, self.round, self.join = conv(given, half), conv(given, half), conv(made, made)
        self.units = nn.ModuleList(
            nn.Sequential(conv(half, half), conv(half, half, 3)) for _ in range(units)
        )

    def forward(self, maps: Tensor) -> Tensor:
        inner = self.through(maps)
        for unit in self.units:
            inner = inner + unit(inner)
        return self.join(torch.cat([inner, self.round(maps)], 1))


class SPP(nn.Module):
    def __init__(self, width: int):
        super().__init__()
        self.narrow, self.join = conv(width, width // 2), conv(2 * width, width)

    def forward(self, maps: Tensor) -> Tensor:
        maps = self.narrow(maps)
        pooled = [functional.max_pool2d(maps, side, 1, side // 2) for side in (1, 5, 9, 13)]
        return self.join(torch.cat(pooled, 1))


class Transformer(nn.Module):
    """Each cell attends to every other, with four heads."""

    def __init__(self, width: int):
        super().__init__()
        self.layer = nn.TransformerEncoderLayer(
            width, 4, 2 * width, dropout=0, batch_first=True, norm_first=True
        )

    def forward(self, maps: Tensor) -> Tensor:
        cells = self.layer(maps.flatten(2).transpose(1, 2))  # (batch, cells, width)
        return cells.transpose(1, 2).reshape(maps.shape)


class Pyramid(nn.Module):
    """The paper's blocks 1 and 2, which turn a picture into fused maps at each of STRIDES."""

    def __init__(self, share: float, attention: bool):
        super().__init__()
        widths = [16 * max(round(share * width / 16), 1) for width in WIDTHS]
        self.focus = focus(widths[0])
        self.stages = nn.ModuleList(
            nn.Sequential(conv(given, made, 3, 2), C3(made, made, max(round(share * units), 1)))
            for (given, made), units in zip(pairwise(widths), (1, 3, 3, 1, 1), strict=True)
        )
        top, levels = widths[-1], list(pairwise(widths[2:]))  # each finer and coarser pair
        attending = [SqueezeExcitation(top, top // 16), Transformer(top)] if attention else []
        self.top = nn.Sequential(SPP(top), *attending)
        self.narrow = nn.ModuleList(conv(coarse, fine) for fine, coarse in levels)
        self.down = nn.ModuleList(C3(2 * fine, fine) for fine, _ in levels)
        self.shrink = nn.ModuleList(conv(fine, fine, 3, 2) for fine, _ in levels)
        self.up = nn.ModuleList(C3(2 * fine, coarse) for fine, coarse in levels)
        self.width = 32 * max(widths[2] // 32, 1)  # the head normalises in 32 groups
        self.outputs = nn.ModuleList(conv(width, self.width) for width in widths[2:])

    def forward(self, pictures: Tensor) -> list[Tensor]:
        maps = [self.focus(pictures)]
        for stage in self.stages:
            maps.append(stage(maps[-1]))
        *levels, fused = maps[2:]
        fused, sides = self.top(fused), {}
        for level in reversed(range(len(levels))):  # FPN: meaning flows to the finer maps
            sides[level] = self.narrow[level](fused)
            larger = functional.interpolate(sides[level], levels[level].shape[2:])
            fused = self.down[level](torch.cat([larger, levels[level]], 1))
        results = [fused]
        for level, (shrink, up) in enumerate(zip(self.shrink, self.up, strict=True)):  # PAN
            results.append(up(torch.cat([shrink(results[-1]), sides[level]], 1)))
        return [output(maps) for output, maps in zip(self.outputs, results, strict=True)]


def rgrnet(plan: DetectorPlan = SMALL, attention: bool = True) -> Detector:
    """Block 3 is torchvision's FCOS head, two convolutions deep, where the paper has YOLOv5's."""
    torch.manual_seed(0)
    pyramid = Pyramid(plan.width, attention)
    # FCOS sends a box to a scale by its size. Smaller pictures need smaller bounds to use all four.
    sizes = tuple((max(round(stride * min(plan.pixels / 256, 1)), 1),) for stride in STRIDES)
    net = FCOS(
        InBfloat16(pyramid, pyramid.width),
        CLASSES,
        min_size=plan.pixels,
        max_size=plan.pixels,
        anchor_generator=AnchorGenerator(sizes, ((1.0,),) * len(STRIDES)),
        head=FCOSHead(pyramid.width, 1, CLASSES, num_convs=1),
        center_sampling_radius=1.5 * STRIDES[0] / sizes[0][0],
        score_thresh=0.05,
        detections_per_img=20,
        topk_candidates=50,
    )
    # Boxes start at a plausible size: the head's ReLU would pass no gradient for one of zero.
    nn.init.constant_(net.head.regression_head.bbox_reg.bias, 3.0)
    return Detector(net, plan.pixels)
