"""Parsing, and small readers of syntax nodes. Parsing never fails: bad code gives error nodes."""

import re
from collections.abc import Callable, Container, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

import tree_sitter_java
from tree_sitter import Language, Node, Parser, Tree

from javagist.java.lines import Lines

JAVA = Language(tree_sitter_java.language())
COMMENTS = frozenset({"line_comment", "block_comment"})
MAX_BYTES = 10_000_000
TOO_LARGE = "is over the limit of 10 MB"
_Rest = ParamSpec("_Rest")
_Result = TypeVar("_Result")
_LONE_CR = re.compile(rb"\r(?!\n)")


@dataclass(frozen=True, eq=False)
class Source:
    """One version of a file: its UTF-8 bytes and their tree. Offsets count bytes."""

    data: bytes
    tree: Tree

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.data)

    def text(self, node: Node | None) -> str:
        """The node's text; empty for a node that half-typed code lacks."""
        if node is None:
            return ""
        return self.data[node.start_byte : node.end_byte].decode(errors="replace")

    def field(self, node: Node, name: str) -> str:
        return self.text(node.child_by_field_name(name))


def once_a_source(
    derive: Callable[Concatenate[Source, _Rest], _Result],
) -> Callable[Concatenate[Source, _Rest], _Result]:
    """Keeps a function's results for as long as the source lives. They must not refer to it."""
    kept: WeakKeyDictionary[Source, dict[Hashable, _Result]] = WeakKeyDictionary()

    @wraps(derive)
    def function(source: Source, /, *arguments: _Rest.args, **options: _Rest.kwargs) -> _Result:
        results, key = kept.setdefault(source, {}), (*arguments, *options.items())
        if key not in results:
            results[key] = derive(source, *arguments, **options)
        return results[key]

    return function


def parse(data: bytes, edited: Tree | None = None) -> Source:
    """Parses `data`, reusing what `Tree.edit` left standing of the previous version's tree."""
    parser = Parser(JAVA)
    # Java ends a line, and so a line comment, at a lone CR. The grammar does not.
    read = _LONE_CR.sub(b"\n", data)
    return Source(data, parser.parse(read) if edited is None else parser.parse(read, edited))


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
