"""Summaries in the text: inlay hints and code lenses."""

from typing import TYPE_CHECKING

from lsprotocol import types

from javagist.java.declarations import Method, methods
from javagist.lsp.session import Session

if TYPE_CHECKING:
    from javagist.summary.summary import Summary


async def inlay_hints(ls: Session, params: types.InlayHintParams) -> list[types.InlayHint]:
    """At the end of the line that holds the name."""
    if ls.writer and (document := ls.editable(params.text_document.uri)):
        ls.writer.look_at(document, params.range.start.line, params.range.end.line)
    hints = []
    wanted = ls.switches.inlay_hints
    for method, summary in (
        await _labels(ls, params.text_document.uri, params.range) if wanted else ()
    ):
        lines = method.source.lines
        end = lines.end(method.line - 1)
        position = ls.range(lines, end, end).end
        hints.append(
            types.InlayHint(position, summary.text, tooltip=summary.text, padding_left=True)
        )
    return hints


async def code_lenses(ls: Session, params: types.CodeLensParams) -> list[types.CodeLens]:
    lenses = []
    for method, summary in (
        await _labels(ls, params.text_document.uri) if ls.switches.code_lens else ()
    ):
        start = method.node.start_byte
        title = summary.text.replace("$(", "\\$(")  # VS Code would draw an icon.
        lenses.append(
            types.CodeLens(ls.range(method.source.lines, start, start), types.Command(title, ""))
        )
    return lenses


async def _labels(
    ls: Session, uri: str, span: types.Range | None = None
) -> "list[tuple[Method, Summary]]":
    if (document := ls.editable(uri)) is None:
        return []
    ends = [ls.offset(document.lines, at) for at in (span.start, span.end)] if span else []
    wanted = [method for method in methods(document.source, *ends) if not method.doc_nodes]
    found = zip(wanted, await ls.summaries(wanted) or (), strict=False)
    known = ((method, ls.best_known(uri, method, summary)) for method, summary in found)
    return [(method, summary) for method, summary in known if summary.is_likely]
