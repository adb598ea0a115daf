"""The plain comment directly above a declaration: its summary, or a remark to follow ours."""

import re

from javagist.java.prose import read_prose
from javagist.summary.borrowed.fields import noun_phrase
from javagist.summary.borrowed.haste import is_finished
from javagist.summary.borrowed.loan import (
    MAX_SENTENCE,
    SECTIONS,
    Lender,
    Loan,
    content_words,
    is_fit_summary,
    is_for_maintainers,
    offer,
    remarks_of,
    tag_phrases,
    verb_first,
)
from javagist.summary.brief import Brief
from javagist.summary.details.context import Context
from javagist.wording import english

_SPECIAL_CASE = re.compile(r"returns `?(?:null|-1|0|an empty \w+)`? ")
_FINITE = re.compile(
    r"\b(?:is|are|was|must|should|will|can|cannot|may|does|has|have|never|only)\b", re.I
)
_CHOICE = re.compile(
    r"(?i)(?:whether|true if|(?:if|when) (?:true|set|enabled),?|used (?:for|to|as)) "
)
_DEMAND = re.compile(
    r"(?i)(?:the )?callers? (?:must|should) |(?:must|should) (?:\w+ )?be (?:called|invoked) "
)
_MIN_WORDS, _STATEMENT_WORDS = 3, 6
_OPENING = 10
"""A sentence that describes a declaration has a word of its name within so many words."""


def from_comment(brief: Brief) -> Loan:
    sentences, described = read_prose(brief.lenders.above)
    tags = tag_phrases(described)
    if not sentences or is_for_maintainers(sentences[0]) or _is_heading(sentences, brief):
        return Loan(tags=tags)
    if summary := _summary(sentences[0], brief):
        return Loan(offer(Lender.COMMENT, summary), remarks_of(sentences[1:]), tags)
    return Loan(None, remarks_of(sentences) if _is_remark(sentences[0], brief) else (), tags)


def _is_heading(sentences: tuple[str, ...], brief: Brief) -> bool:
    """Whether it is the title of several members, as far as its words can tell."""
    text, name = sentences[0], content_words(brief.name)
    said = text.lower().rstrip(".").split()
    if brief.lenders.may_head_group:
        head = re.split(r" (?:of|for|to|in|that)\b", " ".join(said))[0].rpartition(" ")[2]
        is_of_many = english.is_plural(head) and not english.is_plural(brief.name_words[-1])
        return is_of_many or 2 * len(name & content_words(text)) <= len(name)
    is_label = len(said) < _MIN_WORDS and not verb_first(text)
    return len(sentences) == 1 and (is_label or (said[-1] in SECTIONS and not _has_verb(text)))


def _summary(text: str, brief: Brief) -> str | None:
    """The sentence as a summary, if it says what the declaration is for."""
    name = content_words(brief.owner if brief.is_constructor else brief.name)
    shared = name & content_words(" ".join(text.split()[:_OPENING]))
    if len(text) > MAX_SENTENCE or not is_finished(text):
        return None
    said = verb_first(text, brief.name_words[0] if brief.is_method else "")
    if not brief.is_method:
        is_doing = said and said.lower() == text.lower()  # A command is about the code.
        is_thing = noun_phrase(text, is_boolean=False) or _CHOICE.match(text)
        is_full = len(text.split()) >= _STATEMENT_WORDS
        return text if (is_thing or is_doing) and (shared or is_full) else None
    if brief.is_constructor and content_words(text.partition(" ")[0]) & name:
        return None  # "Block header constructor" opens with no verb.
    if said is None or _SPECIAL_CASE.match(said) or not is_fit_summary(said):
        return None
    if said.startswith(("returns ", "gets ")):
        # What a command returns is not what it is for.
        is_asked = Context(brief).is_lookup or Context(brief).is_question
        return said if brief.result_type and is_asked else None
    # Of a getter, any other verb tells only of a side of it: "Excludes the last point".
    return said if shared and not _is_getter(brief) else None


def _is_remark(text: str, brief: Brief) -> bool:
    """Whether it makes a demand of callers, or qualifies what a getter gives.

    Any other comment that is no summary is an aside, which reviewers do not want in Javadoc.
    """
    said = verb_first(text) or ""
    is_stated = said.lower() == text.lower() and not said.startswith(("returns ", "gets "))
    own = content_words(" ".join(brief.name_words[1:]))
    is_echo = own <= content_words(" ".join(said.split()[: 1 + len(own)]))
    is_qualifying = _is_getter(brief) and is_stated and not is_echo and is_fit_summary(said)
    return brief.is_method and bool(is_qualifying or _DEMAND.match(text))


def _is_getter(brief: Brief) -> bool:
    return brief.name_words[0] in ("get", "is") and not brief.parameters


def _has_verb(text: str) -> bool:
    return bool(_FINITE.search(text) or verb_first(text) or text.lower().startswith("used "))
