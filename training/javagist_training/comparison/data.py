"""Filters a corpus as the paper does, and encodes the same examples once for each view."""

import json
import random
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from javagist.atomic import write_atomically
from javagist.errors import UserError
from javagist.model.vocabulary import END, SPECIAL_WORDS, START, UNKNOWN, EncodedTree
from javagist_training.comparison.presets import Preset
from javagist_training.comparison.views import ADDED_LABELS, VIEWS, Kind, Parsed, parsed
from javagist_training.corpus.shards import Row, shard_lines, shard_paths
from javagist_training.data.examples import Example, Grade, write_shard
from javagist_training.evaluation.bleu import tokens
from javagist_training.evaluation.held_out import case_of

MAX_WORDS = 30
"""Longer comments are cut to this in training, and no output is longer."""
_INDEX = "data.json"
_UNKNOWN = {
    Kind.SYNTAX: "UNK-SYNTAX",
    Kind.IDENTIFIER: "UNK-ID",
    Kind.STRING: "UNK-STR",
    Kind.NUMBER: "UNK-NUM",
}
_LEFT_OUT_NAME = re.compile(r"test(?![a-z])")
_SHARD = 10_000
_VALID = 2_000


class Pair(NamedTuple):
    line: str
    """The corpus row as it is stored, which takes less memory than the row."""
    words: list[str]
    method: Parsed


class Data(NamedTuple):
    folder: Path
    labels: int
    words: list[str]
    """The comments' vocabulary."""
    train_size: int
    test: list[Row]


def prepare(
    corpus: Path, folder: Path, preset: Preset, train_size: int, test_size: int, seed: int
) -> Data:
    """Encodes into `folder`, unless that is done already. Its index is written last."""
    if not (folder / _INDEX).exists():
        sizes = {"train": train_size, "valid": _VALID, "test": test_size}
        splits = {split: _draw(corpus, split, preset, size, seed) for split, size in sizes.items()}
        labels, words = _labels(splits["train"], preset), _words(splits["train"], preset)
        for view in tqdm(VIEWS, "encoding"):
            _write_view(folder / view, view, splits, labels, words)
        test = [pair.line for pair in splits["test"]]
        index = {"labels": labels, "words": words, "train": len(splits["train"]), "test": test}
        write_atomically(folder / _INDEX, json.dumps(index).encode())
    stored: dict[str, Any] = json.loads((folder / _INDEX).read_bytes())
    rows = [Row.from_fields(json.loads(line)) for line in stored["test"]]
    return Data(folder, len(stored["labels"]), stored["words"], stored["train"], rows)


def within_filters(row: Row, preset: Preset) -> Parsed | None:
    """None for what the paper leaves out. The corpus has no test files or one-word comments."""
    if row.kind in ("constructor", "accessor") or _LEFT_OUT_NAME.match(row.name):
        return None
    case = case_of(row._replace(overloads=()))
    return case and parsed(case.method, preset.max_nodes)


def _draw(corpus: Path, split: str, preset: Preset, size: int, seed: int) -> list[Pair]:
    """A uniform draw of the split's usable rows. Only as many are parsed as it takes."""
    lines = [line for shard in shard_paths(corpus, split) for line in shard_lines(shard)]
    random.Random(seed).shuffle(lines)

    def pair(line: bytes) -> Pair | None:
        row = Row.from_fields(json.loads(line))
        method = within_filters(row, preset)
        return method and Pair(line.decode(), tokens(row.sentence)[:MAX_WORDS], method)

    drawn = list(tqdm(islice(filter(None, map(pair, lines)), size), f"drawing {split}", size))
    if not drawn:
        raise UserError(f"{corpus} has no method in its {split} split that the filters keep")
    return drawn


def _labels(pairs: Sequence[Pair], preset: Preset) -> list[str]:
    counts: Counter[tuple[str, int]] = Counter()
    for *_, method in pairs:
        counts.update(token[:2] for token in method.tokens)
        counts.update(n[:2] for n in method.tree.post_order() if n.label[0] == "<")

    def commonest(*kinds: Kind) -> list[str]:
        return [label for (label, kind), _ in counts.most_common() if kind in kinds]

    labels = [*_UNKNOWN.values(), *ADDED_LABELS, *commonest(Kind.SYNTAX)]
    labels += commonest(Kind.IDENTIFIER)[: preset.identifiers]
    labels += commonest(Kind.STRING, Kind.NUMBER)[: preset.literals]
    return list(dict.fromkeys(labels))


def _words(pairs: Sequence[Pair], preset: Preset) -> list[str]:
    counts = Counter(word for pair in pairs for word in pair.words)
    return [*SPECIAL_WORDS, *(word for word, _ in counts.most_common(preset.comment_words))]


def _write_view(
    folder: Path, view: str, splits: dict[str, list[Pair]], labels: list[str], words: list[str]
) -> None:
    label_ids, word_ids = ({one: n for n, one in enumerate(table)} for table in (labels, words))
    unknown = [label_ids[_UNKNOWN[kind]] for kind in Kind]

    def example(pair: Pair) -> Example:
        nodes = VIEWS[view](pair.method).post_order()
        ids = [label_ids.get(label, unknown[kind]) for label, kind, _ in nodes]
        unused = [0] * len(nodes)
        tree = EncodedTree(ids, unused, [len(node.children) for node in nodes], unused)
        said = [word_ids.get(word, UNKNOWN) for word in pair.words]
        return Example(tree, [START, *said], [*said, END], [Grade.TO_LEARN] * (len(said) + 1))

    folder.mkdir(parents=True, exist_ok=True)
    train = splits["train"]
    shards = {f"train-{at:08}": train[at : at + _SHARD] for at in range(0, len(train), _SHARD)}
    for name, pairs in (shards | {"valid": splits["valid"], "test": splits["test"]}).items():
        write_shard(folder / f"{name}.npz", list(map(example, pairs)), [1.0] * len(pairs))
