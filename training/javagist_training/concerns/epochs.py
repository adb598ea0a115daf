"""The training loop that the teacher and the student share."""

import random
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from javagist.concerns.network import Floats
from javagist.model.device import has_native_bfloat16
from javagist_training.loop.optimiser import Optimiser

Encoded = Sequence[Sequence[int]]
_ROUNDING = 4
"""Lengths are rounded up to a multiple of this, as each new shape costs the CPU a new kernel."""


def batches(sentences: Encoded, rows: Iterable[int], words: int) -> list[list[int]]:
    """The rows in groups of like length and about that many words, in their order otherwise."""
    groups: dict[int, list[int]] = {}
    for row in rows:
        groups.setdefault(_rounded(len(sentences[row])), []).append(row)
    return [
        group[start : start + size]
        for length, group in groups.items()
        for size in [max(words // length, 1)]
        for start in range(0, len(group), size)
    ]


def padded(sentences: Encoded, rows: Sequence[int], padding: int) -> Tensor:
    """(rows, words)."""
    table = np.full((len(rows), _rounded(max(len(sentences[row]) for row in rows))), padding)
    for line, row in zip(table, rows, strict=True):
        line[: len(sentences[row])] = sentences[row]
    return torch.from_numpy(table)


def fast_precision() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=has_native_bfloat16(torch.device("cpu")))


def train(
    forward: Callable[[list[int]], Tensor],
    targets: Floats,
    epochs: Sequence[list[list[int]]],
    optimiser: Optimiser,
    name: str,
) -> None:
    """`forward` gives a batch's logits, and `targets` are chances: (rows, categories, classes)."""
    chance = random.Random(0)
    steps = [rows for epoch in epochs for rows in chance.sample(epoch, len(epoch))]
    usual = sum(map(len, steps)) / len(steps)
    for done, rows in enumerate(tqdm(steps, name, disable=None)):
        with fast_precision():
            scores = forward(rows)
        loss = -(scores.float().log_softmax(-1) * torch.from_numpy(targets[rows])).sum() / usual
        loss.backward()
        optimiser.step(done, done / len(steps))


def _rounded(length: int) -> int:
    return max(-(-length // _ROUNDING), 1) * _ROUNDING
