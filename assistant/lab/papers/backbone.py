"""Any timm network as the paper's backbone, with its inner layers open to view."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self, cast

import timm
import torch
from timm.models._efficientnet_blocks import SqueezeExcite
from torch import Tensor, nn

from assistant.errors import BadInput, ModelUnavailable

PAPER, MOBILE = "darknet53", "mobilenetv3_large_100.ra_in1k"
ACTIVATIONS = (nn.ReLU, nn.ReLU6, nn.LeakyReLU, nn.Hardswish, nn.SiLU, nn.GELU)
PROBE = 64  # the side of the picture that finds each layer's stride


class Backbone(nn.Module):
    """(batch, side, side, 3) RGB bytes to (batch, width, side / 32, side / 32) features."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, name: str = MOBILE, pretrained: bool = True):
        super().__init__()
        if not timm.is_model(name):
            raise BadInput(f"timm has no backbone named {name!r}.")
        try:
            self.net: Any = timm.create_model(name, pretrained=pretrained).eval()
        except (OSError, RuntimeError) as error:
            raise ModelUnavailable(
                f"The ImageNet weights of {name} could not be downloaded from huggingface.co."
            ) from error
        config = timm.data.resolve_model_data_config(self.net)
        self.register_buffer("mean", 255 * torch.tensor(config["mean"]))
        self.register_buffer("deviation", 255 * torch.tensor(config["std"]))
        self.to(memory_format=torch.channels_last)
        self.width = cast(int, self.net.num_features)
        self.strides = {  # for each layer open to Filter Selection, in running order
            name: PROBE // output.shape[-1]
            for name, layer, _, output in self._trace()
            if isinstance(layer, ACTIVATIONS) and output.shape[-1] > 1
        }

    def forward(self, frames: Tensor) -> Tensor:
        return self.net.forward_features(
            ((frames - self.mean) / self.deviation).permute(0, 3, 1, 2)
        )

    def train(self, mode: bool = True) -> Self:
        """A frozen batch norm keeps its statistics too."""
        super().train(mode)
        for layer in self.modules():
            if isinstance(layer, nn.BatchNorm2d) and not layer.weight.requires_grad:
                layer.eval()
        return self

    def size(self) -> int:
        """The number of its parameters, without those of ImageNet's head."""
        return sum(p.numel() for _, layer, *_ in self._trace() for p in layer.parameters(False))

    def imagenet(self, features: Tensor) -> Tensor:
        """Logits of the 1,000 classes that the backbone began with."""
        return self.net.forward_head(features)

    @contextmanager
    def watching(self, layers: Sequence[str]) -> Iterator[dict[str, Tensor]]:
        """Holds the activation maps of `layers` from the latest pass."""
        maps: dict[str, Tensor] = {}
        hooks = [
            self.net.get_submodule(name).register_forward_hook(
                lambda _layer, _inputs, output, name=name: maps.update({name: output})
            )
            for name in set(layers)
        ]
        try:
            yield maps
        finally:
            for hook in hooks:
                hook.remove()

    def lighten(self) -> None:
        """Freezes the first layers and wide depthwise kernels, which cost a CPU the most."""
        early = True
        for name, layer, _, output in self._trace():
            early = early and not 1 < output.shape[-1] < PROBE // 4
            depthwise = isinstance(layer, nn.Conv2d) and layer.groups > 1
            for parameter in layer.parameters(recurse=False):
                parameter.requires_grad_(not (early or (depthwise and layer.kernel_size[0] > 3)))
            if depthwise and layer.stride[0] > 1 and not early:
                self.net.set_submodule(name, _InFloat(layer))
        for name, layer in list(self.net.named_modules()):
            if isinstance(layer, SqueezeExcite):
                self.net.set_submodule(name, _Gate(layer))

    @torch.no_grad()
    def clear(self, layer: str, filters: int) -> None:
        """Resets a layer's first filters for a new job, since one that never fires cannot learn."""
        steps = self._trace()
        # timm's norms hold their activations, and so finish one step after them.
        place = [name for name, *_ in steps].index(layer)
        before = steps[: place + 1 + layer.endswith(".act")]
        for _, norm, *_ in reversed(before):
            if isinstance(norm, nn.BatchNorm2d):
                norm.weight[:filters], norm.bias[:filters] = 0.4, 0.3
                return

    @torch.no_grad()
    def _trace(self) -> list[tuple[str, Any, Tensor, Tensor]]:
        """The name, layer, input and output of each step of one pass."""
        steps: list[tuple[str, Any, Tensor, Tensor]] = []
        hooks = [
            layer.register_forward_hook(
                lambda layer, given, output, name=name: steps.append(
                    (name, layer, given[0], output)
                )
            )
            for name, layer in self.net.named_modules()
            if isinstance(layer, (nn.Conv2d, nn.BatchNorm2d, *ACTIVATIONS))
        ]
        self(torch.zeros(1, PROBE, PROBE, 3))
        for hook in hooks:
            hook.remove()
        return steps


def pooled(maps: Tensor) -> Tensor:
    """The mean of each map. It is taken channels last, which spares its gradient slow copies."""
    return maps.permute(0, 2, 3, 1).mean((1, 2))


class _Gate(nn.Module):
    """timm's squeeze and excitation, with the faster `pooled` in place of its own mean."""

    def __init__(self, gate: SqueezeExcite):
        super().__init__()
        self.weigh = nn.Sequential(gate.conv_reduce, gate.act1, gate.conv_expand, gate.gate)

    def forward(self, maps: Tensor) -> Tensor:
        return maps * self.weigh(pooled(maps)[..., None, None])


class _InFloat(nn.Module):
    """Runs a strided depthwise layer in float32: its gradient is 100 times slower in bfloat16."""

    def __init__(self, layer: nn.Module):
        super().__init__()
        self.layer = layer

    def forward(self, maps: Tensor) -> Tensor:
        with torch.autocast(maps.device.type, enabled=False):
            return self.layer(maps.float()).to(maps.dtype)
