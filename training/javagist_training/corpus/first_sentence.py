"""The first sentence of a doc comment, by Javadoc's rule, as plain text."""

import html
import re

_MARGIN = re.compile(r"^[ \t]*(?:\*+|///)?", re.MULTILINE)
_BLOCK_TAG = re.compile(r"^\s*@\w+", re.MULTILINE)
_RETURN_TAG = re.compile(r"^\s*@return\s", re.MULTILINE)
_INLINE_TAG = re.compile(r"\{@(\w+)\s*((?:[^{}]|\{[^{}]*\})*)\}")
_BLOCK_HTML = re.compile(r"</?(?:p|pre|ul|ol|dl|li|h\d|table|div|blockquote|hr|br)\b[^>]*>", re.I)
_INLINE_HTML = re.compile(
    r"</?(?:a|b|i|u|em|strong|code|tt|var|cite|span|font|sub|sup|samp|kbd|abbr|dfn)\b[^<>]*>", re.I
)
_MARKDOWN_CODE = re.compile(r"`([^`]+)`|\[([\w.#()]+)\](?![(\[])")
_MARKDOWN_LINK = re.compile(r"\[([^\]]+)\](?:\([^)]*\)|\[[^\]]*\])")
_REFERENCE = re.compile(r"([^\s(]*)(?:\([^)]*\))?\s*(.*)", re.DOTALL)
_SENTENCE_END = re.compile(r"\.(?:\s|$)")
# Inside an inline tag, full stops and HTML are literal. They hide in the private use area.
_LITERAL, _HIDDEN = ".<>&", "\ue000\ue001\ue002\ue003"
_HIDE, _REVEAL = str.maketrans(_LITERAL, _HIDDEN), str.maketrans(_HIDDEN, _LITERAL)


def first_sentence(comment: str) -> str | None:
    """None where the comment describes nothing itself. A lone `@return` reads as "Returns …"."""
    is_markdown = comment.startswith("///")
    text = _MARGIN.sub("", comment if is_markdown else comment[3:-2].rstrip("*"))
    description = _BLOCK_TAG.split(text, maxsplit=1)[0].strip()
    if not description and (tag := _RETURN_TAG.search(text)):
        description = "Returns " + _BLOCK_TAG.split(text[tag.end() :], maxsplit=1)[0]
    if "{@inheritdoc" in description.lower():
        return None
    if is_markdown:
        description = _MARKDOWN_LINK.sub(r"\1", re.split(r"\n\s*\n", description)[0])
        description = _MARKDOWN_CODE.sub(_resolve_markdown, description)
    description = _INLINE_TAG.sub(_resolve_tag, description)
    paragraph = next((part for part in _BLOCK_HTML.split(description) if part.strip()), "")
    paragraph = _INLINE_HTML.sub("", paragraph)
    if end := _SENTENCE_END.search(paragraph):
        paragraph = paragraph[: end.start() + 1]
    return " ".join(html.unescape(paragraph).translate(_REVEAL).split()) or None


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
