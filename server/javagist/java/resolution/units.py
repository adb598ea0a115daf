"""A file and its type declarations, read lazily. Nothing here depends on any other file."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from tree_sitter import Node

from javagist.java.declarations import CONSTRUCTORS, TYPES, methods_by_name
from javagist.java.syntax import Source, parts

# A pattern that starts with a literal is found many times as fast as one that does not.
_PACKAGE = re.compile(rb"package\s+([^\s;]+)\s*;")
_TYPES = [
    re.compile(keyword + rb"\s+([A-Z_$\x80-\xff][\w$\x80-\xff]*)")
    for keyword in (b"class", b"interface", b"enum", b"record")
]
_LINE_START = re.compile(rb"(?:\A|[\r\n\xbf])[ \t]*\Z")
_MAX_INDENT = 200


def possible_types(data: bytes) -> set[tuple[str, str]]:
    """The package and name of each type that the text may declare, far faster than parsing."""
    packages = (
        found[1]
        for found in _PACKAGE.finditer(data)
        if _LINE_START.search(data, max(found.start() - _MAX_INDENT, 0), found.start())
    )
    prefix = next(packages, b"").decode(errors="replace")
    names = (name for pattern in _TYPES for name in pattern.findall(data))
    return {(prefix, name.decode(errors="replace")) for name in names}


class Unit:
    """`location` is the file's URI, and means nothing here."""

    def __init__(self, source: Source, location: str) -> None:
        self.source, self.location = source, location
        self.package = ""
        self.imports: defaultdict[str, list[str]] = defaultdict(list)
        """The qualifiers of each imported simple name, static or not; under `*`, of wildcards."""
        self.static_imports: defaultdict[str, list[str]] = defaultdict(list)
        self.types: dict[str, TypeDeclaration] = {}
        self._declarations: dict[int, TypeDeclaration] = {}
        for node in source.tree.root_node.named_children:
            if node.type == "package_declaration" and parts(node):
                self.package = dotted(source, parts(node)[-1])
            elif node.type == "import_declaration" and parts(node):
                name = ".".join(dotted(source, part) for part in parts(node))
                qualifier, _, simple = name.rpartition(".")
                self.imports[simple].append(qualifier)
                if node.children[1].type == "static":
                    self.static_imports[simple].append(qualifier)
            elif node.type in TYPES:
                self.types[source.field(node, "name")] = self.declaration(node)

    def declaration(self, node: Node) -> "TypeDeclaration":
        """For a type, or a `new` or enum constant with a body. Always the same object."""
        known = self._declarations.get(node.id)
        return known or self._declarations.setdefault(node.id, TypeDeclaration(self, node))

    def ancestors(self, node: Node) -> list[Node]:
        """Innermost first, without the node."""
        path = [self.source.tree.root_node]
        while path[-1] != node and (child := path[-1].child_with_descendant(node)):
            path.append(child)
        return path[-2::-1] if len(path) > 1 else []


@dataclass(frozen=True, eq=False)
class TypeDeclaration:
    unit: Unit
    node: Node

    @cached_property
    def name(self) -> str:
        return self.unit.source.field(self.node, "name") if self.node.type in TYPES else ""

    @property
    def supertype_nodes(self) -> list[Node]:
        """As written, the superclass first."""
        if self.node.type == "object_creation_expression":
            return self.node.children_by_field_name("type")
        found = []
        for clause in self.node.named_children:
            if clause.type in ("superclass", "super_interfaces", "extends_interfaces"):
                for written in parts(clause):
                    found += parts(written) if written.type == "type_list" else [written]
        return found

    @cached_property
    def methods(self) -> dict[str, list[Node]]:
        """Constructors are under the empty name."""
        lists = self._member_lists
        found = dict(methods_by_name(self.unit.source, lists[-1])) if lists else {}
        namesakes = found.pop(self.name, [])
        for member in namesakes:
            found.setdefault("" if member.type in CONSTRUCTORS else self.name, []).append(member)
        return found

    @cached_property
    def fields(self) -> dict[str, Node]:
        """Each field's declarator, record component or enum constant."""
        declared = list(self.components)
        for member in self._members:
            declared += [member] if member.type == "enum_constant" else []
            declared += member.children_by_field_name("declarator")
        return {self.unit.source.field(node, "name"): node for node in declared}

    @property
    def components(self) -> list[Node]:
        listed = self.node.child_by_field_name("parameters")
        return parts(listed) if listed else []

    @cached_property
    def member_types(self) -> dict[str, "TypeDeclaration"]:
        nested = (self.unit.declaration(node) for node in self._members if node.type in TYPES)
        return {declaration.name: declaration for declaration in nested}

    @property
    def _members(self) -> list[Node]:
        return [member for one in self._member_lists for member in one.named_children]

    @cached_property
    def _member_lists(self) -> list[Node]:
        """Its body; and for an enum, the part of that after the constants."""
        bodies = [one for one in self.node.named_children if is_type_body(one)]
        inner = (part for one in bodies if one.type == "enum_body" for part in one.named_children)
        return [*bodies, *(one for one in inner if one.type == "enum_body_declarations")]


FindType = Callable[[str, str, Unit], TypeDeclaration | None]
"""From a package, a top-level type's name and the file that asks, to the type."""


@lru_cache(maxsize=2)
def unit_of(source: Source) -> Unit:
    """For a file whose location is no matter. Its members come together, and so share its index."""
    return Unit(source, "")


def is_type_body(node: Node) -> bool:
    return node.type in ("class_body", "interface_body", "enum_body", "annotation_type_body")


def has_modifier(declaration: Node, keyword: str) -> bool:
    first = declaration.children[0]
    return first.type == "modifiers" and any(child.type == keyword for child in first.children)


def dotted(source: Source, node: Node) -> str:
    return "".join(source.text(node).split())
