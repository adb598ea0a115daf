"""Details of what a method returns or uses when it lacks the real thing."""

import re
from collections.abc import Iterator, Sequence

from javagist.java.facts import kinds, terms
from javagist.java.facts.kinds import Exit, Fact, Returns, Throws
from javagist.java.facts.logic import alternatives
from javagist.java.facts.terms import NULL, Call, Literal, Term
from javagist.summary.details.context import (
    Context,
    is_about_arguments,
    is_null_argument,
    lacks_argument,
    missing,
)
from javagist.summary.details.detail import Detail, Kind, after_any, detail
from javagist.summary.details.failures import PARSING, swallows_errors
from javagist.summary.details.refusals import NOT_FOUND
from javagist.wording import english
from javagist.wording.phrases import Phrase, code, say

_NO_VALUE = re.compile(r"UNKNOWN|NONE|INVALID|UNDEFINED|NOT_FOUND|NO_VALUE|\w*UNSET|NaN")
_DEFAULT_NAME = re.compile(r"def(?:ault)?(?:_?[Vv]al(?:ue)?)?|dflt|fallback\w*|default[A-Z]\w*")


def endings(context: Context) -> Iterator[Detail | None]:
    brief = context.brief
    for stub in context.all(kinds.Stub):
        yield _stub(context, stub)
    if brief.result_type and not brief.is_boolean:
        found = _given_default(context) or _stand_in(context) or _fallback(context)
        yield found or _for_lack(context)
    for fact in context.all(kinds.Substitutes):
        yield _substitute(context, fact)


def instead(
    kind: Kind, facts: Sequence[Fact], value: Phrase | None, when: Phrase | None
) -> Detail | None:
    """ ", or null if ..." or ", returning null if ...", as suits the gist."""
    alternative = say(", or {} {}", value, when)
    action = say(", returning {} {}", value, when)
    return detail(kind, facts, value=alternative, question=alternative, check=action, action=action)


def if_none(
    context: Context, facts: Sequence[Fact], value: Term, kind: Kind | None = None
) -> Detail | None:
    written = context.brief.result_type or ""
    is_many = re.match(r"(?:\w*(?:List|Set|Collection)|Iterable|Stream)\b|[A-Z].*\]$", written)
    is_many_named = english.is_plural(context.words[-1]) and written.startswith("Map")
    when = say("if there are none" if is_many or is_many_named else "if there is none")
    if kind is None:
        is_empty = terms.is_empty_value(value) or value == Literal('""')
        kind = Kind.EMPTY_IF_NONE if is_empty else Kind.VALUE_IF_NONE
        kind = Kind.NULL_IF_NONE if value == NULL else kind
    return instead(kind, facts, context.nouns.phrase(value), when)


def _stub(context: Context, stub: kinds.Stub) -> Detail | None:
    match stub.outcome:
        case Throws(exception):
            template = "throws {} unless overridden" if stub.is_default else "always throws {}"
            clause = say(", but always throws {} in this implementation", code(exception))
            alone = say(template, code(exception))
            return detail(Kind.ALWAYS_THROWS, [stub], value=clause, action=clause, alone=alone)
        case Returns(None):
            where = "by default" if stub.is_default else "in this implementation"
            alone = say("does nothing by default" if stub.is_default else "does nothing")
            return detail(
                Kind.DOES_NOTHING, [stub], action=say(f", doing nothing {where}"), alone=alone
            )
        case Returns(value) if value and not (
            isinstance(value, terms.Constant) or context.brief.is_static
        ):
            said = context.nouns.phrase(value)
            template = "{} by default" if stub.is_default else "always {} in this implementation"
            doing = "returning {} by default" if stub.is_default else "always returning {}"
            alone = say("returns {} by default" if stub.is_default else "always returns {}", said)
            which = say(", which is " + template, said)
            return detail(
                Kind.ALWAYS_RETURNS,
                [stub],
                value=say(", " + template, said),  # The gist may speak of several things.
                question=which,
                action=say(", " + doing, said),
                alone=alone,
            )
    return None


