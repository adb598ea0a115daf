"""A comment's paragraphs of prose, without licences, samples and commented-out code."""

import re
from collections.abc import Iterator

_LINE_END = re.compile(r"\r\n?|\n")
_LICENCE = re.compile(
    r"copyright\b.{0,20}(?:\(c\)|©|\d{4})|all rights reserved|spdx-license|licen[sc]ed under"
    r"|licensed to the apache|under the terms of the|without (?:any )?warrant|(?-i:\"AS IS\")"
    r"|permission is hereby granted|(?:public|apache|mit|bsd)(?:-style)? licen[sc]e"
    r"|proprietary and confidential",
    re.IGNORECASE,
)
_BRACED = r"(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
_MARKUP = re.compile(
    rf"(?P<sample>\{{@snippet{_BRACED}|(?i:<pre[> ].*?(?:</pre>|\Z))|^```.*?(?:^```|\Z))"
    rf"|\{{@\w{_BRACED}|`[^`\n]+`",
    re.DOTALL | re.MULTILINE,
)
# Nothing inside an inline tag ends a line or a sentence, so these hide in the private use area.
HIDDEN_LINE_END = "\ue010"
_HIDE = str.maketrans("\n <", HIDDEN_LINE_END + "\ue011\ue012")
REVEAL = str.maketrans(HIDDEN_LINE_END + "\ue011\ue012", "\n <")
_CODE = re.compile(
    r"[{}]\s*[;,)]*$|[)\]+-];$|^[})]|^\.\w+\(|^(?:if|for|while|switch|catch) ?\(.*[)&|]$"
    r"|^(?:import|package|return|throw|break|continue|assert)\b.*;$|^@[A-Z]\w*(?:\(|$)"
    r"|^[\w.<>\[\], ]{1,80} [-+|]?= .*[;(,]$|^(?:[\w.<>\[\]]+ ){0,4}[\w.]+;$"
    r"|^(?:\w+ )?[\w.]+\((?:\"|new |$)|[);{] +//|^[+&|]+ ?\"|\" ?\+$"
)
_OPENS_AS_PROSE = re.compile(
    r"(?:(?!(?:public|protected|private|static|final|void|new|extends|throws) )[A-Za-z'-]+,? ){4}"
)
_OWN_PARAGRAPH = re.compile(r"@[a-z]\w+|[-*+•] |\d{1,2}[.)] |(?:TODO|FIXME|XXX|NOTE|WARNING)\b")
_NOT_PROSE = re.compile(r"@(?:author|since|version|see|serial\w*|date)\b")


def paragraphs(comment: str) -> Iterator[tuple[int, str]]:
    """Each after the number of lines above it. `REVEAL` restores its inline tags."""
    if _LICENCE.search(comment):
        return
    is_block = comment.startswith("/*")
    body = comment[2:].removesuffix("*/").rstrip("*") if is_block else comment
    margin = "*" if is_block else "/"
    text = "\n".join(line.strip().lstrip(margin).strip() for line in _LINE_END.split(body))
    lines: list[str] = []
    first = number = 0
    for line in [*map(str.strip, _MARKUP.sub(_set_aside, text).split("\n")), ""]:
        is_prose = any(map(str.isalnum, line)) and not _is_code(line)
        if lines and (not is_prose or _OWN_PARAGRAPH.match(line)):
            if not _NOT_PROSE.match(lines[0]):
                yield first, "\n".join(lines)
            lines = []
        if is_prose:
            first = first if lines else number
            lines.append(line)
        number += 1 + line.count(HIDDEN_LINE_END)


def _set_aside(markup: re.Match[str]) -> str:
    return "<p>" + "\n" * markup[0].count("\n") if markup["sample"] else markup[0].translate(_HIDE)


def _is_code(line: str) -> bool:
    """Judged by its two ends, so that the cost is bounded."""
    line = _MARKUP.sub("x", line)
    ends = line if len(line) <= 200 else f"{line[:100]} {line[-100:]}"
    return bool(_CODE.search(ends)) and not _OPENS_AS_PROSE.match(ends)
