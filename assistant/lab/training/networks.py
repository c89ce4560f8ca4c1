"""The two convolutional networks, shaped so that MediaPipe Hands' weights fit them.

Layers are declared in the order in which they run, because `pretrained` fills them in that order.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from assistant.hands.specs import HAND


def as_input(images: Tensor) -> Tensor:
    """(N, H, W, 3) bytes to (N, 3, H, W) in 0..1."""
    return (images.float() / 255).permute(0, 3, 1, 2)


def anchors() -> Tensor:
    """(2016, 2) centres in 0..1, in the order of PalmNetwork's outputs."""
    grids = []
    for cells, per_cell in ((24, 2), (12, 6)):
        steps = (torch.arange(cells) + 0.5) / cells
        grids.append(torch.cartesian_prod(steps, steps).flip(1).repeat_interleave(per_cell, 0))
    return torch.cat(grids)


class SameConv(nn.Conv2d):
    """A convolution with TensorFlow's "same" padding, which is lopsided at stride 2."""

    def __init__(self, c_in: int, c_out: int, kernel: int = 1, stride: int = 1, groups: int = 1):
        super().__init__(c_in, c_out, kernel, stride, kernel // 2 if stride == 1 else 0, 1, groups)

    def forward(self, x: Tensor) -> Tensor:
        if self.stride[0] == 2:
            after = self.kernel_size[0] // 2
            x = F.pad(x, (after - 1, after, after - 1, after))
        return super().forward(x)


class InvertedResidual(nn.Module):
    def __init__(self, c_in: int, c_mid: int, c_out: int, kernel: int, stride: int):
        super().__init__()
        self.body = nn.Sequential(
            SameConv(c_in, c_mid),
            nn.ReLU6(),
            SameConv(c_mid, c_mid, kernel, stride, groups=c_mid),
            nn.ReLU6(),
            SameConv(c_mid, c_out),
        )
        self.residual = c_in == c_out

    def forward(self, x: Tensor) -> Tensor:
        return self.body(x) + x if self.residual else self.body(x)


class HandBackbone(nn.Module):
    """A MobileNetV2-like trunk: (N, 3, 224, 224) RGB in 0..1 to (N, WIDTH) features."""

    # channels, kernel, stride of the first block, blocks
    STAGES = ((24, 3, 2, 2), (40, 5, 2, 2), (80, 3, 2, 3), (112, 5, 1, 3), (192, 5, 2, 4))
    WIDTH = 1152

    def __init__(self) -> None:
        super().__init__()
        layers = [SameConv(3, 24, 3, 2), nn.ReLU6(), SameConv(24, 24, 3, groups=24), nn.ReLU6()]
        layers.append(SameConv(24, 16))
        c_in, c_mid = 16, 64
        for c_out, kernel, stride, blocks in self.STAGES:
            for block in range(blocks):
                layers.append(InvertedResidual(c_in, c_mid, c_out, kernel, 1 if block else stride))
                c_in, c_mid = c_out, 6 * c_out
        layers += [SameConv(c_in, c_mid), nn.ReLU6(), SameConv(c_mid, c_mid, 3, groups=c_mid)]
        self.layers = nn.Sequential(*layers, nn.ReLU6())

    def forward(self, x: Tensor) -> Tensor:
        return self.layers(x).mean((2, 3))


class LandmarkNetwork(nn.Module):
    """The backbone with the heads that it was pretrained with."""

    def __init__(self) -> None:
        super().__init__()
        self.backbone = HandBackbone()
        self.handedness = nn.Linear(HandBackbone.WIDTH, 1)
        self.presence = nn.Linear(HandBackbone.WIDTH, 1)
        self.landmarks = nn.Linear(HandBackbone.WIDTH, 63)
        self.world = nn.Linear(HandBackbone.WIDTH, 63)

    def locate(self, features: Tensor) -> Tensor:
        """(N, 21, 2) landmarks in the crop's 0..1 coordinates."""
        return self.landmarks(features).reshape(-1, 21, 3)[..., :2] / HAND.pixels

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        features = self.backbone(x).float()
        with torch.autocast(x.device.type, enabled=False):  # 16 bits would blur the landmarks
            return features, self.presence(features), self.locate(features)


class BlazeBlock(nn.Module):
    def __init__(self, c_in: int, c_out: int, stride: int = 1):
        super().__init__()
        self.depthwise = SameConv(c_in, c_in, 5, stride, groups=c_in)
        self.pointwise = SameConv(c_in, c_out)
        self.activation = nn.PReLU(c_out)
        self.stride, self.new_channels = stride, c_out - c_in

    def forward(self, x: Tensor) -> Tensor:
        skip = F.max_pool2d(x, 2) if self.stride == 2 else x
        if self.new_channels:
            skip = F.pad(skip, (0, 0, 0, 0, 0, self.new_channels))
        return self.activation(self.pointwise(self.depthwise(x)) + skip)


class PalmNetwork(nn.Module):
    """BlazePalm: (N, 3, 192, 192) RGB in 0..1 to a score and a palm for each of 2,016 anchors."""

    def __init__(self) -> None:
        super().__init__()

        def blocks(channels: int, count: int = 4) -> list[nn.Module]:
            return [BlazeBlock(channels, channels) for _ in range(count)]

        def up(c_out: int) -> nn.Module:
            double = nn.Upsample(scale_factor=2, mode="bilinear")
            return nn.Sequential(double, SameConv(256, c_out), nn.PReLU(c_out))

        self.to_24 = nn.Sequential(
            *(SameConv(3, 32, 5, 2), nn.PReLU(32), *blocks(32)),
            *(BlazeBlock(32, 64, 2), *blocks(64)),
            *(BlazeBlock(64, 128, 2), *blocks(128)),
        )
        self.to_12 = nn.Sequential(BlazeBlock(128, 256, 2), *blocks(256))
        self.to_6 = nn.Sequential(BlazeBlock(256, 256, 2), *blocks(256))
        self.up_12, self.mix_12 = up(256), nn.Sequential(*blocks(256, 2))
        self.score_12, self.palm_12 = SameConv(256, 6), SameConv(256, 6 * 18)
        self.up_24, self.mix_24 = up(128), nn.Sequential(*blocks(128, 2))
        self.score_24, self.palm_24 = SameConv(128, 2), SameConv(128, 2 * 18)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.to_24(x)  # (N, 128, 24, 24)
        coarse = self.to_12(fine)  # (N, 256, 12, 12)
        coarse = self.mix_12(coarse + self.up_12(self.to_6(coarse)))
        fine = self.mix_24(fine + self.up_24(coarse))

        def by_anchor(values: int, *maps: Tensor) -> Tensor:
            return torch.cat([m.permute(0, 2, 3, 1).reshape(len(x), -1, values) for m in maps], 1)

        scores = by_anchor(1, self.score_24(fine), self.score_12(coarse))[..., 0]  # (N, 2016)
        palms = by_anchor(18, self.palm_24(fine), self.palm_12(coarse))  # x, y, w, h, 7 points
        return scores, palms
