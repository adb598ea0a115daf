"""The training loop, for any network that scores a sentence's words given a tree.

A run ends after its epochs or its minutes, whichever comes first. Everything random is drawn from
the seed and the step, so a resumed run goes on as if it had not stopped. A group's processes draw
the same batches, and each takes its share of every one.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from javagist.errors import UserError
from javagist.model.device import has_native_bfloat16, keep_freed_memory
from javagist.workspace.processes import usable_cores
from javagist_training.data.examples import Examples
from javagist_training.data.sampling import Batch, Numbers, epoch_batches, in_order, load_batches
from javagist_training.loop.checkpoint import Position, load_checkpoint, save_checkpoint
from javagist_training.loop.curves import Curves
from javagist_training.loop.losses import negative_log_likelihood
from javagist_training.loop.optimiser import Optimiser
from javagist_training.loop.process_group import ProcessGroup

_STEPS_A_REPORT = 10
"""Reading the loss waits for a GPU, so not every step does."""
_MAX_WORKERS = 12


@dataclass(frozen=True)
class Schedule:
    epochs: int
    minutes: float | None
    batch_size: int
    """Of the whole group."""
    seed: int
    checkpoint_minutes: float


@dataclass(frozen=True)
class Task:
    network: nn.Module
    optimiser: Optimiser
    train: Examples
    valid: Examples
    identity: dict[str, Any]
    """What must be the same for a run to be resumed."""
    on_save: Callable[[Position, float], None] = lambda position, validation_loss: None
    with_curves: bool = True
    loss: Callable[[nn.Module, Batch], Tensor] = negative_log_likelihood
    """Summed over a batch."""


class Trainer:
    """Writes `checkpoint.safetensors` and `curves` under `out`, and resumes from them."""

    def __init__(
        self,
        task: Task,
        out: Path,
        schedule: Schedule,
        group: ProcessGroup,
        report: Callable[[str], None],
    ) -> None:
        self._task, self._schedule, self._group = task, schedule, group
        self._report = report if group.leads else lambda _: None
        self._network = task.network.to(group.device)
        self._checkpoint = out / "checkpoint.safetensors"
        identity = task.identity | {"batch size": schedule.batch_size, "seed": schedule.seed}
        self._state = identity, self._network, task.optimiser.parts
        self.position = position = Position()
        if self._checkpoint.exists():
            self.position = position = load_checkpoint(self._checkpoint, *self._state)
            self._report(f"resuming after {position.examples:,} examples")
        if group.leaders(position.steps) != position.steps:
            raise UserError(f"every machine must see the same {self._checkpoint}")
        self._shared = group.share(self._network)
        curves = out / "curves" if group.leads and task.with_curves else None
        self._curves = Curves(curves, position.examples, report)
        # On the CPU every core is busy with the network already.
        spare = usable_cores() // group.local_size - 1
        self._workers = 0 if group.device.type == "cpu" else max(0, min(spare, _MAX_WORKERS))

    def run(self) -> float:
        """Returns the validation loss at the end."""
        keep_freed_memory()
        position, losses = self.position, []
        saved_at, started = position.seconds, time.monotonic() - position.seconds
        bar = tqdm(
            total=1.0,
            initial=position.progress,
            bar_format="{l_bar}{bar}| {elapsed}<{remaining}{postfix}",
            mininterval=2,
            disable=not self._group.leads,
        )
        with bar, closing(self._curves):
            for numbers, batch in self._remaining_batches():
                losses.append(self._step(numbers, batch))
                position.seconds = self._group.leaders(time.monotonic() - started)
                if position.steps % _STEPS_A_REPORT == 0:
                    bar.set_postfix_str(self._record(losses), refresh=False)
                    bar.update(position.progress - bar.n)
                    losses.clear()
                if position.seconds - saved_at >= 60 * self._schedule.checkpoint_minutes:
                    saved_at = position.seconds
                    self._save()
            bar.update(1 - bar.n)
            return self._save()

    def _remaining_batches(self) -> Iterator[tuple[Numbers, Batch]]:
        """The whole group's example numbers, and this process's share as tensors."""
        position, schedule, examples = self.position, self._schedule, self._task.train
        while position.epoch < schedule.epochs:
            batches = epoch_batches(examples, schedule.batch_size, schedule.seed, position.epoch)
            due = batches[position.batch :]
            for numbers, batch in zip(due, self._load(examples, due), strict=True):
                time_spent = position.seconds / 60 / schedule.minutes if schedule.minutes else 0
                if time_spent >= 1:
                    return
                epochs_done = position.epoch + position.batch / len(batches)
                position.progress = max(epochs_done / schedule.epochs, time_spent)
                yield numbers, batch
            position.epoch, position.batch = position.epoch + 1, 0

    def _load(self, examples: Examples, batches: Sequence[Numbers]) -> Iterator[Batch]:
        """A process with no share of a short batch must still run one, which counts for nothing."""
        group = self._group
        shares = [numbers[group.rank :: group.size] for numbers in batches]
        filled = [share if len(share) else np.zeros(1, np.int64) for share in shares]
        loaded = load_batches(examples, filled, group.device, self._workers)
        for share, batch in zip(shares, loaded, strict=True):
            yield batch if len(share) else batch._replace(present=torch.zeros_like(batch.present))

    def _step(self, numbers: Numbers, batch: Batch) -> Tensor:
        """Returns this process's part of the mean loss of a word."""
        position, group = self.position, self._group
        torch.manual_seed((self._schedule.seed + 1 + position.steps) * group.size + group.rank)
        words = int(self._task.train.word_counts[numbers].sum())
        loss = self._loss(self._shared.train(), batch) / words
        torch.autograd.backward(loss * group.size)  # The group's gradients are averaged.
        self._task.optimiser.step(position.steps, position.progress)
        position.batch += 1
        position.steps += 1
        position.examples += len(numbers)
        return loss.detach()

    def _loss(self, network: nn.Module, batch: Batch) -> Tensor:
        device = self._group.device
        with torch.autocast(device.type, torch.bfloat16, enabled=has_native_bfloat16(device)):
            return self._task.loss(network, batch)

    def _record(self, losses: list[Tensor]) -> str:
        position = self.position
        loss = self._finite(torch.stack(losses).mean())
        pace = position.examples / position.seconds
        self._curves.add(position.examples, {"loss/train": loss, "examples a second": pace})
        return f"loss {loss:.3f}, {pace:.0f} examples/s"

    def _finite(self, part: Tensor) -> float:
        """The group's total, which keeps a run that has diverged from saving over a sound one."""
        loss = float(self._group.total(part.cpu()))
        if not math.isfinite(loss):
            raise UserError("the loss is no longer a number; go on with a lower --rate")
        return loss

    @torch.no_grad()
    def _validate(self) -> float:
        examples, size = self._task.valid, self._schedule.batch_size
        batches = self._load(examples, in_order(np.argsort(examples.word_counts), size))
        sums = [self._loss(self._network.eval(), batch) for batch in batches]
        return self._finite(torch.stack(sums).sum()) / int(examples.word_counts.sum())

    def _save(self) -> float:
        position, loss = self.position, self._validate()
        if self._group.leads:
            self._curves.add(position.examples, {"loss/valid": loss})
            save_checkpoint(self._checkpoint, position, *self._state)
            self._task.on_save(position, loss)
            tqdm.write(f"{position.examples:,} examples, validation loss {loss:.4f}")
        return loss
