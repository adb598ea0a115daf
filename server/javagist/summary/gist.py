"""Turns the search's hypotheses into gists, and turns away those that misstate the name."""

from itertools import pairwise
from typing import NamedTuple

from javagist.java.names import split_name
from javagist.model.problem import Hypothesis
from javagist.summary import word_lists as lists
from javagist.summary.brief import Brief
from javagist.summary.english import (
    is_adjective,
    is_plural,
    is_verb,
    lemma,
    meanings,
    participle,
    parts_of_speech,
    third_person,
)
from javagist.summary.phrases import Code, Phrase
from javagist.summary.plain import plain_gist
from javagist.summary.repair import repaired
from javagist.summary.shortlist import Shortlist

_MAX_GISTS = 4
_PHRASE_STARTS = lists.PREPOSITIONS | {"using", "against", "under", "over"}
_NEED_AN_OBJECT = lists.LINKS | lists.words("containing matching matches starting ending equals")
_JOINTS = lists.PREPOSITIONS | {"be", "have", "that", "and", "or"}
_FINITE_VERBS = lists.QUESTION_WORDS | {"have", "had", "exist", "match", "need", "to"}
_DETERMINERS = frozenset({"the", "a", "an", "its"})


class Gist(NamedTuple):
    words: Phrase
    """In the third person, without a capital or a full stop."""
    steps: tuple[float, ...] = ()
    """The score of each word and then of the full stop; empty if not the model's."""
    is_cut: bool = False
    """Whether it is the model's first choice, less the phrases after the name's last word."""
    choices: tuple[int, ...] = ()
    """What the model chose from the shortlist, before any repair."""


def gists(brief: Brief, shortlist: Shortlist, hypotheses: list[Hypothesis]) -> list[Gist]:
    """The model's, best first, and then the one from the name alone."""
    found: list[Gist] = []
    for _, choices, steps in hypotheses:
        if len(found) >= _MAX_GISTS:
            break
        raw = tuple(shortlist.spellings[choice] for choice in choices)
        words = repaired(raw, brief)
        if is_sound(words, brief):
            found.append(Gist(_finished(words, brief), tuple(steps), False, tuple(choices)))
            length = _essential_length(raw, brief) if len(found) == 1 else len(raw)
            if length < len(raw) and is_sound(cut := repaired(raw[:length], brief), brief):
                found.append(
                    Gist(
                        _finished(cut, brief), (*steps[:length], 0.0), True, tuple(choices[:length])
                    )
                )
    found = list({gist.words: gist for gist in reversed(found)}.values())[::-1]
    return [*found, name_gist(brief)]


def _essential_length(words: Phrase, brief: Brief) -> int:
    """Where the first phrase starts after which nothing of the name is left to say."""
    named = meanings(brief.name)
    for index in range(3, len(words)):
        is_boundary = words[index] in _PHRASE_STARTS and words[index - 1] not in lists.DANGLING
        if (
            is_boundary
            and named.isdisjoint(lemmas(words[index:]))
            and named.isdisjoint(lists.LINKS)
        ):
            return index
    return len(words)


def name_gist(brief: Brief) -> Gist:
    return Gist(_finished(plain_gist(brief), brief))


def is_sound(words: Phrase, brief: Brief) -> bool:
    """What the shortlist cannot enforce: word order, and repeats of small words."""
    pairs = list(pairwise(words))
    if not pairs:
        return False
    if any(a == b or (a in _DETERMINERS and b in lists.GLUE - {"s"}) for a, b in pairs):
        return False
    if words.count("this") > 1 or words.count("and") > 1 or words.count("is") > 1:
        return False
    if "true" in words and words[:3] not in (("return", "true", "if"),):
        return False
    if ("whether" in words or "when" in words[:2] or "if" in words[:3]) and not _has_predicate(
        words
    ):
        return False
    if _disagree(*pairs[-1]):
        return False
    if (words[1] == "and" and words[2:3] in (("the",), ("a",))) or words[-1] in (
        "than",
        "only",
        "not",
    ):
        return False
    if (
        brief.parameters
        and words[-1] in _NEED_AN_OBJECT
        and lemma(words[-1]) == lemma(brief.words[-1])
    ):
        return False
    if ("a", "one") in pairs or any(a in ("is", "are") and _is_bare_verb(b) for a, b in pairs):
        return False
    said, named = lemmas(words), [lemma(word) for word in brief.words]
    return _keeps_direction(said, named) and _keeps_compounds(said, named)


def lemmas(words: Phrase) -> list[str]:
    return [lemma(part.lower()) for word in words for part in split_name(word)]


def _has_predicate(words: Phrase) -> bool:
    start = min(words.index(word) for word in ("whether", "if", "when") if word in words)
    return any(
        word in _FINITE_VERBS or (word.endswith("s") and is_verb(lemma(word)))
        for word in words[start + 2 :]
    )


def _disagree(first: str, second: str) -> bool:
    """As a sentence's last words: "a keys", "all key", "is send"."""
    if isinstance(second, Code):
        return False
    if first in ("a", "an", "this", "these"):
        return is_plural(second) != (first == "these")
    if first == "all":
        return not is_plural(second) and second not in ("data", "information")
    return (
        first in ("is", "are", "been", "be")
        and is_verb(lemma(second))
        and not is_adjective(second)
        and participle(lemma(second)) != second
    )


def _is_bare_verb(word: str) -> bool:
    return is_verb(word) and parts_of_speech(word) <= {"V", "ldv"} and participle(word) != word


def _keeps_compounds(said: list[str], named: list[str]) -> bool:
    """Neighbours in the name may change places only across a small word: "name of the user"."""
    for first, second in pairwise(named[1:] if named[:1] == said[:1] else named):
        if (
            first in said
            and second in said
            and first not in lists.GLUE
            and second not in lists.GLUE
        ):
            between = said[said.index(second) : said.index(first)]
            if between and said.index(second) and not _JOINTS.intersection(between):
                return False
    return True


def _keeps_direction(said: list[str], named: list[str]) -> bool:
    """`bytesToHex` must have bytes before "to" and hex after it; `fromJson`, JSON after "from"."""
    for link in ("to", "from"):
        if link in named[:-1] and link in said:
            at, said_at = named.index(link), said.index(link)
            before, after = named[at - 1] if at else "", named[at + 1]
            if after in said and after not in said[said_at:]:
                return False
            if before in said and before not in said[:said_at]:
                return False
    return True


def _finished(words: Phrase, brief: Brief) -> Phrase:
    return (third_person(words[0].lower()), *words[1:], *brief.manner)
