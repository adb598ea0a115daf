"""Words to numbers. One case-blind table serves the tree's labels and the sentence's words."""

import json
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from javagist.model.tree import Tree, is_syntax

START, END, UNKNOWN = 0, 1, 2
SPECIAL_WORDS = ("<start>", "<end>", "<unknown>")
NOT_COPYABLE = -1
_FILE = "vocabulary.json"


class EncodedTree(NamedTuple):
    """A tree's nodes in post-order."""

    ids: Sequence[int]
    roles: Sequence[int]
    arities: Sequence[int]
    copies: Sequence[int]
    """The output word that pointing at each node gives."""


class Vocabulary:
    """The decoder can write the first `output_size` words; any other it must copy from the tree.

    Output ids from `output_size` up belong to one tree: they number its own words.
    """

    def __init__(
        self, words: Sequence[str], output_size: int, buckets: int, verbs: Iterable[str]
    ) -> None:
        self.words = list(words)
        """Each as it is usually spelled inside a sentence: "list", "URL", "Java"."""
        self.output_size = output_size
        self.buckets = buckets
        """How many embeddings the words outside the table share."""
        self.verbs = frozenset(verbs)
        """The verbs that a sentence may open with, in their base form."""
        self._ids = {word.lower(): index for index, word in enumerate(self.words)}

    @classmethod
    def load(cls, folder: Path) -> "Vocabulary":
        return cls(**json.loads((folder / _FILE).read_bytes()))

    def save(self, folder: Path) -> None:
        sizes = {"output_size": self.output_size, "buckets": self.buckets}
        fields = {**sizes, "verbs": sorted(self.verbs), "words": self.words}
        (folder / _FILE).write_text(json.dumps(fields))

    def __len__(self) -> int:
        return len(self.words) + self.buckets

    def embedding_id(self, word: str) -> int:
        word = word.lower()
        known = self._ids.get(word)
        if known is not None:
            return known
        return len(self.words) + zlib.crc32(word.encode()) % self.buckets

    def output_id(self, word: str, own_words: dict[str, int]) -> int:
        known = self._ids.get(word, self.output_size)
        return known if known < self.output_size else own_words.get(word, UNKNOWN)

    def spelling(self, word: str) -> str | None:
        known = self._ids.get(word)
        return None if known is None else self.words[known]

    def encode(self, tree: Tree) -> tuple[EncodedTree, dict[str, int]]:
        """Also returns the output ids of the tree's own words, keyed in lower case."""
        nodes = tree.post_order()
        own_words: dict[str, int] = {}
        ids, copies = [], []
        for node in nodes:
            word = node.label.lower()
            index = self.embedding_id(word)
            ids.append(index)
            if is_syntax(word):
                index = NOT_COPYABLE
            elif index >= self.output_size:
                index = own_words.setdefault(word, self.output_size + len(own_words))
            copies.append(index)
        roles, arities = [n.role for n in nodes], [len(n.children) for n in nodes]
        return EncodedTree(ids, roles, arities, copies), own_words
