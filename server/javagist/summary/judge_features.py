"""What the judge sees of a method's candidates, as arrays.

It is told where each word came from, what it is like and how likely the network found it, but not
which word it is: with that, it learns the rated methods by heart. Only the decoder's outputs depend
on one network, and a judge can do without them, so it can serve any model.
"""

import math
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from javagist.java.declarations import Kind
from javagist.java.names import raw_type
from javagist.summary.brief import Brief
from javagist.summary.candidates import Candidate, Gist
from javagist.summary.gists import Outputs
from javagist.summary.lexicon import Lexicon
from javagist.summary.shortlist import OPTIONAL, Evidence, Origin
from javagist.wording.english import is_english, is_noun, is_plural, is_verb, lemma, parts_of_speech
from javagist.wording.phrases import Code
from javagist.wording.word_lists import LINKS

BITS = 33
"""A row's yes-or-no features are the bits of one number."""
NUMBERS = {"words": 3, "name": 1, "gists": 16, "candidates": 3}
"""How many other features a row of each table has."""
KIND_IDS = 1 << 12
_OF_WORD, _OF_PLACE = 9, 21
"""The first bit of what a word is like, and of how it stands in the sentence."""
_DETERMINERS = {"the": 1, "a": 2, "an": 2, "given": 4, "specified": 4, "this": 8, "these": 8}
_SMALL = LINKS | {*_DETERMINERS, "that", "is", "are", "has", "using", ",", "."}
_PARAMETERS = Origin.PARAMETER | Origin.PARAMETER_TYPE
_NEEDS = {_DETERMINERS["given"]: _PARAMETERS, _DETERMINERS["this"]: Origin.OWNER}
"""Where the noun of a phrase that opens so ought to come from."""
_KIND_BITS = {Kind.FIELD: 1, Kind.ENUM_CONSTANT: 2, Kind.ENUM: 12, Kind.ANNOTATION_TYPE: 12}
"""Every type has the bit 4."""
_PRIMITIVES = frozenset({"int", "long", "double", "float", "short", "byte", "char"})


class Table(NamedTuple):
    """A row for each item. `owners` numbers the gist that the item belongs to."""

    owners: NDArray[np.int64]
    bits: NDArray[np.int64]
    numbers: NDArray[np.float32]


class Features(NamedTuple):
    words: Table
    """Each gist's words in order, and its end."""
    name: Table
    """For each gist, the words of the method's name."""
    gists: Table
    candidates: Table
    kinds: NDArray[np.int64]
    """For each candidate, ids of its kind of detail, alone and with the gist's form; 0 for none."""
    outputs: Outputs | None
    """A row for each of `words`."""


class Proposals(NamedTuple):
    brief: Brief
    evidence: Evidence
    beam: Sequence[Gist]
    """The network's gists, against which each candidate is measured."""
    candidates: Sequence[Candidate]
    outputs: Mapping[Gist, Outputs]


def features(
    methods: Iterable[Proposals], lexicon: Lexicon, pause: Callable[[], None] = lambda: None
) -> Features:
    """`pause` is called before each method."""
    rows = _Rows(lexicon)
    for proposals in methods:
        pause()
        rows.add(proposals)
    words, name, gists, candidates = map(_table, rows.tables, NUMBERS.values())
    outputs = None
    if rows.outputs:
        some = next(iter(rows.outputs.values()))
        outputs = np.zeros((len(words.owners), some.shape[1]), some.dtype)
        for start, own in rows.outputs.items():
            outputs[start : start + len(own)] = own
    kinds = np.array(rows.kinds, np.int64).reshape(-1, 2)
    return Features(words, name, gists, candidates, kinds, outputs)


def _table(rows: list[tuple[float, ...]], numbers: int) -> Table:
    flat = np.fromiter(chain.from_iterable(rows), np.float64).reshape(-1, 2 + numbers)
    owners, bits = flat.T[:2].astype(np.int64, order="C")
    return Table(owners, bits, flat[:, 2:].astype(np.float32))


