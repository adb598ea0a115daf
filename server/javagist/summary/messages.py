"""Reads an exception's message as the condition that it is thrown under."""

import re
from collections.abc import Callable

from javagist.java.names import split_name
from javagist.wording import english
from javagist.wording.naming import Noun, noun_of
from javagist.wording.phrases import Phrase, code
from javagist.wording.word_lists import LINKS

_MAX_MESSAGE = 200
_MAX_WORDS = 8
_VALUE = re.compile(r"""[\[('"`=]*\{\}[\])'"`]*""")
_END = re.compile(
    r"[:;!(]|\. |\.$|, (?:but|got|was|current|found|expected|please)|,? but (?:was|got|is) | - "
)
"""What follows it is the offending value, or advice."""
_THING = (
    r"(?:the |this |an? )?(?:given |specified |parameter |param |argument )?(\w+(?: \w+){0,3}?)"
)
_WHICH = r"(?: (?:for|with|by|in|at|from|named|of) .*)?"
_SIGNS = {">=": "at least", "<=": "at most", ">": "greater than", "<": "less than"}
_Reading = Callable[[re.Match[str]], Phrase | None]
_READINGS: list[tuple[re.Pattern[str], _Reading]] = []


def complaint(message: str) -> Phrase | None:
    """ "the port is invalid" from "Invalid port: {}", and likewise for other common forms."""
    text = _END.split(message[:_MAX_MESSAGE])[0]
    # A value that is not the end of the message stands for a word that is not known.
    text = re.sub(
        r"(?: (?:for|with|by|in|at|from|to|of|on))?\s*\0[\s.,\0]*$", "", _VALUE.sub("\0", text)
    )
    text = re.sub(r"(?<=\w) \0 (?=is |not |does|already |has |cannot |must )", " ", text)
    text = re.sub(r"(?i)\bcan(?:'t|not)", "can not", text).replace("n't", " not")
    text = " ".join(re.sub(r"['`\"]", "", text).split())
    for pattern, read in _READINGS:
        if found := pattern.fullmatch(text):
            return read(found)
    return None


def _reading(pattern: str) -> Callable[[_Reading], _Reading]:
    """The first pattern that fits a message is the only one tried."""

    def register(read: _Reading) -> _Reading:
        _READINGS.append((re.compile(pattern, re.IGNORECASE), read))
        return read

    return register


@_reading(rf"(invalid|illegal|bad|unknown|unsupported|unrecogni[sz]ed|malformed) {_THING}{_WHICH}")
def _refused(found: re.Match[str]) -> Phrase | None:
    state = found[1].lower()
    return _said(found[2], "be", "invalid" if state in ("illegal", "bad") else state)


@_reading(
    rf"(?:no such|(?:can not|could not|unable to|failed to) (?:find|locate)) {_THING}{_WHICH}"
)
def _not_found(found: re.Match[str]) -> Phrase | None:
    return _said(found[1], "be", "not found")


@_reading(rf"missing (?:required )?{_THING}{_WHICH}")
def _missing(found: re.Match[str]) -> Phrase | None:
    is_general = found[1].lower() in ("parameter", "argument", "property", "field", "value")
    return (
        ("a", "required", found[1], "is", "missing")
        if is_general
        else _said(found[1], "be", "missing")
    )


@_reading(
    rf"(no|too many|not enough) {_THING}(?: (?:found|available|specified|provided|set))?{_WHICH}"
)
def _amount(found: re.Match[str]) -> Phrase | None:
    noun = _noun(found[2])
    return noun and (
        "there",
        "are" if noun.is_plural else "is",
        *found[1].lower().split(),
        *noun.words[1:],
    )


@_reading(rf"(?:can not|could not|unable to|failed to) ([a-z]+) {_THING}{_WHICH}")
def _failed(found: re.Match[str]) -> Phrase | None:
    noun, verb = _noun(found[2]), found[1].lower()
    if noun is None or not english.is_clearly_verb(verb) or verb in english.SPELLED_OUT_VERBS:
        return None
    # "Cannot remove root" refuses a request, and says nothing of an attempt.
    done = "retrieved" if verb == "get" else english.participle(verb)
    return (*noun.words, "cannot", "be", done)


