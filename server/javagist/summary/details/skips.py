"""Details of when a command does nothing, or something else."""

from collections.abc import Iterator
from itertools import takewhile

from javagist.java.facts import kinds, terms
from javagist.java.facts.kinds import Guard, Returns
from javagist.java.facts.logic import alternatives
from javagist.java.facts.terms import Argument, Call, Field, Operation, Term
from javagist.summary.details.context import (
    Context,
    is_about_arguments,
    is_null_argument,
    lacks_argument,
    missing,
)
from javagist.summary.details.detail import Detail, Kind, detail
from javagist.wording.naming import noun_of, variable_noun
from javagist.wording.phrases import say
from javagist.wording.word_lists import words

_IDLE = (Returns(None, is_idle=True), Returns(terms.This(), is_idle=True))
_CONDITIONAL = words("if unless when ensure maybe")
"""A name with one of these has said that the method may do nothing."""
_ONCE = words("init initialize initialise open connect start load create setup install")
_ADDING = words("add set put call create")


def skips(context: Context) -> Iterator[Detail | None]:
    is_fluent = context.result is not None and context.result.value == terms.This()
    if context.brief.is_constructor or (context.brief.result_type and not is_fluent):
        return
    guards = [one for one in context.guards if one.outcome in _IDLE]
    is_check = context.words[0] in ("check", "validate", "verify", "require", "assert")
    if guards and not is_check and _CONDITIONAL.isdisjoint(context.words):
        early = [one for one in context.exits if one.outcome == Returns(None) and not one.caught]
        is_whole = len(early) <= len(guards)
        yield (_skipping(context, guards) if is_whole else None) or _for_lack(context, guards)
    for fact in context.all(kinds.Either):
        yield _removing(context, fact)


def _skipping(context: Context, guards: list[Guard]) -> Detail | None:
    """All the cases in which it does nothing, unless a caller cannot see one of them."""
    tests = [part for guard in guards for part in alternatives(guard.condition)]
    if already := context.already(tests):
        return detail(Kind.UNLESS_ALREADY, guards, action=say(", unless {}", already))
    if len(tests) == 1 and (idiom := _idiom(context, tests[0])):
        return detail(idiom[0], guards, action=say(idiom[1]))
    if not all(map(context.is_visible, tests)):
        return None
    kind = Kind.SKIPS_IF_ARGUMENT if is_about_arguments(tests) else Kind.SKIPS_IF_STATE
    when = context.out_of_range(tests) or context.either(tests)
    if when and len(tests) == 1 and not {"not", "no"}.isdisjoint(when):
        return detail(kind, guards, action=say(", if {}", context.either(tests, is_negated=True)))
    return detail(kind, guards, action=say(", doing nothing if {}", when))


def _idiom(context: Context, test: Term) -> tuple[Kind, str] | None:
    """Words for a test of private state, where the method's name says what the state is."""
    verb = context.words[0]
    if verb in ("set", "update") and _is_unchanged(test):
        return Kind.UNLESS_ALREADY, ", doing nothing if the value is unchanged"
    if _is_repeat(context, test):
        return Kind.UNLESS_ALREADY, ", unless that has already been done"
    if absent := missing(test):
        noun = variable_noun(absent.name) if isinstance(absent, terms.Local | Field) else None
        named = noun_of(context.words[1:])
        if noun and named and noun.words[-1] == named.words[-1] and verb not in _ADDING:
            return Kind.IF_PRESENT, ", if there are any" if noun.is_plural else ", if there is one"
        is_sought = any(isinstance(one, Argument) for one in terms.subterms(test))
        if verb in ("remove", "delete", "unregister", "cancel") and is_sought:
            return Kind.IF_PRESENT, ", if it exists"
    return None


def _for_lack(context: Context, guards: list[Guard]) -> Detail | None:
    """That it does nothing without its input, whatever else may stop it."""
    tests = [part for guard in guards for part in alternatives(guard.condition)]
    lacks = list(takewhile(lacks_argument, tests))
    said = say(", doing nothing if {}", context.either(lacks))
    return detail(Kind.SKIPS_IF_ARGUMENT, guards[:1], action=said)


def _is_repeat(context: Context, test: Term) -> bool:
    """Whether it tests a field that the method itself sets, once."""
    changed = [name for fact in context.all(kinds.Changes) for name in fact.fields]
    match test:
        case Operation("!", (Call(Field(name), "compareAndSet", (terms.FALSE, terms.TRUE)),)):
            return name.endswith("ed")
        case Operation("!=", (Field(name), terms.NULL)) | Field(name):
            return name in changed and context.words[0] in _ONCE
    return False


def _is_unchanged(test: Term) -> bool:
    match test:
        case (
            Operation("==", (one, other))
            | Call(one, "equals", (other,))
            | Call(_, "equals", (one, other))
        ):
            return {type(one), type(other)} == {Field, Argument}
    return False


def _removing(context: Context, fact: kinds.Either) -> Detail | None:
    """A setter that takes null to mean removal."""
    sides = (fact.condition, fact.first), (terms.negation(fact.condition), fact.second)
    for test, side in sides if context.words[0] in ("set", "put", "add") else ():
        is_removal = side.name.startswith(("remove", "unset", "clear"))
        if is_removal and is_null_argument(alternatives(test)[0]):
            return detail(
                Kind.NULL_REMOVES,
                [fact],
                action=say(", or removes it if {}", context.either([test])),
            )
    return None
