"""Lays a sentence and its tags out as the lines of a comment, the way google-java-format would."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from javagist.javadoc.escaping import block_pieces, markdown_pieces
from javagist.wording.phrases import Phrase

DEFAULT_WIDTH = 100
_MIN_ROOM = 30


class Tag(NamedTuple):
    head: str
    """Such as `@param name`. It comes from the syntax tree and is written as it is."""
    description: Phrase


@dataclass(frozen=True)
class Style:
    is_markdown: bool = False
    width: int = DEFAULT_WIDTH
    tab_width: int = 4
    is_apart: bool = False
    """Whether a comment needs lines of its own even where its declaration shares a line."""


@dataclass(frozen=True)
class Layout:
    """The lines that it gives have neither the indentation nor a line end."""

    style: Style
    indent: str
    line_end: str

    @property
    def margin(self) -> str:
        return "///" if self.style.is_markdown else " *"

    def comment(self, sentence: Phrase, tags: Sequence[Tag] = ()) -> list[str]:
        if not tags and (line := self.one_line(sentence)):
            return [f"/** {line} */"]
        lines = self.paragraph(sentence)
        if tags:
            lines.append(self.margin)
        for tag in tags:
            lines += self.tag(tag)
        return lines if self.style.is_markdown else ["/**", *lines, " */"]

    def one_line(self, sentence: Phrase) -> str | None:
        """The sentence, if it fits between `/**` and `*/` on one line."""
        text = " ".join(self._pieces(sentence))
        return None if self.style.is_markdown or len(f"/** {text} */") > self._room else text

    def paragraph(self, sentence: Phrase) -> list[str]:
        return self._wrap(self._pieces(sentence), hanging=0)

    def tag(self, tag: Tag) -> list[str]:
        return self._wrap([*tag.head.split(), *self._pieces(tag.description)], hanging=4)

    def continued(self, line: str, description: Phrase) -> list[str]:
        """What to add to a whole line that ends in a tag's head, and the lines after that."""
        used = len(line.expandtabs(self.style.tab_width)) - self._indent_width
        head = "x" * max(used - len(self.margin) - 1, 0)
        first, *rest = self._wrap([head, *self._pieces(description)], hanging=4)
        return [first.removeprefix(f"{self.margin} {head}"), *rest]

    def fits(self, line: str) -> bool:
        """For a whole line, with its indentation."""
        return len(line.expandtabs(self.style.tab_width)) <= self.style.width

    def joined(self, lines: Sequence[str]) -> str:
        """The lines from a place that is already indented to the end of the last."""
        return (self.line_end + self.indent).join(lines)

    @property
    def _room(self) -> int:
        return max(self.style.width - self._indent_width, _MIN_ROOM)

    @property
    def _indent_width(self) -> int:
        return len(self.indent.expandtabs(self.style.tab_width))

    def _pieces(self, phrase: Phrase) -> list[str]:
        return markdown_pieces(phrase) if self.style.is_markdown else block_pieces(phrase)

    def _wrap(self, pieces: list[str], hanging: int) -> list[str]:
        lines = [f"{self.margin} {pieces[0]}"]
        for piece in pieces[1:]:
            if len(lines[-1]) + 1 + len(piece) <= self._room:
                lines[-1] += f" {piece}"
            else:
                lines.append(f"{self.margin} {' ' * hanging}{piece}")
        return lines
