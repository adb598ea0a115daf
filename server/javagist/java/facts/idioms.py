"""Patterns that span several statements: lazy creation, loops and defaults."""

from typing import NamedTuple

from tree_sitter import Node

from javagist.java.declarations import Method
from javagist.java.facts import terms
from javagist.java.facts.kinds import (
    Assigns,
    Collects,
    Defaults,
    Lazy,
    Located,
    Returns,
    Substitutes,
)
from javagist.java.facts.statements import OTHER_BODIES, Statements, may_return, may_skip
from javagist.java.facts.terms import Call, Field, Local, Operation, Term, is_fixed
from javagist.java.resolution.calls import resolve
from javagist.java.resolution.units import unit_of
from javagist.java.syntax import descendants, parts

_MAX_OVERLOADS = 100
_MAX_OPENING = 6


def lazy_creation(
    condition: Term, inside: list[Node], rest: list[Node], statements: Statements
) -> Lazy | None:
    """`if (x == null) x = …; return x;`, or the same with a map's `get` and `put`."""
    match condition:
        case Operation("==", (Field() | Local() as subject, terms.NULL)):
            pass
        case _:
            return None
    returned = parts(rest[0]) if rest[0].type == "return_statement" else []
    if not returned or statements.scope.target(returned[0]) != subject:
        return None
    actions = [
        action
        for statement in inside
        for node in descendants(statement, OTHER_BODIES)
        for action in statements.actions(node)
    ]
    made = [a.value for a in actions if isinstance(a, Assigns) and a.target == subject]
    if not made or any(is_fixed(value) and not isinstance(value, terms.New) for value in made):
        return None
    if isinstance(subject, Field):
        return Lazy(is_keyed=False)
    for action in actions:
        match action:
            case Call(Field(), "put" | "putIfAbsent", (_, value)) if value == subject:
                return Lazy(is_keyed=True)
    return None


def is_search(loop: Node, statements: Statements) -> bool:
    """`for (T x : xs) if (test) return …;`, with no other way out of the loop."""
    inside = statements.inside(loop.child_by_field_name("body"))
    if loop.type != "enhanced_for_statement" or not inside:
        return False
    *before, test = inside
    if test.type != "if_statement" or test.child_by_field_name("alternative"):
        return False
    ending = statements.outcome(statements.inside(test.child_by_field_name("consequence")))
    is_plain = all(one.type == "local_variable_declaration" for one in before)
    return is_plain and isinstance(ending, Returns) and ending.value is not None


def collecting_loop(body: list[Node], statements: Statements) -> list[Located]:
    """`for (T x : xs) if (test) …`, or with `continue`, between declarations and a return."""
    steps = [
        one for one in body if one.type not in ("local_variable_declaration", "return_statement")
    ]
    if len(steps) != 1 or steps[0].type != "enhanced_for_statement" or may_return(steps[0]):
        return []
    inside = statements.inside(steps[0].child_by_field_name("body"))
    first, *rest = [one for one in inside if one.type != "local_variable_declaration"] or steps
    if (
        first.type != "if_statement"
        or first.child_by_field_name("alternative")
        or any(map(may_skip, rest))
    ):
        return []
    test = statements.scope.term(first.child_by_field_name("condition"))
    then = statements.inside(first.child_by_field_name("consequence"))
    if any(one.type == "if_statement" for one in then + rest):
        return []
    if [one.type for one in then] == ["continue_statement"]:
        return [(Collects(terms.negation(test)), [first])]
    return (
        []
        if rest or may_skip(first) or (then[-1:] and then[-1].type == "throw_statement")
        else [(Collects(test), [first])]
    )


def substitutions(body: list[Node], statements: Statements) -> list[Located]:
    """`if (x == null) x = …;` and `y = x == null ? … : x;`, where `x` is a parameter."""
    found: list[Located] = []
    for node in body[:_MAX_OPENING]:
        value: Term | None = None
        if node.type == "if_statement" and not node.child_by_field_name("alternative"):
            test = statements.scope.term(node.child_by_field_name("condition"))
            then = statements.inside(node.child_by_field_name("consequence"))
            match test, len(then) == 1 and statements.actions(then[0]):
                case Operation("==", (given, terms.NULL)), [Assigns(target, "=", other)] if (
                    target == given
                ):
                    value = Operation("?:", (test, other, given))
        elif node.type == "if_statement":
            value = _chosen(node, statements)
        elif node.type == "local_variable_declaration":
            value = statements.scope.term(parts(node)[-1].child_by_field_name("value"))
        else:
            value = next(
                (one.value for one in statements.actions(node) if isinstance(one, Assigns)), None
            )
        match value:
            case Operation("?:", (Operation("==", (given, terms.NULL)), other, same)) | Operation(
                "?:", (Operation("!=", (given, terms.NULL)), same, other)
            ) if isinstance(given, terms.Argument) and same == given and other != terms.NULL:
                found.append((Substitutes(given, other), [node]))
    return found if len(found) == 1 else []


def _chosen(choice: Node, statements: Statements) -> Term | None:
    """`if (test) x = a; else x = b;` as `test ? a : b`."""
    field = choice.child_by_field_name
    sides = [statements.inside(field(name)) for name in ("consequence", "alternative")]
    match [len(side) == 1 and statements.actions(side[0]) for side in sides]:
        case [[Assigns(target, "=", first)], [Assigns(same, "=", second)]] if target == same:
            return Operation("?:", (statements.scope.term(field("condition")), first, second))
    return None


class Handover(NamedTuple):
    """A method's one statement, where that calls an overload with more than its own arguments."""

    given: tuple[Term, ...]
    overload: Method | None
    """None if it is not known."""


def handover(method: Method, body: list[Node], statements: Statements) -> Handover | None:
    if len(body) != 1 or len(method.siblings.overloads(method.name)) > _MAX_OVERLOADS:
        return None
    source, call = method.source, body[0]
    if call.type in ("return_statement", "expression_statement"):
        call = next(iter(parts(call)), call)
    is_own = source.field(call, "constructor") == "this" or (
        call.type == "method_invocation"
        and source.field(call, "name") == method.name
        and source.field(call, "object") in ("", "this")
    )
    given = statements.scope.arguments(call) if is_own else ()
    if all(isinstance(one, terms.Argument) for one in given):
        return None
    target = resolve(unit_of(source), call, lambda *_: None, knows_all=False)
    if target is None:
        return Handover(given, None)
    overload = target.method
    fits = len(overload.parameters) == len(given) and not _is_variadic(overload)
    return Handover(given, overload) if fits and overload.node != method.node else None


def overload_defaults(method: Method, body: list[Node], statements: Statements) -> list[Located]:
    """The values that the method's one statement fills in for an overload, by their names."""
    if not (found := handover(method, body, statements)):
        return []
    given, overload = found
    names = [one.name for one in overload.parameters] if overload else [""] * len(given)
    pairs = zip(names, given, strict=True)
    filled = tuple((name, value) for name, value in pairs if not isinstance(value, terms.Argument))
    is_longer = len(given) - len(filled) == len(method.parameters)
    is_plain = overload or (is_longer and not _is_variadic(method))
    return [(Defaults(filled), body)] if is_plain else []


def _is_variadic(method: Method) -> bool:
    return "..." in method.source.text(method.parameter_list)
