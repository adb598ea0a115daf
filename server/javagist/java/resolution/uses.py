"""From the name of a type or a field, where it is used, to its declaration."""

from typing import NamedTuple

from tree_sitter import Node

from javagist.java.declarations import Declaration, declarations
from javagist.java.resolution.calls import Resolver
from javagist.java.resolution.types import Type, Types
from javagist.java.resolution.units import FindType, Unit, dotted

_ANNOTATIONS = ("annotation", "marker_annotation")
_BINDERS = frozenset(
    {"inferred_parameters", "type_pattern", "record_pattern_component", "type_parameter"}
    | {"labeled_statement", "break_statement", "continue_statement"}
)
"""An identifier right inside one of these is being declared, or is a label."""


class Used(NamedTuple):
    declaration: Declaration
    unit: Unit


def use_at(unit: Unit, offset: int) -> Node | None:
    """The name under the cursor, if it may stand for a type or a field."""
    root = unit.source.tree.root_node
    for start in (offset, max(offset - 1, 0)):
        name = root.descendant_for_byte_range(start, start + 1)
        if name and name.parent and name.type in ("identifier", "type_identifier"):
            return name if _is_use(name, name.parent) else None
    return None


def resolve_use(unit: Unit, name: Node, find: FindType, *, knows_all: bool = True) -> Used | None:
    """None unless it is certain, and in the workspace."""
    try:
        reached = _reached(unit, name, Types(find, knows_all))
    except RecursionError:  # A chain of hundreds of calls.
        return None
    if reached is None:
        return None
    home, node = reached
    wanted = node.parent if node.type == "variable_declarator" else node
    found = declarations(home.source, node.start_byte, node.start_byte)
    return next((Used(one, home) for one in found if one.node == wanted), None)


def _is_use(name: Node, parent: Node) -> bool:
    if parent.type in (*_ANNOTATIONS, "scoped_identifier"):
        return True
    if parent.type == "method_reference":
        return name == parent.children[0]
    if parent.type in _BINDERS:
        return name.type == "type_identifier" and parent.type != "type_parameter"
    return name not in map(parent.child_by_field_name, ("name", "key", "parameters"))


def _reached(unit: Unit, name: Node, types: Types) -> tuple[Unit, Node] | None:
    expressions, parent, text = Resolver(types).expressions, name.parent, unit.source.text(name)
    assert parent is not None
    whole = parent if name == parent.children[-1] and parent.child_count > 1 else name
    found: Type | None
    if parent.type == "scoped_identifier":
        names = dotted(unit.source, whole).split(".")
        found = types.absolute(unit, names) or types.qualified(unit, name, names)
    elif parent.type in _ANNOTATIONS or name.type == "type_identifier":
        found = types.written(unit, whole if parent.type == "scoped_type_identifier" else name)
    elif parent.type == "switch_label" and (switched := _switched(unit, parent)):
        enum = expressions.type(unit, switched)
        if enum and enum.declaration:
            constant = enum.declaration.fields.get(text)
            return constant and (enum.declaration.unit, constant)
        return expressions.field(unit, name) if enum else None
    else:
        use = whole if parent.type == "field_access" else name
        if field := expressions.field(unit, use):
            return field
        found = expressions.type(unit, use)
    if found and found.declaration and found.name == text:
        return found.declaration.unit, found.declaration.node
    return None


def _switched(unit: Unit, label: Node) -> Node | None:
    switches = (node for node in unit.ancestors(label) if node.type == "switch_expression")
    return next((node.child_by_field_name("condition") for node in switches), None)
