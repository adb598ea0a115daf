"""A method's outline: its own steps, and what the methods that it leads to add to them."""

import re
import textwrap
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tree_sitter import Node

from javagist.java.declarations import METHODS, TYPES, Method
from javagist.java.first_sentence import first_sentence
from javagist.java.resolution.calls import Target, resolve
from javagist.java.resolution.implementations import FindHeirs, only_implementation
from javagist.java.resolution.units import FindType, Unit
from javagist.java.syntax import parts
from javagist.outline.changes import Changes
from javagist.outline.excerpts import excerpt
from javagist.outline.layout import WHICH, Layout
from javagist.outline.reader import Reader, only_reads
from javagist.outline.steps import Branch, Item, Kind, steps_in
from javagist.outline.text import MORE, Label, Line, Link, Outline, Spans, quoted, width

Literals = Sequence[str | None]
"""For each of a call's arguments, its text if it is a literal."""
MAX_LINES = 8
_MAX_HELPERS = 2
_MAX_LINKS = 3
_MAX_ARGUMENT = 40
_MAX_BODY_WIDTH = 140
_CALLS = ("method_invocation", "explicit_constructor_invocation")
_WORK = (Kind.ACTION, Kind.CALL, Kind.DEFINITION)
_PRIMARIES = (
    "identifier",
    "this",
    "field_access",
    "method_invocation",
    "array_access",
    "parenthesized_expression",
    "class_literal",
    "object_creation_expression",
)
_MAY_REFUSE = re.compile(r"\bthrow\b|NonNull\(|check[A-Z]")
_PLAIN_CALL = re.compile(r"set[A-Z]|(?:add|put|append|remove|clear|close|build)$")


class Outliner(NamedTuple):
    """Outlines methods while no file changes. Unless it `knows_all` files, it claims less."""

    find: FindType
    heirs: FindHeirs
    knows_all: bool = True

    def outline(self, unit: Unit, method: Method, literals: Literals = ()) -> Outline:
        """`literals` are those of the call under the cursor, from `literal_arguments`."""
        try:
            if method.body is None:
                if (only := self._implementation(unit, method)) is None:
                    return Outline()
                return self._described((Label("Implemented"), *_by_class(only)), only, literals)
            return self._handing_on(unit, method, literals) or self._own(unit, method, literals)
        except RecursionError:  # Blocks nested hundreds deep.
            return Outline()

    def _implementation(self, unit: Unit, method: Method) -> Target | None:
        return only_implementation(unit, method, self.find, self.heirs) if self.knows_all else None

    def _handing_on(self, unit: Unit, method: Method, literals: Literals) -> Outline | None:
        statements = parts(method.body) if method.body else []
        if len(statements) != 1 or "synchronized" in method.modifiers:
            return None
        call = statements[0]
        if call.type in ("return_statement", "expression_statement"):
            call = next(iter(parts(call)), call)
        receiver = call.child_by_field_name("object")
        if b"{" in unit.source.data[slice(*call.byte_range)] or (
            receiver and receiver.type == "method_invocation" and _arguments(receiver)
        ):
            return None
        if (target := self._target(unit, call)) is None or target.method.node == method.node:
            return None
        given = _by_parameter(method, literals)
        passed = [
            literal or given.get(unit.source.text(node))
            for node, literal in zip(_arguments(call), literal_arguments(unit, call), strict=True)
        ]
        code = _link(excerpt(unit.source, call, _MAX_BODY_WIDTH).rstrip(";"), target)
        return self._described((Label("Hands on"), " to ", code), target, passed)

    def _described(self, lead: Spans, target: Target, literals: Literals) -> Outline:
        """Another method's first sentence, or else its outline, under a line that names it."""
        if said := _description(target.method):
            return Outline((Line((*lead, ": ", *said)),))
        if target.method.body is None and (
            only := self._implementation(target.unit, target.method)
        ):
            return self._described((*lead, ", implemented", *_by_class(only)), only, literals)
        inner = self._own(target.unit, target.method, literals, MAX_LINES - 1)
        nested = (Line(spans, depth + 1) for spans, depth in inner.lines)
        return Outline((Line((*lead, *":" * bool(inner))), *nested), inner.body)

    def _own(
        self, unit: Unit, method: Method, literals: Literals, room: int = MAX_LINES
    ) -> Outline:
        if (body := method.body) is None:
            return Outline()
        code = _body_lines(method, body)
        if not code and not method.is_constructor:
            return Outline((Line((Label("Does"), " nothing")),))
        is_short = _is_short(code, room)
        if body.has_error:
            return Outline(body=code if is_short else ())
        changes = Changes(method, body)
        given = _by_parameter(method, literals, changes.reassigned)
        reader = Reader(method, body, given)
        items = reader.items()
        has_helpers = self._add_helpers_guards(unit, items)
        changed = changes.spans()
        layout = Layout(items, room - bool(changed), is_whole=not reader.is_partial)
        last: tuple[Line, ...] = (Line(changed),) if changed else ()
        adds_to_body = has_helpers or reader.has_used_literals
        if is_short and not adds_to_body and not _is_shorter([*layout.lines(), *last], code):
            return Outline(last if "synchronized" in method.modifiers else (), code)
        self._add_links(unit, layout)
        if (
            left_out := "more that is too long to outline"
            if reader.is_partial
            else layout.left_out()
        ):
            last += (Line((f"{MORE} and {left_out}",)),)
        return Outline((*layout.lines(), *last))

    def _add_helpers_guards(self, unit: Unit, items: list[Item]) -> bool:
        """Puts the guards of the methods that it calls first under those calls."""
        is_added, tries = False, 0
        for index, item in enumerate(items):
            if isinstance(item, Branch) or item.kind not in _WORK or item.call is None:
                continue
            if not _is_significant(unit, item.call):
                continue
            if (tries := tries + 1) > _MAX_HELPERS or _is_in_try(item.call):
                break
            target = self._target(unit, item.call)
            if target and (guards := _guards(target.method, unit, item.call)):
                item.spans, item.call = (_link(item.spans[0], target), *item.spans[1:]), None
                items[index], is_added = Branch((WHICH,), guards, head=item), True
        return is_added

    def _add_links(self, unit: Unit, layout: Layout) -> None:
        """Links the best calls, and adds their first sentences while there is room."""
        steps = [step for step in layout.shown if step.call and _is_significant(unit, step.call)]
        for step in steps[:_MAX_LINKS]:
            if step.call and (target := self._target(unit, step.call)):
                linked = step.spans = (_link(step.spans[0], target), *step.spans[1:])
                if said := _description(target.method):
                    step.spans = (*linked, " (", *said, ")")
                    step.spans = step.spans if layout.fits() else linked

    def _target(self, unit: Unit, call: Node) -> Target | None:
        is_call = call.type in _CALLS
        return resolve(unit, call, self.find, knows_all=self.knows_all) if is_call else None


