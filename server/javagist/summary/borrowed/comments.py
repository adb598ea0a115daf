"""The plain comment directly above a declaration: its summary, or a remark to follow ours."""

import re

from javagist.java.prose import read_prose
from javagist.summary.borrowed.fields import noun_phrase
from javagist.summary.borrowed.loan import (
    MAX_SENTENCE,
    Lender,
    Loan,
    content_words,
    offer,
    remarks_of,
    tag_phrases,
    verb_first,
)
from javagist.summary.brief import Brief
from javagist.wording import english

_SPECIAL_CASE = re.compile(r"returns `?(?:null|-1|0|an empty \w+)`? ")
_FINITE = re.compile(r"\b(?:is|are|was|must|should|will|can|cannot|may|do|does|has|have)(?:n't)?\b")
_SECTIONS = ("methods", "operations", "functions", "fields", "constants", "classes", "setters")
_MIN_WORDS, _STATEMENT_WORDS = 3, 6
_OPENING = 10
"""A sentence that describes a declaration has a word of its name within so many words."""


def from_comment(brief: Brief) -> Loan:
    sentences, described = read_prose(brief.lenders.above)
    tags = tag_phrases(described)
    if not sentences or _is_heading(sentences, brief):
        return Loan(tags=tags)
    if summary := _summary(sentences[0], brief):
        return Loan(offer(Lender.COMMENT, summary), remarks_of(sentences[1:]), tags)
    return Loan(None, remarks_of(sentences) if _is_statement(sentences[0]) else (), tags)


def _is_heading(sentences: tuple[str, ...], brief: Brief) -> bool:
    """Whether it is the title of several members, as far as its words can tell."""
    text, name = sentences[0], content_words(brief.name)
    said = text.lower().rstrip(".").split()
    if brief.lenders.may_head_group:
        head = re.split(r" (?:of|for|to|in|that)\b", " ".join(said))[0].rpartition(" ")[2]
        is_of_many = english.is_plural(head) and not english.is_plural(brief.name_words[-1])
        return is_of_many or 2 * len(name & content_words(text)) <= len(name)
    is_label = len(said) < _MIN_WORDS and not verb_first(text)
    return len(sentences) == 1 and (is_label or (said[-1] in _SECTIONS and not _has_verb(text)))


def _summary(text: str, brief: Brief) -> str | None:
    """The sentence as a summary, if it says what the declaration is for."""
    name = content_words(brief.owner if brief.is_constructor else brief.name)
    shared = name & content_words(" ".join(text.split()[:_OPENING]))
    if len(text) > MAX_SENTENCE or text.endswith(("?", "!")):
        return None
    if not brief.is_method:
        is_description = noun_phrase(text, is_boolean=brief.is_boolean) or verb_first(text)
        return text if shared and is_description else None
    said = verb_first(text, brief.name_words[0])
    if said is None or _SPECIAL_CASE.match(said):
        return None
    gives = said.startswith(("returns ", "gets ")) and brief.result_type
    return said if shared or gives else None


def _is_statement(text: str) -> bool:
    """A label, such as "Per consumer metrics", would make no sentence, and nor would a link."""
    count = len(text.split())
    is_long = count >= _STATEMENT_WORDS or text.endswith(".")
    return count >= _MIN_WORDS and "://" not in text.split()[0] and (is_long or _has_verb(text))


def _has_verb(text: str) -> bool:
    return bool(_FINITE.search(text) or verb_first(text) or text.lower().startswith("used "))
