"""A documented overload's sentence and tags, for a method that only hands on to it."""

import re

from javagist.java.facts import terms
from javagist.java.facts.terms import Argument, Term
from javagist.java.names import split_name
from javagist.java.prose import read_prose
from javagist.summary.borrowed.loan import (
    MAX_SENTENCE,
    Lender,
    Loan,
    content_words,
    is_fit_summary,
    is_for_maintainers,
    offer,
    tag_phrases,
    verb_first,
)
from javagist.summary.brief import Brief
from javagist.summary.details import Detail, Form, Kind, details
from javagist.wording.nouns import source_text

_DEFAULTS = frozenset(kind for kind in Kind if kind.startswith("default_"))
_NOTHING = ("null", "false", "0", '""')
_GIVEN = "(?:given|specified|provided|supplied)"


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
    first = verb_first(prose.sentences[0], brief.name_words[0]) if prose.sentences else None
    # With an argument converted or dropped, the sentence is about something else.
    if not first or len(first) > MAX_SENTENCE or len(set(ours.values())) < len(brief.parameters):
        return Loan(tags=tags)
    is_discarded = not brief.result_type and re.search(r"^gets |\breturn", first)
    if is_discarded or is_for_maintainers(first) or not is_fit_summary(first):
        return Loan(tags=tags)
    if filled and _has_foreign_adjunct(first, brief, [name for name, _ in filled]):
        return Loan(tags=tags)
    if said := adapted(first):
        tails = (one for one in details(brief) if _is_apt(one, said))
        candidate = offer(Lender.OVERLOAD, said, tails)
        is_whole = candidate.tail or all(_goes_unsaid(value, said) for _, value in filled)
        return Loan(candidate if is_whole else None, (), tags)
    said = _with_defaults(first, [one for one in filled if _mentions(first, one[0], ours)])
    return Loan(offer(Lender.OVERLOAD, said) if said else None, (), tags)


def _has_foreign_adjunct(text: str, brief: Brief, filled: list[str]) -> bool:
    """Whether it may speak, in other words, of an argument that this method does not take.

    "using the given sort order" stands for `reverse`, and no word shows it.
    """
    _, *adjuncts = re.split(r"\b(?:with|using|and)\b", text, maxsplit=1)
    names = [brief.name, brief.owner, *filled, *(word for one in brief.parameters for word in one)]
    known = content_words(" ".join([*names, "given specified provided supplied default"]))
    return any(not content_words(one) <= known for one in adjuncts)


def _goes_unsaid(value: Term, text: str) -> bool:
    """Whether the sentence holds without a word of it. `true` for `dryRun` would belie it."""
    is_nothing = source_text(value) in _NOTHING or terms.is_empty_value(value)
    return is_nothing or (terms.is_fixed(value) and "default" in text)


def _is_apt(detail: Detail, text: str) -> bool:
    """Whether it tells what is filled in, and the sentence is simple enough to take it.

    What `null` stands for cannot be told from a name: "with no time zone" may be the local one.
    """
    tail = detail.after(Form.ACTION) or ()
    is_vague = tail[-1:] == ("settings",) or "new" in tail or "no" in tail
    return detail.kind in _DEFAULTS and not is_vague and not re.search(r"[,(]", text)


def _with_defaults(text: str, mentioned: list[tuple[str, Term]]) -> str | None:
    """ "the given port" becomes "the default port". None if the sentence would mislead."""
    for name, value in mentioned:
        is_real = isinstance(value, terms.Constant) or re.match(
            r"\d|\"[^\"]", source_text(value) or ""
        )
        if not (terms.is_fixed(value) and is_real):
            return None
        last = re.escape(split_name(name)[-1]) if split_name(name) else name
        text = re.sub(rf"(?i)\b(?:the|an?) {_GIVEN} ((?:\w+ )?{last})\b", r"the default \1", text)
        if not re.search(rf"(?i)\bthe default (?:\w+ )?{last}\b(?! and (?!the|an?\b))", text):
            return None
    return text


def _mentions(text: str, parameter: str, passed_on: dict[str, str]) -> bool:
    others = content_words(" ".join(passed_on))
    if re.search(rf"\b{re.escape(parameter)}\b", text, re.IGNORECASE):
        return True
    return not (content_words(parameter) - others).isdisjoint(content_words(text))
