"""English word forms, from pyrealb's lexicon and rules, extended to programmers' words."""

import re
from functools import lru_cache
from typing import Any

import pyrealb

pyrealb.loadEn()
_LEXICON: dict[str, dict[str, Any]] = pyrealb.getLexicon()

_PREFIX = re.compile(r"(?:un|re|de|pre|post|over|auto|sub|dis|mis|up|down)(\w{3,})")
_VERB_ENDING = re.compile(r"\w{3,}(?:[iy][sz]e|ify|[^d]ate)")
_JARGON = frozenset(
    {"access", "backtrack", "blacklist", "bootstrap", "broadcast", "checkpoint", "configure"}
    | {"dequeue", "email", "enqueue", "indent", "input", "intersect", "output", "override", "ping"}
    | {"prefix", "prepend", "scroll", "sync", "toggle", "upsert", "visit", "whitelist", "zip"}
    | {"clone", "decrement", "decrypt", "encrypt", "format", "increment"}
)
SPELLED_OUT_VERBS = {
    "backup": "back up",
    "calc": "calculate",
    "cleanup": "clean up",
    "init": "initialize",
    "login": "log in",
    "logout": "log out",
    "lookup": "look up",
    "rollback": "roll back",
    "setup": "set up",
    "shutdown": "shut down",
    "teardown": "tear down",
}
_IRREGULAR_PRESENT = {"is": "be", "has": "have"}


def parts_of_speech(word: str) -> frozenset[str]:
    """Among N, V, A (adjective), Adv, P (preposition), D (determiner), C (conjunction), Pro."""
    return frozenset(_LEXICON.get(word, ()))


@lru_cache(maxsize=1 << 14)
def is_verb(word: str) -> bool:
    """Whether the lower-case word can be the base form of a verb."""
    if word in _JARGON or "V" in parts_of_speech(word):
        return True
    if word in _LEXICON:
        return False
    prefixed = _PREFIX.fullmatch(word)
    return bool(prefixed and is_verb(prefixed[1])) or bool(_VERB_ENDING.fullmatch(word))


def third_person(verb: str) -> str:
    return _conjugate(verb, "p")


def gerund(verb: str) -> str:
    return _conjugate(verb, "pr")


def participle(verb: str) -> str:
    return _conjugate(verb, "pp")


@lru_cache(maxsize=1 << 14)
def base_of_third_person(word: str) -> str | None:
    """`copies` gives copy; a word that is no verb in the third person gives None."""
    if not word.endswith("s"):
        return None
    guesses = _IRREGULAR_PRESENT.get(word, word[:-1]), word[:-2], word[:-3] + "y"
    return next((verb for verb in guesses if is_verb(verb) and third_person(verb) == word), None)


@lru_cache(maxsize=1 << 14)
def _conjugate(verb: str, tense: str) -> str:
    if "V" in parts_of_speech(verb):
        return str(pyrealb.V(verb).t(tense).realize())
    prefixed = _PREFIX.fullmatch(verb)
    if prefixed and "V" in parts_of_speech(prefixed[1]):
        return verb[: prefixed.start(1)] + _conjugate(prefixed[1], tense)
    # Any other verb goes like a known one with the same ending.
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + _conjugate("try", tense)[2:]
    if verb.endswith("e"):
        return verb[:-1] + _conjugate("use", tense)[2:]
    like = "fix" if re.search(r"(s|x|z|ch|sh)$", verb) else "add"
    return verb + _conjugate(like, tense)[3:]
