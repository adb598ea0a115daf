"""Suffix marks, with which the network inflects a word that it copies from the code.

It writes "consuming" as `consume` and `+ing`, so it can inflect words that it cannot spell.
"""

from collections.abc import Container, Sequence

from javagist.wording.english import gerund, is_plural, is_verb, lemma, participle, third_person

SUFFIXES = {"+s": third_person, "+ed": participle, "+ing": gerund}
"""A plural is spelled as a third person is."""
_SHORTEST = 3


def pieces(word: str, copyable: Container[str]) -> tuple[str, ...]:
    """The word as the network writes it: whole, or as a word of the code and a mark."""
    base = lemma(word)
    if word not in copyable and base in copyable and len(base) >= _SHORTEST:
        for mark, inflect in SUFFIXES.items():
            if inflect(base) == word:
                return base, mark
    return (word,)


def joined(written: Sequence[str], copyable: Container[str]) -> list[tuple[str, int]] | None:
    """Each word with the number of its pieces. None if a mark is misplaced."""
    words: list[tuple[str, int]] = []
    for before, piece in zip(["", *written], written, strict=False):
        if piece not in SUFFIXES:
            words.append((piece, 1))
        elif len(words) > 1 and before in copyable and _takes(before, piece):
            words[-1] = SUFFIXES[piece](before), 2
        else:
            return None
    return words


def _takes(word: str, mark: str) -> bool:
    return not is_plural(word) if mark == "+s" else is_verb(word)
