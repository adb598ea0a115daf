"""A sentence as the numbers of its words, which is how the classifier reads it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

GAP = 0
"""The number of no word. It parts sentences and pads them."""
_WORD = re.compile(r"@[a-z]+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[,:;(?!]")
_MAX_PIECES, _MAX_PIECE_LENGTH = 3, 24


def words_of(text: str) -> list[str]:
    """In lower case, with identifiers split."""
    return list(map(str.lower, _WORD.findall(text)))


class Vocabulary:
    """A word that it lacks is read as the longest known pieces, from its start."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self._numbers = {word: number for number, word in enumerate(words, start=GAP + 1)}
        self._cached = lru_cache(maxsize=1 << 16)(self._encode)

    def encode(self, text: str) -> list[int]:
        return list(chain.from_iterable(map(self._cached, text.split())))

    def _encode(self, text: str) -> list[int]:
        return [number for word in words_of(text) for number in self._pieces(word)]

    def _pieces(self, word: str) -> list[int]:
        pieces: list[int] = []
        while word and len(pieces) < _MAX_PIECES:
            end = min(len(word), _MAX_PIECE_LENGTH)
            while end and word[:end] not in self._numbers:
                end -= 1
            if not end:
                break
            pieces.append(self._numbers[word[:end]])
            word = word[end:]
        return pieces
