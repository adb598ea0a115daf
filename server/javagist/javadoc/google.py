"""What Checkstyle 13.3 reports as missing under `google_checks.xml`, worked out without Java."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from javagist.java.declarations import Declaration, Field, Kind, Method, TypeDefinition
from javagist.java.doc_text import FILLER, DocText
from javagist.java.resolution.overriding import Overriding
from javagist.java.resolution.units import FindType, Unit
from javagist.java.syntax import parts
from javagist.javadoc import gaps
from javagist.javadoc.gaps import Gap, Place, Rule, Skip
from javagist.javadoc.headers import Header, is_package_info
from javagist.javadoc.layout import DEFAULT_WIDTH, Style
from javagist.javadoc.suppression import CheckstyleComments, suppressed_warnings

_TAB_WIDTH = 8
_NEEDS_TEXT = ("param", "return", "throws", "deprecated")
_FORBIDDEN = re.compile(r"This\s+method\s+returns\s|A\s+\{@code\s+[a-zA-Z0-9]+\}\s+is\s+a\s|[a-z]")
_SENTENCE_END = re.compile(r"\.(?=\s|\Z|</?[a-zA-Z]|\{@|\})")
_HTML_TAG = re.compile(r"<(/?)([a-zA-Z]\w*+)[^<>]*+>")
_VOID = ("br", "hr", "img", "wbr")
_OWN_SUMMARY = re.compile(r"\{@(return|summary)\b\s*")
_ANCHOR_REFERENCE = re.compile(r"(?:\{@link(?:plain)?|\s@see)\s++[\w$./]*+##")
"""Checkstyle cannot parse a comment that has one, and then reports nothing else of it."""


class _Scope(NamedTuple):
    """What the types around a declaration decide."""

    is_visible: bool = True
    is_public: bool = True
    """Whether each of them has the keyword; if not, its methods need no comment."""
    silenced: frozenset[str] = frozenset()


def google_style(style: Style) -> Style:
    """Checkstyle takes no `///` comment for Javadoc, and no line over 100 columns."""
    width = min(style.width, DEFAULT_WIDTH)
    return replace(style, is_markdown=False, width=width, tab_width=_TAB_WIDTH, is_apart=True)


class Google:
    """For the declarations of one file."""

    def __init__(self, unit: Unit, find: FindType) -> None:
        self._unit, self._comments = unit, CheckstyleComments(unit.source)
        self._line_of, self._overriding = unit.source.lines.line_of, Overriding(unit, find)

    def places(self, found: Iterable[Declaration]) -> Iterator[Place]:
        """Those that the gate looks at. `found` has each type before its members."""
        scopes: dict[int, _Scope] = {}
        covered_line = -1
        for one in found:
            owner = one.owner_node
            outer = scopes.get(owner.id, _Scope(is_visible=False)) if owner else _Scope()
            scope = scopes[one.node.id] = _inner_scope(one, outer)
            line = self._line_of(one.node.start_byte)
            blocks = [c for c in one.comments if one.source.text(c).startswith("/**")]
            # It goes by lines: a comment counts for all that starts on the next line of code.
            if blocks and self._line_of(blocks[-1].end_byte) < line:
                covered_line = line
            is_demanded = _is_demanded(one, scope, outer)
            lacking = []
            if is_demanded and line != covered_line:
                check = "MissingJavadoc" + ("Method" if isinstance(one, Method) else "Type")
                lacking += [] if self._is_off(check, line, scope) else [_no_comment(one)]
            has_block = bool(blocks) and one.doc_nodes[-1:] == blocks[-1:]
            if has_block and not (isinstance(one, Header) and one.is_module):
                lacking += self._comment_gaps(one, outer)
            if lacking or has_block or (is_demanded and line == covered_line):
                mended = [self._inheriting(one, gap) for gap in lacking]
                yield Place(one, mended, None if lacking else Skip.DOCUMENTED)

    def _inheriting(self, declaration: Declaration, gap: Gap) -> Gap:
        """Checkstyle wants a sentence even of an override, where one would hide the inherited."""
        if gap.rule not in (Rule.COMMENT, Rule.SUMMARY) or not isinstance(declaration, Method):
            return gap
        inherits = self._overriding.is_marked_or_found(declaration)
        is_free = "{@inheritDoc" not in (declaration.doc or "")
        return gap._replace(opening="{@inheritDoc}") if inherits and is_free else gap

    def _comment_gaps(self, declaration: Declaration, outer: _Scope) -> list[Gap]:
        doc, line = DocText.of(declaration), self._line_of(declaration.doc_nodes[0].start_byte)
        if _ANCHOR_REFERENCE.search(doc.bare):
            return []
        found = []
        if not self._is_off("SummaryJavadoc", line, outer):
            found += _summary_gaps(declaration, doc)
        if not self._is_off("NonEmptyAtclauseDescription", line, outer):
            found += gaps.empty_tags(declaration, doc, _NEEDS_TEXT)
        if isinstance(declaration, Header) and not is_package_info(self._unit):
            return [gap._replace(by_hand="open the file's header with /*") for gap in found]
        return found

    def _is_off(self, check: str, line: int, scope: _Scope) -> bool:
        is_annotated = not scope.silenced.isdisjoint(("all", check.lower()))
        return is_annotated or self._comments.silence(check, line)


def _inner_scope(declaration: Declaration, outer: _Scope) -> _Scope:
    if isinstance(declaration, Header):
        return _Scope(is_visible=False)
    names = suppressed_warnings(declaration)
    is_plain_type = isinstance(declaration, TypeDefinition) and (
        declaration.kind != Kind.ANNOTATION_TYPE
    )
    return _Scope(
        outer.is_visible and declaration.visibility in ("public", "protected"),
        outer.is_public and (not is_plain_type or "public" in declaration.modifiers),
        outer.silenced.union(name.removeprefix("checkstyle:").lower() for name in names),
    )


def _is_demanded(declaration: Declaration, scope: _Scope, outer: _Scope) -> bool:
    if not scope.is_visible or isinstance(declaration, Field):
        return False
    if not isinstance(declaration, Method):
        return "Generated" not in declaration.annotations
    is_marked = not {"Override", "Test"}.isdisjoint(declaration.annotations)
    return (
        outer.is_public
        and not is_marked
        and not (_is_property(declaration) or _is_one_liner(declaration))
    )


def _is_one_liner(method: Method) -> bool:
    """An empty body does not count as one."""
    body, line_of = method.body, method.source.lines.line_of
    return bool(body and line_of(body.start_byte) == line_of(body.end_byte) and parts(body))


def _is_property(method: Method) -> bool:
    """A getter that only returns or a setter that only assigns, with no clause added to it."""
    if not method.is_accessor or method.exceptions or method.type_parameters:
        return False
    statements = parts(method.body) if method.body else []
    if not statements:
        return False
    if not method.parameters:
        return statements[0].type == "return_statement"
    is_expression = statements[0].type == "expression_statement"
    return is_expression and method.source.field(parts(statements[0])[0], "operator") == "="


def _no_comment(declaration: Declaration) -> Gap:
    if gaps.lacks_comment(declaration):
        return gaps.no_comment(declaration)
    if DocText.of(declaration).is_markdown:
        return Gap(Rule.COMMENT, by_hand="Checkstyle reads no /// comment, so change it to /** */")
    return Gap(Rule.MISPLACED, by_hand="put it on a line of its own")


def _summary_gaps(declaration: Declaration, doc: DocText) -> list[Gap]:
    """A full stop is added only where the sentence then passes. Otherwise one goes before it."""
    rule = _summary_fault(doc)
    if rule is None:
        return []
    if _own_summary(doc):
        return [Gap(rule, by_hand="reword the inline tag")]
    opening = _lead_in(declaration, doc)
    if rule == Rule.WORDING:
        return [Gap(rule, opening=opening, by_hand="" if opening else "reword its start")]
    if rule == Rule.FULL_STOP and (at := gaps.full_stop_at(doc)) is not None:
        left = _summary_fault(DocText(f"{doc.written[:at]}.{doc.written[at:]}"))
        if left is None or (left == Rule.WORDING and opening):
            return [Gap(rule, opening=opening)]
    return [Gap(Rule.SUMMARY)]


def _lead_in(declaration: Declaration, doc: DocText) -> str:
    if not doc.bare[doc.description][:1].islower():
        return ""
    from javagist.javadoc.lead_ins import lead_in  # Its dictionary is slow to load.

    return lead_in(declaration)


def _own_summary(doc: DocText) -> re.Match[str] | None:
    """`{@summary}` counts only at the start, and `{@return}` wherever no inline tag holds it."""
    start, end, _ = doc.description.indices(len(doc.bare))
    for own in _OWN_SUMMARY.finditer(doc.bare, start, end):
        if own.start() == start or (own[1] == "return" and doc.masked[own.start() - 1] != FILLER):
            return own
    return None


def _summary_fault(doc: DocText) -> Rule | None:
    start, text = doc.description.start, doc.masked[doc.description]
    if own := _own_summary(doc):
        end = len(doc.masked) - len(doc.masked[own.start() :].lstrip(FILLER))
        content = doc.bare[own.end() : end - 1].strip()
        if not content:
            return Rule.SUMMARY
        if own[1] == "summary" and not content.endswith("."):
            return Rule.FULL_STOP
        return Rule.WORDING if _FORBIDDEN.match(content) else None
    leading = len(text) - len(text.lstrip(f"{FILLER} \t\r\n"))
    if "{@inheritDoc" in doc.bare[start : start + leading]:
        return None
    prose = _outer_prose(text.replace(FILLER, ""))
    if not prose.strip():
        return Rule.SUMMARY
    if "." not in prose or not _SENTENCE_END.search(doc.bare):
        return Rule.FULL_STOP
    return Rule.WORDING if _FORBIDDEN.match(doc.bare, start) else None


def _outer_prose(text: str) -> str:
    """Checkstyle reads the text outside HTML elements, and that of an element which leads it.

    An element that is never closed, such as `<p>`, holds the text up to the next tag.
    """
    tags = list(_HTML_TAG.finditer(f"{text}<br>"))
    kept, done, depth, is_held, is_blank, is_leading = [], 0, 0, False, True, False
    for tag, step in zip(tags, _depth_steps(tags), strict=True):
        if depth + is_held <= is_leading:
            kept.append(text[done : tag.start()])
            is_blank = is_blank and not kept[-1].strip()
        is_leading = is_leading if depth else is_blank
        is_held = not (step or tag[1] or tag[2].lower() in _VOID or tag[0].endswith("/>"))
        done, depth = tag.end(), depth + step
    return "".join(kept)


def _depth_steps(tags: list[re.Match[str]]) -> list[int]:
    """1 for a tag that opens an element and -1 for the one that closes it; 0 for one unpaired."""
    steps, unclosed = [0] * len(tags), dict[str, list[int]]()
    for index, tag in enumerate(tags):
        opened = unclosed.setdefault(tag[2].lower(), [])
        if not tag[1]:
            opened.append(index)
        elif opened:
            steps[opened.pop()], steps[index] = 1, -1
    return steps
