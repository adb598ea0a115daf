"""The description of a result: what it is, and the special values that stand in for it."""

from collections.abc import Sequence

from javagist.java.facts import kinds, terms
from javagist.java.facts.kinds import Returns, Throws
from javagist.java.names import split_name
from javagist.javadoc.tags.clauses import Clause, clause_of, definite
from javagist.javadoc.tags.things import name_noun, type_words
from javagist.summary.brief import Brief
from javagist.summary.details import Detail, Form, Kind, details
from javagist.summary.details.answers import ATTEMPTS
from javagist.summary.details.context import Context
from javagist.summary.summary import Origin, Summary
from javagist.wording import english
from javagist.wording.naming import noun_of, spoken
from javagist.wording.nouns import Nouns
from javagist.wording.phrases import Phrase, code
from javagist.wording.word_lists import LINKS, words

_TRUE, _OTHERWISE = code("true"), (",", *code("false"), "otherwise")
_ANSWER_TRUSTED = 0.75
"""Lower than for other tags, as without the summary little can be said of a boolean."""
_STAND_INS = frozenset(
    {Kind.GIVEN_DEFAULT, Kind.NULL_IF_NONE, Kind.EMPTY_IF_NONE, Kind.VALUE_IF_NONE, Kind.NULLABLE}
    | {Kind.VALUE_ON_FAILURE, Kind.VALUE_IF_ARGUMENT, Kind.VALUE_IF_STATE, Kind.NULL_IF_IMPOSSIBLE}
    | {Kind.NULL_FROM_LOOKUP, Kind.OPTIONAL, Kind.UNCHANGED_IF, Kind.FALLS_BACK, Kind.DEFAULTS_TO}
)
_SHAPES = frozenset(
    {Kind.READ_ONLY, Kind.COPY, Kind.LIVE_VIEW, Kind.SORTED, Kind.DISTINCT, Kind.UNIT}
    | {Kind.CLAMPED, Kind.ROUNDED, Kind.TEXT_FORM}
)
_REPORTS = frozenset(
    {Kind.WHETHER_PRESENT, Kind.WHETHER_CHANGED, Kind.WHETHER_SUCCEEDED, Kind.HOW_MANY}
    | {Kind.PREVIOUS_VALUE, Kind.RETURNS_ARGUMENT}
)
_GIVING = words(
    "return get retrieve compute calculate find fetch resolve determine list query select obtain"
)
"""Verbs whose object is the result."""
_MAKING = words("create build make construct generate")
_WRAPPERS = words("Optional Supplier")
_FUTURES = words("Future CompletableFuture CompletionStage ListenableFuture")
_TEXTS = ("String", "byte[]")
_NUMBERS = words("int long short Integer Long")


def result(summary: Summary) -> Phrase:
    brief, clause = summary.brief, clause_of(summary)
    nouns, found = Nouns(brief.owner, brief.parameters), details(brief)
    match brief.facts:
        case (kinds.Stub(Throws()),):
            return ("nothing", ",", "as", "it", "always", "throws")
        case (kinds.Stub(Returns(value)),) if value and (fixed := nouns.phrase(value)):
            if not (brief.is_static or isinstance(value, terms.Constant)):
                return ("always", *fixed, "in", "this", "implementation")
    if kinds.Result(terms.This(), True) in brief.facts:
        return (*nouns.this.words, ",", "for", "chaining")
    told = _REPORTS if brief.name_words[0] in ATTEMPTS else _REPORTS - {Kind.WHETHER_SUCCEEDED}
    reports = (one.after(Form.ACTION) for one in found if one.kind in told)
    if report := next(filter(None, reports), None):
        return _reported(report[2:], brief)
    if brief.is_boolean:
        return _answer(clause_of(summary, _ANSWER_TRUSTED), found, brief)
    if summary.origin is Origin.AUTHOR and summary.gist[0] in ("returns", "gets"):
        return summary.gist[1:]
    described = (_object(clause, brief) if clause else None) or _by_names(brief)
    return described + _tail(found, _SHAPES) + ("or" not in described) * _tail(found, _STAND_INS)


def _tail(found: list[Detail], wanted: frozenset[Kind]) -> Phrase:
    tails = (one.after(Form.VALUE) for one in found if one.kind in wanted)
    return next(filter(None, tails), ())


def _reported(report: Phrase, brief: Brief) -> Phrase:
    """From the words that follow "returning" in a detail."""
    match report:
        case ("whether", *fact):
            return (*_TRUE, "if", *fact, *_OTHERWISE)
        case ("how", "many", _, done):
            return ("the", "number", done)
        case ("it", *rest):
            return ("the", "removed", *type_words(brief.result_type or ""), *rest)
    return report


