"""The training loop.

A run ends after its epochs or its minutes, whichever comes first, and the learning rate falls to
zero by then. Everything random is drawn from the seed and the step, so a resumed run goes on as
if it had not stopped.
"""

import ctypes
import hashlib
import platform
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from javagist.errors import UserError
from javagist.model.device import has_native_bfloat16
from javagist.model.network import Network, NetworkConfig
from javagist.model.store import Model, save_model
from javagist.model.vocabulary import Vocabulary
from javagist_training.checkpoint import Position, load_checkpoint, save_checkpoint
from javagist_training.examples import Examples, read_index
from javagist_training.optimiser import Optimiser
from javagist_training.sampling import collate, epoch_batches


@dataclass(frozen=True)
class Recipe:
    epochs: int
    minutes: float | None
    batch_size: int
    rate: float
    width: int
    seed: int
    checkpoint_minutes: float


class Trainer:
    """Writes `checkpoint.safetensors` and the folder `model` under `out`, and resumes from them."""

    def __init__(
        self,
        encoded: Path,
        out: Path,
        recipe: Recipe,
        device: torch.device,
        start: Model | None = None,
    ) -> None:
        self._index = read_index(encoded)
        self._out, self._recipe, self._device = out, recipe, device
        self._vocabulary = vocabulary = Vocabulary.load(encoded)
        self._train = Examples(sorted(encoded.glob("train-*.npz")))
        self._valid = Examples([encoded / "valid.npz"])
        if recipe.width % 8:
            raise UserError("the width must be a multiple of 8")
        torch.manual_seed(recipe.seed)
        sizes = len(vocabulary), vocabulary.output_size, recipe.width, recipe.width // 8
        if start and start.vocabulary.words != vocabulary.words:
            raise UserError(
                f"{encoded} has another vocabulary than the model; encode it with --like"
            )
        network = start.network.requires_grad_() if start else Network(NetworkConfig(*sizes))
        self._network, self._earlier = network.to(device), start.about if start else None
        self._optimiser = Optimiser(self._network, recipe.rate)
        self._checkpoint = out / "checkpoint.safetensors"
        corpus = hashlib.sha256(repr((self._index, vocabulary.words)).encode()).hexdigest()
        identity = {
            "corpus": corpus,
            "width": network.config.width,
            "batch size": recipe.batch_size,
        }
        self._state = identity | {"seed": recipe.seed}, self._network, self._optimiser.parts
        self.position = Position()
        if self._checkpoint.exists():
            self.position = load_checkpoint(self._checkpoint, *self._state)

    def run(self) -> float:
        """Returns the validation loss at the end."""
        _keep_freed_memory()
        self._out.mkdir(parents=True, exist_ok=True)
        position, recipe = self.position, self._recipe
        saved_at, average = position.seconds, None
        started = time.monotonic() - position.seconds
        layout = "{l_bar}{bar}| {elapsed}<{remaining}{postfix}"
        with tqdm(total=1.0, initial=position.progress, bar_format=layout, mininterval=2) as bar:
            batches: list[np.ndarray] = []
            while position.epoch < recipe.epochs and self._time_spent() < 1:
                batches = batches or epoch_batches(
                    self._train, recipe.batch_size, recipe.seed, position.epoch
                )
                if position.batch >= len(batches):
                    position.epoch, position.batch, batches = position.epoch + 1, 0, []
                    continue
                epochs_done = position.epoch + position.batch / len(batches)
                position.progress = max(epochs_done / recipe.epochs, self._time_spent())
                loss = self._step(batches[position.batch].tolist())
                average = loss if average is None else 0.98 * average + 0.02 * loss
                position.seconds = time.monotonic() - started
                pace = f"{position.examples / position.seconds:.0f} examples/s"
                bar.set_postfix_str(f"loss {average:.3f}, {pace}", refresh=False)
                bar.update(position.progress - bar.n)
                if position.seconds - saved_at >= 60 * recipe.checkpoint_minutes:
                    saved_at = position.seconds
                    self._save()
            bar.update(1 - bar.n)
        return self._save()

    def _time_spent(self) -> float:
        minutes = self._recipe.minutes
        return self.position.seconds / 60 / minutes if minutes else 0.0

    def _step(self, numbers: list[int]) -> float:
        position = self.position
        torch.manual_seed(self._recipe.seed + 1 + position.steps)
        self._network.train()
        total, words = self._loss(self._train, numbers)
        loss = total / words
        torch.autograd.backward(loss)
        self._optimiser.step(position.steps, position.progress)
        position.batch += 1
        position.steps += 1
        position.examples += len(numbers)
        return loss.item()

    def _loss(self, examples: Examples, numbers: list[int]) -> tuple[Tensor, Tensor]:
        """The summed negative log-likelihood, and the number of words."""
        batch = collate([examples[number] for number in numbers], self._device)
        kind = self._device.type
        with torch.autocast(kind, torch.bfloat16, enabled=has_native_bfloat16(self._device)):
            likelihoods = self._network(batch.trees, batch.inputs, batch.targets)
        return -(likelihoods * batch.present).sum(), batch.present.sum()

    @torch.no_grad()
    def _validate(self) -> float:
        self._network.eval()
        order, size = np.argsort(self._valid.word_counts).tolist(), self._recipe.batch_size
        sums = [self._loss(self._valid, order[at : at + size]) for at in range(0, len(order), size)]
        return sum(float(total) for total, _ in sums) / sum(int(words) for _, words in sums)

    def _save(self) -> float:
        position, loss = self.position, self._validate()
        save_checkpoint(self._checkpoint, position, *self._state)
        about: dict[str, Any] = {
            "examples_seen": position.examples,
            "distinct_examples": self._index["examples"],
            "minutes": round(position.seconds / 60, 1),
            "recipe": asdict(self._recipe),
            "scores": {"validation_loss": round(loss, 4)},
            "projects": self._index["projects"],
        }
        if self._earlier:
            about["tuned_from"] = {k: v for k, v in self._earlier.items() if v != about.get(k)}
        save_model(Model(self._network, self._vocabulary, about), self._out / "model")
        tqdm.write(f"{position.examples:,} examples, validation loss {loss:.4f}")
        return loss


def _keep_freed_memory() -> None:
    """glibc hands each large tensor back to the kernel, and the page faults cost a fifth."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        for option in (trim_threshold, mmap_threshold):
            ctypes.CDLL(None).mallopt(option, 2**31 - 1)