class _Rows:
    """A row is its owner, its bits and its numbers."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.tables: list[list[tuple[float, ...]]] = [[] for _ in NUMBERS]
        self._words, self._name, self._gists, self._candidates = self.tables
        self.kinds: list[tuple[int, int]] = []
        self.outputs: dict[int, Outputs] = {}
        """By the row of their gist's first word."""

    def add(self, proposals: Proposals) -> None:
        brief, evidence, beam, candidates, outputs = proposals
        totals = [sum(gist.steps) for gist in beam]
        best = max(totals, default=0.0)
        weights = [math.exp(total - best) for total in totals]
        agreement: dict[str, float] = {}
        for gist, weight in zip(beam, weights, strict=True):
            share = weight / sum(weights)
            for word in set(gist.words):
                agreement[word] = agreement.get(word, 0.0) + share
        signature = _signature_bits(brief, len(evidence.name))
        numbers: dict[tuple[str, ...], int] = {}
        for candidate in candidates:
            if (gist := candidate.gist).words not in numbers:
                numbers[gist.words] = len(self._gists)
                if gist in outputs:
                    self.outputs[len(self._words)] = outputs[gist]
                self._add_gist(signature, evidence, gist, best, agreement)
            self._add_candidate(numbers[gist.words], signature, evidence, candidate)

    def _add_words(
        self, evidence: Evidence, gist: Gist, agreement: Mapping[str, float]
    ) -> tuple[dict[str, int], list[int]]:
        """Returns the dictionary forms in order, and counts of what is added to the name."""
        owner, name, origins = len(self._gists), evidence.name, evidence.origins
        said: dict[str, int] = {}
        words = (*gist.words, ".")
        unsaid = {base for base in name if self._lexicon.dropped.get(base, 0) < OPTIONAL}
        before, determiner, latest, added = "", 0, -1, [0] * 6
        for word, after, step in zip(words, (*words[1:], "."), _steps(gist), strict=True):
            base, like = _word(word)
            origin, is_small = origins.get(base, 0), word in _SMALL
            determiner = _DETERMINERS.get(word, 0) if is_small else determiner
            ends_phrase = not is_small and after in _SMALL
            place = (base in said) | ((before, base) in evidence.neighbours) << 1
            place |= (word in evidence.nodes) << 2 | (not before) << 3 | (word == ".") << 4
            place |= ends_phrase << 6 | (not unsaid) << 7 | determiner << 8
            if origin & Origin.NAME:
                place |= (name.index(base) < latest) << 5
                latest = name.index(base)
            elif before and not is_small:
                added[0 if origin & _PARAMETERS else 1 if origin & Origin.OWNER else 2] += 1
            elif is_small:
                added[5] += not determiner
            if ends_phrase and (needed := _NEEDS.get(determiner)):
                added[3] += not origin & needed
                added[4] += not origin & Origin.HEAD
            bits = origin | like << _OF_WORD | place << _OF_PLACE
            doubt = min(-step, 10.0) / 3, math.exp(step), agreement.get(word, 0.0)
            self._words.append((owner, bits, *doubt))
            said.setdefault(base, len(said))
            unsaid.discard(base)
            before = base
        return said, added

    def _add_name(self, name: Sequence[str], said: Mapping[str, int]) -> float:
        """Returns how many of its words are missing, each weighted by how seldom it is dropped."""
        missing = 0.0
        for position, base in enumerate(name):
            is_said, often = base in said, self._lexicon.dropped.get(base, 0.0)
            is_replaced = not is_said and any(
                lemma(word) in said for word in self._lexicon.associates.get(base, ())
            )
            missing += not is_said and not is_replaced and 1 - often
            bits = is_said | is_replaced << 1 | (position == 0) << 2 | (base == name[-1]) << 3
            bits |= (said.get(base) == 0) << 4 | _word(base)[1] << _OF_WORD
            self._name.append((len(self._gists), bits, often))
        return missing

    def _add_gist(
        self,
        signature: int,
        evidence: Evidence,
        gist: Gist,
        best: float,
        agreement: Mapping[str, float],
    ) -> None:
        name, origins, steps = evidence.name, evidence.origins, _steps(gist)
        said, added = self._add_words(evidence, gist, agreement)
        missing = self._add_name(name, said)
        sources = 0
        for base in said:
            sources |= 0 if origins.get(base, 0) & Origin.NAME else origins.get(base, 0)
        verb, has_code = gist.words[0], Code in map(type, gist.phrase)
        flags = _bits(not gist.steps, [verb] == name[:1], verb == "return", has_code)
        bits = sources | (flags | signature << 4) << _OF_WORD
        total = sum(steps)
        doubts = -total, -best, best - total, -min(steps[:-1]), -steps[0], steps[-1] - total
        sizes = len(steps) / 8, len(name) / 4, min(missing, 3), math.exp(total)
        logs = [math.log1p(one) if one > 0 else 0 for one in (*doubts, *added)]
        self._gists.append((len(self._gists), bits, *logs, *sizes))

    def _add_candidate(
        self, owner: int, signature: int, evidence: Evidence, candidate: Candidate
    ) -> None:
        gist, tail, kind, _ = candidate
        if not kind:
            self._candidates.append((owner, 0, 0, 0, 0))
            self.kinds.append((0, 0))
            return
        phrase = tail or gist.phrase
        said = set(map(lemma, gist.words)) if tail else set()
        words = [_word(word.lower()) for word in phrase]
        content = [base for base, _ in words if len(base) > 3]
        flags = _bits(
            not tail,
            any(isinstance(w, Code) and w not in ("null", "true", "false") for w in phrase),
            any(not like & 1 and base.isalpha() for base, like in words),
            "," in gist.words,
            "not" in phrase,
            *(word in said and word in phrase for word in ("if", "with", "or", "as", "this")),
        )
        repeated = sum(base in said for base in content) / max(len(content), 1)
        foreign = sum(
            not evidence.origins.get(base, Origin.NAME) & ~Origin.BODY for base in content
        )
        bits = 1 | flags << 1 | signature << 11
        self._candidates.append((owner, bits, len(phrase) / 8, repeated, foreign / 2))
        self.kinds.append((_id(kind), _id(f"{kind} {gist.form.name if tail else ''}")))


