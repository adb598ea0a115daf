"""The static type of an expression."""

from collections.abc import Callable
from dataclasses import replace

from tree_sitter import Node

from javagist.java.declarations import METHODS
from javagist.java.resolution import library
from javagist.java.resolution.overloads import LAMBDA, NULL, parameter_type
from javagist.java.resolution.types import (
    INSIDE,
    Bindings,
    Type,
    Types,
    bindings_of,
    type_of,
    with_dimensions,
)
from javagist.java.resolution.units import Unit, dotted, has_modifier, is_type_body
from javagist.java.resolution.variables import local_variable, pattern_variables
from javagist.java.syntax import parts

_LITERALS = {"true": "boolean", "false": "boolean", "character_literal": "char"}
_LITERALS |= {
    "string_literal": "String",
    "class_literal": "Class",
    "instanceof_expression": "boolean",
}
_NUMBERS = ["int", "long", "float", "double"]
_TESTS = frozenset({"==", "!=", "<", ">", "<=", ">=", "&&", "||", "!"})


class Expressions:
    """`result_of` gives the type of a method invocation."""

    def __init__(self, types: Types, result_of: Callable[[Unit, Node], Type | None]) -> None:
        self._types, self._result_of = types, result_of
        self._known: dict[tuple[Unit, int], Type | None] = {}
        self._named_fields: dict[tuple[Unit, int], tuple[Unit, Node]] = {}

    def type(self, unit: Unit, node: Node | None) -> Type | None:
        """A name that is no variable gives the type that it names, as before a static call."""
        if node is None:
            return None
        if (unit, node.id) not in self._known:
            self._known[unit, node.id] = None
            self._known[unit, node.id] = self._work_out(unit, node)
        return self._known[unit, node.id]

    def field(self, unit: Unit, use: Node) -> tuple[Unit, Node] | None:
        """The declarator, component or enum constant that a name or a field access stands for."""
        self.type(unit, use)
        return self._named_fields.get((unit, use.id))

    def enclosing(self, unit: Unit, node: Node) -> list[Type]:
        """The types around the node, innermost first."""
        bodies = (scope for scope in unit.ancestors(node) if is_type_body(scope))
        return [type_of(unit.declaration(body.parent)) for body in bodies if body.parent]

    def superclass(self, one: Type) -> Type | None:
        is_interface_only = (
            one.declaration
            and one.declaration.node.type == "class_declaration"
            and (not one.declaration.node.child_by_field_name("superclass"))
        )
        return None if is_interface_only else next(self._types.supertypes(one), None)

    def _work_out(self, unit: Unit, node: Node) -> Type | None:
        def child(name: str) -> Type | None:
            return self.type(unit, node.child_by_field_name(name))

        match kind := node.type:
            case "identifier":
                return self._name(unit, node)
            case "this":
                return next(iter(self.enclosing(unit, node)), None)
            case "super":
                return next(map(self.superclass, self.enclosing(unit, node)), None)
            case "field_access":
                return self._access(unit, node)
            case "method_invocation":
                return self._result_of(unit, node)
            case "object_creation_expression" if node.children[-1].type == "class_body":
                return type_of(unit.declaration(node))
            case "object_creation_expression" | "cast_expression":
                written = node.children_by_field_name("type")
                return self._types.written(unit, written[0]) if len(written) == 1 else None
            case "array_creation_expression":
                element = self._types.written(unit, node.child_by_field_name("type"))
                sizes = node.children_by_field_name("dimensions")
                count = sum(
                    1 if n.type == "dimensions_expr" else unit.source.text(n).count("[")
                    for n in sizes
                )
                return element and replace(element, dimensions=count)
            case "array_access":
                return library.element_type(child("array"))
            case "parenthesized_expression" | "assignment_expression" | "update_expression":
                return self.type(unit, next(iter(parts(node)), None))
            case "ternary_expression":
                sides = {child("consequence"), child("alternative")} - {NULL}
                return sides.pop() if len(sides) == 1 else None
            case "binary_expression" | "unary_expression":
                operands = [self.type(unit, part) for part in parts(node)]
                return _operation(unit.source.field(node, "operator"), operands)
            case "lambda_expression" | "method_reference":
                return LAMBDA
            case "null_literal":
                return NULL
            case _ if kind in _LITERALS:
                return Type(_LITERALS[kind])
            case _ if kind.endswith("integer_literal"):
                return Type("long" if unit.source.text(node)[-1] in "lL" else "int")
            case _ if kind.endswith("floating_point_literal"):
                return Type("float" if unit.source.text(node)[-1] in "fF" else "double")
        return self._types.written(unit, node)

    def _name(self, unit: Unit, use: Node) -> Type | None:
        name = unit.source.text(use)
        patterns: list[Type | None] = []
        for scope in unit.ancestors(use):
            if declared := local_variable(unit, scope, use):
                return self._declared(unit, declared)
            if scope.type in METHODS:
                patterns += [
                    self._declared(unit, one) for one in pattern_variables(unit, scope, use)
                ]
            if is_type_body(scope) and scope.parent:
                owner = type_of(unit.declaration(scope.parent))
                if fields := self._fields(owner, name, None if patterns else (unit, use.id)):
                    return _agreed(patterns + fields)
                if not patterns and not name[:1].isupper() and self._may_inherit_fields(owner):
                    return None
        if patterns:
            return _agreed(patterns)
        for qualifier in unit.static_imports.get(name, []) + unit.static_imports.get("*", []):
            imported = self._types.absolute(unit, qualifier.split("."))
            if imported and (fields := self._fields(imported, name, (unit, use.id))):
                return fields[0]
        found = self._types.named(unit, use, name)
        # Any other name is a package, or a field of a library's class.
        is_type_name = name[:1].isupper() and not name.isupper()
        return found if found and (found.declaration or is_type_name) else None

    def _access(self, unit: Unit, node: Node) -> Type | None:
        name, owner = (
            unit.source.field(node, "field"),
            self.type(unit, node.child_by_field_name("object")),
        )
        if owner is None:
            return self._types.absolute(unit, dotted(unit.source, node).split("."))
        if name == "this":
            return owner
        if owner.dimensions:
            return Type("int")
        fields = self._fields(owner, name, (unit, node.id))
        return fields[0] if fields else self._types.member_type(owner, name)

    def _may_inherit_fields(self, owner: Type) -> bool:
        ancestors = self._types.hierarchy(owner)
        is_class = owner.declaration is not None and self.superclass(owner) is not None
        return is_class and any(
            not one.declaration and one.name not in library.MEMBERS for one in ancestors
        )

    def _fields(self, owner: Type, name: str, use: tuple[Unit, int] | None) -> list[Type | None]:
        """The type of the field, or nothing if there is none. A `use` is noted as naming it."""
        for ancestor in self._types.hierarchy(owner):
            declaration = ancestor.declaration
            if declaration and (field := declaration.fields.get(name)):
                if ancestor != owner and field.parent and has_modifier(field.parent, "private"):
                    return []
                if use:
                    self._named_fields[use] = declaration.unit, field
                if field.type == "enum_constant":
                    return [ancestor]
                is_own = ancestor == owner and not owner.arguments
                return [
                    self._declared(
                        declaration.unit, field, INSIDE if is_own else bindings_of(ancestor)
                    )
                ]
        return []

    def _declared(self, unit: Unit, declared: Node, bindings: Bindings = INSIDE) -> Type | None:
        match declared.type:
            case "identifier":
                return None
            case "formal_parameter" | "spread_parameter":
                return parameter_type(self._types, unit, declared, bindings)
            case "instanceof_expression":
                return self._types.written(unit, declared.child_by_field_name("right"))
            case "type_pattern" | "record_pattern_component":
                is_inferred = unit.source.text(parts(declared)[0]) == "var"
                return None if is_inferred else self._types.written(unit, parts(declared)[0])
            case "catch_formal_parameter":
                caught = [parts(part) for part in parts(declared) if part.type == "catch_type"]
                return (
                    self._types.written(unit, caught[0][0]) if [*map(len, caught)] == [1] else None
                )
        holder = declared.parent if declared.type == "variable_declarator" else declared
        written = holder.child_by_field_name("type") if holder else None
        if unit.source.text(written) != "var":
            return with_dimensions(self._types.written(unit, written, bindings), unit, declared)
        value = self.type(unit, declared.child_by_field_name("value"))
        return library.element_type(value) if declared.type == "enhanced_for_statement" else value


def _agreed(readings: list[Type | None]) -> Type | None:
    return readings[0] if len(set(readings)) == 1 else None


def _operation(operator: str, operands: list[Type | None]) -> Type | None:
    if operator in _TESTS:
        return Type("boolean")
    if operator == "+" and library.STRING in operands:
        return library.STRING
    names = [
        one.name if one else ""
        for one in (operands[:1] if operator in ("<<", ">>", ">>>") else operands)
    ]
    if not set(names) <= {*_NUMBERS, "byte", "short", "char"}:
        return None
    return Type(
        max((name for name in _NUMBERS if name in names), key=_NUMBERS.index, default="int")
    )
