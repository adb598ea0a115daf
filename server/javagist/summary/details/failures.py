"""Details of what a method does with the exceptions that it catches."""

import re
from collections.abc import Iterator

from javagist.java.facts import kinds
from javagist.java.facts.kinds import Returns, Throws, Trait
from javagist.summary.details.context import (
    Context,
)
from javagist.summary.details.detail import Detail, Kind, after_any, detail
from javagist.wording.phrases import code, say

PARSING = ("NumberFormatException", "ParseException", "DateTimeParseException")
_FORMALITY = re.compile(r"CloneNotSupported|UnsupportedEncoding|NoSuchAlgorithm|ParserConfig")
"""Checked exceptions that Java makes one catch, though they hardly ever occur."""
_UNCHECKED = re.compile(r"NumberFormat|Illegal(?:Arg|State)|NullP|ClassCast|Arithmetic|\w*Bounds")


def failures(context: Context) -> Iterator[Detail | None]:
    for fact in context.all(kinds.Catches):
        yield _catching(context, fact)
    if not context.all(kinds.Catches):
        yield _failing(context)
        yield _swallowing(context)


def _swallowing(context: Context) -> Detail | None:
    """Not "any" errors, as the code around the try may throw."""
    facts = context.shown(Trait.LOGS_ERRORS, Trait.IGNORES_ERRORS)
    if not facts or context.brief.is_boolean:
        return None
    if facts[0].trait is Trait.LOGS_ERRORS:
        return after_any(Kind.LOGS_ERRORS, facts, say(", logging failures instead of throwing"))
    is_command = context.brief.result_type is None
    return detail(
        Kind.IGNORES_ERRORS, facts, action=say(", ignoring failures") if is_command else None
    )


def swallows_errors(context: Context) -> bool:
    return bool(context.all(kinds.Catches)) and not any(
        one.caught and isinstance(one.outcome, Throws) for one in context.exits
    )


def _catching(context: Context, fact: kinds.Catches) -> Detail | None:
    is_general = fact.exceptions[0] in ("Exception", "Throwable")
    what = say(
        "errors" if is_general else "I/O errors" if fact.exceptions == ("IOException",) else ""
    )
    what = what or (code(fact.exceptions[0]) if len(fact.exceptions) == 1 else say("errors"))
    match fact.outcome:
        case Throws(thrown) if thrown not in fact.exceptions:
            is_one = len({one.outcome for one in context.exits if one.caught}) <= 1
            if not is_one or all(map(_FORMALITY.match, fact.exceptions)):
                return None
            if all(name in PARSING for name in fact.exceptions):
                return after_any(
                    Kind.WRAPS_ERRORS,
                    [fact],
                    say(", throwing {} if it cannot be parsed", code(thrown)),
                )
            return after_any(
                Kind.WRAPS_ERRORS, [fact], say(", wrapping any {} in a {}", what, code(thrown))
            )
        case None | Returns(None) if swallows_errors(context) and fact.exceptions != (
            "InterruptedException",
        ):
            if fact.logs:
                return detail(
                    Kind.LOGS_ERRORS,
                    [fact],
                    action=say(", logging any {} instead of throwing", what),
                )
            return detail(Kind.IGNORES_ERRORS, [fact], action=say(", ignoring any {}", what))
    return None


def _failing(context: Context) -> Detail | None:
    """The one exception that all of its throws make, some of them in place of one they caught."""
    ways = [one for one in context.exits if isinstance(one.outcome, Throws)]
    match list({one.outcome for one in ways}):
        case [Throws(name)] if name and (caught := [kind for one in ways for kind in one.caught]):
            # The code outside the try may well throw an unchecked exception of the same kind.
            is_swallowed = any(one.caught for one in context.exits if one not in ways)
            is_incidental = caught == ["InterruptedException"] or context.mentions("test")
            if not (is_swallowed or is_incidental or any(map(_UNCHECKED.match, caught))):
                return after_any(
                    Kind.THROWS_ON_FAILURE, ways, say(", throwing {} on failure", code(name))
                )
    return None
