"""Reads a method's expressions as terms, minding locals, shadowing and reassignment."""

from bisect import bisect_right
from collections import defaultdict
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from tree_sitter import Node

from javagist.java.declarations import Method
from javagist.java.facts import terms
from javagist.java.facts.terms import Term, Unknown
from javagist.java.names import raw_type, simple_type
from javagist.java.syntax import parts

LOOPS = frozenset({"for_statement", "enhanced_for_statement", "while_statement", "do_statement"})
_SCOPES = LOOPS | {"block", "switch_block", "lambda_expression", "catch_clause"}
_SCOPES |= {"try_with_resources_statement", "constructor_body"}
_MAX_DEPTH = 8
_MAX_SIZE = 60
"""Locals built from locals could otherwise double a term's size at each step."""
_MAX_ARGUMENTS = 12


class _Variable(NamedTuple):
    start: int
    end: int
    kind: str
    """local, element, or opaque when nothing is known of its value."""
    type: str = ""
    value: Node | None = None


class Scope:
    def __init__(self, method: Method, body: Node) -> None:
        self._source = method.source
        self._parameters = dict(method.parameters)
        self._variables: defaultdict[str, list[_Variable]] = defaultdict(list)
        self._patterns: dict[str, _Variable] = {}
        """The first pattern variable of each name, taken to be in scope to the end of the body."""
        self._targets: dict[str, list[Node]] = {}
        self._changed_from: dict[str, int] = {}
        """For each name, the offset from which it may no longer have its first value."""
        self._values: dict[int, Term] = {}
        self._terms: dict[int, Term] = {}
        self._local_types: set[str] = set()
        self._scan(body)

    def term(self, node: Node | None, depth: int = 0) -> Term:
        if node is None or depth > _MAX_DEPTH:
            return Unknown()
        if depth:
            return self._read(node, depth)
        if node.id not in self._terms:
            self._terms[node.id] = self._read(node, 0)
        return self._terms[node.id]

    def _read(self, node: Node, depth: int) -> Term:
        kind, text = node.type, self._source.text

        def child(name: str) -> Term:
            return self.term(node.child_by_field_name(name), depth + 1)

        match kind:
            case "identifier":
                return self._name(node, depth)
            case "this" | "super":
                return terms.This(kind == "super")
            case "parenthesized_expression":
                return self.term(next(iter(parts(node)), None), depth + 1)
            case "cast_expression":
                is_primitive = self._source.field(node, "type").islower()
                return (
                    terms.Operation("cast", (child("value"),)) if is_primitive else child("value")
                )
            case "field_access":
                return self._member(child("object"), self._source.field(node, "field"), node)
            case "method_invocation":
                owner = child("object") if node.child_by_field_name("object") else terms.This()
                return terms.Call(
                    owner, self._source.field(node, "name"), self.arguments(node, depth)
                )
            case "object_creation_expression":
                written = "".join(raw_type(self._source.field(node, "type")).split())
                name = written.rpartition(".")[2]
                is_plain = node.children[0].type == "new" and node.children[-1].type != "class_body"
                if not is_plain or "/" in written or name in self._local_types:
                    return Unknown()
                return terms.New(name, self.arguments(node, depth), written.removesuffix(name))
            case "array_creation_expression":
                sizes = [part for part in parts(node) if part.type == "dimensions_expr"]
                lengths = (self.term(inner, depth + 1) for size in sizes for inner in parts(size))
                return terms.New(self._type(node) + "[]", tuple(lengths))
            case "binary_expression":
                operator = self._source.field(node, "operator")
                return terms.Operation(operator, (child("left"), child("right")))
            case "unary_expression":
                operator, operand = self._source.field(node, "operator"), child("operand")
                if operator == "-" and isinstance(operand, terms.Literal):
                    return terms.Literal("-" + operand.text)
                return terms.Operation(operator, (operand,))
            case "instanceof_expression" if node.child_by_field_name("right"):
                tested = terms.TypeName(self._type(node, "right"))
                return terms.Operation("instanceof", (child("left"), tested))
            case "ternary_expression":
                branches = child("condition"), child("consequence"), child("alternative")
                return terms.Operation("?:", branches)
            case "array_access":
                return terms.Operation("[]", (child("array"), child("index")))
            case "lambda_expression":
                return terms.Function(child("body"))
            case "method_reference":
                return self._reference(node, depth)
            case "class_literal":
                return terms.Constant("".join(text(node).split()))
            case _ if kind.endswith("_literal") or kind in ("true", "false"):
                return terms.Literal(text(node))
        return Unknown()

    def target(self, node: Node | None) -> Term:
        """What an assignment writes to: a field is a `Field` here even once it has changed."""
        found = self.term(node)
        if isinstance(found, terms.Field):
            return terms.Field(found.name.removeprefix("this."))
        if node is not None and isinstance(found, Unknown):
            name = self._source.text(node).removeprefix("this.")
            if name.isidentifier() and (node.type != "identifier" or name not in self._parameters):
                return terms.Field(name)
        return found

    def first_value(self, name: Node) -> Node | None:
        """What the local variable of that name is declared with."""
        variable = self._variable(self._source.text(name), name.start_byte)
        return variable.value if variable else None

    def changed_fields(self) -> dict[str, list[Node]]:
        """Those assigned on some path, in the order of the code, with where they are assigned."""
        names = sorted(self._changed_from, key=self._changed_from.__getitem__)
        fields = (name.removeprefix("this.") for name in names if name.startswith("this."))
        return {name: self._targets["this." + name] for name in fields if name.isidentifier()}

    def arguments(self, call: Node, depth: int = 0) -> tuple[Term, ...]:
        listed = call.child_by_field_name("arguments")
        given = parts(listed)[:_MAX_ARGUMENTS] if listed else []
        return tuple(self.term(argument, depth + 1) for argument in given)

    def _type(self, node: Node, field: str = "type") -> str:
        written = self._source.field(node, field)
        dimensions = written.rpartition(">")[2] if "<" in written else ""
        return simple_type(written) + "[]" * dimensions.count("[")

    def _name(self, node: Node, depth: int) -> Term:
        name, offset = self._source.text(node), node.start_byte
        has_changed = self._changed_from.get(name, offset + 1) <= offset
        if variable := self._variable(name, offset):
            if variable.kind == "opaque" or name in self._changed_from:
                return terms.Local(name, variable.type, None)
            if variable.value is not None and variable.start not in self._values:
                self._values[variable.start] = Unknown()
                found = self.term(variable.value, depth + 1)
                if next(islice(terms.subterms(found), _MAX_SIZE, None), None) is None:
                    self._values[variable.start] = found
            value = self._values.get(variable.start)
            if variable.kind == "element":
                return terms.Element(name, value)
            # A new collection is about to be filled.
            is_filled = isinstance(value, terms.New) and terms.is_empty_value(value)
            return terms.Local(name, variable.type, None if is_filled else value)
        if has_changed:
            return Unknown()
        if name in self._parameters:
            return terms.Argument(name, self._parameters[name])
        if name.isupper() and len(name) > 1:
            return terms.Constant(name)
        return terms.TypeName(name) if name[:1].isupper() else self._field(name, offset)

    def _variable(self, name: str, offset: int) -> _Variable | None:
        """Java lets no local hide another, so only the last one declared can be in scope."""
        declared = self._variables.get(name, [])
        index = bisect_right(declared, offset, key=attrgetter("start"))
        if index and offset < declared[index - 1].end:
            return declared[index - 1]
        bound = self._patterns.get(name)
        return bound if bound and bound.start <= offset else None

    def _field(self, name: str, offset: int) -> Term:
        has_changed = self._changed_from.get("this." + name, offset + 1) <= offset
        return (
            Unknown() if has_changed else terms.Field("this." * (name in self._parameters) + name)
        )

    def _member(self, owner: Term, name: str, node: Node) -> Term:
        match owner:
            case terms.This():
                return self._field(name, node.start_byte)
            case terms.TypeName(type_name) if name.isupper() or not name[:1].isupper():
                return terms.Constant(f"{type_name}.{name}")
            case _ if name[:1].isupper():
                return terms.Constant(name) if name.isupper() else terms.TypeName(name)
        return terms.Member(owner, name)

    def _reference(self, node: Node, depth: int) -> Term:
        owner, name = self.term(node.children[0], depth + 1), self._source.text(node.children[-1])
        element = terms.Element("element", None)
        match owner:
            case terms.TypeName(type_name) if name == "new":
                return terms.Function(terms.New(type_name, (element,)))
            case terms.TypeName(type_name) if not type_name.endswith(("s", "Util")):
                return terms.Function(terms.Call(element, name))
        return terms.Function(terms.Call(owner, name, (element,)))

    def _scan(self, body: Node) -> None:
        """Finds the variables and assignments. A change inside a loop counts from its start."""
        assignments: list[tuple[Node, int]] = []
        pending: list[tuple[Node, int, int | None]] = [(body, body.end_byte, None)]
        while pending:
            node, scope_end, loop_start = pending.pop()
            kind = node.type
            if kind in _SCOPES:
                scope_end = node.end_byte
                if kind in LOOPS and loop_start is None:
                    loop_start = node.start_byte
            if kind in ("assignment_expression", "update_expression"):
                assignments += [(part, loop_start or node.end_byte) for part in parts(node)[:1]]
            else:
                self._declare(node, kind, scope_end, body.end_byte)
            if kind != "class_body":
                inner = (child for child in node.named_children if child.child_count)
                pending += [(child, scope_end, loop_start) for child in inner]
        for declared in self._variables.values():
            declared.sort(key=attrgetter("start"))
        for target, offset in assignments:
            name = self._source.text(target)
            is_variable = name in self._parameters or self._variable(name, target.start_byte)
            if target.type == "identifier" and not is_variable:
                name = "this." + name
            self._targets.setdefault(name, []).append(target)
            self._changed_from[name] = min(offset, self._changed_from.get(name, offset))

    def _declare(self, node: Node, kind: str, scope_end: int, body_end: int) -> None:
        def add(name: Node | None, variable: _Variable) -> None:
            self._variables[self._source.text(name)].append(variable)

        if kind in ("local_variable_declaration", "resource"):
            for one in node.children_by_field_name("declarator") or [node]:
                value = one.child_by_field_name("value")
                local = _Variable(one.start_byte, scope_end, "local", self._type(node), value)
                add(one.child_by_field_name("name"), local)
        elif kind == "class_declaration":
            self._local_types.add(self._source.field(node, "name"))
        elif kind == "enhanced_for_statement":
            value = node.child_by_field_name("value")
            start = value.end_byte if value else node.start_byte
            add(node.child_by_field_name("name"), _Variable(start, scope_end, "element", "", value))
        elif kind == "lambda_expression":
            listed = node.children[0]
            names = [listed] if listed.type == "identifier" else parts(listed)
            sort = "element" if len(names) == 1 else "opaque"
            for name in names:
                declared = name.child_by_field_name("name") or name
                add(declared, _Variable(node.start_byte, scope_end, sort))
        elif kind == "catch_formal_parameter":
            add(node.child_by_field_name("name"), _Variable(node.start_byte, scope_end, "opaque"))
        elif kind in ("instanceof_expression", "type_pattern", "record_pattern_component"):
            is_named = kind != "instanceof_expression" or node.child_by_field_name("name")
            bound = self._source.text(node.children[-1]) if is_named else ""
            if bound not in self._patterns or node.start_byte < self._patterns[bound].start:
                self._patterns[bound] = _Variable(node.start_byte, body_end, "opaque")
