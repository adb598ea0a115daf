"""What a declaration's documentation lacks. `check` reports these gaps, and `write` fills them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tree_sitter import Node

from javagist.java.comments import doc_comment
from javagist.java.declarations import Declaration, Method
from javagist.java.doc_text import BlockTag, DocText
from javagist.java.markup import BLOCK_HTML
from javagist.java.syntax import COMMENTS, descendants

_PARAGRAPH_END = re.compile(rf"(?:\r\n|\n|\r(?!\n))[ \t]*+[\r\n]|{BLOCK_HTML.pattern}", re.I)
MARKDOWN_BLOCK = r"```|~~~|[>|]|(?:[-+*]|#+|\d+[.)])\s|[-=]{2}|\[[^\[\]\r\n]*+\]:"
"""At the start of a line, it opens something other than a paragraph."""
_SAMPLE_START = re.compile(r"[\r\n][ \t]*+\{@snippet\b")
_BLOCK_START = re.compile(rf"{_SAMPLE_START.pattern}|(?:\A|[\r\n])[ \t]*+(?:{MARKDOWN_BLOCK})")
_ENCLOSED_STOP = re.compile(r"""[.!?]["')]+\Z""")
_BEFORE_PROSE = re.compile(r"(?:\s|<p>)*+", re.I)
_SENTENCE_END = re.compile(r"[.!?。！？](?![^\s<\0])")  # noqa: RUF001
_TAKES_A_STOP = re.compile(r"""[\w)\]"'%>`\0]""")


class Rule(StrEnum):
    COMMENT = "missing-javadoc"
    MISPLACED = "misplaced-javadoc"
    SUMMARY = "missing-summary"
    FULL_STOP = "missing-full-stop"
    WORDING = "forbidden-summary"
    PARAM = "missing-param"
    RETURN = "missing-return"
    THROWS = "missing-throws"
    DESCRIPTION = "missing-tag-description"
    CONSTRUCTOR = "implicit-constructor"


TAG_RULES = {"@param": Rule.PARAM, "@return": Rule.RETURN, "@throws": Rule.THROWS}


class Skip(StrEnum):
    GENERATED = "in a generated file"
    TEST = "in test sources"
    LOCAL = "in an anonymous class, a local class or an enum constant"
    OVERRIDE = "marked @Override"
    UNMARKED_OVERRIDE = "overriding without @Override"
    HIDDEN = "below the chosen visibility"
    ACCESSOR = "accessors"
    DOCUMENTED = "already documented"
    MISPLACED = "with a misplaced comment"
    UNPARSED = "where the code does not parse"
    UNSURE = "below the minimum confidence"
    PLAIN = "where the sentence would only repeat the signature"


class Gap(NamedTuple):
    rule: Rule
    head: str = ""
    """That of the tag concerned, such as `@param name`."""
    opening: str = ""
    """Fixed Javadoc that mends it: a whole first sentence, or the verb that one lacks."""
    by_hand: str = ""
    """What a person must do, if no insertion can mend it."""


@dataclass(frozen=True)
class Place:
    """A declaration that a policy has looked at."""

    declaration: Declaration
    gaps: Sequence[Gap] = ()
    skip: Skip | None = None
    """Why it is left alone."""
    heads: Sequence[str] = ()
    """The tags that its comment must gain. A gate tells of them only once there is a comment."""
    counts_each_name: bool = False
    """Whether the gate reports the gaps of `int x, y;` twice."""

    @property
    def name_nodes(self) -> list[Node]:
        """Each gap is one finding for each of these."""
        one = self.declaration
        return one.name_nodes if self.counts_each_name else [one.name_node]

    @property
    def mendable(self) -> list[Gap]:
        return [gap for gap in self.gaps if not gap.by_hand]


def no_comment(declaration: Declaration) -> Gap:
    if has_misplaced_comment(declaration):
        return Gap(Rule.MISPLACED, by_hand="move it above the annotations and modifiers")
    return Gap(Rule.COMMENT)


