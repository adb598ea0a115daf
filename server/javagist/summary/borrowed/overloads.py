"""A documented overload's sentence and tags, for a method that only hands on to it."""

import re

from javagist.java.facts import terms
from javagist.java.facts.terms import Argument, Term
from javagist.java.prose import read_prose
from javagist.summary.borrowed.loan import (
    MAX_SENTENCE,
    Lender,
    Loan,
    content_words,
    offer,
    tag_phrases,
    verb_first,
)
from javagist.summary.brief import Brief
from javagist.summary.details import Kind, details
from javagist.wording.nouns import source_text
from javagist.wording.phrases import Phrase, code, listing, sentence

_DEFAULTS = frozenset(kind for kind in Kind if kind.startswith("default_"))
_MAX_VALUES = 3


def from_overload(brief: Brief) -> Loan:
    if brief.lenders.overload is None:
        return Loan()
    doc, values = brief.lenders.overload
    ours = {theirs: value.name for theirs, value in values if isinstance(value, Argument)}
    filled = [(theirs, value) for theirs, value in values if theirs not in ours]
    prose = read_prose(doc)

    def adapted(text: str) -> str | None:
        """With this method's names for the parameters. None if it speaks of one that it lacks."""
        if any(_mentions(text, name, ours) for name, _ in filled):
            return None
        return re.sub(r"`(\w+)`", lambda name: f"`{ours.get(name[1], name[1])}`", text)

    heads = {f"@param {theirs}": f"@param {name}" for theirs, name in ours.items()}
    heads |= {head: head for head in prose.tags if not re.match(r"@param [^<]", head)}
    described = ((heads.get(head), adapted(text)) for head, text in prose.tags.items())
    tags = tag_phrases({head: text for head, text in described if head and text})
    first = verb_first(prose.sentences[0]) if prose.sentences else None
    # With an argument converted or dropped, the sentence is about something else.
    if not first or len(first) > MAX_SENTENCE or len(set(ours.values())) < len(brief.parameters):
        return Loan(tags=tags)
    if said := adapted(first):
        defaults = (one for one in details(brief) if one.kind in _DEFAULTS and "," not in said)
        candidate = offer(Lender.OVERLOAD, said, defaults)
        return Loan(candidate, () if candidate.tail else _values(filled), tags)
    if remarks := _values(filled):
        return Loan(offer(Lender.OVERLOAD, first), remarks, tags)
    return Loan(tags=tags)


def _mentions(text: str, parameter: str, passed_on: dict[str, str]) -> bool:
    others = content_words(" ".join(passed_on))
    if re.search(rf"\b{re.escape(parameter)}\b", text, re.IGNORECASE):
        return True
    return not (content_words(parameter) - others).isdisjoint(content_words(text))


def _values(filled: list[tuple[str, Term]]) -> Phrase:
    """ "Uses `0` for `offset`." Empty if a value cannot be shown."""
    shown = [(name, _shown(value)) for name, value in filled]
    if len(shown) > _MAX_VALUES or not all(value for _, value in shown):
        return ()
    return sentence(("uses", *listing([(*value, "for", *code(name)) for name, value in shown])))


def _shown(value: Term) -> Phrase:
    text = None if isinstance(value, terms.Field) else source_text(value)
    return code(text) if text else ()
