"""Encoded examples: flat integer arrays, which training reads with nothing but numpy.

An encoded folder holds `vocabulary.json`, `encoded.json`, `valid.npz` and `train-*.npz`.
"""

import json
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from javagist.errors import UserError
from javagist.model.vocabulary import EncodedTree

INDEX = "encoded.json"
_NODE_FIELDS = EncodedTree._fields
_WORD_FIELDS = ("inputs", "targets")


class Example(NamedTuple):
    tree: EncodedTree
    inputs: Sequence[int]
    """Embedding ids: the start mark, then the sentence."""
    targets: Sequence[int]
    """Output ids: the sentence, then the end mark."""


class Examples:
    """The examples of some shards. `weights` holds the chance that an epoch includes each."""

    def __init__(self, shards: Sequence[Path]) -> None:
        loaded = [dict(np.load(shard)) for shard in shards]
        self._arrays = {key: np.concatenate([one[key] for one in loaded]) for key in loaded[0]}
        self.weights: NDArray[np.float32] = self._arrays["weights"]
        self.node_counts: NDArray[np.int16] = self._arrays["node_counts"]
        self.word_counts: NDArray[np.int16] = self._arrays["word_counts"]
        self._node_ends = np.cumsum(self.node_counts, dtype=np.int64)
        self._word_ends = np.cumsum(self.word_counts, dtype=np.int64)

    def __len__(self) -> int:
        return len(self.weights)

    def __getitem__(self, index: int) -> Example:
        nodes = slice(self._node_ends[index] - self.node_counts[index], self._node_ends[index])
        words = slice(self._word_ends[index] - self.word_counts[index], self._word_ends[index])
        tree = EncodedTree(*(self._arrays[key][nodes].tolist() for key in _NODE_FIELDS))
        return Example(tree, *(self._arrays[key][words].tolist() for key in _WORD_FIELDS))


def write_shard(path: Path, examples: Sequence[Example], weights: Sequence[float]) -> None:
    columns = {key: [getattr(e.tree, key) for e in examples] for key in _NODE_FIELDS}
    columns |= {key: [getattr(e, key) for e in examples] for key in _WORD_FIELDS}
    arrays: dict[str, Any] = {
        key: np.fromiter(chain.from_iterable(rows), np.int16) for key, rows in columns.items()
    }
    arrays["node_counts"] = np.array([len(row) for row in columns["ids"]], np.int16)
    arrays["word_counts"] = np.array([len(row) for row in columns["inputs"]], np.int16)
    np.savez_compressed(path, weights=np.array(weights, np.float32), **arrays)


def read_index(folder: Path) -> dict[str, Any]:
    try:
        index: dict[str, Any] = json.loads((folder / INDEX).read_bytes())
    except (OSError, ValueError) as error:
        raise UserError(
            f"{folder} holds no encoded corpus; `javagist-train encode` makes one"
        ) from error
    return index