def literal_arguments(unit: Unit, call: Node) -> Literals:
    def is_literal(node: Node) -> bool:
        if node.type == "unary_expression":
            node = parts(node)[-1]
        is_value = node.type.endswith("_literal") and node.type != "class_literal"
        return is_value or node.type in ("true", "false")

    return [
        excerpt(unit.source, node, _MAX_ARGUMENT) if is_literal(node) else None
        for node in _arguments(call)
    ]


def _arguments(call: Node) -> list[Node]:
    listed = call.child_by_field_name("arguments")
    return parts(listed) if listed else []


def _by_parameter(
    method: Method, values: Literals, reassigned: Collection[str] = ()
) -> dict[str, str]:
    """Without an array parameter, which may gather several arguments."""
    return {
        name: value
        for (name, written), value in zip(method.parameters, values, strict=False)
        if value and name not in reassigned and not written.endswith("]")
    }


def _guards(helper: Method, caller: Unit, call: Node) -> list[Item]:
    """Those that come before any return, with the caller's arguments for the parameters."""
    body = helper.body
    if body is None or body.has_error or not _MAY_REFUSE.search(helper.source.text(body)):
        return []
    arguments = [
        literal or _operand(caller, node)
        for node, literal in zip(_arguments(call), literal_arguments(caller, call), strict=True)
    ]
    renamed = _by_parameter(helper, arguments, Changes(helper, body).reassigned)
    guards: list[Item] = []
    for item in Reader(helper, body, renamed=renamed).items():
        kinds = [step.kind for step, _ in steps_in([item]) if step.kind is not Kind.COMMENT]
        if Kind.RETURN in kinds:
            break
        if isinstance(item, Branch) and item.heading[0] in ("if ", "unless "):
            guards += [item] * (kinds == [Kind.REFUSAL])
    return guards


def _operand(unit: Unit, argument: Node) -> str:
    """Its text, fit to stand where a parameter stood."""
    text = excerpt(unit.source, argument, _MAX_ARGUMENT)
    return text if argument.type in _PRIMARIES else f"({text})"


def _is_in_try(node: Node | None) -> bool:
    while node and node.type not in METHODS and not node.type.startswith("try_"):
        node = node.parent
    return node is not None and node.type not in METHODS


def _is_significant(unit: Unit, call: Node) -> bool:
    """Whether it is more than a getter, a setter or a collection's method."""
    name = unit.source.field(call, "name")
    is_own = call.child_by_field_name("object") is None
    is_plain = only_reads(unit.source, call) or _PLAIN_CALL.match(name)
    return call.type in _CALLS and (is_own or not is_plain)


def _by_class(implementation: Target) -> Spans:
    method = implementation.method
    is_named = method.owner_node is not None and method.owner_node.type in TYPES
    return (
        " by one class, ",
        _link(method.owner if is_named else f"new {method.owner}", implementation),
    )


def _description(method: Method) -> Spans:
    sentence = first_sentence(method.doc) if method.doc else None
    return quoted(sentence) if sentence else ()


def _link(text: str, target: Target) -> Link:
    return Link.to(text, target.unit.location, target.method.line)


def _is_short(code: Sequence[str], room: int) -> bool:
    """Lines that only close a bracket count as half."""
    closers = sum(not line.strip(" });") for line in code)
    return len(code) - closers / 2 <= room + 1 and max(map(len, code), default=0) <= _MAX_BODY_WIDTH


def _is_shorter(lines: Sequence[Line], code: Sequence[str]) -> bool:
    characters = sum(width(line.spans) for line in lines)
    return 0 < len(lines) < len(code) and characters < sum(len(line.strip()) for line in code)


def _body_lines(method: Method, body: Node) -> tuple[str, ...]:
    inside = method.source.text(body).removeprefix("{").removesuffix("}").expandtabs(4)
    first, *rest = inside.splitlines() or [""]
    lines = [first.strip(), *textwrap.dedent("\n".join(rest)).splitlines()]
    return tuple(line.rstrip() for line in lines if line.strip())
