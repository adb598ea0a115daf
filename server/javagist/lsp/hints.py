"""Diagnostics: warnings on stale comments, and hints on the sentences that `concerns` flags."""

import asyncio

from lsprotocol import types

from javagist.concerns.finder import file_concerns, heading
from javagist.ide.hints import sentence_span
from javagist.lsp.session import Session
from javagist.lsp.stale import stale_diagnostics


def refresh_hints(ls: Session, uri: str) -> None:
    """Also takes them away, from a document that is closed or after they are switched off."""
    task = asyncio.ensure_future(_publish(ls, uri))
    ls.tasks.add(task)
    task.add_done_callback(ls.tasks.discard)


async def _publish(ls: Session, uri: str) -> None:
    hints, version = list[types.Diagnostic](), None
    if document := ls.editable(uri):
        snapshot, version, wanted = document.snapshot, document.version, ls.switches
        warnings = await stale_diagnostics(ls, document) if wanted.stale_comments else []
        found = (
            await asyncio.to_thread(file_concerns, snapshot.data) if wanted.concern_hints else []
        )
        if ls.document(uri) is not document or document.snapshot is not snapshot:
            return
        hints += warnings if ls.switches.stale_comments else ()
        for sentence, category, kind, _ in found if ls.switches.concern_hints else ():
            start, end = sentence_span(snapshot.data, document.lines, sentence)
            hints.append(
                types.Diagnostic(
                    ls.range(document.lines, start, end),
                    f"{heading(category, kind).capitalize()}: {sentence.text}",
                    types.DiagnosticSeverity.Hint,
                    code=category.value,
                    source="javagist",
                )
            )
    if hints or uri in ls.hinted:
        (ls.hinted.add if hints else ls.hinted.discard)(uri)
        ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, hints, version))
