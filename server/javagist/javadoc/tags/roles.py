"""What a parameter is for, as the summary has it: "the folder to write to"."""

from collections.abc import Iterator, Sequence

from javagist.java.declarations import Parameter
from javagist.javadoc.tags.clauses import Clause, definite
from javagist.wording.english import meanings
from javagist.wording.phrases import Phrase
from javagist.wording.word_lists import MOSTLY_NOUNS, words

_ATTRIBUTES = words(
    """name ID key code type title label description index position size length width height version
    path URL URI UUID number status color"""
)
"""Nouns that are always of something."""
_KEYS = words("name ID key code")
_READING = words("return get find retrieve fetch look query")
_WITHOUT_ROLE = words("return get create run build compute calculate generate make do be")
"""Verbs whose object is what they give, and not what they take."""
_PLACES = words("to into onto from on in against")
_TRANSFERS = {"write": "to", "print": "to", "serialize": "to", "read": "from", "load": "from"}
_MEDIA = words("stream writer reader protocol channel archive output input socket")
"""What one writes to, though the summary may say that it is what is written."""
_MAX_OBJECT = 4


def roles(
    clause: Clause, parameters: Sequence[Parameter], nouns: Sequence[Phrase]
) -> dict[str, Phrase]:
    """Whole descriptions, by the parameters' names. `nouns` has what each is called."""
    found = {}
    for index, mention in _mentions(clause):
        named = [
            (parameter, noun)
            for parameter, noun in zip(parameters, nouns, strict=True)
            if _is_called(mention, noun) and parameter.type != "boolean"
        ]
        if len(named) == 1 and (said := _role(clause, index, named[0][1])):
            found[named[0][0].name] = said
    return found


def _mentions(clause: Clause) -> Iterator[tuple[int, Phrase]]:
    """Each thing that is said to be given, with the number of its part."""
    for index, (link, said) in enumerate(clause.parts):
        if "given" not in said:
            continue
        is_asked = link in ("if", "whether")
        if said[:2] != ("the", "given") and not is_asked:
            continue
        items: list[list[str]] = [[]]
        for word in said[said.index("given") + 1 :]:
            if word in (",", "and"):
                items.append([])
            elif is_asked and items[-1] and _is_predicate(word):
                break
            else:
                items[-1].append(word)
        yield from ((index, tuple(item)) for item in items if item)


def _is_predicate(word: str) -> bool:
    return word in ("is", "are", "has", "have", "can", "should", "exists", "contains", "matches")


def _is_called(mention: Phrase, noun: Phrase) -> bool:
    """By its last word, and by the one before where both have one."""
    own = meanings(" ".join(noun))
    is_qualified = len(noun) == 2 or len(mention) == 1 or meanings(mention[-2]) & own
    return bool(meanings(mention[-1]) & meanings(noun[-1]) and is_qualified)


def _role(clause: Clause, index: int, noun: Phrase) -> Phrase | None:
    verb, (link, said) = clause.verb, clause.parts[index]
    if link in ("if", "whether") and index == 1:
        if said[:2] == ("the", "given"):
            return (*noun, "to", "check")
        is_sought = said[said.index("given") - 2] in ("contains", "has")
        return (*noun, "to", "look", "for") if is_sought else None
    if index == 0 and verb[0] in _TRANSFERS and noun[-1] in _MEDIA:
        return (*noun, "to", *verb, _TRANSFERS[verb[0]])
    if index == 0:
        return None if verb[0] in _WITHOUT_ROLE else (*noun, "to", *verb)
    if link == "using":
        return (*noun, "to", "use")
    thing = definite(clause.object) if clause.object else ()
    is_short = len(thing) <= _MAX_OBJECT and {"and", "or", ",", "true"}.isdisjoint(thing)
    if index > 1 or not is_short or verb[0] in MOSTLY_NOUNS:
        return None
    return _beside(verb, link, noun, thing)


def _beside(verb: Phrase, link: str, noun: Phrase, thing: Phrase) -> Phrase | None:
    """The role of what follows the verb's object, which is `thing`, and may be missing."""
    is_reading = verb[0] in _READING
    doing = ("get",) if verb == ("return",) else verb
    is_own = len(noun) == 2 or (bool(thing) and noun[-2] == thing[-1])
    if link in ("with", "at") and noun[-1] in _ATTRIBUTES and is_own and thing[:1] == ("the",):
        is_existing = verb[0] not in _WITHOUT_ROLE | _READING and thing[1] != "new"
        return ("the", noun[-1], "of", *thing, *(("to", *verb) if is_existing else ()))
    if link == "for" and is_reading and noun[-1] in _KEYS:
        return (*noun, "to", "look", "up")
    if link == "of" and thing[:1] == ("the",) and verb[0] != "create":
        return (*noun, "whose", *thing[1:], "to", *verb)
    if link in _PLACES and verb[0] not in ("run", "be", "set") and len(noun) + len(thing) <= 6:
        return (*noun, "to", *doing, *thing, link)
    return None
