"""Details of when a method throws."""

import re
from collections.abc import Iterable, Iterator, Sequence

from javagist.java.facts import kinds, terms
from javagist.java.facts.kinds import Exit, Fact, Throws, Trait
from javagist.java.facts.logic import alternatives
from javagist.java.facts.statements import is_query
from javagist.java.facts.terms import Term, value_of
from javagist.summary.details.context import (
    Context,
    is_about_arguments,
    is_trivial,
    missing,
)
from javagist.summary.details.detail import Detail, Kind, after_any
from javagist.summary.messages import complaint
from javagist.wording.phrases import Phrase, code, say

NOT_FOUND = re.compile(
    r"not ?(?:be )?found|no ?such|(?:not|n't|to) (?:find|exist|locate)"
    r"|^no \w+ .*(?:found|for|with)\b",
    re.IGNORECASE,
)
_MEANINGS = {
    r"access ?denied|forbidden|authori[sz][ea]|permission|privilege": "that is not permitted",
    r"already ?exists|^\w*Duplicate\w*Exception": "it already exists",
    r"timed out|^TimeoutException": "it times out",
}
_VALIDATION = re.compile(
    r"^validate|Valid|Arg|Param|Range|Index|Bounds|Empty|Blank|Positive|Negative"
)
_REFUSAL = re.compile(r"IllegalArgument|Invalid(?!State)|BadRequest|Validation|OutOfBounds")
_OF_THE_WHOLE = re.compile(
    r"(?:is|to|size|length|trim|matches|contains|starts|ends|equals|index|char|compare|signum)"
    r"(?![a-z])"
)
"""Members that tell of a value itself, and not of something that it holds."""
_ON_EXISTING = ("remove", "delete", "update", "unregister", "open")
_CHECKS = ("validate", "verify", "check", "assert", "require", "reject")


def refusals(context: Context) -> Iterator[Detail | None]:
    throwing = _Throwing(context)
    yield throwing.detail() or _checking(context) or throwing.last_resort()


def _throws_if(kind: Kind, facts: Sequence[Fact], when: Phrase | None) -> Detail | None:
    return after_any(kind, facts, say(", throwing an exception if {}", when))


def _meaning(text: str) -> Phrase | None:
    """What the name or the message of an exception says has gone wrong."""
    found = (said for sign, said in _MEANINGS.items() if re.search(sign, text, re.IGNORECASE))
    return next(map(say, found), None)


def _arguments(found: Iterable[Term]) -> list[Term]:
    inner = (part for term in found for part in terms.subterms(term))
    return list(dict.fromkeys(part for part in inner if isinstance(part, terms.Argument)))


def _invalid(context: Context, given: Sequence[Term]) -> Phrase | None:
    subject = context.nouns.noun(given[0]) if len(given) == 1 else None
    if (
        subject
        and subject.words[0] == "the"
        and subject.words[1:] not in (("string",), ("object",))
    ):
        return (*subject.words, "are" if subject.is_plural else "is", "invalid")
    if not all(isinstance(one, terms.Argument) for one in given):
        wholes = _arguments(given)
        whole = context.nouns.phrase(wholes[0]) if len(wholes) == 1 else None
        return say("a value in {} is invalid", whole) if all(map(_is_part, given)) else None
    if not given:
        return None
    is_alone = len(context.brief.parameters) == 1
    return say("the argument is invalid" if is_alone else "an argument is invalid")


def _is_part(term: Term) -> bool:
    """Whether it is an argument, or what a getter or a field of one holds."""
    match value_of(term):
        case terms.Call(owner, name, ()) if name.startswith(("get", "has")):
            return _is_part(owner)
        case terms.Member(owner, _):
            return _is_part(owner)
    return isinstance(value_of(term), terms.Argument)


def _examined(tests: Iterable[Term]) -> list[Term]:
    """The arguments that they look at; or the part of one, where they look at no more of it."""
    found: dict[Term, None] = {}
    pending = list(tests)
    while pending:
        match term := value_of(pending.pop()):
            case terms.Argument():
                found[term] = None
            case terms.Call(owner, name, _) | terms.Member(owner, name) if _arguments(
                [owner]
            ) and not _OF_THE_WHOLE.match(name):
                found[term] = None
            case terms.Call(owner, _, arguments):
                pending += [owner, *arguments]
            case terms.Member(owner, _):
                pending.append(owner)
            case terms.Operation(_, operands):
                pending += operands
    return list(found)


