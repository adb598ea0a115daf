"""Mends the slips in a gist that the signature or plain grammar can settle."""

from javagist.java.names import split_name
from javagist.summary import word_lists as lists
from javagist.summary.brief import Brief
from javagist.summary.english import is_plural, is_verb, meanings, third_person
from javagist.summary.phrases import Code, Phrase

_GIVEN = ("given", "specified", "provided")
_ANY_ARGUMENT = lists.words("value object argument parameter coordinate operand")
_ENDS_A_NOUN = (lists.GLUE - {"-", "'", "s"}) | lists.QUESTION_WORDS | {"using", "or", "between"}
_MASS_NOUNS = lists.words("data information text content metadata code whitespace memory")


def repaired(words: Phrase, brief: Brief) -> Phrase:
    mended = list(words)
    parameters = {m for parameter in brief.parameters for text in parameter for m in meanings(text)}
    for index, word in enumerate(words):
        noun = _noun_after(words, index) if word in (*_GIVEN, "this", "a", "an") else ()
        head = noun[-1] if noun and not isinstance(noun[-1], Code) else ""
        if word in _GIVEN and noun:
            # "The given block" is untrue of a method that is given a position.
            is_question = "if" in words or "whether" in words
            said = meanings(" ".join(noun if is_question else noun[-1:]))
            if said.isdisjoint(parameters | _ANY_ARGUMENT):
                mended[index] = ""
        elif word == "this" and is_plural(head) and head in map(str.lower, split_name(brief.owner)):
            mended[index] = "these"
        elif word in ("a", "an") and "if" not in words and (is_plural(head) or head in _MASS_NOUNS):
            mended[index] = "the"
    if words[1:2] in (("and",), ("or",)) and words[2:] and is_verb(words[2]):
        mended[2] = third_person(words[2])
    return tuple(filter(None, mended))


def _noun_after(words: Phrase, index: int) -> Phrase:
    following = words[index + 1 :]
    end = next((at for at, word in enumerate(following) if word in _ENDS_A_NOUN), len(following))
    return following[:end]
