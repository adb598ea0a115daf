"""`textDocument/hover`."""

import asyncio

from lsprotocol import types
from tree_sitter import Node

from javagist.ide.calls import undocumented_target
from javagist.ide.document import Snapshot
from javagist.ide.hover import hover_text, hovered_method
from javagist.java.declarations import Method
from javagist.java.resolution.calls import call_at
from javagist.lsp.session import Session


async def hover(ls: Session, params: types.HoverParams) -> types.Hover | None:
    if (document := ls.document(params.text_document.uri)) is None:
        return None
    lines = document.lines
    found = await _subject(ls, document.snapshot, ls.offset(lines, params.position))
    if found is None:
        return None
    name, method, location = found
    if not (summaries := await ls.summaries([method])):
        return None
    formats = ls.supports("text_document.hover.content_format") or [types.MarkupKind.Markdown]
    is_markdown = types.MarkupKind.Markdown in formats
    kind = types.MarkupKind.Markdown if is_markdown else types.MarkupKind.PlainText
    text = hover_text(
        summaries[0], (location, method.line) if location else None, is_markdown=is_markdown
    )
    return types.Hover(types.MarkupContent(kind, text), ls.range(lines, *name.byte_range))


async def _subject(
    ls: Session, snapshot: Snapshot, offset: int
) -> tuple[Node, Method, str | None] | None:
    """The name under the cursor, the method to describe and, for a call, the method's URI."""
    if method := hovered_method(snapshot.source, offset):
        return (method.name_node, method, None) if ls.switches.hover_declarations else None
    if not ls.switches.hover_calls or not (called := call_at(snapshot.unit, offset)):
        return None
    ls.indexer.rescan_if_unwatched()
    buffers = {
        one.path or uri: one.snapshot for uri, one in ls.documents.items() if not one.is_too_large
    }
    target = await asyncio.to_thread(
        undocumented_target, snapshot, called[1], ls.indexer.index, buffers
    )
    return target and (called[0], target.method, target.location)