def _is_check(context: Context) -> bool:
    return context.words[0] in _CHECKS and context.brief.result_type is None


def _checking(context: Context) -> Detail | None:
    """What helpers with names such as `validate` and `orElseThrow` do for it."""
    checks = context.shown(Trait.CHECKS)
    facts: list[Fact] = [*checks, *context.all(kinds.Declares)]
    if _is_check(context) and facts:
        is_only = "and" not in context.words
        return (
            _throws_if(Kind.THROWS_IF_CHECK_FAILS, facts, say("the check fails"))
            if is_only
            else None
        )
    if context.has_real_throw:
        return None
    if demands := context.shown(Trait.DEMANDS_PRESENCE):
        is_named = context.words[0] in (*_ON_EXISTING, "get", "find", "load")
        return _throws_if(
            Kind.THROWS_IF_NONE, demands, say("it is not found") if is_named else None
        )
    calls = [one.subject for one in checks if isinstance(one.subject, terms.Call)]
    if not calls or context.mentions("test", "should", *_CHECKS):
        return None
    if any(one.name.startswith(("assert", "verify")) for one in calls):
        return None
    given = _examined(one for one in calls if _VALIDATION.search(one.name))
    return _throws_if(Kind.THROWS_IF_INVALID, checks, _invalid(context, given))


