"""A progress bar and a loss curve for any of the library's training."""

from collections.abc import Iterator
from contextlib import contextmanager

from torch import Tensor
from torch.nn.modules.module import register_module_forward_hook
from torch.optim.optimizer import register_optimizer_step_post_hook
from tqdm import tqdm

from assistant.lab.training.loop import Schedule


@contextmanager
def watched(title: str, *schedules: Schedule) -> Iterator[list[float]]:
    """Yields a list that gains each step's loss."""
    losses: list[float] = []
    latest = 0.0

    def on_forward(_module: object, _inputs: object, output: object) -> None:
        nonlocal latest
        # A task's forward pass is its loss, and it ends after those of its parts.
        if isinstance(output, Tensor) and not output.ndim:
            latest = output.item()

    def on_step(*_: object) -> None:
        losses.append(latest)
        bar.update()

    total = sum(schedule.epochs * schedule.steps for schedule in schedules)
    with (
        tqdm(desc=title, total=total, mininterval=1) as bar,
        register_module_forward_hook(on_forward),
        register_optimizer_step_post_hook(on_step),
    ):
        yield losses
