"""Details of how a method goes about its job, and of what else it does on the way."""

from collections.abc import Iterator
from typing import NamedTuple

from javagist.java.facts import kinds, terms
from javagist.java.facts.kinds import Trait
from javagist.summary.details.context import Context
from javagist.summary.details.detail import Detail, Kind, after_any, detail
from javagist.summary.details.endings import if_none
from javagist.wording.phrases import code, say


class _Manner(NamedTuple):
    kind: Kind
    words: str
    """With `{}` for the trait's subject."""
    told_by: str
    """How the words of a name start that make it no news."""
    suits_any_gist: bool = False


_MANNERS = {
    Trait.RECURSES: _Manner(Kind.RECURSIVE, "recursively", "recurs"),
    Trait.CLIMBS_SUPERCLASSES: _Manner(
        Kind.SEARCHES_UPWARDS, "taking superclasses into account", "super hierarch", True
    ),
    Trait.ASKS_PARENT: _Manner(
        Kind.SEARCHES_UPWARDS, "falling back to the parent", "parent root depth level path", True
    ),
    Trait.NOTIFIES: _Manner(
        Kind.NOTIFIES, "notifying the listeners", "fire notif listener dispatch event"
    ),
    Trait.REPAINTS: _Manner(
        Kind.REPAINTS, "triggering a redraw", "paint repaint draw redraw layout"
    ),
    Trait.CLOSES: _Manner(Kind.CLOSES, "closing {} afterwards", "close", True),
    Trait.FLUSHES: _Manner(Kind.FLUSHES, "flushing {} afterwards", "flush"),
    Trait.MAKES_DIRECTORIES: _Manner(
        Kind.MAKES_DIRECTORIES, "creating any missing directories", "mkdir test", True
    ),
    Trait.WAITS: _Manner(Kind.WAITS, "blocking if necessary", "wait await join block sleep", True),
    Trait.RUNS_IN_BACKGROUND: _Manner(
        Kind.BACKGROUND, "in the background", "async background thread"
    ),
    Trait.RUNS_ON_UI_THREAD: _Manner(Kind.BACKGROUND, "on the UI thread", "thread"),
    Trait.USES_UTF_8: _Manner(Kind.ENCODING, "using UTF-8", "utf", True),
    Trait.IGNORES_CASE: _Manner(Kind.IGNORES_CASE, "ignoring case", "case", True),
    Trait.SORTS: _Manner(Kind.SORTED, "in sorted order", "sort order", True),
    Trait.REQUIRES_OPEN: _Manner(
        Kind.THROWS_IF_CLOSED, "throwing an exception if {} is closed", "open close", True
    ),
    Trait.TRANSACTIONAL: _Manner(Kind.TRANSACTION, "in a transaction", "transaction get find"),
    Trait.CACHES: _Manner(
        Kind.CACHES, "caching the result", "cache create add put register next incr count", True
    ),
    Trait.REPLACES_ALL: _Manner(
        Kind.REPLACES_ALL, "replacing any existing ones", "replace reset clear"
    ),
    Trait.REPLACES_ENTRY: _Manner(
        Kind.REPLACES_ENTRY, "replacing any existing one", "replace update"
    ),
    Trait.COPIES_ARGUMENT: _Manner(Kind.COPIES_ARGUMENT, "keeping a copy of {}", "copy clone"),
    Trait.AUTHORIZES: _Manner(
        Kind.AUTHORIZES, "provided that the caller has permission", "permi access auth check", True
    ),
    Trait.RETRIES: _Manner(Kind.RETRIES, "retrying on failure", "retr", True),
    Trait.PUBLISHES: _Manner(Kind.NOTIFIES, "publishing an event", "publish event notif fire send"),
    Trait.INVALIDATES: _Manner(Kind.SIDE_EFFECT, "invalidating cached data", "cache invalid clear"),
    Trait.MARKS_CHANGED: _Manner(Kind.SIDE_EFFECT, "marking it as changed", "dirty mark changed"),
    Trait.COMMITS: _Manner(Kind.SIDE_EFFECT, "committing the changes", "commit get find"),
    Trait.YIELDS_TO_BEAN: _Manner(
        Kind.UNLESS_DEFINED, "unless such a bean is already defined", "missing", True
    ),
    Trait.OVERWRITES: _Manner(Kind.REPLACES_ENTRY, "overwriting any existing file", "overwr"),
    Trait.SCHEDULED: _Manner(Kind.SCHEDULED, "running on a schedule", "schedul periodic"),
    Trait.CONTINUES: _Manner(
        Kind.CONTINUES, "continuing past individual failures", "quiet safe test"
    ),
    Trait.EXITS: _Manner(Kind.EXITS, "possibly exiting the process", "exit quit halt main"),
    Trait.CHANGES_ARGUMENT: _Manner(
        Kind.CHANGES_ARGUMENT,
        "modifying {} in place",
        "add put fill collect populate append update",
        True,
    ),
}
_STORING = ("add", "register", "put", "set", "with", "store", "define", "bind", "cache", "load")


def manners(context: Context) -> Iterator[Detail | None]:
    for fact in context.all(kinds.Shows):
        if fact.trait is Trait.NULLABLE:
            yield _nullable(context, fact)
            continue
        if fact.trait not in _MANNERS or (fact.trait is Trait.CACHES and context.all(kinds.Lazy)):
            continue
        manner = _MANNERS[fact.trait]
        is_storing = fact.trait in (Trait.REPLACES_ALL, Trait.REPLACES_ENTRY, Trait.COPIES_ARGUMENT)
        if context.mentions(*manner.told_by.split()) or (
            is_storing and context.words[0] not in _STORING
        ):
            continue
        if fact.trait is Trait.IGNORES_CASE and not _compares_all_text(context):
            continue
        said = say(", " + manner.words, context.nouns.phrase(fact.subject or terms.Unknown()))
        yield (
            after_any(manner.kind, [fact], said)
            if manner.suits_any_gist
            else detail(manner.kind, [fact], action=said)
        )


def _compares_all_text(context: Context) -> bool:
    """With a flag it may depend on the flag, and with more strings it may hold for only one."""
    types = [one.type for one in context.brief.parameters]
    return "boolean" not in types and types.count("String") <= 1 + context.brief.is_boolean


def _nullable(context: Context, fact: kinds.Shows) -> Detail | None:
    if any(
        isinstance(one.outcome, kinds.Returns) and one.outcome.value == terms.NULL
        for one in context.exits
    ):
        return None
    if context.is_lookup:
        return if_none(context, [fact], terms.NULL, Kind.NULLABLE)
    null = code("null")
    return detail(
        Kind.NULLABLE,
        [fact],
        value=say(", which may be {}", null),
        action=say(", possibly returning {}", null),
    )
