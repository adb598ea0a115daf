"""`textDocument/hover`."""

from lsprotocol import types

from javagist.ide.hover import hover_text, hovered_method
from javagist.lsp.session import Session


async def hover(ls: Session, params: types.HoverParams) -> types.Hover | None:
    if (document := ls.document(params.text_document.uri)) is None:
        return None
    lines = document.lines
    method = hovered_method(document.source, ls.offset(lines, params.position))
    if method is None or not (summaries := await ls.summaries([method])):
        return None
    formats = ls.supports("text_document.hover.content_format") or [types.MarkupKind.Markdown]
    is_markdown = types.MarkupKind.Markdown in formats
    kind = types.MarkupKind.Markdown if is_markdown else types.MarkupKind.PlainText
    contents = types.MarkupContent(kind, hover_text(summaries[0], is_markdown=is_markdown))
    return types.Hover(contents, ls.range(lines, *method.name_node.byte_range))
