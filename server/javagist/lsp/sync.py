"""Keeps the open documents in step with the editor, and prefetches their summaries and outlines."""

import asyncio
from functools import partial

from lsprotocol import types

from javagist.ide.document import Document
from javagist.java.syntax import TOO_LARGE
from javagist.lsp.hints import refresh_hints
from javagist.lsp.indexing import path_of
from javagist.lsp.session import Session

_PAUSE_AFTER_OPENING = 0.02
"""Lets a request that follows at once go before the prefetch."""
_PAUSE_IN_TYPING = 0.3


def did_open(ls: Session, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    if item.language_id == types.LanguageKind.Java or item.uri.endswith(".java"):
        ls.documents[item.uri] = Document(item.uri, item.text, item.version, path_of(item.uri))
        _prefetch_later(ls, item.uri, _PAUSE_AFTER_OPENING)
        if ls.writer and (document := ls.editable(item.uri)):
            ls.writer.look_around(document, 0)


def did_change(ls: Session, params: types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    if (document := ls.documents.get(uri)) is None:
        return
    for change in params.content_changes:
        start, end = 0, len(document.data)
        if isinstance(change, types.TextDocumentContentChangePartial):
            ends = change.range.start, change.range.end
            start, end = sorted(ls.offset(document.lines, position) for position in ends)
        document.replace(start, end, change.text)
    document.version = params.text_document.version
    ls.scheduler.forget(uri)
    _prefetch_later(ls, uri, _PAUSE_IN_TYPING)


def did_close(ls: Session, params: types.DidCloseTextDocumentParams) -> None:
    ls.documents.pop(params.text_document.uri, None)
    ls.scheduler.forget(params.text_document.uri)
    refresh_hints(ls, params.text_document.uri)


def _prefetch_later(ls: Session, uri: str, seconds: float) -> None:
    if ls.documents[uri].is_too_large:
        ls.tell_once(f"{uri.rpartition('/')[2]} {TOO_LARGE}, so it gets no summaries")
        refresh_hints(ls, uri)
        return
    version = ls.documents[uri].version

    def prefetch() -> None:
        if (document := ls.document(uri)) and document.version == version:
            outline = partial(ls.outlines.prepare, document.snapshot.unit, buffers=ls.buffers())
            is_shown = ls.switches.hover_outline
            ls.scheduler.prefetch(uri, document.source, outline if is_shown else None)
            refresh_hints(ls, uri)

    asyncio.get_running_loop().call_later(seconds, prefetch)
