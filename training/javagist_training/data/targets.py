"""Rewrites an author's sentence as the words that the network learns to write.

A target opens with a verb in its base form, which the network can copy from the method's name;
the product conjugates it. Later verbs are in the third person. Asides and trailing details are
cut, because a small network that learns to write them learns to invent them.
"""

import re

from javagist.summary.gists import opening
from javagist.summary.shortlist import NOUN_PHRASE_OPENERS
from javagist.wording.english import (
    SPELLED_OUT_VERBS,
    base_of_third_person,
    is_verb,
    lemma,
    third_person,
)

MAX_WORDS = 22
_WORD = re.compile(r"\d+|[^\W\d]+|\S")
_ASIDE = re.compile(r"\s\([^()]*\)|\(\)|<[\w, ?<>]*>|[\"`]|(?<!\w)'|'(?!\w)")
_DETAIL = re.compile(
    r"[;:(]|\s-+\s|,?\s(?:e\.g|i\.e|eg|ie)\b|,?\sor (?:returns? )?null\b"
    r"|,\s(?:or (?:\S+ ){1,4}(?:if|when)|but|which|if|so|otherwise|false|else|unless|as|\w+ing)\b"
    r"|,?\s(?:and |or )?(?:false otherwise|otherwise (?:returns )?false)"
)
_PREAMBLE = r"(?:(?:this is )?(?:an? |the |this )?(?:\w+ ){0,2}(?:method|function|routine|helper) )"
_OPENINGS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"(?:this (?:\w+ )?is |method )?(?:called|invoked) (?=when|after|before|once)", "run "),
        (rf"(?:{_PREAMBLE}|this )?(?:is |can be )?(?:used|called|invoked)(?: by .+?)? to ", ""),
        (r"(?:\w+ )?(?:getter|accessor)(?: method)? for (?:the )?", "return the "),
        (r"(?:\w+ )?setter(?: method)? for (?:the )?", "set the "),
        (rf"(?:{_PREAMBLE}|constructor )(?:to|that will|which will|that|which|will) ", ""),
        (r"(?:this (?:method |function |constructor |operation )?|method )(?:will )?", ""),
        (r"(?:simply|just|actually|always) ", ""),
    ]
]
_NOUN_PHRASE = re.compile(r"(?:the|an?|whether|true if) ", re.IGNORECASE)
_FINITE_VERB = re.compile(r"\b(?:is|are|was|will|should|can|must|may|method|returns)\b")
_OBJECT_STARTS = frozenset({"the", "a", "an", "it", "its", "them", "all", "this", "any", "true"})


def target_words(sentence: str, returns_value: bool) -> list[str] | None:
    """The words in their own case, without the full stop; None if no verb can open them."""
    text = _ASIDE.sub("", sentence).rstrip(".?! ")
    for pattern, replacement in _OPENINGS:
        if preamble := pattern.match(text):
            text = replacement + text[preamble.end() :]
            break
    if detail := _DETAIL.search(text):
        text = text[: detail.start()]
    if returns_value and (phrase := _NOUN_PHRASE.match(text)):
        if len(phrase[0]) <= len("the ") and _FINITE_VERB.search(text):
            return None
        text = f"return {text[0].lower()}{text[1:]}"
    first, _, rest = text.partition(" ")
    words = _WORD.findall(f"{SPELLED_OUT_VERBS.get(first.lower(), first.lower())} {rest}")
    if len(words) > MAX_WORDS and "," in words[5:MAX_WORDS]:
        words = words[: words.index(",", 5)]
    if not 2 <= len(words) <= MAX_WORDS or not words[-1][0].isalnum() or words[1] in "-'":
        return None
    if not all(word[0].isalnum() or word in ",-/'" for word in words):
        return None
    if base := base_of_third_person(words[0]):
        return [base, *words[1:]]
    return _conjugate_later_verbs(words) if is_verb(words[0]) else None


def gist_words(gist: str) -> list[str] | None:
    """As `target_words`, for a sentence that was written as a gist and has nothing to cut."""
    first, *rest = _WORD.findall(gist.rstrip(". ")) or [""]
    verb = base_of_third_person(first.lower()) or lemma(first.lower())
    verb = first.lower() if first.lower() in NOUN_PHRASE_OPENERS else verb
    return [verb, *rest] if opening(verb) == first.lower() and 0 < len(rest) < MAX_WORDS else None


def _conjugate_later_verbs(words: list[str]) -> list[str]:
    """In an imperative, "create and return a" and "… and return it" need their s too."""
    for index in range(2, len(words)):
        word = words[index].lower()
        if words[index - 1] in ("and", "or", "then", "/") and is_verb(word):
            takes_object = not _OBJECT_STARTS.isdisjoint(words[index + 1 : index + 2])
            if (
                index == 2
                or word == "return"
                or (takes_object and "to" not in words[index - 4 : index])
            ):
                words[index] = third_person(word)
    return words
