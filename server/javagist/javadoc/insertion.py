"""Where a comment goes. Every comment that javagist adds to a file is an `Insertion`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tree_sitter import Node

from javagist.errors import UserError
from javagist.java.declarations import Declaration
from javagist.java.doc_text import DocText
from javagist.java.syntax import Source, once_a_source, parts
from javagist.java.tokens import code_tokens
from javagist.javadoc.layout import Layout, Style, Tag
from javagist.wording.phrases import Phrase

_INDENT = re.compile(rb"[ \t]*")
_FIRST_INDENT = re.compile(rb"[\r\n]([ \t]+)[^\s*]")
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class Insertion(NamedTuple):
    offset: int
    text: str


def new_comment(
    declaration: Declaration, sentence: Phrase, tags: Sequence[Tag], style: Style
) -> list[Insertion]:
    """Before the first annotation or modifier, since javac ignores a comment after one."""
    source, start = declaration.source, declaration.node.start_byte
    layout = layout_at(source, start, style)
    line_start = _line_start(source, start)
    if line_start + len(layout.indent) == start:
        text = layout.joined(layout.comment(sentence, tags))
        return [Insertion(line_start, layout.indent + text + layout.line_end)]
    # It shares its line with other code, where `///` would swallow the declaration.
    line = replace(layout, style=replace(style, is_markdown=False)).one_line(sentence)
    if line and not (tags or style.is_apart or declaration.node.type == "enum_constant"):
        return [Insertion(start, f"/** {line} */ ")]
    return _on_new_lines(declaration, sentence, tags, layout)


def lacks_summary(declaration: Declaration) -> bool:
    """Whether it has a doc comment that is empty or holds only tags."""
    return bool(declaration.doc_nodes) and not DocText.of(declaration).is_described


def layout_at(source: Source, offset: int, style: Style) -> Layout:
    """The indentation and line end of the line that holds `offset`."""
    lines = source.lines
    line = lines.line_of(offset)
    indent = _INDENT.match(source.data, _line_start(source, offset))
    assert indent is not None
    ends = (source.data[lines.end(at) : lines.start(at + 1)] for at in (line, max(line - 1, 0)))
    return Layout(style, indent[0].decode(), next(filter(None, ends), b"\n").decode())


def apply_insertions(data: bytes, insertions: Sequence[Insertion]) -> bytes:
    """`insertions` are in the order of their offsets."""
    pieces, done = [], 0
    for offset, text in insertions:
        pieces += [data[done:offset], text.encode()]
        done = offset
    return b"".join([*pieces, data[done:]])


def checked_result(data: bytes, insertions: Sequence[Insertion]) -> bytes:
    """The new content, once a lexer has confirmed that only comments were added."""
    result = apply_insertions(data, insertions)
    if code_tokens(result) != code_tokens(data):
        raise UserError("adding the comments would change the code's tokens, so it is left alone")
    return result


def _on_new_lines(
    declaration: Declaration, sentence: Phrase, tags: Sequence[Tag], layout: Layout
) -> list[Insertion]:
    """Breaks the line before it. A one-line body is indented, and closed on a line of its own."""
    source, node, outer = declaration.source, declaration.node, layout
    line_of = source.lines.line_of
    owner = declaration.owner_node
    body = owner.child_by_field_name("body") if owner else None
    closing = []
    if body and line_of(body.start_byte) == line_of(node.start_byte):
        layout = replace(outer, indent=outer.indent + _indent_step(source))
        ends_here = line_of(body.end_byte) == line_of(node.end_byte)
        is_last = ends_here and _last_member(source, body) == node
        if is_last and outer.indent.endswith(_blanks_before(source, body.end_byte - 1)):
            closing = _for_blanks(source, body.end_byte - 1, outer.joined(["", ""]))
    text = layout.joined(["", *layout.comment(sentence, tags), ""])
    return [*_for_blanks(source, node.start_byte, text), *closing]


@once_a_source
def _indent_step(source: Source) -> str:
    first = _FIRST_INDENT.search(source.data)
    return first[1].decode() if first else "  "


@once_a_source
def _last_member(_: Source, body: Node) -> Node:
    return parts(body)[-1]


def _for_blanks(source: Source, offset: int, text: str) -> list[Insertion]:
    """The blanks before `offset` serve as some of the text's own, so that none is left over."""
    blanks = _blanks_before(source, offset)
    start = offset - len(blanks)
    before, found, after = text.rpartition(blanks) if blanks else ("", "", text)
    pieces = (
        [Insertion(start, before), Insertion(offset, after)] if found else [Insertion(start, text)]
    )
    return [piece for piece in pieces if piece.text]


def _blanks_before(source: Source, offset: int) -> str:
    start = offset
    while source.data[start - 1 : start] in (b" ", b"\t"):
        start -= 1
    return source.data[start:offset].decode()


def _line_start(source: Source, offset: int) -> int:
    start = source.lines.start(source.lines.line_of(offset))
    return start or len(_BYTE_ORDER_MARK) * source.data.startswith(_BYTE_ORDER_MARK)
