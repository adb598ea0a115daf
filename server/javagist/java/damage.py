"""Finds the parts of a file that are in no state to take a comment.

The grammar marks some valid Java as an error, and accepts some broken text without one. So an error
inside a body or a parameter list condemns nothing, and javac's lexing has a say too.
"""

import re
from bisect import bisect_right
from functools import lru_cache

from tree_sitter import Node

from javagist.errors import UserError
from javagist.java.declarations import METHODS, TYPES, Declaration
from javagist.java.syntax import Source, descendants, once_a_source
from javagist.java.tokens import opaque_spans

_MARKER = re.compile(rb"(?:\A\xef\xbb\xbf|(?<![^\r\n]))(?:<{7,}|>{7,}|={7,}|\|{7,})")
_MARKER_RUNS = (b"<<<<<<<", b">>>>>>>", b"=======", b"|||||||")
_MARKER_IN_PROSE = re.compile(rb"(?:<{7}|>{7}) [^\r\n<>]+[\r\n]")
"""Unlike a ruler, it has a label and nothing after that."""
_RESERVED = frozenset({"if", "else", "for", "while", "switch", "catch", "return", "new", "throw"})


class DamagedFileError(UserError):
    """Its message follows the file's name."""


@once_a_source
def check_intact(source: Source) -> None:
    """Refuses a file in the middle of a merge, and one with nothing that reads as Java."""
    if (marker := conflict_marker(source.data)) is not None:
        line = source.lines.line_of(marker) + 1
        raise DamagedFileError(f"has a conflict marker on line {line}; finish the merge first")
    root = source.tree.root_node
    if any(child.is_error for child in [root, *root.children]) and not any(
        node.type in METHODS or node.type in TYPES or node.type == "module_declaration"
        for node in descendants(root)
    ):
        raise DamagedFileError("does not parse as Java; check its syntax and its encoding")


def conflict_marker(data: bytes) -> int | None:
    """Git also puts markers inside comments. In a text block they are data."""
    if not any(run in data for run in _MARKER_RUNS):
        return None
    spans = list(opaque_spans(data))
    for marker in _MARKER.finditer(data):
        at = marker.start()
        index = bisect_right(spans, (at, 0)) - 1
        start, end = spans[index] if index >= 0 else (0, 0)
        if at >= end or (data.startswith(b"/*", start) and _MARKER_IN_PROSE.match(data, at)):
            return at
    return None


def is_parsed_around(declaration: Declaration) -> bool:
    """Whether it is certain that a declaration starts where the parser says."""
    source, node = declaration.source, declaration.node
    if declaration.name in _RESERVED or source.field(node, "type") in _RESERVED:
        return False
    root = source.tree.root_node
    if not root.has_error:
        return True
    if node.start_byte > _unclosed_at(source.data):
        return False
    holder: Node | None = root
    while holder is not None and holder != node:
        if holder.is_error:
            return False
        holder = holder.child_with_descendant(node)
    header = [child for child in node.children if child.end_byte <= declaration.name_node.end_byte]
    before = (declaration.comments[0] if declaration.comments else node).prev_sibling
    return not any(child.has_error for child in header) and not _ends_in_error(before)


def _ends_in_error(node: Node | None) -> bool:
    while node is not None and node.has_error:
        if node.is_error or node.is_missing:
            return True
        node = node.child(node.child_count - 1) if node.child_count else None
    return False


@lru_cache(maxsize=1)
def _unclosed_at(data: bytes) -> int:
    """Where a comment or a text block starts that runs to the end of the file; else that end."""
    for start, end in opaque_spans(data):
        for opening, closing in ((b"/*", b"*/"), (b'"""', b'"""')):
            if data.startswith(opening, start) and not data.endswith(closing, start + 2, end):
                return start
    return len(data)
