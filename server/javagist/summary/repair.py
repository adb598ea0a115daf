"""Mends the slips in a gist that the signature or plain grammar can settle."""

from itertools import pairwise

from javagist.java.names import split_name
from javagist.summary import word_lists as lists
from javagist.summary.brief import Brief
from javagist.summary.english import is_noun, is_plural, is_verb, meanings, third_person
from javagist.summary.naming import spoken
from javagist.summary.phrases import Code, Phrase

_GIVEN = ("given", "specified", "provided")
_ANY_ARGUMENT = lists.words("value object argument parameter coordinate operand")
_ENDS_A_NOUN = (lists.GLUE - {"-", "'", "s"}) | lists.QUESTION_WORDS
_ENDS_A_NOUN |= lists.words(
    "have using or between against under over after before matches represents"
)
_MASS_NOUNS = lists.words("data information text content metadata code whitespace memory")
_PLURAL_VERBS = {"is": "are", "has": "have", "contains": "contain", "was": "were"}


def repaired(words: Phrase, brief: Brief) -> Phrase:
    mended = list(words)
    for index, word in enumerate(words):
        noun = _noun_after(words, index)
        head = noun[-1] if noun and not isinstance(noun[-1], Code) else ""
        if word in _GIVEN and noun and not _is_given(noun, words, brief):
            mended[index] = ""
        elif word in ("this", "these") and head:
            mended[index : index + 1 + len(noun)] = _own(noun, brief)
        elif word in _PLURAL_VERBS and _has_plural_subject(words[:index]):
            mended[index] = _PLURAL_VERBS[word]
        elif word in ("a", "an") and "if" not in words and (is_plural(head) or head in _MASS_NOUNS):
            mended[index] = "the"
        elif word in ("and", "or") and noun and _is_second_verb(word, noun[0], brief):
            mended[index + 1] = third_person(noun[0])
    if words[0].endswith("subscribe") and words[1] in ("to", "from") and _takes_listener(brief):
        mended[1] = ""
    return tuple(filter(None, mended))


def _noun_after(words: Phrase, index: int) -> Phrase:
    following = words[index + 1 :]
    end = next((at for at, word in enumerate(following) if word in _ENDS_A_NOUN), len(following))
    return following[:end]


def _has_plural_subject(before: Phrase) -> bool:
    """Only a subject without a phrase of its own is certain: not "the list of keys"."""
    return is_plural(before[-1]) and lists.PREPOSITIONS.isdisjoint(before) if before else False


def _is_given(noun: Phrase, words: Phrase, brief: Brief) -> bool:
    """ "The given block" is untrue of a method that is given a position."""
    is_question = "if" in words or "whether" in words  # There the noun runs on into its verb.
    said = meanings(" ".join(noun if is_question else noun[-1:]))
    return not said.isdisjoint(brief.input_words | _ANY_ARGUMENT)


def _own(noun: Phrase, brief: Brief) -> list[str]:
    """ "This" and its noun, in as many words. A `BlockArea` is an area, and no block."""
    owner = [word.lower() for word in spoken(split_name(brief.owner)) if not word.isdigit()]
    owner = owner[:-1] if owner[-1:] in (["impl"], ["implementation"], ["base"]) else owner
    last = noun[-1].lower()
    is_thing = is_noun(last) or is_plural(last) or noun[-1].isupper()
    if last in owner and (last != owner[-1] or not is_thing) and last not in brief.words:
        return ["this", "object", *[""] * (len(noun) - 1)]
    return ["these" if last in owner and is_plural(last) else "this", *noun]


def _is_second_verb(conjunction: str, word: str, brief: Brief) -> bool:
    """Whether the name has it as `openAndRun` has "run"."""
    named = brief.words
    is_named = (conjunction, word) in pairwise(named)
    is_clear = named[1:2] == (conjunction,) or word in lists.CODE_VERBS
    return is_named and is_clear and is_verb(word)


def _takes_listener(brief: Brief) -> bool:
    """It is the listener that subscribes."""
    return len(brief.inputs) == 1 and not brief.input_words.isdisjoint(
        {"listener", "subscriber", "consumer", "observer", "callback"}
    )
