"""A doc comment's description and block tags, as javac parts them, each with its place."""

import re
from functools import cached_property
from typing import NamedTuple

from javagist.java.declarations import Declaration

NAME = r"(?:[^\W\d]|\$)[\w$]*+"
FILLER = "\0"
_BLOCK_MARGIN = re.compile(r"\A/\*++(?:/\Z)?|(?<!\*)\*++/\Z|(?<=[\r\n])[ \t]*+\*++/?")
_LINE_MARGIN = re.compile(r"(?:\A|(?<=[\r\n]))[ \t]*+/{3,}")
_BRACE = re.compile(r"\{@?|\}")
_FENCED = re.compile(r"```.*?```|~~~.*?~~~", re.S)
_MARKDOWN_LINE = re.compile(r"///([ \t]*+)([^\r\n]*+)")
_SAMPLE_INDENT = 4
BLOCK_TAG = re.compile(r"(?:\A|(?<=[\r\n]))[ \t]*+(@([a-zA-Z]+))")
TAG_ARGUMENT = re.compile(rf"\s+(<{NAME}>|{NAME}(?:\.{NAME})*)")
NAMED_TAGS = ("param", "throws", "exception")


class BlockTag(NamedTuple):
    kind: str
    """Without the `@`. The old `exception` is given as `throws`, and `return:` is another tag."""
    subject: str
    """The parameter or exception that it is about."""
    start: int
    head_end: int
    end: int

    @property
    def head(self) -> str:
        return f"@{self.kind} {self.subject}".rstrip()

    @property
    def is_empty(self) -> bool:
        return self.head_end == self.end


class DocText:
    """Places count the comment's characters. `bare` has spaces for its margins."""

    def __init__(self, written: str, start_byte: int = 0) -> None:
        self.written, self._start_byte = written, start_byte
        self.is_markdown = written.startswith("///")
        margin = _LINE_MARGIN if self.is_markdown else _BLOCK_MARGIN
        self.bare = margin.sub(lambda found: " " * len(found[0]), written)

    @staticmethod
    def of(declaration: Declaration) -> "DocText":
        return DocText(*written_doc(declaration))

    def offset(self, index: int) -> int:
        """The place in the file's bytes."""
        return self._start_byte + len(self.written[:index].encode(errors="surrogateescape"))

    @cached_property
    def masked(self) -> str:
        """`bare`, with `FILLER` for all of each inline tag and Markdown sample."""
        text = self.bare
        if self.is_markdown:
            text = _FENCED.sub(lambda found: FILLER * len(found[0]), self._without_indented())
        pieces, done, start, depth = [], 0, 0, 0
        for brace in _BRACE.finditer(text) if "{@" in text else ():
            if not depth:
                start, depth = brace.start(), int(brace[0] == "{@")
            elif not (depth := depth + (-1 if brace[0] == "}" else 1)):
                pieces += [text[done:start], FILLER * (brace.end() - start)]
                done = brace.end()
        return "".join([*pieces, text[done:]])

    def _without_indented(self) -> str:
        """`bare`, with `FILLER` for each line of a sample that is set off by indentation."""
        lines = list(_MARKDOWN_LINE.finditer(self.written))
        indents = [len(line[1].expandtabs(_SAMPLE_INDENT + 1)) for line in lines]
        least = min((n for n, line in zip(indents, lines, strict=True) if line[2]), default=0)
        characters, may_start = list(self.bare), False
        for line, indent in zip(lines, indents, strict=True):
            if may_start and indent >= least + _SAMPLE_INDENT:
                characters[line.start(2) : line.end()] = FILLER * len(line[2])
            else:
                may_start = not line[2]
        return "".join(characters)

    @cached_property
    def block_tags(self) -> list[BlockTag]:
        heads = list(BLOCK_TAG.finditer(self.masked)) if "@" in self.bare else []
        limits = [*(head.start() for head in heads[1:]), len(self.bare)]
        found = []
        for head, limit in zip(heads, limits, strict=False):
            start = head.start(1)
            kind = head[2] + ":" * self.bare.startswith(":", head.end())
            end = start + len(self.bare[start:limit].rstrip())
            name = TAG_ARGUMENT.match(self.bare, head.end(), end) if kind in NAMED_TAGS else None
            kind = "throws" if kind == "exception" else kind
            found.append(BlockTag(kind, name[1] if name else "", start, (name or head).end(), end))
        return found

    @cached_property
    def description(self) -> slice:
        """What stands before the tags, without the blanks around it."""
        text = self.bare[: self.block_tags[0].start if self.block_tags else None].rstrip()
        return slice(len(text) - len(text.lstrip()), len(text))

    @property
    def is_described(self) -> bool:
        return bool(self.description.stop)


def written_doc(declaration: Declaration) -> tuple[str, int]:
    """Its doc comment, with bytes that are not UTF-8 kept, and where that starts."""
    start, end = declaration.doc_nodes[0].start_byte, declaration.doc_nodes[-1].end_byte
    return declaration.source.data[start:end].decode(errors="surrogateescape"), start
