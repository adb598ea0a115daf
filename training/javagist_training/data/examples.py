"""Encoded examples: flat integer arrays, which training reads with nothing but numpy.

An encoded folder holds `vocabulary.json`, `encoded.json`, `valid.npz` and `train-*.npz`.
"""

import json
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from javagist.errors import UserError, check_versions
from javagist.model.tree import FEATURISER_VERSION
from javagist.model.vocabulary import START, EncodedTree, Vocabulary

FORMAT_VERSION = 2
INDEX = "encoded.json"
_NODE_FIELDS = EncodedTree._fields
_WORD_FIELDS = ("inputs", "targets", "grades")
_COLUMNS = ("weights", "node_counts", "word_counts", "lengths")


class Grade(IntEnum):
    """What a sentence is there for. A rated one is only ranked against its tree's others."""

    TO_LEARN = 0
    WRONG = 1
    REWRITE = 2
    APPROVED = 3


class Example(NamedTuple):
    """A tree with one sentence, or with several in a row."""

    tree: EncodedTree
    inputs: Sequence[int]
    """Embedding ids: the start mark, then the sentence."""
    targets: Sequence[int]
    """Output ids: the sentence, then the end mark."""
    grades: Sequence[int]
    """For each word, its sentence's."""

    @property
    def starts(self) -> list[int]:
        """Of its sentences, with the end of the last."""
        return [*(at for at, word in enumerate(self.inputs) if word == START), len(self.inputs)]


class Examples:
    """The examples of some shards, which need not fit in memory.

    The shards pass one at a time into `scratch`, a flat file from which each batch is read when
    it is due. Memory holds a few numbers an example: `weights`, the chance that an epoch includes
    it, its size and place, and the length of its longest sentence.
    """

    def __init__(self, shards: Sequence[Path], scratch: Path) -> None:
        self._scratch = scratch
        columns, places, end = [], [], 0
        with scratch.open("wb") as file:
            for shard in shards:
                arrays = _read_shard(shard)
                columns.append([arrays[key] for key in _COLUMNS])
                starts = []
                for fields, counts in (_NODE_FIELDS, "node_counts"), (_WORD_FIELDS, "word_counts"):
                    sizes = arrays[counts].astype(np.int64) * len(fields)
                    starts.append(end + np.cumsum(sizes) - sizes)
                    end += int(sizes.sum())
                    file.write(np.stack([arrays[key] for key in fields], 1).tobytes())
                places.append(np.stack(starts, 1))
        self.weights, self.node_counts, self.word_counts, self.lengths = map(
            np.concatenate, zip(*columns, strict=True)
        )
        self._places = np.concatenate(places)

    def __len__(self) -> int:
        return len(self.weights)

    def __getitem__(self, index: int) -> Example:
        nodes, words = self._places[index].tolist()
        tree = EncodedTree(*self._columns(nodes, int(self.node_counts[index]), len(_NODE_FIELDS)))
        return Example(tree, *self._columns(words, int(self.word_counts[index]), len(_WORD_FIELDS)))

    def __getstate__(self) -> dict[str, Any]:
        """A worker process maps the file for itself."""
        return {name: value for name, value in vars(self).items() if name != "_numbers"}

    @cached_property
    def _numbers(self) -> NDArray[np.int16]:
        return np.asarray(np.memmap(self._scratch, np.int16, "r"))

    def _columns(self, start: int, rows: int, width: int) -> list[list[int]]:
        table = self._numbers[start : start + rows * width].reshape(rows, width)
        columns: list[list[int]] = table.T.tolist()
        return columns


@contextmanager
def read_examples(encoded: Path, scratch: Path) -> Iterator[tuple[Examples, Examples]]:
    """An encoded folder's training and validation examples. `scratch` is a folder to work in."""
    shards = sorted(encoded.glob("train-*.npz"))
    if not shards:
        raise UserError(f"{encoded} holds no training shards")
    scratch.mkdir(parents=True, exist_ok=True)
    try:
        yield (
            Examples(shards, scratch / "train"),
            Examples([encoded / "valid.npz"], scratch / "valid"),
        )
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _read_shard(shard: Path) -> dict[str, NDArray[Any]]:
    try:
        with np.load(shard) as arrays:
            return {key: arrays[key] for key in (*_NODE_FIELDS, *_WORD_FIELDS, *_COLUMNS)}
    except KeyError as error:
        raise UserError(f"the shard {shard} is from an earlier release; encode it again") from error
    except (ValueError, EOFError, zipfile.BadZipFile) as error:
        raise UserError(f"the shard {shard} is damaged ({error}); encode it again") from error


def write_shard(path: Path, examples: Sequence[Example], weights: Sequence[float]) -> None:
    columns = {key: [getattr(e.tree, key) for e in examples] for key in _NODE_FIELDS}
    columns |= {key: [getattr(e, key) for e in examples] for key in _WORD_FIELDS}
    arrays: dict[str, Any] = {
        key: np.fromiter(chain.from_iterable(rows), np.int16) for key, rows in columns.items()
    }
    arrays["node_counts"] = np.array([len(row) for row in columns["ids"]], np.int16)
    arrays["word_counts"] = np.array([len(row) for row in columns["inputs"]], np.int16)
    lengths = [max(end - start for start, end in pairwise(e.starts)) for e in examples]
    arrays["lengths"] = np.array(lengths, np.int16)
    np.savez_compressed(path, weights=np.array(weights, np.float32), **arrays)


def write_index(
    folder: Path,
    vocabulary: Vocabulary,
    examples: int,
    projects: list[dict[str, str]],
    *,
    has_all_kinds: bool = False,
    has_ratings: bool = False,
) -> None:
    """Written last, it marks a finished folder."""
    vocabulary.save(folder)
    versions = {"format_version": FORMAT_VERSION, "featuriser_version": FEATURISER_VERSION}
    index = {**versions, "examples": examples, "projects": projects}
    index |= {"has_all_kinds": has_all_kinds, "has_ratings": has_ratings}
    (folder / INDEX).write_text(json.dumps(index, indent=1))


def read_index(folder: Path) -> dict[str, Any]:
    try:
        index: dict[str, Any] = json.loads((folder / INDEX).read_bytes())
    except (OSError, ValueError) as error:
        raise UserError(
            f"{folder} holds no encoded corpus; `javagist-train encode` makes one"
        ) from error
    # The first release wrote no format version here.
    check_versions(folder, {"format_version": 1} | index, FORMAT_VERSION, FEATURISER_VERSION)
    return index
