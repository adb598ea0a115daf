"""The prose of a file's comments, a sentence at a time: no licences, code or markup."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from tree_sitter import Query, QueryCursor

from javagist.java.markup import BLOCK_HTML, resolved, revealed
from javagist.java.syntax import JAVA, Source

MAX_LENGTH = 600
"""A longer sentence is read in parts of at most this many characters."""

_COMMENTS = Query(JAVA, "[(line_comment) (block_comment)] @comment")
_NEXT_LINE = re.compile(rb"\r?\n?[ \t]*")
_LINE_END = re.compile(r"\r\n?|\n")
_LICENCE = re.compile(
    r"copyright\b.{0,20}(?:\(c\)|©|\d{4})|all rights reserved|spdx-license|licen[sc]ed (?:under|to)"
    r"|under the terms of|without (?:any )?warrant|\"as is\"|permission is hereby granted"
    r"|(?:public|apache|mit|bsd)(?:-style)? licen[sc]e|proprietary and confidential",
    re.IGNORECASE,
)
_CODE = re.compile(
    r"[{}]\s*[;,)]*$|[)\]+-];$|^[})]|^\.\w+\(|^(?:if|for|while|switch|catch) ?\(.*[)&|]$"
    r"|^(?:import|package|return|throw|break|continue|assert)\b.*;$|^@[A-Z]\w*(?:\(|$)"
    r"|^[\w.<>\[\], ]{1,80} [-+|]?= .*[;(,]$|^(?:[\w.<>\[\]]+ ){0,4}[\w.]+;$"
    r"|^(?:\w+ )?[\w.]+\((?:\"|new |$)|[);{] +//|^[+&|]+ ?\"|\" ?\+$"
)
_INLINE_TAG = re.compile(r"\{@\w[^{}]*(?:\}|$)|^[^{}]*\w\}")
_SAMPLE_ENDS = {"<pre>": "</pre>", "<pre ": "</pre>", "{@snippet": "}", "```": "```"}
_SAMPLE_START = re.compile(r"<pre[> ]|\{@snippet|^```", re.IGNORECASE)
_OWN_PARAGRAPH = re.compile(r"@[a-z]\w+|[-*+•] |\d{1,2}[.)] |(?:TODO|FIXME|XXX|NOTE|WARNING)\b")
_NOT_PROSE = re.compile(r"@(?:author|since|version|see|serial\w*|date)\b")
_BULLET = re.compile(r"^(?:[-*+•]|\d{1,2}[.)]) ")
_BREAK = re.compile(
    rf"(?i:{BLOCK_HTML.pattern}|</?t[dhr]\b[^<>]*>|</?d[dt]>)"
    r"|(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\beg\.)(?<!\bie\.)(?<!\.\.\.)\s+"
    r"|\Z"
)
_PART = re.compile(rf"\S.{{0,{MAX_LENGTH - 1}}}(?=\s|\Z)|\S{{1,{MAX_LENGTH}}}", re.DOTALL)
_TWO_WORDS = re.compile(r"[^\W\d]{2}\W+[^\W\d]")


class Sentence(NamedTuple):
    text: str
    line: int
    """Where it starts, from 1."""
    comment: int
    """The byte offset of its comment."""


def file_sentences(source: Source, start: int = 0, end: int | None = None) -> Iterator[Sentence]:
    """Those of the comments in a byte range. Line comments on successive lines read as one."""
    for first, last in _comment_spans(source, start, len(source.data) if end is None else end):
        line = source.lines.line_of(first) + 1
        for below, text in comment_sentences(source.data[first:last].decode(errors="replace")):
            yield Sentence(text, line + below, first)


def whole_comments(sentences: Iterable[Sentence]) -> dict[int, str]:
    """The prose of each of a file's comments, by its offset."""
    grouped = groupby(sentences, lambda sentence: sentence.comment)
    return {offset: " ".join(one.text for one in group) for offset, group in grouped}


def comment_sentences(comment: str) -> Iterator[tuple[int, str]]:
    """Each sentence of a comment with its marks, after the number of lines above it."""
    if _LICENCE.search(comment):
        return
    for line, paragraph in _paragraphs(comment):
        start = counted = 0
        for stop in _BREAK.finditer(paragraph):
            for part in _PART.finditer(paragraph, start, stop.start()):
                line += paragraph.count("\n", counted, part.start())
                counted = part.start()
                text = revealed(resolved(part[0], is_markdown=comment.startswith("///")))
                if _TWO_WORDS.search(text):
                    yield line, _BULLET.sub("", text)
            start = stop.end()


def _comment_spans(source: Source, start: int, end: int) -> list[tuple[int, int]]:
    cursor, data = QueryCursor(_COMMENTS), source.data
    cursor.set_byte_range(start, end)
    found = cursor.captures(source.tree.root_node).get("comment", [])
    spans: list[tuple[int, int]] = []
    is_open = False
    for first, last in sorted(node.byte_range for node in found):
        is_line = data.startswith(b"//", first)
        if is_open and is_line and _NEXT_LINE.fullmatch(data, spans[-1][1], first):
            first = spans.pop()[0]
        spans.append((first, last))
        is_open = is_line
    return spans


def _paragraphs(comment: str) -> Iterator[tuple[int, str]]:
    is_block = comment.startswith("/*")
    body = comment[2:].removesuffix("*/").rstrip("*") if is_block else comment
    lines: list[str] = []
    sample_end = ""
    for number, written in enumerate([*_LINE_END.split(body), ""]):
        line = written.strip().lstrip("*" if is_block else "/").strip()
        rest = line
        if sample_end:
            line = ""
        elif sample := _SAMPLE_START.search(line):
            line, rest = line[: sample.start()], line[sample.end() :]
            sample_end = _SAMPLE_ENDS[sample[0].lower()]
        if rest == "}" if sample_end == "}" else sample_end in rest.lower():
            sample_end = ""
        if not any(map(str.isalnum, line)) or _is_code(line):
            line = ""
        if lines and (not line or _OWN_PARAGRAPH.match(line)):
            if not _NOT_PROSE.match(lines[0]):
                yield number - len(lines), "\n".join(lines)
            lines = []
        if line:
            lines.append(line)


def _is_code(line: str) -> bool:
    """Judged by its two ends, so that the cost is bounded."""
    ends = line if len(line) <= 200 else f"{line[:100]} {line[-100:]}"
    return bool(_CODE.search(_INLINE_TAG.sub("x", ends)))
