"""What people wrote in a comment: its sentences and its tags' descriptions, fit to be said again.

Markup is gone from them, but for the backticks around code.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from tree_sitter import Node

from javagist.java.markup import BLOCK_HTML, bare_lines, resolved, revealed
from javagist.java.syntax import COMMENTS, Source

MAX_COMMENT = 6000
"""In characters. A longer comment is an essay, and is not read."""
_MAX_INDENT = _MAX_COMMENTS = 200
_BLOCK_TAG = re.compile(r"^(?=@[a-z])", re.MULTILINE)
_HEAD = re.compile(r"(@return|@(?:param|throws|exception)\s+\S+)s?[\s:-]+(.*)", re.DOTALL)
_CODE_TAG = re.compile(r"\{@(?:code|link|value)\b(?:[^{}]|\{[^{}]*+\})*+\}")
_CODE_HTML = re.compile(r"</?(?:code|tt)>", re.IGNORECASE)
_MARKDOWN_REFERENCE = re.compile(r"(?<![\w\]])\[[\w.#()]+\](?![(\[])")
_TICK = "\x01"
"""Stands for a backtick while Markdown's own are resolved."""
_NOT_PROSE = re.compile(r"(?:[-*+•|]|\d+[.)]) |```|\{@snippet|.*\S {3,}\S")
"""A line of a list, a sample or a table."""
_UNSTOPPED = re.compile(
    r"(?<=[\w)`])\n(?=(?:Th(?:is|e)|I[tf]|We|For|See|Note:?|Used|Must|May|Defaults?) )"
)
_SENTENCE = re.compile(r"(?:`[^`]*+`|\([^()]*+\)|\b(?:vs|eg|ie)\.|\.\.+|[^.!?]|[.!?](?!\s|$))++\W?")
_ABBREVIATIONS = {"e.g.,": "for example", "e.g.": "for example", "i.e.,": "that is"}
_ABBREVIATIONS |= {"i.e.": "that is", "etc.": "and so on"}
_NO_DESCRIPTION = re.compile(
    r"\b(?:\w*TODO|FIXME|XXX|HACK|NO(?:SONAR|PMD|I18N)|CHECKSTYLE|SUPPRESS)\b|non-Javadoc"
    r"|(?i:^\W*(?:todo|fixme|noinspection|spotless|copyright|(?:end)?region|generated)\b)"
    r"|(?i:visible ?for ?test|editor-fold|@formatter|licen[sc]ed (?:to|under)|@deprecated)"
    r"|^\W*@[A-Z]|[;{}]\s*$(?<![a-z]\})|\w\(.*\);|^[\w.<>\[\] ]+ = |^\W*\w+\(.*\)\W*$"
    r"|([-=*#~_+/<>])\1\1|^(?:--|==|\*\*|##|::)|-->|->",
)
"""A task, a directive to a tool, a licence, old code, a banner or a diagram."""


class Prose(NamedTuple):
    sentences: tuple[str, ...]
    """Those of the description, as far as it is running text. They keep their stops."""
    tags: Mapping[str, str]
    """By each tag's head, such as `@param name`, without the last full stop."""


@lru_cache(maxsize=256)
def read_prose(comment: str) -> Prose:
    """Of a doc comment or a plain one, with its marks."""
    text = "\n".join(bare_lines(comment)) if len(comment) <= MAX_COMMENT else ""
    is_markdown = comment.startswith("///")
    description, *blocks = _BLOCK_TAG.split(text)
    tags: dict[str, str] = {}
    for tag in filter(None, map(_HEAD.fullmatch, blocks)):
        if said := " ".join(_sentences(tag[2], is_markdown)).removesuffix("."):
            tags.setdefault(" ".join(tag[1].replace("@exception", "@throws").split()), said)
    return Prose(tuple(_sentences(description, is_markdown)), tags)


def plain_comment(source: Source, comments: Sequence[Node], below: Node) -> str:
    """The comment on the lines directly above a node, if it is prose. Line comments read as one."""
    lines, run = source.lines, list[Node]()
    for comment in reversed(comments):
        line = lines.line_of(comment.start_byte)
        adjoins = lines.line_of(comment.end_byte) + 1 == lines.line_of(below.start_byte)
        is_run = not run or comment.type == below.type == "line_comment"
        if not (adjoins and is_run and _starts_line(source, lines.start(line), comment)):
            break
        run.insert(0, below := comment)
        if run[-1].end_byte - comment.start_byte > MAX_COMMENT:
            return ""
    text = "\n".join(map(source.text, run))
    return "" if any(map(_NO_DESCRIPTION.search, bare_lines(text, keeps_rules=True))) else text


def comments_before(node: Node) -> list[Node]:
    """Those between it and the node before, in order; of very many, the last."""
    found = list[Node]()
    while (before := node.prev_named_sibling) and before.type in COMMENTS:
        found.append(node := before)
        if len(found) == _MAX_COMMENTS:
            break
    return found[::-1]


def spelled_out(text: str) -> str:
    """Javadoc would end a summary at the stop of an abbreviation."""
    text = re.sub(r"\betc\.(?= [A-Z]|$)", "etc..", text)
    for abbreviation, words in _ABBREVIATIONS.items():
        text = text.replace(abbreviation, words)
    return text


def _starts_line(source: Source, line_start: int, comment: Node) -> bool:
    """Otherwise it is about the code before it."""
    before = source.data[max(line_start, comment.start_byte - _MAX_INDENT) : comment.start_byte]
    return not before.strip(b" \t\f\xef\xbb\xbf")


def _sentences(written: str, is_markdown: bool) -> Iterator[str]:
    if "{@inheritdoc" in written.lower() or _TICK in written:
        return
    if is_markdown:
        written = _MARKDOWN_REFERENCE.sub(f"{_TICK}\\g<0>{_TICK}", written)
        written = re.sub(r"`[^`]+`", f"{_TICK}\\g<0>{_TICK}", written)
    lines = takewhile(lambda line: not _NOT_PROSE.match(line), written.split("\n"))
    marked = _CODE_HTML.sub(_TICK, _CODE_TAG.sub(f"{_TICK}\\g<0>{_TICK}", "\n".join(lines)))
    text = resolved(marked, is_markdown=is_markdown).replace(_TICK, "`")
    running = BLOCK_HTML.split(re.sub(r"(?i)</?(?:p|br)\s*/?>", "\n\n", text))[0]
    for paragraph in _UNSTOPPED.sub("\n\n", running).split("\n\n"):
        for found in _SENTENCE.finditer(spelled_out(revealed(paragraph))):
            sentence = found[0].strip()
            # What follows may lean on a sentence that is left out.
            if not _is_whole(sentence):
                return
            yield sentence


def _is_whole(sentence: str) -> bool:
    """Bytes that were not UTF-8 have become U+FFFD."""
    is_legible = sentence.isprintable() and "\ufffd" not in sentence and "``" not in sentence
    is_balanced = sentence.count("(") == sentence.count(")") and sentence.count("`") % 2 == 0
    has_words = any(map(str.isalpha, sentence)) and not sentence.endswith((":", ","))
    return is_legible and is_balanced and has_words
