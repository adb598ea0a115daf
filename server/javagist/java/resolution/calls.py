"""From a call, a method reference or `new` to the declaration that it reaches."""

from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from javagist.java.declarations import Method, methods
from javagist.java.resolution import library
from javagist.java.resolution.expressions import Expressions
from javagist.java.resolution.overloads import Candidate, choose, declared, overrides
from javagist.java.resolution.types import Type, Types, bindings_of, is_interface, with_dimensions
from javagist.java.resolution.units import FindType, Unit, has_modifier
from javagist.java.syntax import Source, parts

_TYPE_WRAPPERS = ("generic_type", "scoped_type_identifier")
_CALLS = ("method_invocation", "object_creation_expression", "explicit_constructor_invocation")

_MANY_MEMBERS = 1000
"""Among more, to search for each method in turn would cost more than to index them all."""


class Target(NamedTuple):
    method: Method
    unit: Unit
    inherits_doc: bool
    """Whether it overrides a method that has a doc comment, or a library's, which likely has."""

    @property
    def location(self) -> str:
        return self.unit.location


def call_at(unit: Unit, offset: int) -> tuple[Node, Node] | None:
    """The name under the cursor and the call that it names."""
    root = unit.source.tree.root_node
    for start in (offset, max(offset - 1, 0)):
        name = root.descendant_for_byte_range(start, start + 1)
        if name is None or name.type not in (
            "identifier",
            "type_identifier",
            "this",
            "super",
            "new",
        ):
            continue
        named, call = name, name.parent
        while call and call.type in _TYPE_WRAPPERS and name.end_byte >= _raw(call).end_byte:
            named, call = call, call.parent
        if call and call.type == "method_reference" and named == call.children[-1]:
            return name, call
        fields = ("name", "type", "constructor")
        if call and call.type in _CALLS and named in map(call.child_by_field_name, fields):
            return name, call
    return None


def resolve(unit: Unit, call: Node, find: FindType, *, knows_all: bool = True) -> Target | None:
    try:
        resolver = Resolver(Types(find, knows_all))
        found = resolver.target(unit, call)
        method = found and method_of(found)
        if found is None or method is None:
            return None
        return Target(method, found.unit, resolver.inherits_doc(found, method))
    except RecursionError:  # A chain of hundreds of calls.
        return None


