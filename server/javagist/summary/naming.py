"""Reads identifiers as English, and writes a plain sentence from a name and parameters alone."""

from collections.abc import Sequence
from typing import NamedTuple

from javagist.java.names import split_name
from javagist.summary import english
from javagist.summary import word_lists as lists
from javagist.summary.brief import Brief
from javagist.summary.phrases import Code, Phrase, code, listing

_LINKS = lists.PREPOSITIONS | {"if", "when", "and", "or", "until", "before", "after", "without"}
_NO_ARTICLE = _LINKS | {
    "all",
    "up",
    "down",
    "out",
    "off",
    "back",
    "any",
    "each",
    "this",
    "a",
    "the",
}
# As a name's first word these are nearly always nouns or adjectives, unless nothing is returned.
MOSTLY_NOUNS = lists.words(
    """size length name value type key file class line number state time index end level version
    field function order position offset range rate source target total pattern prefix format empty
    default instance service node row table text date point byte long double float short last
    base host port group block frame page label title color error object message input output
    code content context form header link model permit place result score second stage string term
    unit weight width word map list stream hash count root view window year batch segment slice
    equal free complete correct present top bottom left right back down up lower mean average sum
    head tail tag start distance fast lock union square sign cost scale change
    partition schedule record request account address bound buffer cache channel cluster"""
)


class Noun(NamedTuple):
    words: Phrase
    is_plural: bool = False


def leading_verb(brief: Brief) -> str | None:
    """The name's first word, if it says what the method does."""
    first = brief.words[0] if brief.words else ""
    if first in lists.QUESTION_WORDS or first in ("new", "to", "as", "of", "on", "with", "not"):
        return None
    if brief.result_type and first in MOSTLY_NOUNS:
        takes_object = len(brief.words) > 1 and first in ("list", "count", "map", "format", "hash")
        return first if takes_object or (first == "format" and brief.parameters) else None
    return first if english.is_verb(first) or first in lists.SAME_VERB else None


def spoken(words: Sequence[str]) -> Phrase:
    """Words of an identifier in lower case, but for acronyms, with abbreviations spelled out."""
    is_shouted = all(word.isupper() or word.isdigit() for word in words) and len(words) > 1
    result = []
    for word in words:
        lower = word.lower()
        if lower in lists.ACRONYMS:
            result.append(lower.upper())
        elif (base := english.lemma(lower)) in lists.ABBREVIATIONS and not english.is_english(base):
            full = min(lists.ABBREVIATIONS[base])
            result.append(full if base == lower else english.third_person(full))
        else:
            is_acronym = word.removesuffix("s").isupper() and len(word) > 1 and not is_shouted
            result.append(word if is_acronym and not english.is_english(lower) else lower)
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
    is_plural = english.is_plural(last)
    is_thing = english.is_noun(last) or said[-1].isupper()
    if not (is_plural or is_thing) or lower[0] in lists.QUESTION_WORDS:
        return None
    return Noun(("the", *said), is_plural)


def _is_readable(word: str) -> bool:
    """Among the lexicon's gaps, long words with vowels are mostly terms of the trade."""
    is_wordlike = len(word) > 5 and word.isalpha() and sum(map(word.count, "aeiouy")) > 1
    return english.is_english(word) or word.removesuffix("s").isupper() or is_wordlike


def variable_noun(name: str, *, is_parameter: bool) -> Noun:
    """Parameters of several words stay code, as readers will look for them in the signature."""
    words = split_name(name)
    if name in ("self", "other", "that"):
        return Noun(code(name))
    if not is_parameter and words[:1] in (("m",), ("s",), ("f",)):
        words = words[1:]
    is_plain = len(words) == 1 and not english.is_adjective(name) if is_parameter else True
    return (noun_of(words) if is_plain else None) or Noun(code(name))


def verb_of(word: str) -> Phrase:
    """The base form that a name's verb stands for, with its particle."""
    if word in english.SPELLED_OUT_VERBS:
        return tuple(english.SPELLED_OUT_VERBS[word].split())
    return (word,) if english.is_verb(word) else (min(lists.SAME_VERB[word]),)


