"""Draws an epoch's batches and turns them into tensors."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from javagist.model.batching import Layout, TreeBatch, lay_out
from javagist_training.data.examples import Example, Examples

_BATCHES_SORTED_TOGETHER = 64
Numbers = NDArray[np.int64]


class Batch(NamedTuple):
    trees: TreeBatch
    inputs: Tensor
    """(sentences, positions)"""
    targets: Tensor
    """(sentences, positions)"""
    present: Tensor
    """(sentences, positions) False on padding."""
    owners: Tensor
    """(sentences) The number of each one's tree."""
    grades: Tensor
    """(sentences)"""


def epoch_batches(examples: Examples, size: int, seed: int, epoch: int) -> list[Numbers]:
    """Example numbers. The same arguments give the same batches, which makes resuming exact."""
    random = np.random.default_rng([seed, epoch])
    drawn = random.permutation(np.flatnonzero(random.random(len(examples)) < examples.weights))
    batches = []
    pool_size = size * _BATCHES_SORTED_TOGETHER
    for start in range(0, len(drawn), pool_size):
        # Like lengths of sentence, and then like sizes of tree, waste little on padding.
        pool = drawn[start : start + pool_size]
        pool = pool[np.argsort(examples.lengths[pool] + 3 * random.random(len(pool)))]
        for first in range(0, len(pool), 6 * size):
            group = pool[first : first + 6 * size]
            group = group[np.argsort(examples.node_counts[group], kind="stable")]
            batches += [group[index : index + size] for index in range(0, len(group), size)]
    return [batches[index] for index in random.permutation(len(batches))]


def in_order(numbers: Numbers, size: int) -> list[Numbers]:
    return np.split(numbers, range(size, len(numbers), size))


def load_batches(
    examples: Examples, batches: Sequence[Numbers], device: torch.device, workers: int = 0
) -> Iterator[Batch]:
    """The batches in order. `workers` processes lay them out ahead of their use."""
    source = _Batches(examples, batches)
    for layout, words in DataLoader(source, None, num_workers=workers, collate_fn=tuple):
        yield _moved(layout, words, device)


def as_batch(examples: Sequence[Example]) -> Batch:
    """On the CPU."""
    return _moved(*_laid_out(examples), torch.device("cpu"))


class _Batches(Dataset[tuple[Layout, Numbers]]):
    def __init__(self, examples: Examples, batches: Sequence[Numbers]) -> None:
        self._examples, self._batches = examples, batches

    def __len__(self) -> int:
        return len(self._batches)

    def __getitem__(self, index: int) -> tuple[Layout, Numbers]:
        return _laid_out([self._examples[number] for number in self._batches[index].tolist()])


def _laid_out(chosen: Sequence[Example]) -> tuple[Layout, Numbers]:
    of_each = [np.diff(example.starts) for example in chosen]
    lengths, owners = np.concatenate(of_each), np.arange(len(chosen)).repeat([*map(len, of_each)])
    present = np.arange(lengths.max()) < lengths[:, None]
    inputs, targets, grades = np.zeros((3, *present.shape), np.int64)
    inputs[present] = np.concatenate([example.inputs for example in chosen])
    targets[present] = np.concatenate([example.targets for example in chosen])
    grades[present] = np.concatenate([example.grades for example in chosen])
    words = np.stack([inputs, targets, present, owners[:, None] * present, grades])
    return lay_out([example.tree for example in chosen]), words


def _moved(layout: Layout, words: Numbers, device: torch.device) -> Batch:
    inputs, targets, present, owners, grades = torch.from_numpy(words).to(
        device, non_blocking=device.type == "cuda"
    )
    return Batch(layout.to(device), inputs, targets, present.bool(), owners[:, 0], grades[:, 0])
