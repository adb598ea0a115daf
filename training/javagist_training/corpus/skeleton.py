"""A type's code cut down to what its summary depends on, for a corpus row and for a rater."""

from collections import Counter

from tree_sitter import Node

from javagist.java.declarations import TypeDefinition

_MAX_OF_A_KIND = 10
_MAX_FIELD_BYTES = 300
_CUT = "/* ... */"


def skeleton(definition: TypeDefinition) -> str:
    """Its header and its first members, without comments or bodies. It gives the same tree."""
    data = definition.source.data

    def header(node: Node) -> str:
        """Up to the body, or to a long initialiser."""
        body, end = node.child_by_field_name("body"), f"{{ {_CUT} }}"
        declarator = node.child_by_field_name("declarator")
        if declarator and node.end_byte - node.start_byte > _MAX_FIELD_BYTES:
            body, end = declarator.child_by_field_name("value"), f"{_CUT} value;"
        cut = data[node.start_byte : body.start_byte if body else node.end_byte]
        return " ".join(cut.decode(errors="replace").split(" " if b"//" in cut else None)) + (
            f" {end}" if body else ""
        )

    counts = Counter[str]()
    constants: list[str] = []
    members: list[str] = []
    for member in definition.members:
        counts[member.type] += 1
        if counts[member.type] <= _MAX_OF_A_KIND:
            (constants if member.type == "enum_constant" else members).append(header(member))
    lines = [", ".join(constants) + ";"] * (definition.node.type == "enum_declaration") + members
    lines += [_CUT] * any(count > _MAX_OF_A_KIND for count in counts.values())
    opening = header(definition.node).removesuffix(f" {_CUT} }}")
    return "\n    ".join([opening, *lines]) + "\n}"
