"""What a method returns, as a clause: how it is computed, copied, looked up or filtered."""

from collections.abc import Iterator
from typing import NamedTuple

from javagist.java.facts import terms
from javagist.java.facts.kinds import Assigns, Result
from javagist.java.facts.terms import Call, Function, New, Operation, Term, value_of
from javagist.java.names import split_name
from javagist.summary.actions import action_phrase, callee, each_of
from javagist.summary.conditions import breakdown, condition
from javagist.summary.english import is_plural
from javagist.summary.nouns import phrase, phrase_or_code, source_text
from javagist.summary.phrases import Phrase, code, listing, say

_ARITHMETIC = frozenset({"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>"})
_QUANTIFIERS = {"anyMatch": "any", "allMatch": "each", "noneMatch": "no"}


class Clause(NamedTuple):
    kind: str
    """Its row in the table of usefulness."""
    words: Phrase | None
    """From the comma or word that joins it to the gist."""


def result_clauses(result: Result, gist: Phrase, is_boolean: bool) -> Iterator[Clause]:
    value = value_of(result.value)
    names_result = gist[0] in ("returns", "gets", "retrieves", "computes", "calculates")
    if value == terms.This():
        yield Clause("fluent", say(", returning this object for chaining"))
        return
    if is_boolean and result.is_whole and not isinstance(value, terms.Field | terms.Argument):
        is_question = "whether" in gist or "if" in gist
        answer = _quantified(value) or condition(value)
        yield Clause(
            "result",
            say(", that is, whether {}" if is_question else ", returning whether {}", answer),
        )
        if gist[:3] == ("returns", "true", "if") and breakdown(value)[0] == "and":
            refusal = condition(terms.negation(value), in_part=True)
            yield Clause("guard in code", say(", and false if {}", refusal))
        if is_question and isinstance(value, Operation) and (text := source_text(value)):
            yield Clause("formula", say(", by testing {}", code(text)))
    yield from _pipeline(value)
    if not result.is_whole:
        return
    match value:
        case Call(terms.TypeName(), name, (viewed, *_)) if name.startswith("unmodifiable"):
            is_view = isinstance(viewed, terms.Field)
            yield Clause("result", say(f"as an unmodifiable {'view' if is_view else 'collection'}"))
        case Call(terms.TypeName(owner), "copyOf", (_,)) if owner.removeprefix("Immutable") in (
            "List",
            "Set",
            "Map",
        ):
            yield Clause("result", say("as an immutable copy"))
        case Call(terms.Field(), "clone", ()):
            yield Clause("result", say("as a copy"))
        case New(name, (original,)) if terms.is_collection(name) and _is_own_collection(original):
            yield Clause("result", say("as a copy"))
        case Call(terms.Field() as store, "computeIfAbsent", _):
            yield Clause("lazy", say(", creating it and keeping it in {} if absent", phrase(store)))
        case Call(store, "getOrDefault", (key, default)):
            words = say(
                ", falling back to {} if {} is not in {}", *map(phrase, (default, key, store))
            )
            yield Clause("result", words)
        case Call(terms.Field() | terms.Constant() as store, "get", (key,)):
            yield Clause("source", say("by looking up {} in {}", phrase(key), phrase(store)))
        case Call(terms.TypeName("Math"), "min" | "max" as name, (a, b)):
            size = "smaller" if name == "min" else "larger"
            yield Clause(
                "result", say(f"as the {size} of {{}} and {{}}", *map(phrase_or_code, (a, b)))
            )
        case Operation("?:", (test, first, second)):
            yield Clause(
                "result",
                say(
                    ", giving {} if {} and {} otherwise",
                    phrase(first),
                    condition(test),
                    phrase(second),
                ),
            )
        case Operation(sign, _) if sign in _ARITHMETIC and (text := source_text(value)):
            yield Clause(
                "formula", say(", computed as {}" if names_result else ", returning {}", code(text))
            )
        case New(name, arguments) if (
            not name.endswith(("]", "List", "Set", "Map")) and not is_boolean
        ):
            arguments = tuple(
                terms.Unknown() if isinstance(a, terms.Literal) else a for a in arguments
            )
            known = [words for one in arguments if (words := phrase(one))]
            origin = (
                say("built from {}", listing(known))
                if 0 < len(known) == len(arguments) <= 3
                else ()
            )
            joint = (
                "as a new {} {}"
                if names_result or gist[0] == "creates"
                else ", returning a new {} {}"
            )
            yield Clause(
                "creation", say(joint, code(name), origin if value is result.value else ())
            )
        case terms.Argument():
            return
        case _ if not is_boolean and (said := phrase(value)):
            if gist[1:] == said[: len(gist) - 1] and "of" in said:
                yield Clause("source", said[said.index("of") :])
            yield Clause("source", say(", which is {}" if names_result else ", returning {}", said))
        case Call() as call if value is result.value and _is_whole_job(call):
            doing = action_phrase(call) or say("calling {}", callee(call))
            yield Clause("delegation", say("by {}", doing))
            yield Clause("creation", constants_used(call))


