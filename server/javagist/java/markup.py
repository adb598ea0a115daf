"""A comment as plain text: without its marks, inline tags, HTML and Markdown."""

import html
import re

BLOCK_HTML = re.compile(r"</?(?:p|pre|ul|ol|dl|li|h\d|table|div|blockquote|hr|br)\b[^<>]*>", re.I)
_LINE_END = re.compile(r"\r\n?|\n")
_STARS, _SLASHES = (re.compile(r"\*+"), re.compile(r"\*")), (re.compile("//+"), re.compile("///?"))
"""A margin with any rule that follows it, and without."""
_INLINE_TAG = re.compile(r"\{@(\w++)\s*+((?:[^{}]|\{[^{}]*\})*+)\}")
_INLINE_HTML = re.compile(
    r"</?(?:a|b|i|u|em|strong|code|tt|var|cite|span|font|sub|sup|samp|kbd|abbr|dfn)\b[^<>]*>", re.I
)
_MARKDOWN_CODE = re.compile(r"`([^`]+)`|\[([\w.#()]+)\](?![(\[])")
_MARKDOWN_LINK = re.compile(r"\[([^\]]+)\](?:\([^)]*\)|\[[^\]]*\])")
_REFERENCE = re.compile(r"([^\s(]*)(?:\([^)]*\))?\s*(.*)", re.DOTALL)
# Inside an inline tag, full stops and HTML are literal. They hide in the private use area.
_LITERAL, _HIDDEN = ".<>&", "\ue000\ue001\ue002\ue003"
_HIDE, _REVEAL = str.maketrans(_LITERAL, _HIDDEN), str.maketrans(_HIDDEN, _LITERAL)


def bare_lines(comment: str, *, keeps_rules: bool = False) -> list[str]:
    """Without the comment's marks. A rule is a row of them, as in a banner."""
    is_block = comment.startswith("/*")
    body = comment[2:].removesuffix("*/") if is_block else comment
    margin = (_STARS if is_block else _SLASHES)[keeps_rules]
    lines = (line.strip() for line in _LINE_END.split(body if keeps_rules else body.rstrip("*")))
    return [line[found.end() if (found := margin.match(line)) else 0 :].strip() for line in lines]


def resolved(text: str, *, is_markdown: bool) -> str:
    """Without inline markup. What was literal in it stays hidden until `revealed`."""
    if is_markdown:
        text = _MARKDOWN_CODE.sub(_resolve_markdown, _MARKDOWN_LINK.sub(r"\1", text))
    return _INLINE_HTML.sub("", _INLINE_TAG.sub(_resolve_tag, text))


def revealed(text: str) -> str:
    """On one line, with entities read."""
    text = html.unescape(text)
    return " ".join((text if text.isascii() else text.translate(_REVEAL)).split())


def _resolve_tag(match: re.Match[str]) -> str:
    tag, content = match[1], match[2].strip()
    if tag in ("return", "summary"):
        content = _INLINE_TAG.sub(_resolve_tag, content).rstrip(".").replace(".", _HIDDEN[0])
        return f"Returns {content}. " if tag == "return" else f"{content}. "
    if tag in ("link", "linkplain", "value"):
        content = _INLINE_HTML.sub("", _INLINE_TAG.sub(_resolve_tag, _link_text(content)))
    return content.translate(_HIDE)


def _resolve_markdown(match: re.Match[str]) -> str:
    return (match[1] or _link_text(match[2])).translate(_HIDE)


def _link_text(link: str) -> str:
    """The label, or else the simple name of the type or member."""
    match = _REFERENCE.match(link)
    assert match is not None
    return match[2] or re.split(r"[.#]", match[1])[-1]
