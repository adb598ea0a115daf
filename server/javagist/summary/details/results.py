"""Details of where a result comes from: a cache, a lookup that may find nothing, a count."""

import re
from collections.abc import Iterator

from javagist.java.facts import kinds, terms
from javagist.java.facts.statements import is_search
from javagist.java.facts.terms import (
    NULL,
    Call,
    Constant,
    Field,
    Literal,
    Term,
    TypeName,
    value_of,
)
from javagist.java.names import raw_type
from javagist.summary.details.context import Context
from javagist.summary.details.detail import Detail, Kind, after_any, detail
from javagist.summary.details.endings import if_none, instead
from javagist.wording.english import participle
from javagist.wording.phrases import code, say

_FUTURE = re.compile(r"(?:Completable|Listenable)Future|CompletionStage")
_NULL_IF_ABSENT = frozenset({"poll", "peek", "pollFirst", "pollLast", "peekFirst", "peekLast"})
_NULL_IF_UNSET = ("getProperty", "getenv", "getAnnotation", "getHeader", "getParameter")
_WITH_DEFAULT = re.compile(
    r"get(?:Property|(?:String|Int|Integer|Long|Boolean|Double|Float)(?:Property)?)"
)


def results(context: Context) -> Iterator[Detail | None]:
    for lazy in context.all(kinds.Lazy):
        yield _kept(context, lazy, lazy.is_keyed)
    is_optional = (context.brief.result_type or "").startswith("Optional")
    if is_optional and context.is_lookup and not context.exits and not context.all(kinds.Stub):
        yield if_none(context, [], Call(TypeName("Optional"), "empty"), Kind.OPTIONAL)
    if (
        _FUTURE.match(context.brief.result_type or "")
        and not context.is_lookup
        and not context.mentions("async", "future")
    ):
        yield detail(Kind.ASYNCHRONOUS, [], action=("asynchronously",))
    if not context.exits and not context.all(kinds.Stub):
        yield _conventional(context)
    if result := context.result:
        yield _count(context, result)
        if not any(
            isinstance(one.outcome, kinds.Throws)
            for one in context.guards
            if not _is_on_arguments(one)
        ):
            yield _absent(context, result)


def _conventional(context: Context) -> Detail | None:
    """What Java's conventions have such a name and result type mean."""
    brief, verb = context.brief, context.words[0]
    if brief.result_type != "int":
        return None
    if re.match(r"(?:last)?indexof", brief.name.lower()):
        return if_none(context, [], Literal("-1"))
    if brief.name == "read" and kinds.Declares(("IOException",)) in brief.facts:
        return instead(Kind.VALUE_IF_NONE, [], code("-1"), say("at the end of the input"))
    if verb in ("delete", "purge", "update") and not brief.has_body:
        return _how_many(verb, [])
    return None


def _how_many(verb: str, facts: list[kinds.Fact]) -> Detail | None:
    said = say(f", returning how many were {participle(verb)}")
    return detail(Kind.HOW_MANY, facts, action=said)


def _count(context: Context, result: kinds.Result) -> Detail | None:
    verb = context.words[0]
    match result.value:
        case terms.Local(name, "int" | "long") if name.lower().endswith(("count", "ed")):
            pass
        case Call(_, "executeUpdate", _):
            pass
        case _:
            return None
    is_change = verb in ("remove", "delete", "update", "add", "insert", "purge", "replace")
    return _how_many(verb, [result]) if is_change else None


def _is_on_arguments(guard: kinds.Guard) -> bool:
    return not any(isinstance(one, terms.Local | Field) for one in terms.subterms(guard.condition))


def _kept(context: Context, fact: kinds.Fact, is_keyed: bool) -> Detail | None:
    """Without a pronoun, as the gist may speak of one thing or of several."""
    if is_keyed and context.mentions("create"):
        return None
    if is_keyed:
        clause = say(", created if necessary")
        return detail(
            Kind.CREATES_IF_ABSENT, [fact], value=clause, action=say(", caching the result")
        )
    written = context.brief.result_type or ""
    if context.brief.is_boolean or written.islower() or written in ("String", "Integer", "Long"):
        return after_any(Kind.CACHES, [fact], say(", caching the result"))
    clause = say(", initialized on first use")
    return detail(Kind.FIRST_USE, [fact], value=clause, action=say(", caching the result"))


