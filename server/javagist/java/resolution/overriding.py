"""Whether a method overrides another, for those that do not say so with `@Override`."""

from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from javagist.java.declarations import Method
from javagist.java.resolution import jdk
from javagist.java.resolution.library import BOXES
from javagist.java.resolution.overloads import candidate, formals, overrides
from javagist.java.resolution.types import OBJECT, Type, Types, is_interface, type_of
from javagist.java.resolution.units import FindType, TypeDeclaration, Unit, has_modifier

_PROTECTED_IN_OBJECT = ("clone", "finalize")
"""An interface has only the public methods of `Object`."""


class Overriding:
    """For the methods of one file. It knows the project's supertypes and the JDK's."""

    def __init__(self, unit: Unit, find: FindType) -> None:
        self._unit, self._types = unit, Types(find, knows_all=True)
        self._ancestries: dict[tuple[Node, bool], _Ancestry] = {}

    def is_marked_or_found(self, method: Method) -> bool:
        """On a record's accessor, `@Override` need not mean that anything is overridden."""
        owner = method.owner_node and self._unit.declaration(method.owner_node)
        components = (method.source.field(one, "name") for one in owner.components) if owner else ()
        is_accessor = method.name in components and not method.parameters
        return ("Override" in method.annotations and not is_accessor) or self(method)

    def __call__(self, method: Method) -> bool:
        is_own = method.is_constructor or {"static", "private"} & set(method.modifiers)
        if is_own or method.owner_node is None:
            return False
        in_interface = method.owner_node.type == "interface_declaration"
        has_object = not (in_interface and method.name in _PROTECTED_IN_OBJECT)
        try:
            return self._overrides(self._ancestry(method.owner_node, has_object), method)
        except RecursionError:  # Hundreds of types, each extending the last.
            return False

    def _ancestry(self, node: Node, has_object: bool) -> "_Ancestry":
        if (key := (node, has_object)) not in self._ancestries:
            owner = type_of(self._unit.declaration(node))
            ancestors = [*self._types.hierarchy(owner)[1:], *[OBJECT] * has_object]
            written = [(one, one.declaration) for one in ancestors if one.declaration]
            users = [self._unit, *(declaration.unit for _, declaration in written)]
            libraries = [one for one in ancestors if one.declaration is None]
            self._ancestries[key] = _Ancestry(owner, written, jdk.Inherited(libraries, users))
        return self._ancestries[key]

    def _overrides(self, ancestry: "_Ancestry", method: Method) -> bool:
        """Parameters' types are looked up last, and only where their numbers agree."""
        name = method.name
        signatures = ancestry.from_jdk.signatures(name)
        uppers = [
            (ancestor, node)
            for ancestor, declaration in ancestry.written
            for node in declaration.methods.get(name, ())
            if self._is_inherited(ancestor, declaration.unit, node)
        ]
        if not uppers and not signatures:
            return False
        arity = len(formals(method.node))
        uppers = [(ancestor, node) for ancestor, node in uppers if len(formals(node)) == arity]
        signatures = [one for one in signatures if len(one) == arity]
        if not uppers and not signatures:
            return False
        lower = candidate(self._types, ancestry.owner, method.node)
        return any(_matches(lower.parameters, one) for one in signatures) or any(
            overrides(lower, candidate(self._types, *upper)) for upper in uppers
        )

    def _is_inherited(self, ancestor: Type, unit: Unit, method: Node) -> bool:
        if has_modifier(method, "private") or has_modifier(method, "static"):
            return False
        is_open = has_modifier(method, "public") or has_modifier(method, "protected")
        return is_open or is_interface(ancestor) or unit.package == self._unit.package


class _Ancestry(NamedTuple):
    owner: Type
    written: list[tuple[Type, TypeDeclaration]]
    """The supertypes that the project declares."""
    from_jdk: jdk.Inherited


def _matches(ours: Sequence[Type | None], theirs: Sequence[Type | None]) -> bool:
    """By simple names, which are all that is known of the JDK's types."""

    def is_same(one: Type | None, other: Type | None) -> bool:
        if one is None or other is None:
            known = one or other
            return known is None or bool(known.dimensions) or known.name not in BOXES
        return (one.name, one.dimensions) == (other.name, other.dimensions)

    return all(map(is_same, ours, theirs))
