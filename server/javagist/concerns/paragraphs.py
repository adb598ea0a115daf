"""A comment's paragraphs of prose, without licences, samples and commented-out code."""

import re
from collections.abc import Iterator

from javagist.java.markup import bare_lines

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
_OWN_PARAGRAPH = re.compile(
    r"@[a-z]\w+|[-*+•] |\d{1,2}[.)] |(?:TODO|FIXME|HACK|XXX|NOTE|WARNING)\b"
    r"|(?i:todo|fixme|hack|note|warning) ?[:(]"
)
_LINKS = (
    "and|or|but|nor|so|because|since|unless|until|while|whether|than|that|which|who|whose|where"
    "|as|at|by|for|from|in|into|of|on|to|via|with|without"
    "|is|are|was|were|be|been|has|have|will|would|can|could|may|might"
)
_LEFT_OPEN = re.compile(
    rf"(?:[-,;:(/=+&|]|\b(?:{_LINKS}|an?|the|its|their|our|if|when|we|not|must|should))$"
    r"|\b(?:cf|e\.g|i\.e)\.$",
    re.IGNORECASE,
)
_GOES_ON = re.compile(rf"(?:{_LINKS})\b|\W")
_CAPITALISED = re.compile(r"[A-Z][a-z']+\b(?![.(])|A ")
_WIDTH, _RAGGED = 80, 0.8
"""A wrapped line fills at least that share of the longest line, or of that many columns."""
_NOT_PROSE = re.compile(r"@(?:author|since|version|see|serial\w*|date)\b")


def paragraphs(comment: str) -> Iterator[tuple[int, str]]:
    """Each after the number of lines above it. `REVEAL` restores its inline tags."""
    if _LICENCE.search(comment):
        return
    is_block = comment.startswith("/*")
    text = "\n".join(bare_lines(comment))
    written = [*map(str.strip, _MARKUP.sub(_set_aside, text).split("\n")), ""]
    width = min(max(map(len, written)), _WIDTH)
    lines: list[str] = []
    first = number = 0
    for line in written:
        is_prose = any(map(str.isalnum, line)) and not _is_code(line)
        if lines and (
            not is_prose
            or _OWN_PARAGRAPH.match(line)
            or (not is_block and _is_new_remark(lines[-1], line, width))
        ):
            if not _NOT_PROSE.match(lines[0]):
                yield first, "\n".join(lines)
            lines = []
        if is_prose:
            first = first if lines else number
            lines.append(line)
        number += 1 + line.count(HIDDEN_LINE_END)


def _is_new_remark(above: str, line: str, width: int) -> bool:
    """Line comments often lack full stops. A capital or an early line end shows a new one."""
    if _LEFT_OPEN.search(above[-12:]) or _GOES_ON.match(line):
        return False
    had_room = len(above) + len(line.partition(" ")[0]) < _RAGGED * width
    return had_room or bool(_CAPITALISED.match(line))


def _set_aside(markup: re.Match[str]) -> str:
    return "<p>" + "\n" * markup[0].count("\n") if markup["sample"] else markup[0].translate(_HIDE)


def _is_code(line: str) -> bool:
    """Judged by its two ends, so that the cost is bounded."""
    line = _MARKUP.sub("x", line)
    ends = line if len(line) <= 200 else f"{line[:100]} {line[-100:]}"
    return bool(_CODE.search(ends)) and not _OPENS_AS_PROSE.match(ends)
