"""A doc comment as tags and sentences, each of which knows its place in the file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from javagist.java.declarations import Method
from javagist.java.doc_text import BLOCK_TAG, NAMED_TAGS, TAG_ARGUMENT, DocText, written_doc
from javagist.java.names import simple_type

_SAMPLE = re.compile(
    r"<pre\b.*?(?:</pre>|\Z)|```.*?(?:```|\Z)|\{@snippet(?:[^{}]++|\{[^{}]*+\})*+\}", re.I | re.S
)
_MARKUP = re.compile(r"\{@(?!return)\w+|[{}`]|</?(?:a|b|i|em|strong|code|tt|var)\b[^<>]*>", re.I)
_ORDER = ("", "param", "return", "exception", "throws")
_SENTENCE_END = re.compile(
    r"(?<!e\.g)(?<!i\.e)[.!?](?=\s|<|\Z)|(?=</?(?:p|li|ul|ol|br|h\d|t[dr])\b)"
    r"|(?=(?:\r\n|\n|\r(?!\n))[ \t]*+[\r\n])|\Z",
    re.I,
)
_SENTENCE_START = re.compile(r"(?:\s|</?(?:p|li|ul|ol|br|h\d|t[dr])\b[^<>]*>)*+", re.I)


@dataclass(frozen=True)
class Passage:
    """A block tag, or a sentence of the description. Places count the comment's characters."""

    comment: "Comment"
    start: int
    end: int
    tag: str = ""
    name: tuple[int, int] = (0, 0)
    """Where the parameter or the exception that the tag is about stands."""

    @property
    def subject(self) -> str:
        return self.comment.text[slice(*self.name)]

    @property
    def body_start(self) -> int:
        return self.name[1] or self.start + (len(self.tag) + 1 if self.tag else 0)

    @property
    def prose(self) -> str:
        """What follows the tag and its name, without markup."""
        return " ".join(self.comment.plain[self.body_start : self.end].split())

    @property
    def is_throws(self) -> bool:
        return self.tag in ("throws", "exception")

    @property
    def exception(self) -> str:
        return simple_type(self.subject) if self.is_throws else ""

    def precedes(self, head: str) -> bool:
        """Whether by convention it comes before a new tag, such as `@param size`."""
        return self.tag in _ORDER[: _ORDER.index(head.split()[0][1:]) + 1]

    def find(self, pattern: str, *, in_markup: bool = False) -> Iterator[re.Match[str]]:
        """A space stands for any white space. Case matters only `in_markup`."""
        compiled = re.compile(pattern.replace(" ", r"\s++"), re.S | (0 if in_markup else re.I))
        text = self.comment.text if in_markup else self.comment.plain
        return compiled.finditer(text, self.body_start, self.end)

    def first(self, pattern: str) -> re.Match[str] | None:
        return next(self.find(pattern), None)

    def before(self, index: int) -> str:
        """The words of the same sentence that lead up to a place, in lower case."""
        words = " ".join(self.comment.plain[max(self.body_start, index - 400) : index].split())
        return words.rpartition(". ")[2].lower()


class Comment(DocText):
    """`text` has spaces for the margins and samples, and `plain` for inline markup too."""

    def __init__(self, method: Method) -> None:
        super().__init__(*written_doc(method))
        self.text = _SAMPLE.sub(_blank, self.bare)
        self.plain = _MARKUP.sub(_blank, self.text)

    def quote(self, start: int, end: int) -> str:
        words = " ".join(self.text[start:end].split())
        return words.encode(errors="surrogateescape").decode(errors="replace")

    def tags(self, name: str) -> list[Passage]:
        return [one for one in self.passages if one.tag == name]

    @cached_property
    def passages(self) -> list[Passage]:
        heads = list(BLOCK_TAG.finditer(self.text))
        ends = [*(head.start() for head in heads), len(self.text)]
        found = list(self._sentences(ends[0]))
        for head, limit in zip(heads, ends[1:], strict=True):
            end = head.start(1) + len(self.bare[head.start(1) : limit].rstrip())
            is_named = head[2] in NAMED_TAGS
            name = TAG_ARGUMENT.match(self.text, head.end(), end) if is_named else None
            found.append(
                Passage(self, head.start(1), end, head[2], name.span(1) if name else (0, 0))
            )
        return found

    @property
    def description_end(self) -> int:
        """Past any sample or markup that follows the last sentence."""
        limit = next((one.start for one in self.passages if one.tag), len(self.bare))
        return len(self.bare[:limit].rstrip())

    @cached_property
    def about_result(self) -> list[Passage]:
        """The `@return` tag, and the sentences in which the method itself returns something."""
        returns = re.compile(
            r"(?:@?|(?:\w+ )?(?:this (?:method|function|implementation)|it) (?:will )?(?:\w+ )?"
            r"|(?:if|when) [^,]*, (?:then )?|\w+s\b(?:(?!that|which|whe|if).)* and |(?=gets? ))"
            r"(?:returns?|gets?)\b",
            re.I,
        )
        return [
            one
            for one in self.passages
            if one.tag == "return" or (not one.tag and returns.match(one.prose[:400]))
        ]

    def _sentences(self, limit: int) -> Iterator[Passage]:
        start = 0
        for stop in _SENTENCE_END.finditer(self.text, 0, limit):
            gap = _SENTENCE_START.match(self.text, start, stop.end())
            if gap and (words := self.text[gap.end() : stop.end()].rstrip()):
                yield Passage(self, gap.end(), gap.end() + len(words))
            start = max(start, stop.end())


def _blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\r\n]", " ", match[0])
