"""The one training loop: seeded, resumable and early-stopping, on any devices and processes."""

import copy
import math
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import torch.distributed as distributed
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

Batch = Sequence[np.ndarray]
Sampler = Callable[[np.random.Generator], Batch]


@dataclass(frozen=True)
class Schedule:
    epochs: int
    steps: int  # in each epoch
    rate: float
    patience: int = 10  # epochs without a better validation loss, as in the paper
    # Whether each layer's steps are in proportion to its own weights. Pretrained layers without
    # batch norm need this, since they differ a hundredfold in scale.
    relative: bool = False
    decay: float = 0.0


def join_processes() -> None:
    """Joins the other processes, when started by torchrun or accelerate."""
    if int(os.environ.get("WORLD_SIZE", "1")) > 1 and not distributed.is_initialized():
        distributed.init_process_group("nccl" if torch.cuda.is_available() else "gloo")


def rank() -> int:
    return distributed.get_rank() if distributed.is_initialized() else 0


def wait_for_others() -> None:
    if distributed.is_initialized():
        distributed.barrier()


def device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda", int(os.environ.get("LOCAL_RANK", "0")))
    return torch.device("cpu")


class _Steps(Dataset[Batch]):
    """Each step's batch depends only on its number, so a resumed run sees the same data."""

    def __init__(self, sample: Sampler):
        self.sample, self.rank = sample, rank()

    def __getitem__(self, step: int) -> Batch:
        return self.sample(np.random.default_rng([step, self.rank]))


def fit(
    task: nn.Module,
    sample: Sampler,
    validation: Sequence[Batch],
    schedule: Schedule,
    checkpoint: Path | None = None,
) -> float:
    """Trains `task`, whose forward pass is its loss, and leaves it at its best validation loss."""
    task.to(device())
    trained = [parameter for parameter in task.parameters() if parameter.requires_grad]
    sizes = [max(float(p.detach().square().mean().sqrt()), 0.01) for p in trained]
    optimiser = torch.optim.AdamW(
        [{"params": [parameter]} for parameter in trained], weight_decay=schedule.decay, fused=True
    )
    shared = nn.parallel.DistributedDataParallel(task) if distributed.is_initialized() else task
    done, best_epoch, best_loss, best = 0, 0, math.inf, task.state_dict()
    if checkpoint and checkpoint.exists():
        weights, moments, done, best_epoch, best_loss, best = torch.load(checkpoint, device())
        task.load_state_dict(weights)
        optimiser.load_state_dict(moments)

    total = schedule.epochs * schedule.steps
    workers = min(os.cpu_count() or 1, 8) if device().type == "cuda" else 0
    while done < schedule.epochs and done - best_epoch < schedule.patience:
        torch.manual_seed(done)
        task.train()
        steps = range(done * schedule.steps, (done + 1) * schedule.steps)
        batches = DataLoader(_Steps(sample), None, sampler=steps, num_workers=workers)
        for step, batch in zip(steps, batches, strict=True):
            warmed = min((step + 1) / (0.04 * total), 1)
            rate = schedule.rate * warmed * (0.51 + 0.49 * math.cos(math.pi * step / total))
            for group, size in zip(optimiser.param_groups, sizes, strict=True):
                group["lr"] = rate * size if schedule.relative else rate
            optimiser.zero_grad()
            _loss(shared, batch).backward()
            optimiser.step()
        done += 1
        loss = validate(task, validation)
        if loss < best_loss:
            best_epoch, best_loss, best = done, loss, copy.deepcopy(task.state_dict())
        if checkpoint and rank() == 0:
            print(f"{checkpoint.stem}: epoch {done}/{schedule.epochs}, loss {loss:.4f}", flush=True)
            state = task.state_dict(), optimiser.state_dict(), done, best_epoch, best_loss, best
            torch.save(state, partial := checkpoint.with_suffix(".partial"))
            partial.replace(checkpoint)
    task.load_state_dict(best)
    task.cpu().eval()
    return best_loss


@torch.no_grad()
def validate(task: nn.Module, batches: Sequence[Batch]) -> float:
    task.eval()
    return float(np.mean([float(_loss(task, batch)) for batch in batches]))


def fast_precision() -> torch.autocast:
    """Uses bfloat16 only where the hardware has it, since emulating it is slower than float32."""
    kind = device().type
    native = (
        torch.cuda.is_bf16_supported() if kind == "cuda" else torch.cpu._is_avx512_bf16_supported()
    )
    return torch.autocast(kind, torch.bfloat16, enabled=native)


def _loss(task: nn.Module, batch: Batch) -> Tensor:
    return task(*(torch.as_tensor(column, device=device()) for column in batch))


def stack(rows: Sequence[Sequence[object]]) -> Batch:
    """Turns rows of values into an array for each column, with floats as float32."""
    columns = [np.array(column) for column in zip(*rows, strict=True)]
    return [c.astype(np.float32) if c.dtype == np.float64 else c for c in columns]


def in_batches(rows: Sequence[Sequence[object]], size: int) -> list[Batch]:
    return [stack(rows[start : start + size]) for start in range(0, len(rows), size)]
