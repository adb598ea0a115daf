"""The prose of a file's comments, a sentence at a time: no licences, code or markup."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from javagist.concerns.paragraphs import HIDDEN_LINE_END, REVEAL, paragraphs
from javagist.java.lines import Lines
from javagist.java.markup import BLOCK_HTML, resolved, revealed
from javagist.java.tokens import comment_spans

MAX_LENGTH = 600
"""A longer sentence is read in parts of at most this many characters."""

_NEXT_LINE = re.compile(rb"\r?\n?[ \t]*")
_INDENT = re.compile(rb"(?:\xef\xbb\xbf)?[ \t]*")
_BULLET_OR_CONTROL = re.compile(
    r"^(?:[-*+•]|\d{1,2}[.)]) |[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
)
_ABBREVIATIONS = r"cf e\.g eg i\.e ie vs viz approx incl esp resp a\.k\.a w\.r\.t"
_NOT_ABBREVIATED = "".join(rf"(?<!\b{one}\.)" for one in _ABBREVIATIONS.split())
_BREAK = re.compile(
    rf"(?i:{BLOCK_HTML.pattern}|</?t[dhr]\b[^<>]*>|</?d[dt]>)"
    rf"|(?<=[.!?])(?i:{_NOT_ABBREVIATED})(?<!\.\.\.)(?!(?<=\betc\.)\s+[a-z(])\s+"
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


def file_sentences(data: bytes) -> Iterator[Sentence]:
    """Line comments on successive lines read as one."""
    lines = Lines(data)
    for first, last in _joined_comments(data, lines):
        line = lines.line_of(first) + 1
        for below, text in comment_sentences(data[first:last].decode(errors="replace")):
            yield Sentence(text, line + below, first)


def whole_comments(sentences: Iterable[Sentence]) -> dict[int, str]:
    """The prose of each of a file's comments, by its offset."""
    grouped = groupby(sentences, lambda sentence: sentence.comment)
    return {offset: " ".join(one.text for one in group) for offset, group in grouped}


def comment_sentences(comment: str) -> Iterator[tuple[int, str]]:
    """Each sentence of a comment with its marks, after the number of lines above it."""
    for line, paragraph in paragraphs(comment):
        start = counted = 0
        for stop in _BREAK.finditer(paragraph):
            for part in _PART.finditer(paragraph, start, stop.start()):
                passed, counted = paragraph[counted : part.start()], part.start()
                line += passed.count("\n") + passed.count(HIDDEN_LINE_END)
                marked = part[0] if part[0].isascii() else part[0].translate(REVEAL)
                text = revealed(resolved(marked, is_markdown=comment.startswith("///")))
                if _TWO_WORDS.search(text):
                    yield line, _BULLET_OR_CONTROL.sub("", text)
            start = stop.end()


def _joined_comments(data: bytes, lines: Lines) -> list[tuple[int, int]]:
    """A comment that follows code goes on only in its own column."""

    def column(offset: int) -> int:
        return offset - lines.start(lines.line_of(offset))

    def continues(above: int, end: int, first: int) -> bool:
        are_lines = data[above : above + 2] == data[first : first + 2] == b"//"
        if not (are_lines and _NEXT_LINE.fullmatch(data, end, first)):
            return False
        is_alone = _INDENT.fullmatch(data, above - column(above), above)
        return bool(is_alone) or column(above) == column(first)

    spans: list[tuple[int, int]] = []
    for first, last in comment_spans(data):
        if spans and continues(*spans[-1], first):
            first = spans.pop()[0]
        spans.append((first, last))
    return spans
