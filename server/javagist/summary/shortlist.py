"""Decides which words a method's gist may use, and which it should: no claim without evidence.

It may use the words of the code in any inflection, and those that the lexicon allows. The words of
the name are wanted, save those that good gists tend to leave out.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from javagist.model.problem import MAX_WANTED, Choice, Problem
from javagist.model.tree import Role, Tree, is_syntax
from javagist.model.vocabulary import SPECIAL_WORDS, Vocabulary
from javagist.summary.inflection import SUFFIXES, pieces
from javagist.summary.lexicon import Lexicon
from javagist.wording.english import is_english, is_verb, lemma
from javagist.wording.phrases import Code, Phrase
from javagist.wording.word_lists import ACRONYMS

OPTIONAL = 0.4
"""A word of the name is not wanted if gists leave it out more often than this."""
NOUN_PHRASE_OPENERS = frozenset({"the", "a", "an", "whether"})
"""Only the gist of a field or a type may open with one."""
_OPENS = Choice._fields.index("opens")


class Origin(IntEnum):
    """The bits that say where a method has a word."""

    NAME = 1
    OWNER = 2
    RESULT = 4
    FIRST_PARAMETER = 8
    PARAMETER = 16
    PARAMETER_TYPE = 32
    BODY = 64
    HEAD = 128
    """It is the last word of an identifier, which in a noun phrase names the thing."""
    ASSOCIATE = 256


_ORIGINS = {
    Role.NAME: Origin.NAME,
    Role.OWNER: Origin.OWNER,
    Role.RESULT: Origin.RESULT,
    Role.PARAMETER: Origin.PARAMETER,
    Role.PARAMETER_TYPE: Origin.PARAMETER_TYPE,
}
_TYPES = Origin.OWNER | Origin.RESULT | Origin.PARAMETER_TYPE
SIGNATURE = sum(_ORIGINS.values())


class Evidence:
    """The words of a method's tree. Keys are dictionary forms."""

    def __init__(self, tree: Tree) -> None:
        self.origins: defaultdict[str, int] = defaultdict(int)
        self.nodes: dict[str, Tree] = {}
        """For each word or type's name in lower case, a node that spells it."""
        self.name: list[str] = []
        self.counts = Counter[str]()
        """In the name and the parameters' names."""
        self.neighbours: set[tuple[str, str]] = set()
        for part in reversed(tree.children):
            if part.label == "<parameters>":
                for number, parameter in enumerate(part.children):
                    self._read(parameter, 0 if number else Origin.FIRST_PARAMETER)
            elif part.role != Role.MODIFIER:
                self._read(part, 0)

    def _read(self, node: Tree, extra: int) -> None:
        if is_syntax(node.label):
            for child in node.children:
                self._read(child, extra)
            return
        origin, before = _ORIGINS.get(Role(node.role), Origin.BODY), ""
        if node.children and origin & _TYPES:
            self.nodes[node.label.lower()] = node
        for part in node.children or (node,):
            base = lemma(word := part.label.lower())
            if origin != Origin.BODY or is_english(word) or part.label.isupper():
                self.nodes[word] = part
                self.origins[base] |= origin | extra
                self.neighbours.add((before, base))
            if origin == Origin.NAME:
                self.name.append(base)
            if origin in (Origin.NAME, Origin.PARAMETER):
                self.counts[base] += 1
            before = base
        if origin != Origin.BODY:
            self.origins[before] |= Origin.HEAD


def as_written(words: Sequence[str], tree: Tree, vocabulary: Vocabulary) -> list[tuple[str, ...]]:
    """The pieces in which a network with that vocabulary writes each word of a gist."""
    has_marks = all(map(vocabulary.spelling, SUFFIXES))
    copyable = Evidence(tree).nodes if has_marks else {}
    return [(words[0].lower(),), *(pieces(word.lower(), copyable) for word in words[1:])]


class Shortlist(NamedTuple):
    problem: Problem
    words: list[str]
    """Of each choice, in lower case."""
    evidence: Evidence