def _absent(context: Context, result: kinds.Result) -> Detail | None:
    """What the library call that gives the result answers when it finds nothing."""
    is_object = not (context.brief.result_type or "void").islower() and not context.brief.is_boolean
    match value_of(result.value):
        case Call(Field() | Constant(), "computeIfAbsent", _):
            return _kept(context, result, is_keyed=True)
        case Call(_, "orElse", (default,)) | Call(_, "getOrDefault", (_, default)):
            if terms.is_fixed(default) and not context.brief.is_boolean:
                return if_none(context, [result], default)
        case Call(sought, "orElseThrow", _) if context.is_lookup and is_search(sought):
            said = say(", throwing an exception if there is none")
            return after_any(Kind.THROWS_IF_NONE, [result], said)
        case Call(_, name, (key, default)) if (
            _WITH_DEFAULT.fullmatch(name) and _is_setting(key) and terms.is_fixed(default)
        ):
            said = say(", defaulting to {}", context.nouns.phrase(default))
            if isinstance(default, Constant) and "DEFAULT" in default.name:
                said = say(", using a default if it is not configured")
            return after_any(Kind.DEFAULTS_TO, [result], said)
        case terms.Argument() as given if result.is_whole and not context.brief.is_boolean:
            return _same(context, result, given)
        case Call(owner, name, (_,)) if (
            name in _NULL_IF_UNSET and owner != terms.This() and is_object and context.is_lookup
        ):
            return if_none(context, [result], NULL, Kind.NULL_FROM_LOOKUP)
        case Call(store, "get" | "remove" as name, (key,)) if is_object and _is_entry(store, key):
            if name == "remove":
                return detail(
                    Kind.PREVIOUS_VALUE,
                    [result],
                    action=say(", returning it, or {} if there was none", code("null")),
                )
            if context.is_lookup and not (context.brief.result_type or "").startswith("Optional"):
                return if_none(context, [result], NULL, Kind.NULL_FROM_LOOKUP)
        case Call(Field(), name, ()) if name in _NULL_IF_ABSENT and is_object:
            return if_none(context, [result], NULL, Kind.NULL_FROM_LOOKUP)
        case Call(Field(), "indexOf" | "lastIndexOf", (_,)):
            return if_none(context, [result], Literal("-1"))
        case Call(Field(), "put", (_, _)) if (
            is_object and context.brief.result_type != context.brief.owner
        ):
            return detail(
                Kind.PREVIOUS_VALUE, [result], action=say(", returning the previous value, if any")
            )
    return None


def _same(context: Context, result: kinds.Result, given: terms.Argument) -> Detail | None:
    """That the result is the argument itself, where a caller might expect a new object."""
    noun = context.nouns.noun(given)
    is_value = given.type.islower() or given.type in ("String", "Path", "File")
    if noun is None or noun.words[0] != "the" or is_value or context.is_lookup or context.is_making:
        return None
    said = say(", returning the same {}", tuple(w for w in noun.words[1:] if w != "given"))
    return detail(Kind.RETURNS_ARGUMENT, [result], action=said)


def _is_setting(key: Term) -> bool:
    return isinstance(key, Constant) or (isinstance(key, Literal) and key.text[0] == '"')


def _is_entry(store: Term, key: Term) -> bool:
    match store:
        case terms.Local(_, written) | terms.Argument(_, written):
            return raw_type(written).endswith("Map") and "Multi" not in written
        case Field(name) | Constant(name) | Call(terms.This(), name, ()):
            return name.lower().endswith("map") or _is_key(key)
    return False


def _is_key(term: Term) -> bool:
    """A map's key, as opposed to a list's index."""
    match value_of(term):
        case terms.Argument(name, written):
            is_number = written in ("int", "Integer", "short", "byte", "char")
            return not is_number or name.lower().endswith(("id", "code", "key", "type"))
        case Call(terms.Argument(), name, _):
            return name.endswith(("Name", "Id", "Key", "Case", "String", "Class", "Type"))
        case Literal(text):
            return text.startswith('"')
    return False
