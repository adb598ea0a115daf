"""Details of the form of a result: a copy or a view, its order, its unit, what it leaves out."""

import re
from collections.abc import Iterator

from javagist.java.facts import kinds, terms
from javagist.java.facts.terms import (
    Call,
    Constant,
    Field,
    Function,
    Literal,
    New,
    Term,
    TypeName,
    value_of,
)
from javagist.java.names import split_name
from javagist.summary.details.context import Context
from javagist.summary.details.detail import Detail, Kind, after_any, detail
from javagist.wording.conditions import breakdown
from javagist.wording.english import is_plural, third_person
from javagist.wording.naming import UNITS, Noun, variable_noun
from javagist.wording.phrases import Phrase, say

_SEPARATORS = {",": "commas", "": "spaces", ";": "semicolons", "\\n": "newlines", ".": "dots"}
_ROUNDINGS = {"ceil": "up", "floor": "down", "round": "to the nearest integer"}
_VALUES = re.compile(
    r"(?:String|File|Big\w+|Integer|Long|Date|UR[IL]|Res(?:ult|ponse)\w*|Pair|\])$"
)
"""Types of which a caller does not ask whether two are the same object."""
_COLLECTORS = ("collect", "toList", "toArray", "count", "filter")


def shapes(context: Context) -> Iterator[Detail | None]:
    for fact in context.all(kinds.Collects):
        yield _filtered(context, fact, fact.condition)
    if result := context.result:
        yield from _stream(context, result)
        others = (
            one.outcome.value for one in context.exits if isinstance(one.outcome, kinds.Returns)
        )
        if sum(not (value and terms.is_fixed(value)) for value in others) <= 1:
            yield _shape(context, result)


def _shape(context: Context, result: kinds.Result) -> Detail | None:
    def shaped(kind: Kind, words: str, *parts: Phrase | None) -> Detail | None:
        said = say(", " + words, *parts)
        return detail(
            kind,
            [result],
            value=said,
            action=said if context.is_lookup or kind not in (Kind.COPY, Kind.UNIT) else None,
        )

    match value := value_of(result.value):
        case terms.This(False) if result.is_whole:
            return detail(
                Kind.FLUENT,
                [result],
                action=say(", returning {} for chaining", context.nouns.this.words),
            )
        case Call(TypeName(), name, (viewed, *_)) if name.startswith("unmodifiable"):
            thing = (
                "view" if isinstance(viewed, Field) else name.removeprefix("unmodifiable").lower()
            )
            if thing in ("view", "list", "set", "map", "collection") and not context.mentions(
                "unmod", "immut"
            ):
                return shaped(Kind.READ_ONLY, f"as an unmodifiable {thing}")
        case Call(TypeName(owner), "copyOf", (_,)) if (
            owner.endswith(("List", "Set", "Map")) and owner != "EnumSet"
        ):
            return (
                None
                if context.mentions("copy", "immut")
                else shaped(Kind.READ_ONLY, "as an immutable copy")
            )
        case Call(Field(), "clone" | "copy", ()) | Call(TypeName("Arrays"), "copyOf", (Field(), _)):
            return None if context.mentions("copy", "clone") else shaped(Kind.COPY, "as a copy")
        case New(name, (original,)) if terms.is_collection(name) and _is_own_collection(original):
            return None if context.mentions("copy", "clone") else shaped(Kind.COPY, "as a copy")
        case Call(Field(name), "keySet" | "entrySet" | "values", ()) if context.is_lookup:
            is_map = value.name != "values" or name.lower().endswith("map")
            return shaped(Kind.LIVE_VIEW, "as a view rather than a copy") if is_map else None
        case Call(TypeName("Math"), "max", (Literal() as least, _) | (_, Literal() as least)):
            return detail(
                Kind.CLAMPED,
                [result],
                value=say(", which is at least {}", context.nouns.phrase(least)),
            )
        case terms.Operation("cast", (Call(TypeName("Math"), name, _),)) | Call(
            TypeName("Math"), name, _
        ) if name in _ROUNDINGS:
            return (
                None
                if context.mentions(name)
                else shaped(Kind.ROUNDED, f"rounded {_ROUNDINGS[name]}")
            )
        case (
            Call(TypeName(), "compare", (one, other))
            | Call(one, "compareTo", (other,))
            | terms.Operation("-", (one, other))
        ) if context.words[0] == "compare":
            keys = {key[:1].lower() + key[1:] for key in map(_key_name, (one, other))}
            by = variable_noun(keys.pop()) if len(keys) == 1 else None
            return detail(
                Kind.COMPARES_BY,
                [result],
                action=("by", *by.words[1:]) if by and result.is_whole else None,
            )
        case Call(_, "trim" | "strip", ()) if not context.mentions("trim", "strip"):
            return shaped(Kind.TEXT_FORM, "without surrounding whitespace")
        case Call(_, "toLowerCase" | "toUpperCase" as name, _) if not context.mentions(
            "lower", "upper"
        ):
            return shaped(Kind.TEXT_FORM, f"in {name[2:7].lower()} case")
        case Call(TypeName("String"), "join", (Literal(text), _)) | Call(
            _, "collect", (Call(_, "joining", (Literal(text),)),)
        ):
            if text != '""' and (separator := _SEPARATORS.get(text[1:-1].strip())):
                return shaped(Kind.TEXT_FORM, f"separated by {separator}")
        case New("String", (*_, Constant(charset))) if charset.endswith(("UTF_8", "UTF8")):
            return None if context.mentions("utf") else shaped(Kind.ENCODING, "decoded as UTF-8")
    # An object that is filled in from the arguments is plainly new.
    is_bare = result.value == value or not context.brief.parameters
    if isinstance(value, New) and is_bare and result.is_whole and _sounds_kept(context, value):
        return shaped(Kind.NEW_EACH_TIME, "as a new instance on each call")
    if isinstance(value, Call | Field) and context.brief.result_type in ("long", "int", "double"):
        last = split_name(value.name)[-1:]
        unit = UNITS.get(last[0].lower()) if last and len(split_name(value.name)) > 1 else None
        if unit and not context.mentions(*UNITS, "milli", "nano", "sec", "min"):
            return shaped(Kind.UNIT, f"in {unit}")
    return None


