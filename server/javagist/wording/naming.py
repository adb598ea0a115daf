"""Reads identifiers as English."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from javagist.java.names import raw_type, simple_type, split_name
from javagist.wording import english
from javagist.wording import word_lists as lists
from javagist.wording.phrases import Phrase

UNITS = {"millis": "milliseconds", "ms": "milliseconds", "nanos": "nanoseconds"}
UNITS |= {"secs": "seconds", "seconds": "seconds", "minutes": "minutes"}
_NO_ARTICLE = lists.LINKS | lists.words("no not all up down out off back any each this a the")
_PREDICATES = lists.words("is has does exists equals contains supports requires allows includes")
_NOT_THINGS = lists.words(
    """self other that left right first second last next previous old new current expected actual
    given existing original min max raw ret res one two"""
)


class Noun(NamedTuple):
    words: Phrase
    is_plural: bool = False


def spoken(words: Sequence[str]) -> Phrase:
    """Words of an identifier in lower case, but for acronyms, with abbreviations spelled out."""
    is_shouted = all(word.isupper() or word.isdigit() for word in words) and len(words) > 1
    result: list[str] = []
    for word in words:
        lower = word.lower()
        if word.isdigit() and result and not english.is_english(result[-1].lower()):
            result[-1] = result[-1].upper() + word  # Such as H265.
        elif lower in lists.ACRONYMS:
            result.append(lower.upper())
        elif lower in lists.SHORT_FORMS:
            result.append(lists.SHORT_FORMS[lower])
        elif full := lists.SHORT_FORMS.get(lower.removesuffix("s")):
            result.append(full + "s" if full.isupper() else english.third_person(full))
        elif lower in ("ids", "urls", "uris", "uuids", "apis"):
            result.append(lower[:-1].upper() + "s")
        elif (base := english.lemma(lower)) in lists.ABBREVIATIONS and not english.is_english(base):
            full = min(lists.ABBREVIATIONS[base])
            result.append(full if base == lower else english.third_person(full))
        else:
            is_acronym = word.removesuffix("s").isupper() and len(word) > 1 and not is_shouted
            is_unspeakable = bool(re.fullmatch(r"[b-df-hj-np-tv-xz]{2,4}", lower))
            if english.is_english(lower) or not (is_acronym or is_unspeakable):
                result.append(lower)
            else:
                result.append(word if is_acronym else lower.upper())
    return tuple(result)


def noun_of(words: Sequence[str]) -> Noun | None:
    """ "the connection pool", if the words read as an English noun phrase."""
    said = spoken(words)
    lower = [word.lower() for word in said]
    if not 0 < len(said) <= 4 or not _NO_ARTICLE.isdisjoint(lower):
        return None
    if not all(map(_is_readable, said)):
        return None
    last = lower[-1]
    # The lexicon knows many of programmers' nouns only as verbs.
    is_plural = english.is_plural(last) or (
        last.endswith("s")
        and english.lemma(last) != last
        and english.is_verb(english.lemma(last))
        and last not in _PREDICATES
    )
    is_thing = english.is_noun(last) or said[-1].isupper()
    if not english.is_english(last) and not is_thing:  # A term of the trade, such as `curbsides`.
        is_plural = last.endswith("s") and not last.endswith(("ss", "us", "is"))
        is_thing = not last.endswith(("ed", "ly", "ble", "ive", "ing"))
    if not (is_plural or is_thing) or lower[0] in lists.QUESTION_WORDS:
        return None
    return Noun(("the", *said), is_plural)


def _is_readable(word: str) -> bool:
    """Among the lexicon's gaps, long words with vowels are mostly terms of the trade."""
    is_wordlike = len(word) > 5 and word.isalpha() and sum(map(word.count, "aeiouy")) > 1
    return english.is_english(word) or word.removesuffix("s").isupper() or is_wordlike


@lru_cache(maxsize=1 << 14)
def variable_noun(name: str) -> Noun | None:
    words = split_name(name)
    if len(words) > 1 and words[0] in ("m", "s", "f", "p", "a", "an", "the"):
        words = words[1:]
    if len(words) > 2 and words[-2] == "In" and words[-1].lower() in UNITS:
        words = words[:-2]
    elif len(words) > 1 and words[-1] in ("Ms", "Millis", "Nanos"):
        words = words[:-1]
    is_stub = len(words) == 1 and words[0].islower() and spoken(words)[0].isupper()
    if is_stub and words[0] not in lists.ACRONYMS and words[0] not in lists.SHORT_FORMS:
        return None  # Alone, `sb` is short for its type.
    if len(words) == 1 and words[0].lower() in _NOT_THINGS:
        return None
    return noun_of(words)


@lru_cache(maxsize=1 << 14)
def type_noun(written: str) -> Noun | None:
    """What to call a value of the type, by the last two words of its name at most."""
    if written.endswith("]"):
        return Noun(("the", "array"))
    simple = simple_type(written).split()[-1:]
    if not simple or simple[0].islower() or len(simple[0]) == 1:
        return None
    words = split_name(re.sub(r"^I(?=[A-Z][a-z])|Impl$", "", simple[0]))
    return noun_of(words[-2:]) or noun_of(words[-1:])


def shortens(name: str, written: str) -> bool:
    """Whether the name is only the start of a word of its type, as `str` is of `InputStream`."""
    words = split_name(raw_type(written))
    is_modifier = name in lists.ACRONYMS and name in map(str.lower, words[:-1])
    return is_modifier or any(w.lower().startswith(name) and len(w) > len(name) + 2 for w in words)


def with_articles(words: Phrase) -> Phrase:
    """`value from cache` gives "the value from the cache"."""
    result: list[str] = []
    for index, word in enumerate(words):
        before = words[index - 1] if index else "of"
        if before in lists.PREPOSITIONS - {"by", "as", "per"} and word not in _NO_ARTICLE:
            is_alone = index + 1 == len(words) or words[index + 1] in lists.LINKS
            if not (is_alone and word.endswith(("ly", "ed"))):
                result.append("the")
        result.append(word)
    return tuple(result)