def with_articles(words: Phrase) -> Phrase:
    """`value from cache` gives "the value from the cache"."""
    result: list[str] = []
    for index, word in enumerate(words):
        before = words[index - 1] if index else "of"
        if before in lists.PREPOSITIONS - {"by", "as", "per"} and word not in _NO_ARTICLE:
            is_alone = index + 1 == len(words) or words[index + 1] in _LINKS
            if not (is_alone and word.endswith(("ly", "ed"))):
                result.append("the")
        result.append(word)
    return tuple(result)


def plain_gist(brief: Brief) -> Phrase:
    """Says what the name says and no more. The verb is in its base form."""
    words = spoken([word for word in split_name(brief.name) if word.lower() in brief.words])
    given = _given(brief)
    if brief.is_constructor:
        return ("create", "a", "new", Code(brief.name), *(("from", *given) if given else ()))
    if brief.name == "main" and brief.is_static:
        return ("run", "this", "class", "as", "a", "program")
    if words[-1:] and words[-1] in _LINKS:
        words = (*words, *given) if given else words[:-1]
    first, rest = (words[0], words[1:]) if words else ("", ())
    this = ("this", Code(brief.owner)) if brief.owner and not brief.is_static else ()
    subject = given or this or ("the", "value")
    if leading_verb(brief) and first not in ("do", "try"):
        verb = ("return",) if first == "get" and brief.result_type else verb_of(brief.words[0])
        if not rest or rest[0] in _LINKS:
            return (*verb, *(() if "given" in rest else subject), *with_articles(rest))
        return (*verb, *with_articles(rest))
    if brief.is_boolean and words:
        return ("return", "whether", *_question(words, subject, this, brief.name))
    if first == "on" and rest:
        return ("handle", "the", *rest, *(() if rest[-1] == "event" else ("event",)))
    if brief.result_type and first in ("to", "as") and rest:
        return ("return", *subject, "as", "a", *rest)
    if brief.result_type and first in ("new", "of", "from", "with"):
        made = rest if first == "new" and rest else code(brief.result_type)
        return ("return", "a", *made, *(("for", *given) if given else ()))
    if brief.result_type and noun_of(split_name(brief.name)):
        return ("return", "the", *words, *(("for", *given) if given else ()))
    if brief.result_type:
        return ("return", "the", "result", "of", "the", Code(brief.name), "operation")
    return ("perform", "the", Code(brief.name), "operation")


def _given(brief: Brief) -> Phrase:
    if not brief.parameters:
        return ()
    if len(brief.parameters) > 3:
        return ("the", "given", "arguments")
    nouns = [
        noun_of(split_name(name)) or noun_of(split_name(written.partition("<")[0]))
        for name, written in brief.parameters
    ]
    if None in nouns or len(set(nouns)) < len(nouns):
        return ("the", "given", "value" if len(nouns) == 1 else "values")
    return ("the", "given", *listing([noun.words[1:] for noun in nouns if noun]))


def _question(words: Phrase, subject: Phrase, this: Phrase, name: str) -> Phrase:
    first, rest = words[0], words[1:]
    if first in ("is", "are", "was") and rest:
        if len(rest) > 1 and english.is_adjective(rest[-1]) and (noun := noun_of(rest[:-1])):
            return (*noun.words, "are" if noun.is_plural else "is", rest[-1])
        is_thing = noun_of(rest) and not english.is_adjective(rest[-1])
        verb = "are" if "and" in subject or subject[-1].endswith("values") else "is"
        return (*subject, verb, *(("a",) if is_thing and verb == "is" else ()), *rest)
    if first in lists.QUESTION_WORDS or english.base_of_third_person(first):
        if first in ("has", "contains", "supports", "needs"):
            rest = with_articles(rest)
        return (*(this or subject), first, *(rest or (subject if subject != this else ())))
    return ("the", Code(name), "condition", "holds")
