"""Stale comments in an open file, and the only edits that change existing text.

/** @param $0id the permit */        becomes        /** @param ids the permit */
void renew(long[] ids) {…}                          void renew(long[] ids) {…}
"""

import re
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from javagist.errors import UserError
from javagist.java.comments import is_generated
from javagist.java.damage import conflict_marker
from javagist.java.declarations import Method, methods
from javagist.java.resolution.units import FindType, Unit
from javagist.java.tokens import code_tokens
from javagist.javadoc.gaps import short_head
from javagist.javadoc.insertion import layout_at
from javagist.javadoc.layout import Style, Tag
from javagist.javadoc.tags import tags
from javagist.stale.finder import StaleFinder
from javagist.stale.finding import Rule, Stale
from javagist.summary.summary import Summary
from javagist.workspace.java_file import earlier_source
from javagist.workspace.revisions import last_committed
from javagist.workspace.settings import encoding_for, settings_for

_SAFE_IN_COMMENTS = re.compile(r'<[\w$]+>|[\w$.,:/" -]+')
_parsed = lru_cache(maxsize=4)(earlier_source)


class Flag(NamedTuple):
    method: Method
    stale: Stale


class Fix(StrEnum):
    RENAME = "rename"
    REWRITE = "rewrite"
    REMOVE = "remove"


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


def file_flags(
    unit: Unit, path: Path | None, find: FindType, is_wanted: Callable[[], bool]
) -> list[Flag]:
    """Against the file's last commit. It gives up as soon as the answer is not wanted."""
    source = unit.source
    has_comments = b"/**" in source.data or b"///" in source.data
    if not has_comments or is_generated(source) or conflict_marker(source.data) is not None:
        return []
    old = None
    if path and (content := last_committed(path)) and content != source.data:
        try:
            old = _parsed(content, encoding_for(path, settings_for(path.parent)))
        except UserError:  # The settings are broken, which the code actions tell of.
            old = _parsed(content, "utf-8")
    finder, found = StaleFinder(unit, find, old), list[Flag]()
    for method in methods(source):
        if not is_wanted():
            return []
        found += (Flag(method, one) for one in finder(method))
    return found


def offered_fixes(flag: Flag) -> dict[Fix, str]:
    """With their titles, the likeliest first."""
    stale, passage = flag.stale, flag.stale.passage
    if stale.rule == Rule.TAG_LIST:
        return {Fix.REWRITE: f"Add {stale.replacement}"}
    noun = f"@{passage.tag} tag" if passage.tag else "sentence"
    found = {}
    if _SAFE_IN_COMMENTS.fullmatch(stale.replacement):
        words = passage.comment.quote(*stale.words)
        found[Fix.RENAME] = f"Change {words} to {stale.replacement}"
    if _head(flag) or (not passage.tag and passage == passage.comment.passages[0]):
        found[Fix.REWRITE] = f"Rewrite the {noun}"
    return found | {Fix.REMOVE: f"Remove the {noun}"}


def fixed(flag: Flag, fix: Fix, summary: Summary | None, style: Style) -> Replacement:
    """Only rewriting needs the summary. A second lexer confirms that the code is untouched."""
    if fix == Fix.RENAME:
        edit = Replacement(*flag.stale.span, flag.stale.replacement)
    elif fix == Fix.REMOVE:
        edit = _removal(flag)
    elif summary:
        edit = _rewriting(flag, summary, style)
    else:
        raise UserError("the model is not available, so nothing was rewritten")
    data = flag.method.source.data
    result = data[: edit.start] + edit.text.encode(errors="surrogatepass") + data[edit.end :]
    if code_tokens(result) != code_tokens(data):
        raise UserError("the fix would change the code's tokens, so the comment is left alone")
    return edit


def _head(flag: Flag) -> str:
    """That of the tag which would take the stale one's place, if there is one."""
    stale, passage = flag.stale, flag.stale.passage
    if stale.rule == Rule.TAG_LIST:
        return stale.replacement
    if passage.tag == "return":
        return "@return" if flag.method.result_type else ""
    name = stale.replacement if stale.words == passage.name else passage.subject
    return name and f"@{'throws' if passage.is_throws else passage.tag} {name}"


def _removal(flag: Flag) -> Replacement:
    """Takes whole lines, if nothing else stands on them."""
    passage, source = flag.stale.passage, flag.method.source
    start, end = map(passage.comment.offset, (passage.start, passage.end))
    lines, data = source.lines, source.data
    first, last = lines.line_of(start), lines.line_of(end)
    before, after = data[lines.start(first) : start], data[end : lines.end(last)]
    if re.fullmatch(rb"\s*(?:\**|/{3,})\s*", before) and not after.strip():
        return Replacement(lines.start(first), lines.start(last + 1), "")
    return Replacement(start, end + len(after) - len(after.lstrip()), "")


def _rewriting(flag: Flag, summary: Summary, style: Style) -> Replacement:
    passage, method = flag.stale.passage, flag.method
    start, end = map(passage.comment.offset, (passage.start, passage.end))
    style = replace(style, is_markdown=passage.comment.is_markdown)
    layout = layout_at(method.source, method.doc_nodes[0].start_byte, style)
    if head := _head(flag):
        alike = (one for one in tags(method, summary) if short_head(one.head) == short_head(head))
        if (tag := next(alike, None)) is None:
            raise UserError(f"the code does not say enough to write {head}")
        lines = layout.tag(Tag(head, tag.description))
    elif summary.is_likely:
        lines = layout.paragraph(summary.sentence)
    else:
        raise UserError(f"no summary of {method.name} is sure enough to replace the sentence")
    margin = f"{layout.margin} "
    if flag.stale.rule == Rule.TAG_LIST:
        if not passage.precedes(head):
            return Replacement(start, start, layout.joined([*lines, margin]).removeprefix(margin))
        end = end if passage.tag else passage.comment.offset(passage.comment.description_end)
        return Replacement(end, end, layout.joined(["", *lines]))
    return Replacement(start, end, layout.joined(lines).removeprefix(margin))
