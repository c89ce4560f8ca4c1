"""Figure 5 as one ONNX graph: a backbone, a classify head, and a switch before each other head."""

import copy
import json
import warnings
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn

from assistant.hands.types import GESTURES, Gesture
from assistant.lab.papers.captioner import MergeCaptioner
from assistant.lab.papers.classifier import Classifier
from assistant.lab.papers.filters import FilterMaps, Selection
from assistant.lab.papers.objects import ObjectHead
from assistant.lab.papers.pinch import FeaturePinchHead
from assistant.lab.training.export import export_half
from assistant.paper.graph import NOTES_KEY, OWN_CHOICE, PAPER_FILE, Notes, Outputs
from assistant.paper.inputs import squashed


@dataclass
class Parts:
    network: Classifier
    selection: Selection
    objects: ObjectHead
    captioner: MergeCaptioner
    pinch: FeaturePinchHead


class SwitchedHead(nn.Module):
    """Wraps a head as a function of the backbone's maps at t and at t-d, so it can be traced."""

    def __init__(self, owner: nn.Module, work: Callable[[Tensor, Tensor], Tensor]):
        super().__init__()
        self.owner, self.work = owner, work

    def forward(self, maps: Tensor, earlier: Tensor) -> Tensor:
        return self.work(maps, earlier).float()


class Switched(nn.Module):
    """Runs a head only when it is active. Scripted, this becomes ONNX's If."""

    idle: Tensor

    def __init__(self, head: SwitchedHead, maps: Tensor, earlier: Tensor):
        super().__init__()
        self.head = torch.jit.trace(head.eval(), (maps, earlier), check_trace=False)
        self.register_buffer("idle", torch.zeros_like(head(maps, earlier)))

    def forward(self, active: Tensor, maps: Tensor, earlier: Tensor) -> Tensor:
        if bool(active):
            return self.head(maps, earlier)
        return self.idle


class MultiHead(nn.Module):
    INPUTS: ClassVar = ["frame", "earlier", "switch"]
    OUTPUTS: ClassVar = list(Outputs._fields)

    def __init__(self, parts: Parts):
        super().__init__()
        self.network, self.layer = parts.network.eval(), parts.selection.layer
        tips, objects = FilterMaps(parts.selection.filters), parts.objects
        features, _, maps = self._shared(torch.zeros(1, *[self.network.pixels] * 2, 3))

        def switched(
            owner: nn.Module, work: Callable[[Tensor, Tensor], Tensor], given: Tensor = features
        ) -> nn.Module:
            with warnings.catch_warnings(action="ignore"):  # the tracer warns about constants
                return torch.jit.script(Switched(SwitchedHead(owner, work), given, features))

        self.joints = switched(tips, lambda now, _: tips(now), maps)
        self.things = switched(objects.beliefs, lambda now, _: objects.beliefs(now))
        self.places = switched(objects.places, lambda now, _: objects.places(now))
        self.caption = switched(parts.captioner, lambda now, _: parts.captioner.write(now))
        self.zoom = switched(parts.pinch, lambda now, then: parts.pinch(now, then).softmax(1))

    def forward(self, frame: Tensor, earlier: Tensor, switch: Tensor) -> tuple[Tensor, ...]:
        features, logits, maps = self._shared(frame.float())
        chosen = torch.where(switch == OWN_CHOICE, logits.argmax(1).int(), switch)
        on = {gesture: chosen == place for place, gesture in enumerate(GESTURES)}
        return (
            logits.softmax(1),
            features,
            self.joints(~on[Gesture.NONE], maps, earlier),
            self.things(on[Gesture.POINT], features, earlier),
            self.places(on[Gesture.POINT], features, earlier),
            self.caption(on[Gesture.LOUPE], features, earlier),
            self.zoom(on[Gesture.PINCH], features, earlier),
        )

    def _shared(self, frame: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        with self.network.backbone.watching([self.layer]) as maps:
            features, logits = self.network(frame)
        return features, logits, maps[self.layer]


def export_paper(parts: Parts, folder: Path, images: Sequence[np.ndarray]) -> Path:
    """Writes the graph into `folder`, after checking every head against torch on `images`."""
    parts = copy.deepcopy(parts)
    network, selection, objects = parts.network, parts.selection, parts.objects
    for module in (network, parts.captioner, parts.pinch):
        module.requires_grad_(False).to(memory_format=torch.contiguous_format)
    notes = Notes(
        network.pixels,
        selection.beta,
        selection.kernel,
        parts.captioner.words,
        [[thing.name, *thing.kinds] for thing in objects.things],
        objects.sure,
    )
    earlier = network.features(images[:1]).float().contiguous().numpy()
    cases = [
        (
            squashed(images[n % len(images)], network.pixels)[None],
            earlier,
            np.array([switch], np.int32),
        )
        for n, switch in enumerate([OWN_CHOICE, *range(len(GESTURES))])
    ]
    path = folder / PAPER_FILE
    export_half(MultiHead(parts), path, cases, {NOTES_KEY: json.dumps(asdict(notes))})
    return path
