"""Type names to types, and types to their supertypes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from tree_sitter import Node

from javagist.java.declarations import TYPES
from javagist.java.resolution.units import FindType, TypeDeclaration, Unit, is_type_body
from javagist.java.syntax import parts

_PRIMITIVES = frozenset({"integral_type", "floating_point_type", "boolean_type", "void_type"})


@dataclass(frozen=True)
class Type:
    """Without a declaration it is a primitive, or a library's type known by its simple name."""

    name: str
    declaration: TypeDeclaration | None = None
    arguments: tuple["Type | None", ...] = ()
    dimensions: int = 0

    @property
    def erasure(self) -> "Type":
        return replace(self, arguments=()) if self.arguments else self


class Bindings(NamedTuple):
    """What type variables stand for. Seen from outside, one that is not listed is unknown."""

    values: Mapping[str, Type | None]
    is_inside: bool = False


INSIDE = Bindings({}, is_inside=True)
"""Within its own scope, a type variable has the members of its bound."""
OBJECT = Type("Object")


def type_of(declaration: TypeDeclaration) -> Type:
    return Type(declaration.name, declaration)


class Types:
    """Remembers supertypes, so one serves only while no file changes."""

    def __init__(self, find: FindType, knows_all: bool) -> None:
        """Unless it `knows_all` files, a type in the asker's package may hide a wildcard's."""
        self._knows_all = knows_all
        self._find = find
        self._hierarchies: dict[Type, list[Type]] = {}

    def written(self, unit: Unit, node: Node | None, bindings: Bindings = INSIDE) -> Type | None:
        """The type that a type node stands for."""
        if node is None or not (inner := parts(node) or [node]):
            return None
        match node.type:
            case kind if kind in _PRIMITIVES:
                return Type(unit.source.text(node))
            case "type_identifier" | "identifier":
                return self.named(unit, node, unit.source.text(node), bindings)
            case "array_type":
                return with_dimensions(self.written(unit, inner[0], bindings), unit, node)
            case "generic_type":
                raw = self.written(unit, inner[0], bindings)
                arguments = tuple(self.written(unit, one, bindings) for one in parts(inner[-1]))
                return raw and replace(raw, arguments=arguments)
            case "scoped_type_identifier":
                names = _segments(unit, node)
                return self.qualified(unit, node, names) or Type(names[-1])
            case "annotated_type":
                return self.written(unit, inner[-1], bindings)
            case "wildcard" if any(child.type == "extends" for child in node.children):
                return self.written(unit, inner[-1], bindings)
        return None

    def named(self, unit: Unit, at: Node, name: str, bindings: Bindings = INSIDE) -> Type | None:
        """The simple name as Java's scopes see it from `at`."""
        for scope in unit.ancestors(at):
            for variable in type_variables(scope):
                if variable_name(unit, variable) == name:
                    return self._variable(unit, variable, bindings)
            if is_type_body(scope) and scope.parent:
                if member := self.member_type(type_of(unit.declaration(scope.parent)), name):
                    return member
            elif scope.type in ("block", "constructor_body", "program"):
                for local in scope.named_children:
                    if local.type in TYPES and unit.source.field(local, "name") == name:
                        return type_of(unit.declaration(local))
        for qualifier in unit.imports.get(name, ()):
            return self.absolute(unit, [*qualifier.split("."), name]) or Type(name)
        for qualifier in [unit.package, *(unit.imports.get("*", ()) if self._knows_all else ())]:
            if found := self.absolute(unit, [*qualifier.split("."), name]):
                return found
        return Type(name)

    def qualified(self, unit: Unit, at: Node, names: list[str]) -> Type | None:
        """`Outer.Inner` or `some.package.Outer`, if it is in the workspace."""
        found = self.named(unit, at, names[0])
        if found is None or found.declaration is None:
            return self.absolute(unit, names)
        for name in names[1:]:
            found = found and self.member_type(found, name)
        return found

    def absolute(self, unit: Unit, names: list[str]) -> Type | None:
        for length in range(len(names) - 1, 0, -1):
            if declaration := self._find(".".join(names[:length]), names[length], unit):
                found: Type | None = type_of(declaration)
                for name in names[length + 1 :]:
                    found = found and self.member_type(found, name)
                return found
        return None

    def member_type(self, owner: Type, name: str) -> Type | None:
        if owner.declaration and name in owner.declaration.member_types:
            return type_of(owner.declaration.member_types[name])
        for ancestor in self.hierarchy(owner):
            if ancestor.declaration and name in ancestor.declaration.member_types:
                return type_of(ancestor.declaration.member_types[name])
        return None

    def hierarchy(self, start: Type) -> list[Type]:
        """The type and its supertypes: each before its own, and classes before interfaces."""
        if start not in self._hierarchies:
            self._hierarchies[start] = [start]  # Half-typed code may extend itself.
            found = [start]
            for supertype in self.supertypes(start):
                found += self.hierarchy(supertype)
            last = {one.erasure: index for index, one in enumerate(found)}
            distinct = [found[index] for index in sorted(last.values())]
            self._hierarchies[start] = [start, *sorted(distinct[1:], key=is_interface)]
        return self._hierarchies[start]

    def supertypes(self, subtype: Type) -> Iterator[Type]:
        declaration = subtype.declaration
        if declaration is None or subtype.dimensions:
            return
        unit, node = declaration.unit, declaration.node
        if node.type == "enum_constant":
            owners = [one for one in unit.ancestors(node) if one.type == "enum_declaration"]
            yield type_of(unit.declaration(owners[0])) if owners else Type("?")
        elif node.type == "enum_declaration":
            yield Type("Enum")
        for written in declaration.supertype_nodes:
            yield self.written(unit, written, bindings_of(subtype)) or Type("?")

    def _variable(self, unit: Unit, variable: Node, bindings: Bindings) -> Type | None:
        if not bindings.is_inside:
            return bindings.values.get(variable_name(unit, variable))
        bounds = [part for part in parts(variable) if part.type == "type_bound"]
        if not bounds:
            return OBJECT
        return (
            self.written(unit, parts(bounds[0])[0], Bindings({}))
            if len(parts(bounds[0])) == 1
            else None
        )


def bindings_of(owner: Type) -> Bindings:
    assert owner.declaration is not None
    unit = owner.declaration.unit
    names = [variable_name(unit, one) for one in type_variables(owner.declaration.node)]
    return Bindings(dict(zip(names, owner.arguments, strict=False)))


def type_variables(declaration: Node) -> list[Node]:
    listed = declaration.child_by_field_name("type_parameters")
    return parts(listed) if listed else []


def variable_name(unit: Unit, variable: Node) -> str:
    names = (part for part in parts(variable) if part.type == "type_identifier")
    return unit.source.text(next(names, None))


def with_dimensions(element: Type | None, unit: Unit, node: Node) -> Type | None:
    """Adds the brackets that `node` has."""
    count = unit.source.field(node, "dimensions").count("[")
    return replace(element, dimensions=element.dimensions + count) if element and count else element


def is_interface(one: Type) -> bool:
    return one.declaration is not None and one.declaration.node.type == "interface_declaration"


def _segments(unit: Unit, node: Node) -> list[str]:
    if node.type == "type_identifier":
        return [unit.source.text(node)]
    kept = ("type_identifier", "scoped_type_identifier", "generic_type")
    return [name for part in parts(node) if part.type in kept for name in _segments(unit, part)]
