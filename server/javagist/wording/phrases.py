"""Sentences as words and code spans. Text from the source stays data until something renders it."""

from collections.abc import Callable, Sequence

from javagist.wording.english import indefinite_article


class Code(str):
    """A span to be shown as code."""

    __slots__ = ()


class Verbatim(str):
    """A person's word, whose spelling and spacing are not ours to mend."""

    __slots__ = ()


GLUE = Verbatim()
"""Stands between two pieces that have no space between them, as in "(`x`)"."""
Phrase = tuple[str, ...]
_NO_SPACE_BEFORE = frozenset(",.;-/'")
_NO_SPACE_AFTER = frozenset("-/'")


def say(template: str, *parts: Phrase | None) -> Phrase | None:
    """Fills each `{}` among the template's words. If any part is None, so is the whole."""
    remaining = iter(parts)
    words: list[str] = []
    for word in template.replace(",", " ,").split():
        part = next(remaining) if word == "{}" else (word,)
        if part is None:
            return None
        words += part
    return tuple(words)


def code(text: str) -> Phrase:
    return (Code(text),)


def listing(items: Sequence[Phrase], conjunction: str = "and") -> Phrase:
    """ "a", "a and b", "a, b and c"."""
    words: list[str] = []
    for index, item in enumerate(items):
        if index:
            words.append(conjunction if index == len(items) - 1 else ",")
        words += item
    return tuple(words)


def render(
    phrase: Phrase, prose: Callable[[str], str] = str, span: Callable[[str], str] = str
) -> str:
    """Joins the words, passing ordinary ones through `prose` and code through `span`."""
    pieces: list[str] = []
    is_joined = True
    for index, word in enumerate(phrase):
        is_ours = not isinstance(word, Code | Verbatim)
        if word and not is_joined and not (is_ours and word in _NO_SPACE_BEFORE):
            pieces.append(" ")
        if is_ours and word in ("a", "an") and index + 1 < len(phrase):
            word = indefinite_article(phrase[index + 1])
        pieces.append(span(word) if isinstance(word, Code) else prose(word))
        is_joined = not word or (is_ours and word in _NO_SPACE_AFTER)
    return "".join(pieces)


def sentence(phrase: Phrase) -> Phrase:
    """Code, and a word with a capital inside it, keep their case."""
    first = phrase[0]
    if type(first) is str and first in ("a", "an") and len(phrase) > 1:
        first = indefinite_article(phrase[1])
    if not isinstance(first, Code) and first.islower():
        first = type(first)(first[0].upper() + first[1:])
    return (first, *phrase[1:], ".")
