"""Transformer layers rewritten so that, once traced, OpenVINO runs their products in int8."""

import cv2
import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

# Without VNNI, x86 adds pairs of products in 16 bits, which full 8-bit weights would overflow.
WEIGHT_LIMIT = 127 if torch.cpu._is_vnni_supported() else 63


class PackedLinear(nn.Module):
    """Weights in 8 bits, arithmetic in float: enough for a decoder, which waits on memory."""

    packed: Tensor
    scale: Tensor

    def __init__(self, weight: Tensor, limit: int = 127):
        super().__init__()
        scale = weight.abs().amax(1, keepdim=True).clamp(min=1e-8) / limit
        self.register_buffer("packed", (weight / scale).round().to(torch.int8))
        self.register_buffer("scale", scale)

    def forward(self, x: Tensor) -> Tensor:
        return F.linear(x, self.packed.float() * self.scale)


class Int8Linear(nn.Module):
    """A linear layer with both its weights and its inputs in 8 bits. The first call calibrates it.

    A few channels and a few tokens are a hundred times larger than the rest, and one scale for all
    would round the rest to nothing. So channels are evened out into the weights (SmoothQuant, Xiao
    and others, 2023), and each token gets its own scale at run time.
    """

    def __init__(self, *parts: nn.Linear):
        super().__init__()
        self._weight = torch.cat([part.weight for part in parts]).detach()
        self.bias = nn.Parameter(torch.cat([part.bias for part in parts]))
        self.product: PackedLinear | None = None

    def forward(self, x: Tensor) -> Tensor:
        if self.product is None:
            rows = x.flatten(0, -2)
            typical = (rows / rows.square().mean(1, keepdim=True).sqrt()).abs().amax(0)
            evener = (typical.clamp(min=0.5) / self._weight.abs().amax(0).clamp(min=1e-4)).sqrt()
            self.even = nn.Parameter(1 / evener)
            self.product = PackedLinear(self._weight * evener, WEIGHT_LIMIT)
            return F.linear(x, self._weight, self.bias)
        x = x * self.even
        step = x.abs().amax(-1, keepdim=True) / 127 + 1e-12
        return (
            self.product(torch.fake_quantize_per_tensor_affine(x / step, 1.0, 0, -128, 127)) * step
            + self.bias
        )


class EncoderLayer(nn.Module):
    """A SigLIP layer, as in its two towers and in SmolVLM's vision encoder."""

    def __init__(self, layer: nn.Module):
        super().__init__()
        parts = dict(layer.named_modules())
        self.heads = parts["self_attn"].num_heads
        self.norm1, self.norm2 = parts["layer_norm1"], parts["layer_norm2"]
        self.qkv = Int8Linear(*(parts[f"self_attn.{part}_proj"] for part in "qkv"))
        self.out = Int8Linear(parts["self_attn.out_proj"])
        self.up, self.down = Int8Linear(parts["mlp.fc1"]), Int8Linear(parts["mlp.fc2"])

    def forward(self, x: Tensor) -> Tensor:  # (batch, tokens, width)
        qkv = self.qkv(self.norm1(x)).chunk(3, -1)
        q, k, v = (part.unflatten(2, (self.heads, -1)).transpose(1, 2) for part in qkv)
        x = x + self.out(F.scaled_dot_product_attention(q, k, v).transpose(1, 2).flatten(2))
        return x + self.down(F.gelu(self.up(self.norm2(x)), approximate="tanh"))


def calibration_pictures(side: int, count: int) -> Tensor:
    """Heaps of discs, which share the statistics of photos, so that no photo has to be shipped."""
    rng = np.random.default_rng(0)
    pictures = np.full((count, side, side, 3), 128, np.uint8)
    for number, picture in enumerate(pictures):
        for radius in np.sort(side / 80 / np.sqrt(rng.uniform(0.001, 1, 300 * (1 + number))))[::-1]:
            colour = (rng.uniform(0, 255) + rng.normal(0, 35, 3)).clip(0, 255)
            cv2.circle(
                picture,
                rng.integers(0, side, 2).tolist(),
                int(radius),
                colour.tolist(),
                -1,
                cv2.LINE_AA,
            )
    return torch.tensor(pictures)
