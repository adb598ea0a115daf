"""Finds the declaration of a local variable or parameter within one syntactic scope."""

from collections.abc import Iterator

from tree_sitter import Node

from javagist.java.declarations import METHODS
from javagist.java.resolution.units import Unit
from javagist.java.syntax import descendants, parts

_PATTERNS = ("instanceof_expression", "type_pattern", "record_pattern_component")


def local_variable(unit: Unit, scope: Node, use: Node) -> Node | None:
    """The node that declares the name at `use`, if `scope` itself brings it into scope there."""
    name = unit.source.text(use)
    for declared in _declared_by(scope, use):
        if declared.start_byte < use.start_byte and declared_name(unit, declared) == name:
            return declared
    return None


def pattern_variables(unit: Unit, member: Node, use: Node) -> list[Node]:
    """The earlier patterns of that name. Which of them is in scope is not worked out."""
    name = unit.source.text(use)
    return [
        node
        for node in descendants(member, ("class_body",))
        if node.type in _PATTERNS
        and node.end_byte <= use.start_byte
        and declared_name(unit, node) == name
    ]


def declared_name(unit: Unit, declared: Node) -> str:
    if declared.type == "identifier":
        return unit.source.text(declared)
    if declared.type == "spread_parameter":
        return unit.source.field(parts(declared)[-1], "name")
    if declared.type in _PATTERNS[1:]:
        return unit.source.text(declared.children[-1])
    return unit.source.field(declared, "name")


def _declared_by(scope: Node, use: Node) -> Iterator[Node]:
    kind = scope.type
    if kind in METHODS or kind == "lambda_expression":
        for listed in scope.children_by_field_name("parameters"):
            yield from [listed] if listed.type == "identifier" else parts(listed)
    elif kind == "enhanced_for_statement":
        if any(body.start_byte <= use.start_byte for body in scope.children_by_field_name("body")):
            yield scope
    elif kind == "catch_clause":
        yield from parts(scope)[:1]
    elif kind == "try_with_resources_statement":
        if any(use.end_byte <= body.end_byte for body in scope.children_by_field_name("body")):
            yield from (
                one for listed in scope.children_by_field_name("resources") for one in parts(listed)
            )
    else:
        groups = parts(scope) if kind == "switch_block" else [scope]
        for statement in (child for group in groups for child in group.named_children):
            if statement.type == "local_variable_declaration":
                yield from statement.children_by_field_name("declarator")
