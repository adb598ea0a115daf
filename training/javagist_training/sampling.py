"""Draws an epoch's batches and turns them into tensors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from javagist.model.batching import TreeBatch, batch_trees
from javagist_training.examples import Example, Examples

_BATCHES_SORTED_TOGETHER = 64


class Batch(NamedTuple):
    trees: TreeBatch
    inputs: Tensor
    """(trees, positions)"""
    targets: Tensor
    """(trees, positions)"""
    present: Tensor
    """(trees, positions) False on padding."""


def epoch_batches(examples: Examples, size: int, seed: int, epoch: int) -> list[NDArray[np.int64]]:
    """Example numbers. The same arguments give the same batches, which makes resuming exact."""
    random = np.random.default_rng([seed, epoch])
    drawn = random.permutation(np.flatnonzero(random.random(len(examples)) < examples.weights))
    batches = []
    pool_size = size * _BATCHES_SORTED_TOGETHER
    for start in range(0, len(drawn), pool_size):
        # Like lengths of sentence, and then like sizes of tree, waste little on padding.
        pool = drawn[start : start + pool_size]
        pool = pool[np.argsort(examples.word_counts[pool] + 3 * random.random(len(pool)))]
        for first in range(0, len(pool), 6 * size):
            group = pool[first : first + 6 * size]
            group = group[np.argsort(examples.node_counts[group], kind="stable")]
            batches += [group[index : index + size] for index in range(0, len(group), size)]
    return [batches[index] for index in random.permutation(len(batches))]


def collate(examples: Sequence[Example], device: torch.device) -> Batch:
    lengths = np.array([len(example.inputs) for example in examples])
    present = np.arange(lengths.max()) < lengths[:, None]
    inputs, targets = np.zeros((2, *present.shape), np.int64)
    inputs[present] = np.concatenate([example.inputs for example in examples])
    targets[present] = np.concatenate([example.targets for example in examples])
    tensors = (torch.from_numpy(array).to(device) for array in (inputs, targets, present))
    return Batch(batch_trees([example.tree for example in examples], device), *tensors)