def _answer(clause: Clause | None, found: list[Detail], brief: Brief) -> Phrase:
    said = clause.rest if clause else ()
    said = said[said[:1] == ("true",) :]
    if said[:1] in (("if",), ("whether",)):
        return (*_TRUE, "if", *said[1:], *_OTHERWISE)
    for one in found:
        if one.kind in (Kind.FALSE_IF, Kind.FALSE_ON_FAILURE) and (tail := one.after(Form.ACTION)):
            return tail[2:]
    if clause and clause.verb == ("return",) and said:
        return said
    if named := _question_named(brief):
        return (*_TRUE, "if", *named, *_OTHERWISE)
    if Context(brief).is_question:
        return (*_TRUE, "if", "the", "condition", "holds", *_OTHERWISE)
    return ("the", "result", "of", "the", "operation")


def _question_named(brief: Brief) -> Phrase | None:
    """What `isEmpty`, `isCacheEnabled` or `hasChildren` asks, word for word."""
    verb, *rest = spoken(split_name(brief.name)) or ("",)
    if not rest or not _is_english(rest):
        return None
    if verb != "is":
        is_asked = verb in ("has", "can", "contains", "supports", "needs", "should")
        return ("it", verb, *rest) if is_asked and rest[-1] not in LINKS else None
    if english.is_adjective(rest[-1]) and (part := noun_of(rest[:-1])):
        return (*part.words, "are" if part.is_plural else "is", rest[-1])
    return ("it", "is", *rest) if english.is_adjective(rest[-1]) and len(rest) <= 2 else None


def _object(clause: Clause, brief: Brief) -> Phrase | None:
    """What the summary says is given, where the result's type bears that out."""
    verb, thing, written = clause.verb[0], clause.object, brief.result_type or ""
    if not thing or thing[0] in ("and", "or") or written.partition("<")[0] in _FUTURES:
        return None
    if verb == "return" or clause.verb == ("look", "up"):
        return clause.rest
    if verb == "count" and written in _NUMBERS:
        return ("the", "number", "of", *definite(clause.rest)[1:])
    if verb == "compare" and written == "int":
        return tuple(_COMPARISON.split())
    kind = english.meanings(" ".join((written, *type_words(written))))
    for link, goal in clause.parts[1:2] if verb in ("convert", "parse", "map", "format") else ():
        if link in ("to", "into", "as") and goal and english.meanings(goal[-1]) & kind:
            return ("the", "resulting", *definite(goal)[1:])
    is_typed = bool(english.meanings(thing[-1]) & kind)
    is_made = "given" not in thing and thing[0] not in ("this", "these")
    if verb in _GIVING and (is_typed or (is_made and _is_plain(written))):
        return clause.rest if "given" not in thing else definite(thing)
    if not (is_typed or (is_made and verb in _MAKING | _READING and written in _TEXTS)):
        return None
    noun = tuple(word for word in definite(thing)[1:] if word not in ("new", "the"))
    if verb in _MAKING:
        return ("the", *noun) if written in _TEXTS else ("the", "new", *noun)
    if verb == "read":
        return ("the", *noun, "read")
    return ("the", english.participle(verb), *noun) if verb in _TRANSFORMING else None


_COMPARISON = "a negative number, zero or a positive number as the first is less, equal or greater"
_READING = words("read load parse extract decode")
_TRANSFORMING = _READING | words(
    """update save add insert remove delete convert decode encode decrypt encrypt normalize format
    filter sort merge copy clone open register configure wrap escape serialize deserialize trim
    transform validate process submit store map"""
)
"""Verbs whose participle says what the result is: "the updated user"."""


def _is_english(said: Sequence[str]) -> bool:
    return all(english.is_english(word) or word.isupper() for word in said)


def _is_plain(written: str) -> bool:
    """Whether the type names no thing of its own, such as a response, that the result would be."""
    return type_words(written) in (("value",), ("values",), ("string",), ("strings",), ("bytes",))


def _by_names(brief: Brief) -> Phrase:
    written = brief.result_type or ""
    outer, _, inner = written.removesuffix(">").partition("<")
    if outer in _FUTURES:
        is_empty = inner in ("Void", "?", "")
        ending = "completes when the operation does" if is_empty else "yields the result"
        return ("a", "future", "that", *ending.split())
    written = inner if outer in _WRAPPERS and inner else written
    verb = brief.name_words[0]
    if brief.name == "toString":
        return ("a", "string", "representation")
    said = spoken(split_name(brief.name)[1:]) if verb == "get" else ()
    if noun_of(said[-1:]) and _is_english(said) and said[0] not in LINKS and "by" not in said:
        return ("the", *said)
    if verb == "read" and _is_plain(written):
        return ("the", *type_words(written), "read")
    if verb in _TRANSFORMING - _READING and not brief.name_words[1:] and written == "String":
        return ("the", english.participle(verb), "string")
    kind = type_words(written)
    if _is_plain(written) and written != "String":
        for fact in brief.facts:
            if isinstance(fact, kinds.Result) and isinstance(fact.value, terms.Local):
                said = name_noun(fact.value.name, written)
                return said if len(fact.value.name) > 3 and noun_of(said[1:]) else ("the", "result")
        return ("the", "result")
    if verb in _GIVING or kind[-1] in ("result", "response", "results", "status"):
        return ("the", *kind)
    return ("the", "new" if verb in ("create", "new") else "resulting", *kind)