def _steps(gist: Gist) -> Sequence[float]:
    """What a rule wrote counts as certain."""
    return gist.steps or (0.0,) * (len(gist.words) + 1)


def _signature_bits(brief: Brief, name_length: int) -> int:
    result = raw_type(brief.result_type or "")
    results = brief.is_constructor, not result, brief.is_boolean, result in _PRIMITIVES
    flags = _bits(brief.is_static, brief.has_body, result == brief.owner, *results)
    flags |= 0 if brief.is_method else _KIND_BITS.get(brief.kind, 4) << 16
    return flags | 1 << 7 + min(len(brief.parameters), 3) | 1 << 11 + min(name_length, 4)


@lru_cache(maxsize=1 << 14)
def _word(word: str) -> tuple[str, int]:
    """Its dictionary form, and bits for what it is like."""
    base, kinds = lemma(word), parts_of_speech(word)
    return base, _bits(
        is_english(word),
        is_noun(base),
        is_verb(base),
        is_plural(word),
        *(word.endswith(ending) for ending in ("ed", "ing", "ly")),
        word.isdigit(),
        len(word) < 3,
        *(kind in kinds for kind in ("A", "Adv", "P")),
    )


def _bits(*flags: bool) -> int:
    return sum(1 << number for number, flag in enumerate(flags) if flag)


def _id(text: str) -> int:
    """Hashed, so that kinds can come and go without a new judge."""
    return 1 + zlib.crc32(text.encode()) % (KIND_IDS - 1)
