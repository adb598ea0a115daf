"""Adds to a doc comment that exists, by insertion only.

/** Adds up the weights */           becomes    /**
long total(int[] weights) {…}                    * Adds up the weights.
                                                 *
                                                 * @param weights the weights
                                                 * @return the total
                                                 */
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from javagist.java.declarations import Declaration
from javagist.java.doc_text import BlockTag, DocText
from javagist.javadoc.gaps import MARKDOWN_BLOCK, full_stop_at, short_head, signature_heads
from javagist.javadoc.insertion import Insertion, layout_at
from javagist.javadoc.layout import Style, Tag
from javagist.wording.phrases import Phrase

_LINE_END = re.compile(r"[\r\n]|\Z")
_BLANK_LINE = re.compile(r"(?:\r\n?|\n)[ \t]*+(?:\*|///)[ \t]*+(?=[\r\n]|\Z)")
_OPENING = re.compile(r"/\*+(?=.*\*/)", re.S)
_BREAKABLE = re.compile(rf"(?<=\S) (?=[^\s@*])(?!{MARKDOWN_BLOCK})")
_ORDERED = ("param", "return", "throws")
_LEADING = ("author", "version", "apiNote", "implSpec", "implNote")
"""The tags that custom puts before `@param`."""


class Completion:
    """Each step sees the comment as the earlier ones left it."""

    def __init__(self, declaration: Declaration, style: Style) -> None:
        self._declaration = declaration
        self._original = self._doc = DocText.of(declaration)
        self._is_added = bytearray(len(self._doc.written))
        source, start = declaration.source, self._doc.offset(0)
        layout = layout_at(source, start, replace(style, is_markdown=self._doc.is_markdown))
        before = source.data[source.lines.start(source.lines.line_of(start)) : start]
        indent = re.sub(r"[^ \t]", " ", before.decode(errors="replace").lstrip("\ufeff"))
        self._layout = replace(layout, indent=indent)

    @property
    def insertions(self) -> list[Insertion]:
        found, added = [], 0
        for run in re.finditer(b"\1+", self._is_added):
            offset = self._original.offset(run.start() - added)
            found.append(Insertion(offset, self._doc.written[run.start() : run.end()]))
            added += len(run[0])
        return found

    def add_sentence(self, sentence: Phrase) -> None:
        """Puts it before all else."""
        is_bare = not self._doc.bare[: self._line_end(0)].strip()
        if is_bare and self._doc.written.startswith("/***") and self._doc.written != "/***/":
            # The other stars of a ruler become the margin of the line below.
            lines = self._layout.paragraph(sentence)
            self._insert(len("/**"), self._layout.joined(["", *lines, " "]))
        elif self._is_blank and self._is_one_line and (line := self._layout.one_line(sentence)):
            gap = "" if self._doc.written[self._opening_end].isspace() else " "
            self._insert(self._opening_end, f" {line}{gap}")
        else:
            self._add_first_lines(self._layout.paragraph(sentence))

    def _add_first_lines(self, lines: list[str]) -> None:
        self._spread(opening=True)
        doc, margin = self._doc, self._layout.margin
        is_markdown_blank = doc.is_markdown and not doc.bare[: self._line_end(0)].strip()
        blank = _BLANK_LINE.match(doc.written, self._line_end(0))
        if self._is_blank and (is_markdown_blank or blank):
            self._continue_line(blank.end() if blank and not doc.is_markdown else 0, lines)
            return
        is_parted = not doc.is_described or doc.bare.startswith(("<p", "<P"), doc.description.start)
        has_gap = is_markdown_blank if doc.is_markdown else bool(blank)
        lines = [*lines, margin] if is_parted and not has_gap and not self._is_blank else lines
        if doc.is_markdown:
            self._insert(0, self._layout.joined([*lines, ""]))
        else:
            self._below(0, lines)

    def add_lead_in(self, word: str) -> None:
        self._add_within_line(self._doc.description.start, f"{word} ")

    def add_full_stop(self) -> None:
        if (at := full_stop_at(self._doc)) is not None:
            self._add_within_line(at, ".")

    def describe(self, tag: Tag) -> None:
        """Gives the first empty tag with that head its description."""
        self._spread(closing=self._is_last(self._empty(tag.head).end))
        end = self._empty(tag.head).end
        before = self._doc.written[self._line_start(end) : end]
        is_first_line = not self._line_start(end)
        lines = self._layout.continued(
            self._layout.indent * is_first_line + before, tag.description
        )
        is_spaced = self._doc.written[end : end + 1] == " " and lines[0]
        self._insert(end + bool(is_spaced), self._layout.joined(lines)[bool(is_spaced) :])

    def add_tag(self, tag: Tag) -> None:
        """In the order of the signature, as far as the tags that are there allow."""
        self._spread()
        lines, tags = self._layout.tag(tag), self._doc.block_tags
        place = self._next_place(tag.head, tags)
        if place < len(tags):
            self._spread(opening=not self._line_start(tags[place].start))
            start = self._line_start(self._doc.block_tags[place].start)
            text = self._layout.joined([*lines, ""])
            indent = self._layout.indent
            self._insert(start, indent + text.removesuffix(indent) if start else text)
            return
        self._spread(closing=True)
        doc = self._doc
        end = doc.block_tags[-1].end if tags else doc.description.stop
        blank = _BLANK_LINE.match(doc.written, self._line_end(end))
        if not tags and blank:
            end = blank.end()
        self._below(end, lines if tags or blank else [self._layout.margin, *lines])

    def _next_place(self, head: str, tags: Sequence[BlockTag]) -> int:
        """How many of the tags stay above the new one."""
        order = {short_head(h): at for at, h in enumerate(signature_heads(self._declaration))}

        def rank(head: str) -> tuple[int, int]:
            return _ORDERED.index(head.split()[0][1:]), order.get(short_head(head), -1)

        lower = [
            at
            for at, one in enumerate(tags)
            if one.kind in _ORDERED and rank(one.head) <= rank(head)
        ]
        later = (at for at, one in enumerate(tags) if one.kind not in _LEADING)
        return lower[-1] + 1 if lower else next(later, len(tags))

    def _add_within_line(self, index: int, text: str) -> None:
        """A line that outgrows the width is broken before its last words."""
        did_fit = self._fits(index)
        self._insert(index, text)
        if not did_fit or self._fits(index):
            return
        from_opening = index + self._spread()
        if self._fits(from_opening):
            return
        start, end = self._line_start(from_opening), self._line_end(from_opening)
        breaks = [found.start() for found in _BREAKABLE.finditer(self._doc.bare, start, end)]
        fitting = [at for at in breaks if self._fits(at, at)]
        if fitting:
            self._insert(fitting[-1], self._layout.joined(["", self._layout.margin]))

    def _spread(self, *, opening: bool = False, closing: bool = False) -> int:
        """Gives `/**` or `*/` its own line, and both in a one-liner. Returns the text's shift."""
        doc, is_one_line, shift = self._doc, self._is_one_line, 0
        if doc.is_markdown:
            return 0
        written = doc.written
        closer = max(len(written[:-1].rstrip("*")), self._opening_end)
        if is_one_line or (closing and doc.bare[self._line_start(closer) :].strip()):
            has_gap = written[closer - 1] == " "
            self._insert(closer - has_gap, self._layout.joined(["", "" if has_gap else " "]))
        if (opening or is_one_line) and doc.bare[: _line_end(written, 0)].strip():
            gap = "" if written[self._opening_end] in " \t" else " "
            text = self._layout.joined(["", self._layout.margin + gap])
            self._insert(self._opening_end, text)
            shift = len(text)
        return shift

    def _continue_line(self, index: int, lines: list[str]) -> None:
        """Fills a line that has only its margin."""
        end = self._line_end(index)
        text = self._layout.joined(lines).removeprefix(self._layout.margin)
        self._insert(end, text.lstrip() if self._doc.written[end - 1].isspace() else text)

    def _below(self, index: int, lines: list[str]) -> None:
        self._insert(self._line_end(index), self._layout.joined(["", *lines]))

    def _insert(self, index: int, text: str) -> None:
        written = self._doc.written
        self._doc = DocText(written[:index] + text + written[index:])
        self._is_added[index:index] = b"\1" * len(text)

    def _empty(self, head: str) -> BlockTag:
        return next(tag for tag in self._doc.block_tags if tag.is_empty and tag.head == head)

    def _is_last(self, index: int) -> bool:
        return self._line_end(index) == len(self._doc.written)

    def _fits(self, index: int, end: int | None = None) -> bool:
        """Whether the line of `index` does, up to `end`."""
        start = self._line_start(index)
        line = self._doc.written[start : self._line_end(index) if end is None else end]
        return self._layout.fits(line if start else self._layout.indent + line)

    def _line_start(self, index: int) -> int:
        return max(self._doc.written.rfind(end, 0, index) for end in "\r\n") + 1

    def _line_end(self, index: int) -> int:
        return _line_end(self._doc.written, index)

    @property
    def _opening_end(self) -> int:
        opening = _OPENING.match(self._doc.written)
        return opening.end() if opening else len("/**")

    @property
    def _is_blank(self) -> bool:
        return not self._doc.bare.strip()

    @property
    def _is_one_line(self) -> bool:
        return not self._doc.is_markdown and self._is_last(0)


def _line_end(text: str, index: int) -> int:
    found = _LINE_END.search(text, index)
    return found.start() if found else len(text)
