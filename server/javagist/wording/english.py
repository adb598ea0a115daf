"""English word forms, from pyrealb's lexicon and rules, extended to programmers' words."""

import re
from functools import cache, lru_cache
from typing import Any

from javagist.java.names import split_name
from javagist.wording.word_lists import ABBREVIATIONS, CODE_VERBS, MOSTLY_NOUNS, words

_PREFIX = re.compile(r"(?:un|re|de|pre|post|over|auto|sub|dis|mis|up|down)(\w{3,})")
_VERB_ENDING = re.compile(r"\w{3,}(?:[iy][sz]e|ify|[^d]ate)")
_NOUN_ENDING = re.compile(r"[a-z]{3,}(?:er|or|tion|ment|ity|ness|ance|ence)")
_JARGON = words(
    """access backtrack blacklist bootstrap broadcast checkpoint clone configure decrement decrypt
    dequeue email encrypt enqueue format increment indent input intersect output override ping
    prefix prepend scroll sync toggle upsert visit whitelist zip"""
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
_JARGON_NOUNS = words(
    """api app backend bitmap boolean byte cache callback charset checksum classpath config
    connector database dataset delimiter descriptor email endpoint enum evaluator executor
    filename getter handler hash
    header hostname html http id identifier io ip iterator json metadata metric namespace parser
    payload pixel plugin regex renderer resolver runnable runtime scheduler schema serializer
    servlet session setter snapshot spec sql substring timeout timestamp tuple uri url username
    uuid validator vertex viewport widget workflow workspace xml"""
)
_IRREGULAR_PRESENT = {"is": "be", "has": "have"}
_IRREGULAR = _IRREGULAR_PRESENT | {"children": "child", "indices": "index", "vertices": "vertex"}
_IRREGULAR |= {"does": "do", "built": "build", "written": "write", "sent": "send", "ids": "id"}
_ONLY_LOOKS_PLURAL = re.compile(r"(ss|us|is|as|^news|^its|^yes|^lens|wards)$")
_ENDINGS = [("ied", ["y"]), ("ed", ["e", ""]), ("ing", ["e", ""]), ("s", [""])]


@cache
def _pyrealb() -> Any:
    """It takes a fifth of a second to import, which the reply to `initialize` must not wait for."""
    import pyrealb

    pyrealb.loadEn()
    return pyrealb


@cache
def _lexicon() -> dict[str, dict[str, Any]]:
    lexicon: dict[str, dict[str, Any]] = _pyrealb().getLexicon()
    return lexicon


def parts_of_speech(word: str) -> frozenset[str]:
    """Among N, V, A (adjective), Adv, P (preposition), D (determiner), C (conjunction), Pro."""
    return frozenset(_lexicon().get(word, ()))


@lru_cache(maxsize=1 << 14)
def is_verb(word: str) -> bool:
    """Whether the lower-case word can be the base form of a verb."""
    if word in _JARGON or "V" in parts_of_speech(word):
        return True
    if word in _lexicon():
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
        table = _pyrealb().getRules()["conjugation"][_lexicon()[verb]["V"]["tab"]]
        ending = table["t"].get(tense)
        ending = ending[2] if isinstance(ending, list) else ending
        return verb if ending is None else verb.removesuffix(table["ending"]) + str(ending)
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


@lru_cache(maxsize=1 << 15)
def lemma(word: str) -> str:
    """The dictionary form of a lower-case noun or verb; any other word as it is."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    for ending, replacements in _ENDINGS:
        if word.endswith(ending) and len(word) > len(ending) + 1:
            stem = word.removesuffix(ending)
            guesses = [stem + replacement for replacement in replacements]
            guesses += [stem[:-1]] if stem[-1] == stem[-2] and ending != "s" else []
            for guess in guesses:
                is_inflected = word not in _lexicon() or not _ONLY_LOOKS_PLURAL.search(word)
                if ending == "s" and (is_noun(guess) or is_verb(guess)) and is_inflected:
                    return guess
                if is_verb(guess) and word in (participle(guess), gerund(guess)):
                    return guess
    if word.endswith("ies") and word not in _lexicon():
        return word[:-3] + "y"
    if re.search(r"(ss|x|ch|sh|us)es$", word) and word not in _lexicon():
        return word[:-2]
    return word[:-1] if re.search(r"..[^sui]s$", word) and word not in _lexicon() else word


@lru_cache(maxsize=1 << 14)
def meanings(identifier: str) -> frozenset[str]:
    """The dictionary forms of its words, and of what they abbreviate."""
    bases = frozenset(lemma(word.lower()) for word in split_name(identifier))
    return bases.union(*(ABBREVIATIONS.get(base, ()) for base in bases))


def is_noun(word: str) -> bool:
    """Whether it can be a noun in the singular."""
    if word in _JARGON_NOUNS or "N" in parts_of_speech(word):
        return True
    return word not in _lexicon() and bool(_NOUN_ENDING.fullmatch(word))


def is_clearly_verb(word: str) -> bool:
    """Whether it is a verb at the head of a name, whatever follows it."""
    is_only_verb = is_verb(word) and len(word) > 3 and parts_of_speech(word).isdisjoint({"N", "A"})
    is_listed = word in CODE_VERBS or word in SPELLED_OUT_VERBS
    return is_listed or (is_only_verb and word not in MOSTLY_NOUNS and word != "have")


def is_plural(word: str) -> bool:
    return lemma(word) != word and word.endswith(("s", "children")) and is_noun(lemma(word))


def is_adjective(word: str) -> bool:
    """Participles count."""
    if "A" in parts_of_speech(word) or word.endswith(("able", "ible")):
        return True
    base = lemma(word)
    return is_verb(base) and word != base and word in (participle(base), gerund(base))


def is_english(word: str) -> bool:
    base = lemma(word)
    return len(word) > 1 and (base in _lexicon() or is_noun(base) or is_verb(base))


@lru_cache(maxsize=1 << 12)
def indefinite_article(word: str) -> str:
    """The article before a word or an identifier, as it is spelled."""
    first = next(iter(split_name(word)), "")
    if not first.isascii() or not first.isalpha() or re.match(r"u(r[lin]|u?id|tf|i$)", first, re.I):
        return "a"
    if first.lower() in ("xml", "xpath", "sql", "html", "http", "ssl"):
        return "an"
    if len(first) == 1:
        return "an" if first.lower() in "aefhilmnorsx" else "a"
    if first.isupper() and not (re.search("[AEIOUY]", first) and is_english(first.lower())):
        return indefinite_article(first[0])
    pyrealb = _pyrealb()
    return str(pyrealb.NP(pyrealb.D("a"), pyrealb.Q(first.lower())).realize()).split()[0]
