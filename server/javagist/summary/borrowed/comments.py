"""The plain comment directly above a declaration: its summary, or a remark to follow ours."""

import re
from itertools import chain

from javagist.java.prose import read_prose
from javagist.summary.borrowed.fields import noun_phrase
from javagist.summary.borrowed.loan import (
    MAX_SENTENCE,
    Lender,
    Loan,
    content_words,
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
_SECTIONS = ("methods", "operations", "functions", "fields", "constants", "classes", "setters")
_NO_REMARK = re.compile(r"://|\?$|(?i:constructor|instan[ct]|^because |these |following)")
_IDENTIFIER = re.compile(r"\b[A-Za-z][a-z]+[A-Z]\w*")
_RULE = re.compile(r"(?i)\b(?:must|never|always|not) |^(?:in|may|can be null)\b")
"""Of a field or a type, only such a remark adds to what its first sentence says."""
_MIN_WORDS, _STATEMENT_WORDS, _REMARK_WORDS = 3, 6, 20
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
    return len(sentences) == 1 and (is_label or (said[-1] in _SECTIONS and not _has_verb(text)))


def _summary(text: str, brief: Brief) -> str | None:
    """The sentence as a summary, if it says what the declaration is for."""
    name = content_words(brief.owner if brief.is_constructor else brief.name)
    shared = name & content_words(" ".join(text.split()[:_OPENING]))
    if len(text) > MAX_SENTENCE or text.endswith(("?", "!")):
        return None
    said = verb_first(text, brief.name_words[0] if brief.is_method else "")
    if not brief.is_method:
        is_doing = said and said.lower() == text.lower()  # A command is about the code.
        is_thing = noun_phrase(text, is_boolean=False) or _CHOICE.match(text)
        is_full = len(text.split()) >= _STATEMENT_WORDS
        return text if (is_thing or is_doing) and (shared or is_full) else None
    if said is None or _SPECIAL_CASE.match(said):
        return None
    if said.startswith(("returns ", "gets ")):
        # What a command returns is not what it is for.
        is_asked = Context(brief).is_lookup or Context(brief).is_question or len(shared) > 1
        return said if brief.result_type and is_asked else None
    # Of a getter, any other verb tells only of a side of it: "Excludes the last point".
    is_getter = brief.name_words[0] in ("get", "is") and not brief.parameters
    return said if shared and not is_getter else None


def _is_remark(text: str, brief: Brief) -> bool:
    """Not a label, a link or a command, nor our own sentence over again."""
    said, own = verb_first(text), content_words(brief.name)
    is_command = said and said.lower() != text.lower()
    is_echo = 2 * len(own & content_words(text)) > len(own) > 1
    is_brief = _MIN_WORDS <= len(text.split()) <= _REMARK_WORDS
    # Other types, and the names of private things, are no concern of a caller.
    known = {brief.owner, brief.result_type, *chain(*brief.parameters)}
    is_foreign = not known.issuperset(_IDENTIFIER.findall(text))
    is_rule = brief.is_method or _RULE.search(text)
    is_aside = is_command or is_echo or is_foreign or _NO_REMARK.search(text)
    return bool(is_brief and is_rule and _has_verb(text) and not is_aside)


def _has_verb(text: str) -> bool:
    return bool(_FINITE.search(text) or verb_first(text) or text.lower().startswith("used "))
