"""Details of a boolean result: what a question answers early, and what a command reports."""

from collections.abc import Iterator
from itertools import takewhile

from javagist.java.facts import kinds, terms
from javagist.java.facts.kinds import Returns
from javagist.java.facts.logic import alternatives
from javagist.java.facts.terms import FALSE, TRUE, Call, Operation, Term, value_of
from javagist.summary.details.context import Context, is_null_argument, lacks_argument
from javagist.summary.details.detail import Detail, Kind, detail
from javagist.summary.details.endings import instead
from javagist.wording.phrases import code, say
from javagist.wording.word_lists import words

_NOT_COMMANDS = (
    "validate",
    "verify",
    "visit",
    "handle",
    "process",
    "evaluate",
    "compare",
    "filter",
)
ATTEMPTS = words(
    """add remove delete insert update save store create register unregister send publish connect
    login logout rename move copy start stop cancel acquire release lock try write upload load"""
)
"""Commands whose boolean result is, by convention, whether they did what they were asked."""
_CHANGES = ("changed", "modified", "updated")
_SUCCESSES = ("success", "succeeded", "successful", "ok")


def answers(context: Context) -> Iterator[Detail | None]:
    if not context.brief.is_boolean:
        return
    told = (_without_subject(context) if context.is_question else None) or _early_answer(context)
    yield told or (_first_answer(context) if context.is_question else None)
    if context.result and context.result.is_whole and not context.is_question:
        yield (last := _report(context, context.result))
        told = told or last
    is_plain = not (told or context.all(kinds.Stub) or context.is_question)
    is_fixed = context.result and context.result.is_whole and context.result.value in (TRUE, FALSE)
    if context.result and is_fixed and not context.is_question:
        said = say(", always returning {}", context.nouns.phrase(context.result.value))
        yield detail(Kind.ALWAYS_RETURNS, [context.result], action=said)
    # For an event, the result is as often whether it was consumed.
    if is_plain and context.words[0] in ATTEMPTS and not (is_fixed or context.mentions("event")):
        yield detail(Kind.WHETHER_SUCCEEDED, [], action=say(", returning whether it succeeded"))


def _without_subject(context: Context) -> Detail | None:
    """The false that a question starts with, when there is nothing to ask about."""
    guards = [one for one in context.guards if isinstance(one.outcome, Returns)]
    facts: list[kinds.Fact] = [*guards]
    if not all(isinstance(one.outcome, Returns) and one.outcome.value == FALSE for one in guards):
        return None
    tests = [part for guard in guards for part in alternatives(guard.condition)]
    if context.result:
        facts.append(context.result)
        tests += alternatives(terms.negation(context.result.value))[:-1]
    absent = list(takewhile(lacks_argument, tests))
    if context.words[0] == "equals":
        return None
    return instead(Kind.ANSWER_IF, facts, code("false"), say("if {}", context.either(absent)))


def _first_answer(context: Context) -> Detail | None:
    """What it always says of a null argument, whatever else has the same answer."""
    for guard in context.guards[:1] if not context.mentions("equal") else ():
        tests = list(takewhile(is_null_argument, alternatives(guard.condition)))
        if isinstance(guard.outcome, Returns) and guard.outcome.value in (TRUE, FALSE):
            how = "always" if guard.outcome.value == TRUE else "never"
            said = say(f", which is {how} the case if {{}}", context.either(tests))
            return detail(Kind.ANSWER_IF, [guard], question=said)
    return None


def _early_answer(context: Context) -> Detail | None:
    returned = [
        (one, one.outcome.value) for one in context.exits if isinstance(one.outcome, Returns)
    ]
    values = [value for _, value in returned]
    early = TRUE if FALSE not in values and context.is_question else FALSE
    ways = [one for one, value in returned if value == early]
    if not ways or len(ways) == len(returned):
        return None
    said = context.nouns.phrase(early)
    if all(one.caught for one in ways):
        is_covered = bool(context.all(kinds.Catches)) and early == FALSE
        is_answer = context.is_question and TRUE in values
        how = "if an error occurs" if context.is_question else "on failure"
        return (
            instead(Kind.FALSE_ON_FAILURE, ways, said, say(how))
            if is_covered and not is_answer
            else None
        )
    guards = [
        g for g in context.guards if isinstance(g.outcome, Returns) and g.outcome.value == early
    ]
    tests = [part for guard in guards for part in alternatives(guard.condition)]
    when = (context.already(tests) or context.either(tests)) if len(guards) == len(ways) else None
    when = when if context.already(tests) or all(map(context.is_visible, tests)) else None
    if context.is_question:
        if context.mentions("equal"):
            return None
        if early == TRUE:
            return detail(
                Kind.ANSWER_IF, guards, question=say(", which is always the case if {}", when)
            )
        return (
            instead(Kind.ANSWER_IF, guards, said, say("if {}", when))
            if TRUE not in values
            else None
        )
    if precise := detail(Kind.FALSE_IF, guards, action=say(", returning {} if {}", said, when)):
        return precise
    if TRUE not in values or context.words[0] in _NOT_COMMANDS or context.mentions("event"):
        return None
    is_removal = context.words[0] in ("remove", "unregister") and not any(
        one.caught for one in ways
    )
    kind = Kind.WHETHER_PRESENT if is_removal else Kind.WHETHER_SUCCEEDED
    return detail(
        kind,
        ways,
        action=say(", returning whether it " + ("was removed" if is_removal else "succeeded")),
    )


def _report(context: Context, result: kinds.Result) -> Detail | None:
    def reports(kind: Kind, what: str) -> Detail | None:
        return detail(kind, [result], action=say(", returning " + what))

    value: Term = result.value
    if isinstance(value, terms.Local) and value.name.lower().endswith(_CHANGES):
        return reports(Kind.WHETHER_CHANGED, "whether anything changed")
    if isinstance(value, terms.Local) and value.name.lower().endswith(_SUCCESSES):
        return reports(Kind.WHETHER_SUCCEEDED, "whether it succeeded")
    match value_of(value):
        case Call(terms.Field(), "remove", (_,)) | Operation(
            "!=", (Call(terms.Field(), "remove", (_,)), terms.NULL)
        ):
            return reports(Kind.WHETHER_PRESENT, "whether it was present")
        case Call(terms.Field(), "addAll" | "removeAll" | "retainAll" | "removeIf", (_,)):
            return reports(Kind.WHETHER_CHANGED, "whether anything changed")
        case Call(terms.Field(), "add" | "offer", (_,)):
            return reports(Kind.WHETHER_CHANGED, "whether it was added")
    return None
