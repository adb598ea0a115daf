"""What a body and annotations tell of each argument: its unit, and whether null will do."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tree_sitter import Node

from javagist.java.comments import annotations
from javagist.java.declarations import Declaration
from javagist.java.names import split_name
from javagist.java.syntax import Source, descendants, parts

_MAX_NODES = 4000
_NULLABLE = frozenset({"Nullable", "CheckForNull", "NullableDecl"})
_NOT_NULL = frozenset({"NotNull", "NonNull", "Nonnull", "NotEmpty", "NotBlank"})
_UNITS = {"millis": "milliseconds", "milli": "milliseconds", "ms": "milliseconds"}
_UNITS |= {"nanos": "nanoseconds", "micros": "microseconds", "secs": "seconds", "sec": "seconds"}
_UNITS |= {name: name for name in (*_UNITS.values(), "minutes", "hours", "days")}
_TAKES_MILLISECONDS = ("sleep", "wait", "setSoTimeout", "setConnectTimeout", "setReadTimeout")
_TAKES_RADIANS = ("toDegrees", "sin", "cos", "tan")
_NUMBER = re.compile(r"int|long|float|double|Integer|Long|Float|Double")


class Usage(NamedTuple):
    unit: str = ""
    """In the plural, such as "seconds"."""
    takes_null: bool | None = None
    """None if that is not plain."""


def unit_named(name: str) -> str:
    """The unit of time that ends a name of several words, or nothing."""
    words = split_name(name)
    is_rate = "per" in map(str.lower, words)
    return _UNITS.get(words[-1].lower(), "") if len(words) > 1 and not is_rate else ""


def usages(declaration: Declaration) -> dict[str, Usage]:
    """By the parameters' names."""
    source, listed = declaration.source, declaration.parameter_list
    declared = {source.field(node, "name"): node for node in (parts(listed) if listed else ())}
    uses = _uses(declaration)
    found = {}
    for name, written in declaration.parameters:
        marks = set(annotations(source, declared[name])) if name in declared else set()
        own = uses.get(name, [])
        units = {_unit(source, use) for use in own} - {""} if _NUMBER.fullmatch(written) else set()
        takes_null = None
        if marks & (_NULLABLE | _NOT_NULL):
            takes_null = bool(marks & _NULLABLE)
        elif own and not _NUMBER.fullmatch(written.lower()) and _is_guarded(source, name, own):
            takes_null = True
        found[name] = Usage(units.pop() if len(units) == 1 else "", takes_null)
    return found


def _uses(declaration: Declaration) -> dict[str, list[Node]]:
    """Where each parameter is read. None is known of one that is assigned, or in a huge body."""
    body, source = declaration.body, declaration.source
    if body is None or body.has_error or not declaration.parameters:
        return {}
    nodes = list(islice(descendants(body), _MAX_NODES))
    if len(nodes) == _MAX_NODES or body.type == "class_body":
        return {}
    names, found = {one.name for one in declaration.parameters}, defaultdict(list)
    for node in nodes:
        if node.type == "identifier" and (name := source.text(node)) in names and node.parent:
            field = node.parent.child_by_field_name
            is_call = node.parent.type == "method_invocation" and node == field("name")
            if (node == field("left") and node.parent.type == "assignment_expression") or (
                node == field("name") and not is_call
            ):
                names.remove(name)
            elif not is_call and node != field("field"):
                found[name].append(node)
    return {name: found[name] for name in names}


def _unit(source: Source, use: Node) -> str:
    """That of the place which the argument is put in, as it is."""
    holder = use.parent
    if holder and holder.type == "assignment_expression":
        return unit_named(source.field(holder, "left").rpartition(".")[2])
    if holder is None or holder.type != "argument_list" or holder.parent is None:
        return ""
    call, given = holder.parent, parts(holder)
    name, owner = source.field(call, "name"), source.field(call, "object")
    if following := given[given.index(use) + 1 :][:1]:
        return _time_unit(source.text(following[0]))
    if len(given) > 1:
        return ""
    if _time_unit(owner):
        return _time_unit(owner) if name.startswith(("to", "sleep")) else ""
    if owner == "Math":
        return "radians" if name in _TAKES_RADIANS else "degrees" if name == "toRadians" else ""
    if name in _TAKES_MILLISECONDS and (name != "sleep" or owner == "Thread"):
        return "milliseconds"
    return unit_named(name) if re.match(r"(?:of|set|with|plus|minus)(?!Epoch)", name) else ""


def _time_unit(text: str) -> str:
    """`TimeUnit.SECONDS` gives "seconds"."""
    owner, _, name = text.rpartition(".")
    return _UNITS.get(name.lower(), "") if name.isupper() and owner.endswith("Unit") else ""


def _is_guarded(source: Source, name: str, uses: list[Node]) -> bool:
    """Whether it is read only where a test has just found it not to be null, and nothing throws."""
    sheltered_until = 0
    for use in uses:
        if use.start_byte >= sheltered_until:
            sheltered_until = max((one.end_byte for one in _shelter(source, name, use)), default=0)
            if not sheltered_until:
                return False
    return True


def _shelter(source: Source, name: str, use: Node) -> Iterator[Node]:
    """The `if` or the conditional that the use is the opening test of, if it copes with null."""
    test = use.parent
    written = "".join(source.text(test).split())
    is_presence = written in (f"{name}!=null", f"null!={name}")
    if test is None or not (is_presence or written in (f"{name}==null", f"null=={name}")):
        return
    joint = "&&" if is_presence else "||"
    while (outer := test.parent) and (
        outer.type == "parenthesized_expression" or source.field(outer, "operator") == joint
    ):
        test = outer
    if outer is None or test != outer.child_by_field_name("condition"):
        return
    sides = [outer.child_by_field_name(side) for side in ("consequence", "alternative")]
    when_null = source.text(sides[is_presence])
    is_choice = outer.type == "ternary_expression" or (outer.type == "if_statement" and is_presence)
    if is_choice and not re.search(
        rf"(?i)throw|error|fail|(?<![\w.]){re.escape(name)}\b", when_null
    ):
        following = outer.next_named_sibling
        if following is None or following.type != "throw_statement":
            yield outer