def _given_default(context: Context) -> Detail | None:
    brief = context.brief
    last = brief.parameters[-1] if len(brief.parameters) > 1 else None
    if last is None or last.type != brief.result_type or not _DEFAULT_NAME.fullmatch(last.name):
        return None
    facts = [one for one in context.exits if one.outcome == Returns(terms.Argument(*last))]
    when = "if there is none" if context.is_lookup else "if that is not possible"
    return instead(Kind.GIVEN_DEFAULT, facts, say("the given default"), say(when))


def _stand_in(context: Context) -> Detail | None:
    """The one value that is returned in place of a real result."""
    returned = [
        (one, one.outcome.value) for one in context.exits if isinstance(one.outcome, Returns)
    ]
    values = {value for _, value in returned if value}
    stand_ins = {value for value in values if _is_nothing(value)}
    if NULL in stand_ins and len(values) > len(stand_ins):
        stand_ins = {NULL}
    if not stand_ins:
        stand_ins = {
            one
            for one in values
            if terms.is_fixed(one) or isinstance(one, terms.Argument | terms.This)
        }
    if len(stand_ins) > 1:
        stand_ins = {
            value for one, value in returned if value in stand_ins and one.unmatched and value
        }
    if len(stand_ins) != 1 or len(values) < 2:
        return None
    (value,) = stand_ins
    ways = [one for one, other in returned if other == value]
    guards = [
        g for g in context.guards if isinstance(g.outcome, Returns) and g.outcome.value == value
    ]
    tests = [part for guard in guards for part in alternatives(guard.condition)]
    is_whole = len(guards) == len(ways)
    when = say("if {}", context.out_of_range(tests) or context.either(tests)) if is_whole else None
    said = context.nouns.phrase(value)
    if all(one.caught for one in ways):
        is_bulk = context.shown(kinds.Trait.LOGS_ERRORS, kinds.Trait.IGNORES_ERRORS)
        return _on_failure(context, ways, value) if is_bulk or swallows_errors(context) else None
    if value == terms.This():
        return instead(Kind.UNCHANGED_IF, guards, said, when)
    if isinstance(value, terms.Argument):
        if context.brief.result_type != value.type or (tests and all(map(is_null_argument, tests))):
            return None
        if not said or not when or context.words[0] == "get":
            return None
        if when[1 : len(said) + 1] != said or when[len(said) + 1] in ("or", ","):
            return None
        rest = when[len(said) + 1 :]
        when = ("if", "they" if rest[0] in ("are", "do", "have") else "it", *rest)
        return instead(Kind.UNCHANGED_IF, guards, (*said, "unchanged"), when)
    if terms.Unknown() in tests and any(_tests_contents(one.test) for one in ways):
        return None
    is_absence = is_whole and all(missing(test) or is_null_argument(test) for test in tests)
    is_search = context.is_lookup and is_absence and any(map(missing, tests))
    kind = Kind.VALUE_IF_ARGUMENT if is_about_arguments(tests) else Kind.VALUE_IF_STATE
    if value == Literal("0") and when and when[-1] == "zero":
        return None
    if not is_search and (precise := instead(kind, guards, said, when)):
        return precise
    if all(one.unmatched for one in ways) and value != NULL and ways[0].unmatched:
        subject = context.nouns.noun(ways[0].unmatched)
        if subject and isinstance(ways[0].unmatched, terms.Argument):
            return instead(
                Kind.VALUE_IF_ARGUMENT,
                ways,
                said,
                say("for any other {}", subject.words[1:] or None),
            )
    is_search |= len(values) == 2 and bool(context.all(kinds.Search))
    if context.is_lookup and (is_search or _is_nothing(value)) and not _is_comparison(context):
        return if_none(context, ways, value)
    if value == Literal("-1") and context.words[0] == "read":
        return instead(Kind.VALUE_IF_NONE, ways, said, say("if there is nothing to read"))
    if value == NULL and context.words[0] in ("remove", "take", "pop"):
        return instead(Kind.NULL_IF_NONE, ways, said, say("if there is none"))
    if terms.is_empty_value(value) or value == Literal('""'):
        if context.all(kinds.Search):
            return instead(Kind.EMPTY_IF_NONE, ways, said, say("if there is no match"))
        is_for_nothing = tests and is_whole and all(map(_is_lack, tests))
        when = say(f"if there is nothing to {context.words[0]}")
        is_apt = is_for_nothing and english.is_clearly_verb(context.words[0])
        return instead(Kind.EMPTY_IF_NONE, ways, said, when) if is_apt else None
    if context.has_real_throw:
        return None  # Then "not possible" may as well end in an exception.
    if _is_nothing(value) and context.is_making and context.words[0] != "read":
        return instead(Kind.NULL_IF_IMPOSSIBLE, ways, said, say("if that is not possible"))
    if value == NULL and not context.mentions("visit", "intercept", "invoke", "validate", "check"):
        return instead(Kind.NULL_IF_IMPOSSIBLE, ways, said, say("if there is no result"))
    return None


