"""What the project and the JDK say of the members and exceptions that a comment names."""

from collections.abc import Iterator

from tree_sitter import Node

from javagist.java.declarations import TYPES, Method
from javagist.java.resolution import jdk
from javagist.java.resolution.library import MEMBERS, OBJECT_METHODS
from javagist.java.resolution.types import Types, type_of
from javagist.java.resolution.units import FindType, TypeDeclaration, Unit

_ALWAYS_THERE = OBJECT_METHODS | {"wait", "notify", "notifyAll"}


class Surroundings:
    """For the methods of one file. Other files are read only when a question needs them."""

    def __init__(self, unit: Unit, find: FindType) -> None:
        self._unit, self._types = unit, Types(find, knows_all=True)

    def lineage(self, method: Method, exception: str) -> list[str]:
        """The simple names of a class and its superclasses, as far as they are known."""
        first, *rest = names = exception.split(".")
        if rest:
            found = self._types.qualified(self._unit, method.node, names)
        else:
            found = self._types.named(self._unit, method.node, first)
        if found is None and not rest:
            return []
        known = self._types.hierarchy(found) if found else []
        users = [one.declaration.unit for one in known if one.declaration][-1:] or [self._unit]
        outside = [one.name for one in known if not one.declaration][:1] if found else [exception]
        inherited = [name for one in outside for name in jdk.ancestors(one, users)]
        return [*(one.name for one in known or ()), *inherited] or names[-1:]

    def members(self, method: Method, name: str) -> Iterator[list[Node] | None]:
        """For each type in scope, its members of that name; None where one may be out of sight."""
        scopes = [node for node in self._unit.ancestors(method.node) if node.type in TYPES]
        if method.is_local or name in _ALWAYS_THERE or not scopes:
            yield None
        for scope in scopes:
            owner = self._unit.declaration(scope)
            yield _declared(owner, name)
            for upper in self._types.hierarchy(type_of(owner))[1:]:
                if upper.declaration:
                    yield _declared(upper.declaration, name)
                elif name in MEMBERS.get(upper.name, (name,)):
                    yield None


def _declared(owner: TypeDeclaration, name: str) -> list[Node] | None:
    """Lombok adds members, and a record has some that are not written."""
    is_implied = name in owner.fields or name in owner.member_types
    is_implied |= name == owner.name and (bool(owner.components) or "" not in owner.methods)
    if is_implied or owner.node.has_error or b"import lombok" in owner.unit.source.data:
        return None
    return owner.methods.get("" if name == owner.name else name, [])
