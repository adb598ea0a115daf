"""Completes a doc comment that has just been opened above a declaration.

/**$0               becomes    /** Closes this stream. */
void close() {…}               void close() {…}
"""

import re
from dataclasses import replace
from typing import NamedTuple

from javagist.java.damage import conflict_marker, is_parsed_around
from javagist.java.declarations import Declaration, declarations
from javagist.java.lines import Lines
from javagist.java.syntax import parse
from javagist.javadoc.gaps import has_misplaced_comment
from javagist.javadoc.insertion import layout_at
from javagist.javadoc.layout import Style
from javagist.wording.phrases import Phrase

_OPENED = re.compile(rb"[ \t]*(/\*\*)[ \t]*(?:(?:\r\n?|\n)[ \t]*(\*)[ \t]*)?")
_CLOSED = re.compile(rb"[\s*]*\*/")
_BLANKS = re.compile(rb"\s*")
_LINE_END = re.compile(rb"[ \t]*[\r\n]")


class OpenedComment(NamedTuple):
    declaration: Declaration
    """As parsed without the comment, which swallows it while unclosed."""
    start: int
    indent: str
    is_on_second_line: bool
    closing: bytes
    """What the editor has put after the cursor, up to `*/`."""
    has_space: bool


def opened_comment(data: bytes, lines: Lines, offset: int) -> OpenedComment | None:
    """The empty comment that the cursor is in, if an undocumented declaration follows it."""
    line = lines.line_of(offset)
    tries = (_OPENED.fullmatch(data, lines.start(max(at, 0)), offset) for at in (line, line - 1))
    opened = next(filter(None, tries), None)
    closed = _CLOSED.match(data, offset)
    if opened is None or not (closed or _LINE_END.match(data, offset)):
        return None
    start, end = opened.start(1), closed.end() if closed else offset
    source = parse(data[:start] + re.sub(rb"\S", b" ", data[start:end]) + data[end:])
    blanks = _BLANKS.match(data, end)
    following = blanks.end() if blanks else end
    for one in declarations(source, following, following):
        if one.node.start_byte == following and not one.doc_nodes:
            is_sound = conflict_marker(data) is None and is_parsed_around(one)
            if not is_sound or has_misplaced_comment(one):
                return None
            has_space = data[offset - 1 : offset].isspace()
            indent = data[opened.start() : start].decode()
            return OpenedComment(one, start, indent, bool(opened[2]), data[offset:end], has_space)
    return None


def completion_text(comment: OpenedComment, sentence: Phrase, style: Style) -> str:
    """What to insert at the cursor."""
    layout = layout_at(comment.declaration.source, comment.start, replace(style, is_markdown=False))
    layout = replace(layout, indent=comment.indent)
    closes_below = b"\n" in comment.closing or b"\r" in comment.closing
    lines = layout.paragraph(sentence)
    space = "" if comment.has_space else " "
    pad = "" if comment.closing[:1].isspace() else " "
    if comment.is_on_second_line:
        lines[0] = space + lines[0].removeprefix(" * ")
    elif not closes_below and (line := layout.one_line(sentence)):
        return space + line + (pad if comment.closing else " */")
    else:
        lines.insert(0, "")
    if not closes_below:
        lines.append(pad if comment.closing else " */")
    return layout.joined(lines)
