"""The first sentence of a doc comment, by Javadoc's rule, as plain text."""

import re

from javagist.java.markup import BLOCK_HTML, bare_lines, resolved, revealed

_BLOCK_TAG = re.compile(r"^\s*@\w+", re.MULTILINE)
_RETURN_TAG = re.compile(r"^\s*@return\s", re.MULTILINE)
_SENTENCE_END = re.compile(r"\.(?:\s|$)")


def first_sentence(comment: str) -> str | None:
    """None where the comment describes nothing itself. A lone `@return` reads as "Returns …"."""
    is_markdown = comment.startswith("///")
    text = "\n".join(bare_lines(comment, keeps_rules=is_markdown))
    description = _BLOCK_TAG.split(text, maxsplit=1)[0].strip()
    if not description and (tag := _RETURN_TAG.search(text)):
        description = "Returns " + _BLOCK_TAG.split(text[tag.end() :], maxsplit=1)[0]
    if "{@inheritdoc" in description.lower():
        return None
    if is_markdown:
        description = re.split(r"\n\s*\n", description)[0]
    paragraphs = BLOCK_HTML.split(resolved(description, is_markdown=is_markdown))
    paragraph = next((part for part in paragraphs if part.strip()), "")
    if end := _SENTENCE_END.search(paragraph):
        paragraph = paragraph[: end.start() + 1]
    return revealed(paragraph) or None