def has_misplaced_comment(declaration: Declaration) -> bool:
    """Whether a doc comment stands among its annotations and modifiers, where javac ignores it."""
    source, node, name = declaration.source, declaration.node, declaration.name_node
    header = source.data[node.start_byte : name.start_byte]
    if b"/**" not in header and b"///" not in header:
        return False
    before = (child for child in node.named_children if child.end_byte <= name.start_byte)
    inside = [one for child in before for one in descendants(child) if one.type in COMMENTS]
    return bool(doc_comment(source, inside))


def lacks_comment(declaration: Declaration) -> bool:
    """A ruler of slashes is a doc comment to javac, but no real one unless `///` lines follow."""
    nodes = declaration.doc_nodes
    return not nodes or declaration.source.data.startswith(b"////", nodes[-1].start_byte)


def signature_heads(declaration: Declaration) -> list[str]:
    """Those of the tags that its signature calls for, in their proper order."""
    heads = [f"@param <{name}>" for name in declaration.type_parameters]
    heads += [f"@param {parameter.name}" for parameter in declaration.parameters]
    if isinstance(declaration, Method):
        heads += ["@return"] if declaration.result_type else []
        heads += [f"@throws {name}" for name in declaration.exceptions]
    return heads


def absent_heads(declaration: Declaration, doc: DocText) -> list[str]:
    """Those that the comment neither has nor inherits."""
    if "{@inheritDoc" in doc.bare:
        return []
    present = {short_head(tag.head) for tag in doc.block_tags}
    present.update(["@return"] if "{@return" in doc.bare else [])
    return [head for head in signature_heads(declaration) if short_head(head) not in present]


def short_head(head: str) -> str:
    """Without an exception's package."""
    return re.sub(r"[\w$]+\.", "", head) if "." in head else head


def missing_tag(head: str) -> Gap:
    by_hand = "rename it, as javadoc cannot read this name" if max(head) > "\uffff" else ""
    return Gap(TAG_RULES[head.split()[0]], head, by_hand=by_hand)


def empty_tags(declaration: Declaration, doc: DocText, kinds: Sequence[str]) -> Iterator[Gap]:
    for tag in doc.block_tags:
        if tag.is_empty and tag.kind in kinds:
            by_hand = "" if _can_describe(declaration, tag) else "describe or remove the tag"
            yield Gap(Rule.DESCRIPTION, tag.head, by_hand=by_hand)


def full_stop_at(doc: DocText) -> int | None:
    """The end of the first paragraph, if it has no sentence's end and a full stop can follow."""
    text, (start, end, _) = doc.masked, doc.description.indices(len(doc.bare))
    blanks = _BEFORE_PROSE.match(text, start, end)
    start = blanks.end() if blanks else start
    block = (_BLOCK_START if doc.is_markdown else _SAMPLE_START).search(doc.bare, 0, end)
    end = block.start() if block else end
    limit = _PARAGRAPH_END.search(text, start, end)
    paragraph = text[start : limit.start() if limit else end].rstrip()
    has_words = any(map(str.isalnum, paragraph))
    if not has_words or _SENTENCE_END.search(paragraph) or not _TAKES_A_STOP.match(paragraph[-1]):
        return None
    return start + len(paragraph)


def completeness(declaration: Declaration, *, inherits: bool) -> Place:
    """All that a documented declaration lacks, whatever the gate. An override `inherits` much."""
    doc = DocText.of(declaration)
    heads = [] if inherits else absent_heads(declaration, doc)
    gaps = [Gap(Rule.SUMMARY)] if not doc.is_described and not inherits else []
    is_whole = doc.bare.startswith(("{@return", "{@summary"), doc.description.start)
    at = None if is_whole or "{@inheritDoc" in doc.bare else full_stop_at(doc)
    if at is not None and not _ENCLOSED_STOP.search(doc.bare, 0, at):
        gaps.append(Gap(Rule.FULL_STOP))
    gaps += [*map(missing_tag, heads), *empty_tags(declaration, doc, ("param", "return", "throws"))]
    return Place(declaration, gaps, heads=heads)


def _can_describe(declaration: Declaration, tag: BlockTag) -> bool:
    if tag.kind == "throws":
        return bool(tag.subject) and isinstance(declaration, Method)
    return tag.kind == "deprecated" or tag.head in signature_heads(declaration)