def _sounds_kept(context: Context, made: New) -> bool:
    """Whether a caller would take it for the getter of something that is kept."""
    is_getter = context.words[0] == "get" and not context.mentions("new", "copy", "create")
    is_stored = context.all(kinds.Changes) or context.shown(kinds.Trait.CACHES)
    return is_getter and not (is_stored or _VALUES.search(made.type))


def _key_name(term: Term) -> str:
    value = value_of(term)
    is_property = isinstance(value, Field | terms.Member) or (
        isinstance(value, Call) and not value.arguments
    )
    return getattr(value, "name", "").removeprefix("get") if is_property else ""


def _is_own_collection(term: Term) -> bool:
    """Not a capacity or a comparator, going by its name."""
    match term:
        case Call(Field(), "values" | "keySet", ()):
            return True
        case Field(name) if words := split_name(name):
            last = words[-1].lower()
            return is_plural(last) or last in ("list", "set", "map")
    return False


def _stream(context: Context, result: kinds.Result) -> Iterator[Detail | None]:
    stages: list[Call] = []
    value = value_of(result.value)
    while isinstance(value, Call) and value.name != "stream":
        stages.insert(0, value)
        value = value_of(value.receiver)
    names = [stage.name for stage in stages]
    if not isinstance(value, Call) or not names or names[-1] not in _COLLECTORS:
        return
    match stages:
        case [Call(_, "filter", (Function(test),)), *_] if names.count("filter") == 1:
            yield _filtered(context, result, test)
    is_listed = names[-1] != "collect" or "toList" in repr(stages[-1].arguments)
    if names[-2:-1] == ["sorted"] and is_listed and not context.mentions("sort"):
        yield after_any(Kind.SORTED, [result], say(", in sorted order"))
    if (
        "distinct" in names[-3:-1]
        and names[-2] in ("distinct", "sorted")
        and not context.mentions("distinct", "uniq")
    ):
        yield after_any(Kind.DISTINCT, [result], say(", without duplicates"))


def _filtered(context: Context, fact: kinds.Fact, test: Term) -> Detail | None:
    match breakdown(test, context.nouns)[1]:
        case [one] if one and one.subject.words == ("it",) and one.complement:
            if context.mentions(one.complement[-1].lower()[:5]):
                return None
            if one.complement == ("null",):
                return (
                    after_any(Kind.FILTERED, [fact], say(", skipping nulls"))
                    if one.is_negative
                    else None
                )
            if one.verb == "be" and one.complement[0] == "a":
                one = one._replace(
                    complement=(*one.complement[1:-1], third_person(one.complement[-1]))
                )
            what = one._replace(subject=Noun((), True), is_negative=False).predicate()
            template = ", skipping any that {}" if one.is_negative else ", but only those that {}"
            is_many = any(map(is_plural, context.words[1:]))
            return after_any(Kind.FILTERED, [fact], say(template, what)) if is_many else None
    return None