class Shortlister:
    def __init__(self, vocabulary: Vocabulary, lexicon: Lexicon) -> None:
        self._vocabulary, self.lexicon = vocabulary, lexicon
        writable = [word.lower() for word in vocabulary.words[: vocabulary.output_size]]
        self._writable = frozenset(writable[len(SPECIAL_WORDS) :])
        self._forms: defaultdict[str, list[str]] = defaultdict(list)
        for word in writable[len(SPECIAL_WORDS) :]:
            self._forms[lemma(word)].append(word)
        self._choice = lru_cache(1 << 14)(self._plain_choice)
        later = dict.fromkeys([*lexicon.free, *SUFFIXES])
        free = [w for w in dict.fromkeys([*later, *lexicon.openers]) if w in self._writable]
        self._numbers = {word: number for number, word in enumerate(free)}
        rows = (
            self._choice(w)._replace(opens=w in lexicon.openers, follows=w in later) for w in free
        )
        self._free = np.array(list(rows), np.int64).reshape(-1, len(Choice._fields))

    def __call__(self, method: Tree) -> Shortlist:
        tree, own_words = self._vocabulary.encode(method)
        evidence, dropped = Evidence(method), self.lexicon.dropped
        found = dict.fromkeys(evidence.nodes)
        for base, origin in list(evidence.origins.items()):
            found.update(dict.fromkeys(self._forms.get(base, ())))
            for word in self.lexicon.associates.get(base, ()) if origin & SIGNATURE else ():
                if word in self._writable:
                    found[word] = None
                    evidence.origins[lemma(word)] |= Origin.ASSOCIATE
        wanted = [one for one in dict.fromkeys(evidence.name) if dropped.get(one, 0) < OPTIONAL]
        bits = {base: 1 << number for number, base in enumerate(wanted[:MAX_WANTED])}

        numbers, rows = self._numbers.copy(), []
        for word in found:
            output, embedding, opens, follows, family, _ = self._choice(word)
            base = lemma(word)
            family *= evidence.counts.get(base, 0) < 2
            output = own_words.get(word, output)
            rows.append((output, embedding, opens, follows, family, bits.get(base, 0)))
        places = [numbers.setdefault(word, len(numbers)) for word in found]
        table = np.empty((len(numbers), len(Choice._fields)), np.int64)
        table[: len(self._free)] = self._free
        if rows:
            table[places] = rows
        if method.label in ("<method>", "<constructor>"):
            table[[numbers[word] for word in NOUN_PHRASE_OPENERS & numbers.keys()], _OPENS] = False
        return Shortlist(Problem(tree, table), list(numbers), evidence)

    def spelled(self, words: Sequence[str], evidence: Evidence) -> Phrase:
        """The words as a sentence shows them. `base64`, which the tree splits, is one again."""
        said: list[str] = []
        for before, word in zip(["", *words], words, strict=False):
            spelling = self._spell(word, evidence.nodes.get(word))
            is_number = word.isdigit() or (before.isdigit() and len(word) == 1)
            if len(said) > 1 and is_number and (lemma(before), word) in evidence.neighbours:
                spelling = said.pop() + spelling
            said.append(spelling)
        return tuple(said)

    def _plain_choice(self, word: str) -> Choice:
        vocabulary = self._vocabulary
        opens = word in self.lexicon.openers or is_verb(word)
        may_recur = word in self.lexicon.recurring or word in SUFFIXES
        family = 0 if may_recur else 1 + zlib.crc32(lemma(word).encode())
        ids = vocabulary.output_id(word, {}), vocabulary.embedding_id(word)
        return Choice(*ids, opens, True, family, 0)

    def _spell(self, word: str, source: Tree | None) -> str:
        usual = self._vocabulary.spelling(word)
        if word in ACRONYMS:
            return word.upper()
        if source is None or word in self.lexicon.recurring:
            return usual or word
        if source.children:
            return word if is_english(word) else Code(source.label)
        if len(word) == 1:
            return source.label
        if usual is not None and (is_english(word) or not usual.islower()):
            return usual if usual.isupper() or not is_english(word) else word
        is_acronym = source.label.removesuffix("s").isupper()
        return source.label if is_acronym and not is_english(word) else word
