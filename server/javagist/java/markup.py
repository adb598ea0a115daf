"""Javadoc's markup as plain text: inline tags, HTML and Markdown."""

import html
import re

BLOCK_HTML = re.compile(r"</?(?:p|pre|ul|ol|dl|li|h\d|table|div|blockquote|hr|br)\b[^<>]*>", re.I)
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
