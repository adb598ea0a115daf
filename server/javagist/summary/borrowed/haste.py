"""Tells a finished sentence from a hasty note, which a reviewer would not accept in Javadoc.

Grammar is not parsed. These are the marks of haste that show in single words and their neighbours.
"""

import re
from itertools import pairwise

from javagist.wording import english
from javagist.wording.word_lists import words

_ARTICLES = words("a an the")
_DETERMINERS = _ARTICLES | words(
    "this that these those its their all any each every no one two both whether how what which it"
)
_PREPOSITIONS = words("of for to in on at by with from into")
_JOINING = _PREPOSITIONS | words(
    """and or but nor so that which who whose where when while if unless until because as such like
    then without not only"""
)
_FINITE = words("is are was were will must should can could may does has have")
_NO_PROSE = re.compile(r"[?!~]|[A-Za-z],\w|\b(?:which|who) (?:to be|no)\b|\.\.\.")
_ASIDE = re.compile(r" ?\([^()]*\)")
_CODE = re.compile(r"`[^`]*`|\"[^\"]*\"")
_WORD = re.compile(r"[^\s,;.]+(?:\.[^\s,;.]+)*")


def is_finished(text: str) -> bool:
    """Whether it has nothing tacked on after a comma, no slip and no stray capital."""
    text = _CODE.sub("CODE", text)
    first, *later = (_WORD.findall(one) for one in _ASIDE.sub("", text).split(", "))
    if _NO_PROSE.search(text) or any(map(_is_run_on, later)) or _ends_in_label(later):
        return False
    pairs = (pair for clause in (first, *later) for pair in pairwise(clause))
    return not any(_is_slip(*pair) for pair in pairs)


def is_telegraphic(clause: str) -> bool:
    """Whether it opens with a noun that lacks its article, as "entity type of the edge" does."""
    said = _WORD.findall(_CODE.sub("it", clause))
    for word in said[said[0] in _JOINING :] if said else ():
        if word in _DETERMINERS or english.is_plural(word.lower()):
            return False
        if word in _JOINING | _FINITE and word not in ("and", "or"):
            break
    return True


def _ends_in_label(later: list[list[str]]) -> bool:
    """As "the size, unit bytes" does. The items of a list are joined, or are single words."""
    last = later[-1] if later else []
    if len(last) < 2 or last[0] in _JOINING or {"and", "or"}.intersection(last):
        return False
    is_qualifier = any(english.is_adjective(word) for word in (last[0], last[-1]))
    return not (is_qualifier or last[0].endswith("ly") or "CODE" in last)


def _is_run_on(clause: list[str]) -> bool:
    if not clause or clause[0] in _JOINING or clause[0].endswith("ing"):
        return False
    return clause[0] in ("it", "this", "they") or not _FINITE.isdisjoint(clause[:5])


def _is_slip(before: str, word: str) -> bool:
    """ "the the", "of for", an adjective with a capital, or a sentence after no full stop."""
    is_doubled = before == word != "CODE" or {before, word} <= _ARTICLES
    is_cut = before in _ARTICLES | {"of"} and word in _PREPOSITIONS
    is_stray = word.istitle() and english.parts_of_speech(word.lower()) == {"A"}
    is_after_word = before.islower() and before not in _DETERMINERS | _JOINING
    is_unstopped = is_after_word and word.istitle() and english.is_verb(english.lemma(word.lower()))
    return is_doubled or is_cut or is_stray or is_unstopped