class _Throwing:
    """Why it throws, if every reason can be told. A null argument is no reason worth telling."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._ways = [
            (one, one.outcome)
            for one in context.exits
            if isinstance(one.outcome, Throws) and not one.caught and not is_trivial(one.test)
        ]
        reasons: dict[Fact, Term] = {
            one: one.condition for one in context.guards if isinstance(one.outcome, Throws)
        }
        reasons |= {one: terms.negation(one.condition) for one in context.all(kinds.Validates)}
        self._reasons = {fact: test for fact, test in reasons.items() if not is_trivial(test)}
        self._unexplained = [way for way, _ in self._ways if not way.is_guard]
        self._tests = [part for test in self._reasons.values() for part in alternatives(test)]

    def detail(self) -> Detail | None:
        count = len(self._reasons) + len(self._unexplained)
        if not count:
            return None
        only = self._ways[0] if count == 1 and self._ways else None
        return (
            (self._not_found(*only) if only else None)
            or (None if self._unexplained else self._precise())
            or (self._by_message(*only) if only else None)
            or self._vague()
        )

    def last_resort(self) -> Detail | None:
        """That it throws at all, where no reason can be told but a null argument."""
        context = self._context
        guards = [one for one in context.guards if isinstance(one.outcome, Throws)]
        if self._may_be_caught:
            return None
        if self._reasons or self._unexplained:
            if self._asks_for_thing and self._ways and all(self._misses(*x) for x in self._ways):
                return self._throws(Kind.THROWS_IF_NONE, say("there is none"))
            return None
        checks = context.all(kinds.Validates)
        tests = [one.condition for one in guards] + [
            terms.negation(one.condition) for one in checks
        ]
        count = len(_arguments(tests))
        is_each = count > 1 and count == len(context.brief.parameters)
        said = say("an argument is {}", code("null")) if is_each else context.either(tests)
        return _throws_if(Kind.THROWS_IF_NULL, [*guards, *checks], said)

    @property
    def _may_be_caught(self) -> bool:
        return not self._reasons and {way.outcome for way in self._unexplained} == {Throws("")}

    def _misses(self, way: Exit, thrown: Throws) -> bool:
        """Whether what it did not find is the very thing that it was asked for."""
        context, text = self._context, f"{thrown.exception} {thrown.message}"
        is_told = bool(NOT_FOUND.search(text)) and context.names(text)
        return is_told or (way.test is not None and self._lacks_result(alternatives(way.test)))

    def _lacks_result(self, tests: Sequence[Term]) -> bool:
        outcomes = (one.outcome for one in self._context.exits)
        results = [one.value for one in outcomes if isinstance(one, kinds.Returns) and one.value]
        return len(results) == 1 and all(missing(one) in _holders(results[0]) for one in tests)

    def _throws(self, kind: Kind, when: Phrase | None) -> Detail | None:
        return _throws_if(kind, [*self._reasons, *self._unexplained], when)

    @property
    def _asks_for_thing(self) -> bool:
        brief = self._context.brief
        return self._context.is_lookup and bool(brief.result_type) and not brief.is_boolean

    def _not_found(self, way: Exit, thrown: Throws) -> Detail | None:
        context = self._context
        is_search = kinds.Search(thrown) in context.brief.facts
        if self._asks_for_thing and (is_search or self._misses(way, thrown)):
            return self._throws(Kind.THROWS_IF_NONE, say("there is none"))
        is_told = NOT_FOUND.search(f"{thrown.exception} {thrown.message}")
        is_named = len(context.words) == 1 or self._misses(way, thrown)
        if is_told and is_named and context.words[0] in _ON_EXISTING:
            return self._throws(Kind.THROWS_IF_NONE, say("it does not exist"))
        return None

    def _precise(self) -> Detail | None:
        context, tests = self._context, self._tests
        kind = Kind.THROWS_IF_ARGUMENT if is_about_arguments(tests) else Kind.THROWS_IF_STATE
        when = context.already(tests) or context.out_of_range(tests) or context.either(tests)
        if precise := self._throws(kind, when):
            return precise
        is_absent = self._asks_for_thing and self._lacks_result(tests)
        return self._throws(Kind.THROWS_IF_NONE, say("there is none")) if is_absent else None

    def _by_message(self, way: Exit, thrown: Throws) -> Detail | None:
        if way.unmatched and isinstance(value_of(way.unmatched), terms.Argument):
            subject = self._context.nouns.phrase(way.unmatched)
            return self._throws(Kind.THROWS_IF_UNSUPPORTED, say("{} is not supported", subject))
        # Where it always throws, its message is no condition.
        is_conditional = way.test or len(self._context.exits) > 1
        said = complaint(thrown.message) if is_conditional else None
        said = said or _meaning(f"{thrown.exception} {thrown.message}")
        return self._throws(Kind.THROWS_AS_MESSAGE_SAYS, said)

    def _vague(self) -> Detail | None:
        context = self._context
        if _is_check(context):
            return self._throws(Kind.THROWS_IF_CHECK_FAILS, say("the check fails"))
        if self._may_be_caught:
            return None
        tests = [
            *self._tests,
            *(way.test or way.unmatched or terms.This() for way in self._unexplained),
        ]
        is_refusal = all(_REFUSAL.search(thrown.exception) for _, thrown in self._ways)
        is_on_input = all(map(_is_plainly_given, tests))
        if is_on_input or (is_refusal and (self._ways or is_about_arguments(tests))):
            given = _examined(tests)
            if any(_is_throwable(one.type) for one in context.brief.parameters[:1]):
                return None
            if not all(_arguments([test]) for test in tests):
                given = [terms.Argument(*one) for one in context.brief.parameters]
            return self._throws(Kind.THROWS_IF_INVALID, _invalid(context, given))
        return None


def _holders(result: Term) -> list[Term]:
    """The result, and the map, optional or list that it is taken out of."""
    match value_of(result):
        case terms.Call(holder, "get" | "next" | "getFirst", _):
            return [result, holder]
    return [result]


def _is_throwable(written: str) -> bool:
    return written.endswith(("Exception", "Throwable", "Error"))


def _is_plainly_given(test: Term) -> bool:
    """Whether it looks at arguments, and not at the outcome of any work."""
    calls = (one for one in terms.subterms(test) if isinstance(one, terms.Call))
    is_read = all(is_query(one) and not one.name.startswith(("find", "lookup")) for one in calls)
    is_known = not any(
        isinstance(one, terms.Local) and not one.value for one in terms.subterms(test)
    )
    return is_read and is_known and is_about_arguments([test]) and bool(_arguments([test]))
