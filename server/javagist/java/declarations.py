"""Finds the methods, fields and types of a file, with their owners and doc comments."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeVar

from tree_sitter import Node

from javagist.java.comments import annotations, doc_comment
from javagist.java.names import simple_type
from javagist.java.syntax import COMMENTS, Source, descendants, once_a_source, parts

CONSTRUCTORS = frozenset({"constructor_declaration", "compact_constructor_declaration"})
METHODS = CONSTRUCTORS | {"method_declaration", "annotation_type_element_declaration"}
TYPES = frozenset(
    f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")
)
FIELDS = frozenset({"field_declaration", "constant_declaration"})
_INTERFACES = ("interface_declaration", "annotation_type_declaration")
_SUPERS = ("superclass", "super_interfaces", "extends_interfaces")
_MEMBER_LISTS = frozenset(
    {"class_body", "interface_body", "enum_body", "enum_body_declarations", "annotation_type_body"}
)
# Code without one of these words declares no type, so the walk need not enter it. Nor does a `new`
# whose statement ends before any brace. A literal at the start of each makes the search fast.
_TYPE_KEYWORD = re.compile(
    rb"""new\b(?!(?:[^;{"'/]{1,200}+|"(?:[^"\\\r\n]|\\.){1,200}+"){0,9}+;)"""
    rb"|class\b|interface\b|enum\b|record\b"
)
_ACCESSOR_NAME = re.compile(r"(get|set|is)[A-Z]")


class Parameter(NamedTuple):
    name: str
    type: str


class Kind(StrEnum):
    METHOD = "method"
    """Annotation elements too."""
    CONSTRUCTOR = "constructor"
    FIELD = "field"
    ENUM_CONSTANT = "enum constant"
    CLASS = "class"
    INTERFACE = "interface"
    ENUM = "enum"
    RECORD = "record"
    ANNOTATION_TYPE = "annotation type"


_KINDS = {
    **dict.fromkeys(METHODS, Kind.METHOD),
    **dict.fromkeys(CONSTRUCTORS, Kind.CONSTRUCTOR),
    **dict.fromkeys(FIELDS, Kind.FIELD),
    "enum_constant": Kind.ENUM_CONSTANT,
    **{node: Kind(node.removesuffix("_declaration").replace("_", " ")) for node in TYPES},
}


@dataclass(frozen=True, slots=True, eq=False)
class Declaration:
    """Anything that can have a doc comment, short of a package or a module."""

    source: Source
    node: Node
    name_node: Node
    owner: str
    """The enclosing type's simple name; for an anonymous class, the type that it extends."""
    owner_node: Node | None
    is_local: bool
    """Whether it lies in a method, an anonymous class, a local class or an enum constant's body."""
    comments: Sequence[Node]
    """Those between it and the member before."""
    doc_nodes: Sequence[Node]
    siblings: "Siblings"

    @property
    def kind(self) -> Kind:
        return _KINDS[self.node.type]

    @property
    def name(self) -> str:
        return self.source.text(self.name_node)

    @property
    def name_nodes(self) -> list[Node]:
        """Only a field can have several."""
        return [self.name_node]

    @property
    def text(self) -> str:
        return self.source.text(self.node)

    @property
    def doc(self) -> str | None:
        return "\n".join(map(self.source.text, self.doc_nodes)) or None

    @property
    def line(self) -> int:
        """The name's line, from 1."""
        return self.source.lines.line_of(self.name_node.start_byte) + 1

    @property
    def body(self) -> Node | None:
        return self.node.child_by_field_name("body")

    @property
    def is_constructor(self) -> bool:
        return self.node.type in CONSTRUCTORS

    @property
    def result_type(self) -> str | None:
        """A field's own type. None for a void method, a constructor, a type or an enum constant."""
        written = self.source.field(self.node, "type")
        if written in ("", "void"):
            return None
        return written + self.source.field(_named(self.node), "dimensions")

    @property
    def annotations(self) -> list[str]:
        return annotations(self.source, self.node)

    @property
    def parameter_list(self) -> Node | None:
        """For a record and its compact constructor, the components."""
        if self.node.type == "compact_constructor_declaration" and self.owner_node is not None:
            return self.owner_node.child_by_field_name("parameters")
        return self.node.child_by_field_name("parameters")

    @property
    def parameters(self) -> list[Parameter]:
        """The formal parameters, without the receiver."""
        return _parameters(self.source, self.parameter_list)

    @property
    def modifiers(self) -> list[str]:
        """The keywords among them."""
        first = self.node.children[0]
        return (
            [c.type for c in first.children if not c.is_named] if first.type == "modifiers" else []
        )

    @property
    def visibility(self) -> str:
        """public, protected, package or private."""
        owner = self.owner_node.type if self.owner_node else ""
        for keyword in self.modifiers:
            if keyword in ("public", "protected", "private"):
                return keyword
        if owner in _INTERFACES or self.node.type == "enum_constant":
            return "public"
        return "private" if owner == "enum_declaration" and self.is_constructor else "package"

    @property
    def type_parameters(self) -> list[str]:
        listed = self.node.child_by_field_name("type_parameters")
        names = (part for node in (parts(listed) if listed else ()) for part in parts(node))
        return [self.source.text(name) for name in names if name.type == "type_identifier"]


@dataclass(frozen=True, slots=True, eq=False)
class Field(Declaration):
    """A field or an enum constant. `int x, y;` is one, as it has one comment, and is named `x`."""

    @property
    def name_nodes(self) -> list[Node]:
        names = (d.child_by_field_name("name") for d in self._declarators)
        return [name for name in names if name] or [self.name_node]

    @property
    def initialiser(self) -> Node | None:
        """For an enum constant, its arguments."""
        first = self._declarators[:1]
        if first:
            return first[0].child_by_field_name("value")
        return self.node.child_by_field_name("arguments")

    @property
    def _declarators(self) -> list[Node]:
        return self.node.children_by_field_name("declarator")


@dataclass(frozen=True, slots=True, eq=False)
class TypeDefinition(Declaration):
    """A class, interface, enum, record or annotation type. At the top level it has no owner."""

    @property
    def supertypes(self) -> list[Node]:
        """Those that it extends, and then those that it implements."""
        listed = [one for c in self.node.named_children if c.type in _SUPERS for one in parts(c)]
        return [one for c in listed for one in (parts(c) if c.type == "type_list" else (c,))]

    @property
    def members(self) -> list[Node]:
        """Its enum constants, fields, constructors, methods and types, in order."""
        found = parts(self.body) if self.body else []
        if found and found[-1].type == "enum_body_declarations":
            found[-1:] = parts(found[-1])
        return [member for member in found if member.type in _KINDS]


@dataclass(frozen=True, slots=True, eq=False)
class Method(Declaration):
    """A method, constructor or annotation element."""

    @property
    def exceptions(self) -> list[str]:
        """The throws clause's types, as written but for their annotations."""
        clauses = [child for child in self.node.named_children if child.type == "throws"]
        return [
            ".".join(
                self.source.text(name)
                for name in descendants(written, ("annotation", "marker_annotation"))
                if name.type == "type_identifier"
            )
            for clause in clauses
            for written in parts(clause)
        ]

    @property
    def is_accessor(self) -> bool:
        """Whether it has a getter's or setter's name and shape, and at most one statement."""
        prefix = _ACCESSOR_NAME.match(self.name)
        if prefix is None or len(self.parameters) != (prefix[1] == "set"):
            return False
        body = self.body
        return body is None or len(parts(body)) <= 1


class Siblings:
    """The methods declared side by side in one body, indexed when first asked for."""

    def __init__(self, source: Source, body: Node) -> None:
        self._source, self._body = source, body
        self._overloads: dict[str, tuple[tuple[Parameter, ...], ...]] = {}

    def overloads(self, name: str) -> tuple[tuple[Parameter, ...], ...]:
        """The parameter lists of the declarations with that name."""
        if name not in self._overloads:
            namesakes = methods_by_name(self._source, self._body).get(name, ())
            lists = (one.child_by_field_name("parameters") for one in namesakes)
            self._overloads[name] = tuple(tuple(_parameters(self._source, one)) for one in lists)
        return self._overloads[name]


@once_a_source
def methods_by_name(source: Source, body: Node) -> Mapping[str, list[Node]]:
    """The methods and constructors right inside a body. Each keystroke may ask anew."""
    data, found = source.data, dict[str, list[Node]]()
    for member in body.named_children:
        if member.type in METHODS and (name := member.child_by_field_name("name")):
            written = data[name.start_byte : name.end_byte].decode(errors="replace")
            found.setdefault(written, []).append(member)
    return found


_Wanted = TypeVar("_Wanted", bound=Declaration)
_METHOD_CLASSES = dict.fromkeys(METHODS, Method)
_CLASSES: dict[str, type[Declaration]] = {
    **_METHOD_CLASSES,
    **dict.fromkeys((*FIELDS, "enum_constant"), Field),
    **dict.fromkeys(TYPES, TypeDefinition),
}


def methods(source: Source, start: int = 0, end: int | None = None) -> Iterator[Method]:
    """Those that touch the byte range, in source order."""
    return _walk(source, _METHOD_CLASSES, start, end)


def declarations(source: Source, start: int = 0, end: int | None = None) -> Iterator[Declaration]:
    """As `methods`, with the fields and types. A type comes before its members."""
    return _walk(source, _CLASSES, start, end)


def name_of(declaration: Node) -> Node | None:
    """For a field, that of its first variable."""
    return _named(declaration).child_by_field_name("name")


def _named(declaration: Node) -> Node:
    return declaration.child_by_field_name("declarator") or declaration


def _walk(
    source: Source, wanted: Mapping[str, type[_Wanted]], start: int, end: int | None
) -> Iterator[_Wanted]:
    search = start, len(source.data) if end is None else end, _Keywords(source.data)
    entered = [_enter(source, wanted, _Scope(source.tree.root_node, "", None, False), *search)]
    while entered:
        item = next(entered[-1], None)
        if item is None:
            entered.pop()
        elif isinstance(item, _Scope):
            entered.append(_enter(source, wanted, item, *search))
        else:
            yield item


class _Scope(NamedTuple):
    node: Node
    owner: str
    owner_node: Node | None
    is_local: bool


class _Keywords:
    """Where the words that can start a type are. Each stretch of the file is scanned once."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._scanned = range(0)
        self._offsets: list[int] = []

    def within(self, node: Node) -> bool:
        start, end = node.start_byte, node.end_byte
        if start < self._scanned.start or end > self._scanned.stop:
            self._scanned = range(start, end)
            self._offsets = [m.start() for m in _TYPE_KEYWORD.finditer(self._data, start, end)]
        index = bisect_left(self._offsets, start)
        return index < len(self._offsets) and self._offsets[index] < end


def _enter(
    source: Source,
    wanted: Mapping[str, type[_Wanted]],
    scope: _Scope,
    start: int,
    end: int,
    keywords: _Keywords,
) -> Iterator[_Wanted | _Scope]:
    node, owner, owner_node, is_local = scope
    kind = node.type
    if kind in TYPES:
        owner, owner_node = source.field(node, "name"), node
    elif kind in METHODS or kind in ("block", "enum_constant", "object_creation_expression"):
        is_local = True
    children = node.named_children
    siblings = Siblings(source, node)
    for index, child in enumerate(children):
        if child.end_byte < start or child.start_byte > end or not child.child_count:
            continue
        child_kind = child.type
        name = name_of(child) if child_kind in wanted else None
        if name is not None and not name.is_missing and _is_plausible(source, child, owner):
            first = index
            while first and children[first - 1].type in COMMENTS:
                first -= 1
            above = children[first:index]
            doc = doc_comment(source, above)
            place = owner, owner_node, is_local
            yield wanted[child_kind](source, child, name, *place, above, doc, siblings)
        if child_kind == "class_body" and kind == "object_creation_expression":
            yield _Scope(child, simple_type(source.field(node, "type")), node, True)
        elif (
            child_kind in _MEMBER_LISTS
            or child_kind in TYPES
            or child_kind in ("enum_constant", "ERROR")
            or keywords.within(child)
        ):
            yield _Scope(child, owner, owner_node, is_local)


def _is_plausible(source: Source, declaration: Node, owner: str) -> bool:
    """After a lost brace, `if (x) {` reads as a constructor; a real one has its owner's name."""
    return declaration.type not in CONSTRUCTORS or source.field(declaration, "name") == owner


def _parameters(source: Source, listed: Node | None) -> list[Parameter]:
    found = (_parameter(source, node) for node in (parts(listed) if listed else ()))
    return [parameter for parameter in found if parameter.name not in ("", "this")]


def _parameter(source: Source, node: Node) -> Parameter:
    if node.type == "formal_parameter" and not node.has_error:
        written = source.field(node, "type") + source.field(node, "dimensions")
        return Parameter(source.field(node, "name"), written)
    # Varargs. The grammar rejects `String @A ... x`, so the name is found by position.
    text = source.text(node)
    if "..." not in text:
        return Parameter(source.field(node, "name"), source.field(node, "type"))
    words = [part for part in descendants(node, ("modifiers",)) if part.type.endswith("identifier")]
    written = next((source.text(part) for part in parts(node) if part.type != "modifiers"), "")
    return Parameter(source.text(words[-1]) if words else "", written + "[]")
