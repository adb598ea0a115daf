"""Renders a phrase so that source text in it stays text: in a comment, and in Markdown.

A piece is what wrapping must keep on one line.
"""

import re
from functools import partial

from javagist.wording.phrases import Phrase, render

# Ends the comment, starts a Unicode escape or a tag, unbalances {@code}, or would be respaced.
_UNFIT_FOR_CODE_TAG = re.compile(r"\*/|/\*|\\u|[{}@]|  ")
_UNFIT_FOR_BACKTICKS = re.compile(r"\\u|`")
_MARKUP = re.compile(r"""[^\w ,.;:'"()%?/-]|_|(?<= ) |(?<=[wW]{3})\.|:(?=\S)""")
_BLOCK_MARKUP = re.compile(r"""[^\w ,.;:'"()%?!=+#$|~^\[\]/-]|(?<= ) """)
_KEPT_SPACE = "\0"


class Markup(str):
    """A word that is Javadoc already, and is written as it is."""

    __slots__ = ()


def block_pieces(phrase: Phrase) -> list[str]:
    """For `/** */`. As in google-java-format, a line may break inside `{@code}`."""

    def span(text: str) -> str:
        return _entities(text) if _UNFIT_FOR_CODE_TAG.search(text) else f"{{@code {text}}}"

    return render(phrase, partial(_entities, markup=_BLOCK_MARKUP), span).split(" ")


def markdown_pieces(phrase: Phrase) -> list[str]:
    """For `///`. Code stays on one line, where its `*` or `-` cannot start a list."""

    def span(text: str) -> str:
        marked = _entities(text) if _UNFIT_FOR_BACKTICKS.search(text) else f"`{text}`"
        return marked.replace(" ", _KEPT_SPACE)

    pieces = render(phrase, _entities, span).split(" ")
    return [piece.replace(_KEPT_SPACE, " ") for piece in pieces]


def hover_markdown(phrase: Phrase) -> str:
    """Editors strip HTML from hovers, so code gets a fence longer than any that it holds."""

    def span(text: str) -> str:
        fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
        return f"{fence} {text} {fence}" if len(fence) > 1 else f"`{text}`"

    return render(phrase, _entities, span)


def _entities(text: str, markup: re.Pattern[str] = _MARKUP) -> str:
    if isinstance(text, Markup):
        return text
    named = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
    return markup.sub(lambda match: named.get(match[0], f"&#{ord(match[0])};"), text)