class Resolver:
    """Calls and the types of expressions, each of which depends on the other."""

    def __init__(self, types: Types) -> None:
        self._types = types
        self.expressions = Expressions(self._types, self._result)

    def target(self, unit: Unit, call: Node) -> Candidate | None:
        if call.has_error:
            return None
        if call.type == "method_reference":
            return self._referenced(unit, call)
        candidates, is_open = self._candidates(unit, call)
        listed = call.child_by_field_name("arguments")
        if not candidates or listed is None:
            return None
        if not _reaches_protected(call):
            candidates = [
                one
                for one in candidates
                if one.unit.package == unit.package or not has_modifier(one.node, "protected")
            ]
        arguments = [self.expressions.type(unit, one) for one in parts(listed)]
        return choose(self._types, candidates, arguments, is_open=is_open)

    def inherits_doc(self, found: Candidate, method: Method) -> bool:
        if method.is_constructor or {"static", "private"} & set(method.modifiers):
            return False
        ancestors = self._types.hierarchy(found.owner)[1:]
        uppers = (one for owner in ancestors for one in declared(self._types, owner, method.name))
        overridden = [method_of(upper) for upper in uppers if overrides(found, upper)]
        top = next(filter(None, reversed(overridden)), method)
        known = (library.MEMBERS.get(one.name, ()) for one in ancestors if not one.declaration)
        is_from_library = "Override" in top.annotations or any(
            method.name in names for names in (library.OBJECT_METHODS, *known)
        )
        return is_from_library or any(upper and upper.doc_nodes for upper in overridden)

    def _candidates(self, unit: Unit, call: Node) -> tuple[list[Candidate], bool]:
        """Also whether a library's supertype may have more."""
        if call.type != "method_invocation":
            constructors = self._constructors(unit, call)
            # A record also has a constructor that is not written down.
            records = (one.owner.declaration for one in constructors)
            return constructors, any(record and record.components for record in records)
        name = unit.source.field(call, "name")
        if receiver := self._receiver(unit, call):
            return self._members(receiver, name, unit)
        if call.child_by_field_name("object"):
            return [], True
        for owner in self.expressions.enclosing(unit, call):
            candidates, is_open = self._members(owner, name, unit)
            if candidates or is_open:
                return candidates, is_open
        qualifiers = unit.static_imports.get(name) or unit.static_imports.get("*", [])
        owners = [self._types.absolute(unit, qualifier.split(".")) for qualifier in qualifiers]
        imported = [one for owner in owners if owner for one in self._members(owner, name, unit)[0]]
        return [one for one in imported if has_modifier(one.node, "static")], None in owners

    def _receiver(self, unit: Unit, call: Node) -> Type | None:
        written = call.child_by_field_name("object")
        receiver = self.expressions.type(unit, written)
        is_qualified_super = any(c.type == "super" and c != written for c in call.children)
        if receiver and is_qualified_super and receiver in self.expressions.enclosing(unit, call):
            return self.expressions.superclass(receiver)
        return receiver

    def _constructors(self, unit: Unit, call: Node) -> list[Candidate]:
        if call.type == "explicit_constructor_invocation":
            made = self.expressions.type(unit, call.child_by_field_name("constructor"))
        elif call.children[0].type == "new":
            made = self._types.written(unit, call.child_by_field_name("type"))
        else:
            return []
        return self._visible(declared(self._types, made, ""), unit) if made else []

    def _members(self, owner: Type, name: str, asker: Unit) -> tuple[list[Candidate], bool]:
        found: list[Candidate] = []
        is_open = bool(owner.dimensions)
        for ancestor in [] if owner.dimensions else self._types.hierarchy(owner):
            if ancestor.declaration is None:
                is_open |= name in library.MEMBERS.get(ancestor.name, (name,))
            own = declared(self._types, ancestor, name)
            if _has_unwritten_accessor(ancestor, name, own):
                return self._visible(found + own, asker), True
            inherited = [one for one in own if ancestor == owner or _is_inherited(one)]
            found += [one for one in inherited if not any(overrides(lower, one) for lower in found)]
        return self._visible(found, asker), is_open or name in library.OBJECT_METHODS

    def _visible(self, candidates: list[Candidate], asker: Unit) -> list[Candidate]:
        def is_visible(one: Candidate) -> bool:
            if has_modifier(one.node, "private"):
                return one.unit is asker
            is_open = has_modifier(one.node, "public") or has_modifier(one.node, "protected")
            is_member_of_interface = is_interface(one.owner) or one.node.type.startswith(
                "annotation"
            )
            return is_open or is_member_of_interface or one.unit.package == asker.package

        return list(filter(is_visible, candidates))

    def _referenced(self, unit: Unit, reference: Node) -> Candidate | None:
        """Its arguments are not in sight, so only a name without overloads is certain."""
        owner = self.expressions.type(unit, reference.children[0])
        name = unit.source.text(reference.children[-1])
        if owner is None or owner.dimensions:
            return None
        if name == "new":
            candidates = self._visible(declared(self._types, owner, ""), unit)
        else:
            candidates, is_open = self._members(owner, name, unit)
            candidates = [] if is_open else candidates
        return candidates[0] if len(candidates) == 1 else None

    def _result(self, unit: Unit, call: Node) -> Type | None:
        name = unit.source.field(call, "name")
        candidates, is_open = self._candidates(unit, call)
        if candidates:
            # Overloads that agree on the result need not be told apart.
            chosen = self.target(unit, call)
            results = {self._declared_result(one) for one in ([chosen] if chosen else candidates)}
            return results.pop() if len(results) == 1 and (chosen or not is_open) else None
        around = iter(self.expressions.enclosing(unit, call))
        receiver = (
            self._receiver(unit, call) if call.child_by_field_name("object") else next(around, None)
        )
        for ancestor in self._types.hierarchy(receiver) if receiver else ():
            declaration = ancestor.declaration
            for component in declaration.components if declaration else ():
                if declaration and declaration.unit.source.field(component, "name") == name:
                    written = component.child_by_field_name("type")
                    return self._types.written(declaration.unit, written, bindings_of(ancestor))
            if result := library.result_type(ancestor, name):
                return result
        return None

    def _declared_result(self, one: Candidate) -> Type | None:
        written = one.node.child_by_field_name("type")
        result = self._types.written(one.unit, written, bindings_of(one.owner))
        return with_dimensions(result, one.unit, one.node)


def _is_inherited(one: Candidate) -> bool:
    is_interfaces_own = is_interface(one.owner) and has_modifier(one.node, "static")
    return not is_interfaces_own and not has_modifier(one.node, "private")


def _has_unwritten_accessor(owner: Type, name: str, written: list[Candidate]) -> bool:
    record = owner.declaration
    names = [record.unit.source.field(one, "name") for one in record.components] if record else []
    return name in names and all(one.parameters for one in written)


def _reaches_protected(call: Node) -> bool:
    """From another package, only a subclass's calls on itself are sure to."""
    if call.type == "object_creation_expression":
        return call.children[-1].type == "class_body"
    receiver = call.child_by_field_name("object")
    return receiver is None or receiver.type in ("this", "super")


def method_of(candidate: Candidate) -> Method | None:
    source, node = candidate.unit.source, candidate.node
    if node.parent and node.parent.child_count > _MANY_MEMBERS:
        return _all_methods(source).get(node)
    found = methods(source, node.start_byte, node.start_byte)
    return next((method for method in found if method.node == node), None)


@lru_cache(maxsize=2)
def _all_methods(source: Source) -> dict[Node, Method]:
    return {method.node: method for method in methods(source)}


def _raw(written: Node) -> Node:
    """A type without its arguments."""
    return written.children[0] if written.type == "generic_type" else written
