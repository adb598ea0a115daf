"""What a boolean decides, going by its name."""

from javagist.java.names import split_name
from javagist.javadoc.tags.clauses import Clause
from javagist.wording import english
from javagist.wording.naming import Noun, noun_of, spoken
from javagist.wording.phrases import Phrase, code
from javagist.wording.word_lists import MOSTLY_NOUNS, PREPOSITIONS

_MANNERS = {"recursive": "recursively", "recursively": "recursively"}
_MANNERS |= {"async": "asynchronously", "quiet": "quietly", "quietly": "quietly"}
_MANNERS |= {"lenient": "leniently", "silent": "silently"}
_NO_ACTIONS = MOSTLY_NOUNS | {"exist", "own", "can", "get"}
_IDIOMS = {
    ("case", "sensitive"): "whether case matters",
    ("case", "insensitive"): "whether to ignore case",
    ("ignore", "case"): "whether to ignore case",
    ("force",): "whether to force the operation",
    ("dry", "run"): "whether this is a dry run",
    ("success",): "whether the operation succeeded",
    ("strict",): "whether to be strict",
    ("verbose",): "whether to be verbose",
}


def flag(name: str, whole: Noun | None, clause: Clause | None) -> Phrase:
    """`whole` is the object whose state it is, if it is one."""
    words = split_name(name)
    said = spoken(words)
    if said[:1] in (("should",), ("do",), ("need",), ("is",), ("b",)) and len(said) > 1:
        is_state, said = said[0] == "is", said[1:]
    else:
        is_state = False
    if said in _IDIOMS:
        return tuple(_IDIOMS[said].split())
    if clause and len(said) == 1 and said[0] in _MANNERS and clause.verb != ("return",):
        return ("whether", "to", *clause.verb, _MANNERS[said[0]])
    is_english = said and all(english.is_english(word.lower()) or word.isupper() for word in said)
    found = is_english and ((not is_state and _action(said)) or _state(said, whole, is_state))
    if not found and is_state and len(said) == 1:
        return ("whether", "it", "is", *said)
    if said in (("value",), ("flag",)) or len(name) == 1:
        return ("the", "flag")
    return found or ("the", *(said or code(name)), "flag")


def _action(said: Phrase) -> Phrase | None:
    verb, rest = said[0], said[1:]
    if verb == "has" and (thing := noun_of(rest)):
        exists = ("are",) if thing.is_plural else ("is", "a")
        return ("whether", "there", *exists, *thing.words[1:])
    if verb == "with" and (thing := noun_of(rest)):
        return ("whether", "to", "include", *thing.words)
    if not rest and (base := english.base_of_third_person(verb)) and not english.is_noun(base):
        return ("whether", "it", verb)
    if not english.is_verb(verb) or verb in _NO_ACTIONS or rest[-1:] in (("only",), ("enabled",)):
        return None
    if not rest:
        return None if "A" in english.parts_of_speech(verb) else ("whether", "to", verb)
    if rest[0] in PREPOSITIONS and noun_of(rest[1:]):
        return ("whether", "to", verb, *rest)
    if rest[0] == "if" and len(rest) <= 3 and english.is_adjective(rest[-1]):
        return ("whether", "to", verb, *rest)
    if thing := noun_of(rest):
        is_bare = thing.is_plural or verb in ("use", "enable", "disable", "allow", "force")
        return ("whether", "to", verb, *(rest if is_bare else thing.words))
    return None


def _state(said: Phrase, whole: Noun | None, is_state: bool) -> Phrase | None:
    is_adjective = english.is_adjective(said[-1]) or said == ("read", "only")
    if is_adjective and len(said) > 1 and said[-1].endswith(("ed", "ble")):
        part = noun_of(said[:-1])
        if part is None:
            return None
        is_activity = said[-2].endswith("ing") or said[-1] in ("enabled", "disabled")
        return ("whether", *part.words[is_activity:], "are" if part.is_plural else "is", said[-1])
    if said[0].endswith(("able", "ible")) and (part := noun_of(said[1:])):
        return ("whether", *part.words, "are" if part.is_plural else "is", said[0])
    subject = whole.words if whole and not whole.is_plural else ("it",)
    if is_adjective and (said == ("read", "only") or (len(said) == 1 and said[0] != "own")):
        return ("whether", *subject, "is", "-".join(said))
    if is_state and (kind := noun_of(said)) and not kind.is_plural:
        return ("whether", *subject, "is", "a", *kind.words[1:])
    return None
