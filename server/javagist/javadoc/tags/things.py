"""What to call a parameter or a result, going by its name and its type."""

import re
from collections.abc import Sequence

from javagist.java.declarations import Parameter
from javagist.java.facts.arguments import unit_named
from javagist.java.names import simple_type, split_name
from javagist.wording import english
from javagist.wording.naming import noun_of, shortens, spoken, type_noun, variable_noun
from javagist.wording.phrases import Phrase
from javagist.wording.word_lists import LINKS, PREPOSITIONS, words

_PREFIXES = words("m s f p a an the")
_MODIFIERS = words(
    """other left right first second last next previous old new current expected actual existing
    original raw input output source target parent child default initial start end base local
    remote minimum maximum destination"""
)
"""Alone as a name, these leave it to the type to say what the thing is."""
_NOT_NAMING = LINKS | {"not", "no"}
"""With one of these in a type's name, its last words do not say what it is."""
_VAGUE = words("result extra working temporary")
_NUMBERS = words("Integer Long Double Float Short Byte Number")
_CONTAINER = re.compile(r"(?:\w*(?:List|Set|Collection|Queue)|Iterable)<(?:\? extends )?([\w.]+)")
_SIDES = ("top", "bottom", "left", "right")
_INTEGERS = {"i": "index", "off": "offset"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_ENDS = {"from": ("start",), "until": ("end",), "to": ("target",), "into": ("target",)}
"""What a name that is only a preposition says of its value."""
_STREAMS = {"in": "input", "out": "output", "src": "source", "dst": "destination"}


def parameter_nouns(parameters: Sequence[Parameter], owner: str) -> list[Phrase]:
    """Those that would go by the same words are told apart: "the first string"."""
    names = {one.name for one in parameters}
    called = [_conventional(one, names, owner) or name_noun(*one) for one in parameters]
    places: dict[Phrase, list[int]] = {}
    for index, noun in enumerate(called):
        places.setdefault(noun, []).append(index)
    for noun, same in places.items():
        for index, ordinal in zip(same, _ORDINALS, strict=False) if len(same) > 1 else ():
            called[index] = ("the", ordinal, *noun[1:])
    return called


def name_noun(name: str, written: str) -> Phrase:
    """For a variable of that type."""
    said = tuple(word for word in split_name(name) if not word.isdigit() or len(word) > 1)
    said = said[len(said) > 1 and said[0] in _PREFIXES :]
    if unit_named(name):
        said = said[: -2 if said[-2:-1] == ("In",) else -1]
    kind = type_words(written)
    if len(said) == 1:
        return _one_word(said[0], written, kind)
    lower = spoken(said)
    lower = (_STREAMS.get(lower[0], lower[0]), *lower[1:]) if lower else ()
    if len(lower) == 2 and lower[1] == "by" and lower[0].endswith("ed"):
        return ("who", lower[0], "it")
    if lower[-1:] in (("x",), ("y",), ("z",)) and (measure := noun_of(said[:-1])):
        return (*measure.words, "on", "the", lower[-1], "axis")
    if lower[-1:] and lower[-1] in _SIDES and noun_of(lower[:-1]) and LINKS.isdisjoint(lower):
        return ("the", lower[-1], *lower[:-1])
    if lower[:1] == ("number",) and lower[1:2] != ("of",) and noun_of(said[1:]):
        return ("the", "number", "of", *lower[1:])
    if noun := noun_of(lower):
        return noun.words
    if _reads_as_it_stands(lower):
        return ("the", *lower)
    if lower and english.is_adjective(lower[-1]) and all(map(english.is_english, lower)):
        return ("the", *lower, *(word for word in kind if word not in lower))
    # Only part of it is English, as in `zkClient`.
    if len(said) > 1 and (last := noun_of(said[-1:])) and PREPOSITIONS.isdisjoint(lower):
        return ("the", *lower[:-1], *last.words[1:])
    is_english = lower and all(english.is_english(word.lower()) for word in lower)
    return ("the", *lower) if is_english and lower[0] not in LINKS else _by_type(name, kind)


def type_words(written: str) -> Phrase:
    """What to call a value of the type, without an article."""
    element = _CONTAINER.match(written)
    if written.endswith("]") or element:
        inner = element[1] if element else written.rstrip("[] ")
        if inner in ("byte", "char"):
            return ("bytes" if inner == "byte" else "characters",)
        one = type_noun(inner)
        if one is None or one.is_plural or not english.is_english(one.words[-1].lower()):
            return ("values",)
        return (_plural(one.words[-1]),)
    if written in ("char", "Character", "byte"):
        return ("byte" if written == "byte" else "character",)
    bare = simple_type(written)
    simple = split_name(re.sub(r"^(?:I|Abstract)(?=[A-Z][a-z])|Impl$", "", bare))
    if written in _NUMBERS or written.islower() or not _NOT_NAMING.isdisjoint(spoken(simple)):
        return ("value",)
    if noun := (noun_of(simple) if len(simple) == 3 else None) or type_noun("".join(simple)):
        return noun.words[1:]
    is_capability = simple and simple[-1].endswith("able")  # Such as `Appendable`.
    return spoken(simple[-1:]) if is_capability else ("value",)


def _plural(noun: str) -> str:
    return {"child": "children", "index": "indices", "data": "data"}.get(noun) or (
        noun + "s" if noun.isupper() else english.third_person(noun)
    )


def _conventional(parameter: Parameter, names: set[str], owner: str) -> Phrase | None:
    name, written = parameter
    is_number = written in ("int", "long", "float", "double")
    if name in ("x", "y", "z") and is_number and {"x", "y"} <= names:
        return ("the", name, "coordinate")
    if written == "int" and name in _INTEGERS:
        return ("the", _INTEGERS[name])
    if owner.endswith(("Exception", "Error")):
        if written == "String" and name in ("message", "msg", "s"):
            return ("the", "detail", "message")
        if written.endswith(("Throwable", "Exception")):
            return ("the", "cause")
    if written == "TimeUnit":
        return ("the", "unit", "of", "time")
    return None


def _one_word(word: str, written: str, kind: Phrase) -> Phrase:
    if word in LINKS - _STREAMS.keys():
        return ("the", *_ENDS.get(word, ()), *kind[-1:])
    (said,) = spoken([_STREAMS.get(word, word)])
    if shortens(word, written) or (len(word) < 3 and said != "ID" and word not in _STREAMS):
        return _by_type(word, kind)
    noun = variable_noun(word) or (None if said.isupper() else noun_of([said]))
    if said in _MODIFIERS or (not noun and english.is_adjective(said)):
        is_said = said in kind or (noun and kind == ("object",))
        return ("the", said) if is_said else ("the", said, *kind[-1:])
    if kind != ("value",) and said not in " ".join(kind):
        if said not in english.SPELLED_OUT_VERBS and not noun and english.is_clearly_verb(said):
            return ("the", *kind[-1:], "to", said)
        if said in _VAGUE and kind[-1] not in ("string", "object", "values"):
            return ("the", said, kind[-1])
    is_kind_of = len(kind) == len(split_name(written)) == 2 and english.is_english(kind[0])
    if noun and is_kind_of and kind[-1] == noun.words[-1]:
        return ("the", *kind)
    return noun.words if noun else _by_type(word, kind)


def _by_type(name: str, kind: Phrase) -> Phrase:
    """Where the type tells nothing, a long name is said as it is, though it is no English."""
    is_typed = kind not in (("value",), ("values",), ("string",), ("strings",)) or len(name) < 3
    said = spoken(split_name(name))
    return ("the", *kind) if is_typed or not said else ("the", *said)


def _reads_as_it_stands(said: Phrase) -> bool:
    """`filesToDelete`, `namesById`, or a long row of nouns."""
    links = [index for index, word in enumerate(said) if word in PREPOSITIONS]
    head = said[: links[0]] if links else said
    is_english = all(english.is_english(word.lower()) or word.isupper() for word in said)
    return is_english and bool(head and noun_of(head[-2:])) and said[-1] not in PREPOSITIONS