def _is_own_collection(term: Term) -> bool:
    """Not a capacity or a comparator, going by its name."""
    match term:
        case Call(terms.Field(), "values" | "keySet", ()):
            return True
        case terms.Field(name) if words := split_name(name):
            last = words[-1].lower()
            return is_plural(last) or last in ("list", "set", "map")
    return False


def constants_used(action: Call | Assigns) -> Phrase | None:
    """The named constants and fields that a forwarding call fills in."""
    given = action.arguments if isinstance(action, Call) else ()
    used = [phrase(one) for one in given if isinstance(one, terms.Constant | terms.Field)]
    return (
        say(", using {}", listing([one for one in used if one]))
        if 0 < len(used) <= 2 and all(used)
        else None
    )


def _is_whole_job(call: Call) -> bool:
    """If it takes a local or a lambda, the real work is done elsewhere."""
    inputs = call.receiver, *call.arguments
    return not any(isinstance(one, terms.Local | Function) for one in inputs)


def _stages(value: Term) -> tuple[Term, list[Call]]:
    """A stream's source and the calls on it, in order; no calls if it is not a stream."""
    stages: list[Call] = []
    while isinstance(value := value_of(value), Call):
        if value.name in ("stream", "parallelStream"):
            return (value.arguments[0] if value.arguments else value.receiver), stages[::-1]
        stages.append(value)
        value = value.receiver
    return value, []


def _quantified(value: Term) -> Phrase | None:
    match _stages(value):
        case source, [Call(_, name, (Function(test),))] if name in _QUANTIFIERS:
            return about_elements(source, _QUANTIFIERS[name], test)
    return None


def about_elements(collection: Term, quantifier: str, test: Term) -> Phrase | None:
    """ "any of the items is enabled", for a test whose subject is the element."""
    said = condition(test)
    if said is None or said[0] != "it" or "it" in said[1:] or "its" in said:
        return None
    return say("{} {}", each_of(collection, quantifier), said[1:])


def _pipeline(value: Term) -> Iterator[Clause]:
    _, stages = _stages(value)
    names = [stage.name for stage in stages]
    match stages[-2:]:
        case [Call(_, "findFirst" | "findAny" | "min" | "max"), Call(_, "orElse", (default,))]:
            yield Clause("search", say(", returning {} if there is none", phrase(default)))
    if names[-1:] not in (["collect"], ["toList"], ["toArray"], ["count"], ["filter"]):
        return
    match stages:
        case [Call(_, "filter", (Function(test),)), *_]:
            said = condition(test)
            if said and said[0] in ("it", "its"):
                yield Clause("result", say(", keeping an element only if {}", said))
    is_listed = names[-1] == "toList" or "toList" in repr(stages[-1].arguments)
    if names[-2:-1] == ["sorted"] and is_listed:
        yield Clause("result", say(", in sorted order"))
    if names[-2:-1] == ["distinct"]:
        yield Clause("result", say(", without duplicates"))