@_reading(rf"{_THING} (?:must|should|(can|may)) (not |never )?([a-z]+)((?: \S+)*)")
def _demanded(found: re.Match[str]) -> Phrase | None:
    verb, rest = found[4].lower(), found[5].split()
    is_forbidden = bool(found[3])
    is_simple = {"when", "if", "before", "after", "unless", "first"}.isdisjoint(rest)
    # "Not A or B" would misread, and "cannot be parsed" is no demand.
    is_simple &= is_forbidden or ("or" not in rest and ("and" not in rest or "between" in rest))
    is_passive = verb == "be" and rest[:1] and rest[0].endswith("ed")
    if (found[2] and not is_forbidden) or not is_simple or not english.is_verb(verb):
        return None
    if is_passive and is_forbidden:
        noun = _noun(found[1]) if found[2] and len(rest) == 1 else None
        return noun and (*noun.words, "cannot", "be", *rest)
    if rest in (["non-null"], ["non-empty"], ["non-negative"]) and not is_forbidden:
        return _said(found[1], verb, rest[0].removeprefix("non-"))
    return _said(found[1], verb, found[5], is_negative=not is_forbidden)


@_reading(rf"{_THING} (?:is |are )?(?:required|expected)")
def _required(found: re.Match[str]) -> Phrase | None:
    return _said(found[1], "be", "missing")


@_reading(rf"{_THING} (?:(?:does|do) not|not) (exists?|match|contain|support|have)((?: \S+)*)")
def _denied(found: re.Match[str]) -> Phrase | None:
    verb = found[2].lower().removesuffix("s")
    return _said(found[1], verb, "" if verb == "exist" else found[3], is_negative=True)


@_reading(rf"{_THING} already exists?{_WHICH}")
def _duplicated(found: re.Match[str]) -> Phrase | None:
    noun = _noun(found[1])
    return noun and (*noun.words, "already", "exist" if noun.is_plural else "exists")


@_reading(
    rf"{_THING} (?:(?:is|are|was|has been|has) |(?=not |already |too |closed$|out of ))"
    r"((?:not |already |no longer |too )?)(?:been )?(?:yet )?((?:\S+ ?)+?)(?: yet)?"
    r"(?:(?<=found) .*|(?<=ed) (?:for|with|by) .*)?"
)
def _reported(found: re.Match[str]) -> Phrase | None:
    state = found[3].lower().split()
    is_state = english.is_adjective(state[0]) or state[0] in _STATES
    if not is_state or (" has " in found[0] and english.lemma(state[0]) == state[0]):
        return None
    if " has " in found[0] and " been " not in found[0]:
        noun = _noun(found[1]) if len(state) == 1 else None
        return noun and (*noun.words, "has", *found[2].lower().split(), *state)
    if len(state) > 1 and state[0] not in _STATES and state[1] not in LINKS:
        return None  # "Is not valid hook" lacks an article.
    return _said(found[1], "be", found[2].lower() + " ".join(state))


_STATES = ("null", "set", "found", "a", "an", "out", "in", "less", "greater", "larger", "smaller")


def _noun(subject: str) -> Noun | None:
    words = split_name(subject)
    return None if len(words) > 4 or words[:1] in (("it",), ("It",), ("there",)) else noun_of(words)


def _said(subject: str, verb: str, rest: str, *, is_negative: bool = False) -> Phrase | None:
    noun = _noun(subject)
    words = [part for word in rest.split() for part in _SIGNS.get(word, word).split()]
    is_english = all(
        re.fullmatch(r"-?[\d.]+|an?|[A-Z]{2,5}", word) or english.is_english(word) for word in words
    )
    is_whole = words[-1] not in LINKS | {"than", "a", "the", "least"} if words else verb != "be"
    if noun is None or not is_english or not is_whole or len(words) > _MAX_WORDS:
        return None
    said = tuple(one for word in words for one in (code(word) if word == "null" else (word,)))
    if verb == "be":
        return (*noun.words, "are" if noun.is_plural else "is", *["not"] * is_negative, *said)
    if is_negative:
        return (*noun.words, "do" if noun.is_plural else "does", "not", verb, *said)
    return (*noun.words, verb if noun.is_plural else english.third_person(verb), *said)
