"""Parsing, and small readers of syntax nodes. Parsing never fails: bad code gives error nodes."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

import tree_sitter_java
from tree_sitter import Language, Node, Parser, Tree

JAVA = Language(tree_sitter_java.language())
COMMENTS = frozenset({"line_comment", "block_comment"})


@dataclass(frozen=True, slots=True)
class Source:
    """One version of a file: its UTF-8 bytes and their tree. Offsets count bytes."""

    data: bytes
    tree: Tree

    def text(self, node: Node | None) -> str:
        """The node's text; empty for a node that half-typed code lacks."""
        if node is None:
            return ""
        return self.data[node.start_byte : node.end_byte].decode(errors="replace")

    def field(self, node: Node, name: str) -> str:
        return self.text(node.child_by_field_name(name))


def parse(data: bytes, edited: Tree | None = None) -> Source:
    """Parses `data`, reusing what `Tree.edit` left standing of the previous version's tree."""
    parser = Parser(JAVA)
    return Source(data, parser.parse(data) if edited is None else parser.parse(data, edited))


def parts(node: Node) -> list[Node]:
    """The children that are neither punctuation nor comments."""
    return [child for child in node.named_children if not child.is_extra or child.is_error]


def descendants(node: Node, opaque: Container[str] = ()) -> Iterator[Node]:
    """`node` and its named descendants in source order, not entering the `opaque` types."""
    pending = [node]
    while pending:
        current = pending.pop()
        yield current
        if current.type not in opaque:
            pending.extend(reversed(current.named_children))