def _for_lack(context: Context) -> Detail | None:
    """What it returns first of all for want of input, among other special results."""
    match context.guards[:1]:
        case [kinds.Guard(test, Returns(value)) as guard] if value and terms.is_fixed(value):
            lacks = list(filter(lacks_argument, alternatives(test)))
            said, when = context.nouns.phrase(value), say("if {}", context.either(lacks))
            outcomes = [one.outcome for one in context.exits]
            if outcomes.count(Returns(value)) == 1 and lacks == alternatives(test):
                return instead(Kind.VALUE_IF_ARGUMENT, [guard], said, when)
    return None


def _fallback(context: Context) -> Detail | None:
    """The second place to look."""
    for way in context.exits if len(context.exits) == 2 and context.is_lookup else ():
        match way:
            case Exit(Returns(terms.Field() | Call(terms.This(), _, ()) as value), test) if test:
                absent = [missing(one) for one in alternatives(test)]
                other = next(one.outcome for one in context.exits if one is not way)
                said = context.nouns.phrase(value)
                if isinstance(other, Returns) and other.value in absent and said:
                    return instead(Kind.FALLS_BACK, context.exits, said, say("if there is none"))
    return None


def _substitute(context: Context, fact: kinds.Substitutes) -> Detail | None:
    given, value = context.nouns.noun(fact.argument), fact.value
    if given is None or given.words[0] != "the":
        return None
    if terms.is_empty_value(value) or value == Literal('""'):
        said = say(
            ", treating {} as empty",
            ("null", *given.words[1:]) if given.is_plural else ("a", "null", *given.words[1:]),
        )
    else:
        default = context.nouns.phrase(value) if isinstance(value, Literal) else None
        verb = "are" if given.is_plural else "is"
        said = say(
            f", using {{}} if {{}} {verb} {{}}",
            default or say("a default"),
            given.words,
            code("null"),
        )
    return after_any(Kind.NULL_MEANS_DEFAULT, [fact], said)


def _tests_contents(test: Term | None) -> bool:
    """Once the method has acted, a collection may be empty because it has taken what there was."""
    calls = (one for one in terms.subterms(test or NULL) if isinstance(one, Call))
    return any(
        one.name in ("isEmpty", "size", "hasNext")
        and isinstance(one.receiver, terms.Field | terms.Argument)
        for one in calls
    )


def _is_lack(test: Term) -> bool:
    is_empty = isinstance(test, Call) and test.name in ("isEmpty", "isBlank", "isNullOrEmpty")
    return is_empty or is_null_argument(test) or missing(test) is not None


def _is_comparison(context: Context) -> bool:
    return context.mentions("compar", "sign", "cmp")


def _is_nothing(value: Term) -> bool:
    if isinstance(value, terms.Constant) and _NO_VALUE.fullmatch(value.name.rpartition(".")[2]):
        return True
    return value in (NULL, Literal("-1"), Literal("-1L"), Literal('""')) or terms.is_empty_value(
        value
    )


def _on_failure(context: Context, ways: list[Exit], value: Term) -> Detail | None:
    caught = [name for one in ways for name in one.caught]
    if all(NOT_FOUND.search(name) or name == "NoResultException" for name in caught):
        when = "if it is not found"
    elif all(name in PARSING for name in caught):
        when = "if it cannot be parsed"
    else:
        when = "if an I/O error occurs" if caught == ["IOException"] else "on failure"
    said = context.nouns.phrase(value)
    said = say("{} unchanged", said) if isinstance(value, terms.Argument) else said
    return instead(Kind.VALUE_ON_FAILURE, ways, said, say(when))
