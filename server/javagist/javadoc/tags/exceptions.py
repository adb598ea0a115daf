"""The description of an exception: each reason for it that can be told."""

from javagist.java.declarations import Method
from javagist.java.facts import kinds, terms
from javagist.java.facts.kinds import Exit, Guard, Throws
from javagist.java.facts.logic import alternatives, any_of
from javagist.java.names import split_name
from javagist.javadoc.layout import Tag
from javagist.javadoc.tags.clauses import clause_of, definite
from javagist.summary.details.context import is_about_arguments
from javagist.summary.messages import complaint
from javagist.summary.summary import Summary
from javagist.wording.conditions import condition
from javagist.wording.english import is_clearly_verb, is_plural, participle
from javagist.wording.nouns import Nouns, source_text
from javagist.wording.phrases import Code, Phrase, code, listing, say

_MAX_REASONS = _MAX_OBJECT = 4
_MEANINGS = {
    "IO": "an I/O error occurs",
    "UncheckedIO": "an I/O error occurs",
    "Interrupted": "the thread is interrupted",
    "SQL": "a database error occurs",
    "Timeout": "the operation times out",
    "Parse": "the input cannot be parsed",
    "NumberFormat": "a number cannot be parsed",
    "URISyntax": "a URI is malformed",
    "MalformedURL": "a URL is malformed",
    "UnknownHost": "the host cannot be resolved",
    "EOF": "the input ends too early",
    "Security": "the operation is not permitted",
    "Socket": "a socket error occurs",
    "GeneralSecurity": "a security operation fails",
    "NoSuchAlgorithm": "the algorithm is not available",
    "UnsupportedEncoding": "the encoding is not supported",
    "JsonProcessing": "the JSON cannot be processed",
    "Servlet": "a servlet error occurs",
    "Execution": "the computation fails",
    "IllegalArgument": "an argument is invalid",
    "IllegalState": "the current state does not allow the operation",
    "UnsupportedOperation": "the operation is not supported",
    "IndexOutOfBounds": "an index is out of range",
    "": "an error occurs",
}
"""Of well-known exceptions, by their names without `Exception`."""


def exception_tags(method: Method, summary: Summary) -> list[Tag]:
    facts, nouns = summary.brief.facts, Nouns(method.owner, method.parameters)
    declared = {name.rpartition(".")[2]: name for name in method.exceptions}
    # A guard is seldom the only source of an exception that has to be declared.
    reasons: dict[str, list[Phrase | None]] = {name: [None] for name in method.exceptions}
    wrapped = {fact.outcome for fact in facts if isinstance(fact, kinds.Catches)}
    for fact in facts:
        match fact:
            case Guard(test, Throws() as thrown):
                reason = _guarded(test, thrown, nouns)
            case kinds.Stub(Throws() as thrown):
                reason = ("always",)
            case kinds.Catches(caught, Throws() as thrown) if thrown.exception not in caught:
                causes = [_meaning(name) for name in caught if name != "Exception"]
                reason = complaint(thrown.message) or (
                    causes[0] if len(caught) == 1 and causes else None
                )
            case Exit(Throws() as thrown, is_guard=False) if not (
                fact.caught and thrown in wrapped
            ):
                reason = complaint(thrown.message) or _unmatched(fact, nouns)
            case _:
                continue
        if thrown.exception:
            name = declared.get(thrown.exception, thrown.qualifier + thrown.exception)
            reasons.setdefault(name, []).append(reason)
    failure = _failure(summary) if reasons else ()
    return [Tag(f"@throws {name}", _reasons(name, told, failure)) for name, told in reasons.items()]


def _failure(summary: Summary) -> Phrase:
    """That what the summary promises cannot be done: "the query cannot be parsed"."""
    clause = clause_of(summary)
    thing = definite(clause.object) if clause and clause.object else ()
    if clause and 1 < len(thing) <= _MAX_OBJECT and {"and", "or", "true"}.isdisjoint(thing):
        verb, *particle = clause.verb
        thing = tuple(word for word in thing if word != "new")
        if verb == "validate":
            return (*thing, "are" if is_plural(thing[-1]) else "is", "invalid")
        if verb == "return" and summary.brief.name_words[0] == "get":
            return (*thing, "cannot", "be", "retrieved")
        if is_clearly_verb(verb) and verb not in ("return", "run", "check", "read", "write"):
            return (*thing, "cannot", "be", participle(verb), *particle)
    return ("the", "operation", "fails")


def _guarded(test: terms.Term, thrown: Throws, nouns: Nouns) -> Phrase | None:
    """The author's message is best, unless the condition reads well and is about the arguments."""
    said, parts = condition(test, nouns), alternatives(test)
    # A message may well speak of only one part of a condition.
    subjects = {
        one for one in terms.subterms(test) if isinstance(one, terms.Argument | terms.Field)
    }
    told = complaint(thrown.message) if len(parts) == 1 or len(subjects) == 1 else None
    is_plain = said and not any(
        isinstance(word, Code) and word.isalpha() and word != "null" for word in said
    )
    if said and (not told or len(parts) > 1 or (is_plain and is_about_arguments(parts))):
        return said
    is_arithmetic = not any(isinstance(one, terms.Call) for one in terms.subterms(test))
    text = source_text(any_of(parts)) if is_arithmetic and is_about_arguments(parts) else None
    return told or (code(text) if text else None)


def _unmatched(way: Exit, nouns: Nouns) -> Phrase | None:
    subject = nouns.phrase(way.unmatched) if isinstance(way.unmatched, terms.Argument) else None
    return say("{} is not supported", subject)


def _meaning(exception: str) -> Phrase | None:
    """What the name says has gone wrong: `UserNotFoundException`, that the user is not found."""
    name = exception.rpartition(".")[2].removesuffix("Exception").removesuffix("Throwable")
    if name in _MEANINGS:
        return say(_MEANINGS[name])
    words = " ".join(word if word.isupper() else word.lower() for word in split_name(name))
    return complaint(words)


def _reasons(exception: str, reasons: list[Phrase | None], failure: Phrase) -> Phrase:
    """None stands for a reason that cannot be told."""
    known = list(dict.fromkeys(filter(None, reasons)))
    if ("always",) in known:
        return ("always",)
    told, general = known[:_MAX_REASONS], _meaning(exception)
    if not told:
        return ("if", *(general or failure))
    if None in reasons or known[_MAX_REASONS:]:
        is_wide = general and ("error" in general or "interrupted" in general)
        other = (
            ("another", *general[1:]) if general and is_wide and general[0] != "the" else general
        )
        told.append(other if other and is_wide else ("the", "operation", "otherwise", "fails"))
    clauses = [("if", *reason) for reason in told]
    is_compound = len(told) == 2 and any("or" in reason for reason in told)
    return (*clauses[0], ",", "or", *clauses[1]) if is_compound else listing(clauses, "or")
