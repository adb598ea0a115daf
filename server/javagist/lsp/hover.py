"""`textDocument/hover`."""

import asyncio
from typing import TYPE_CHECKING

from lsprotocol import types
from tree_sitter import Node

from javagist.concerns.finder import method_concerns
from javagist.ide.calls import call_target, used_declaration
from javagist.ide.document import Snapshot
from javagist.ide.hover import has_no_description, hover_text, hovered_declaration, is_undescribed
from javagist.java.declarations import Declaration, Method
from javagist.java.resolution.calls import Target, call_at
from javagist.java.resolution.units import Unit
from javagist.java.resolution.uses import Used, use_at
from javagist.lsp.session import Session
from javagist.lsp.stale import target_warnings

if TYPE_CHECKING:
    from javagist.summary.summary import Summary


async def hover(ls: Session, params: types.HoverParams) -> types.Hover | None:
    if (document := ls.document(params.text_document.uri)) is None:
        return None
    if ls.writer and ls.editable(params.text_document.uri):
        ls.writer.look_around(document, params.position.line)
    lines, snapshot = document.lines, document.snapshot
    found = await _subject(ls, snapshot, ls.offset(lines, params.position))
    if found is None:
        return None
    name, use, target = found
    formats = ls.supports("text_document.hover.content_format") or [types.MarkupKind.Markdown]
    is_markdown = types.MarkupKind.Markdown in formats
    if isinstance(target, Target):
        text = await _method_text(ls, snapshot, use, target, is_markdown)
    else:
        text = await _other_text(ls, use, target, is_markdown)
    if not text:
        return None
    kind = types.MarkupKind.Markdown if is_markdown else types.MarkupKind.PlainText
    return types.Hover(types.MarkupContent(kind, text), ls.range(lines, *name.byte_range))


async def _method_text(
    ls: Session, snapshot: Snapshot, call: Node | None, target: Target, is_markdown: bool
) -> str:
    method, summary, outline = target.method, None, None
    if is_undescribed(target):
        # One after the other: side by side, two threads only fight over the interpreter.
        if ls.switches.hover_outline:
            outline = await ls.outlines.of(snapshot, call, target, ls.buffers())
        if (summary := await _summary(ls, target.unit, method)) is None:
            return ""
    concerns = method_concerns(method) if ls.switches.hover_concerns else []
    declared_at = (target.location, method.line) if call else None
    warnings = await target_warnings(ls, target) if call else []
    return hover_text(
        summary,
        outline,
        concerns,
        declared_at,
        warnings=warnings,
        is_markdown=is_markdown,
        names_origin=bool(ls.writer),
    )


async def _other_text(ls: Session, use: Node | None, target: Used, is_markdown: bool) -> str:
    """For a type or a field."""
    declaration, unit = target
    summary = await _summary(ls, unit, declaration) if has_no_description(declaration) else None
    declared_at = (unit.location, declaration.line) if use else None
    return hover_text(
        summary, None, [], declared_at, is_markdown=is_markdown, names_origin=bool(ls.writer)
    )


async def _summary(ls: Session, unit: Unit, declaration: Declaration) -> "Summary | None":
    if not (summaries := await ls.summaries([declaration])):
        return None
    if ls.writer:
        return await ls.writer.cached(unit, declaration, summaries[0])
    return summaries[0]


async def _subject(
    ls: Session, snapshot: Snapshot, offset: int
) -> tuple[Node, Node | None, Target | Used] | None:
    """The name under the cursor, the call or use that it is if any, and what to describe."""
    unit, index = snapshot.unit, ls.indexer.index
    if declared := hovered_declaration(snapshot.source, offset):
        name, one = declared
        itself = (
            Target(one, unit, inherits_doc=False) if isinstance(one, Method) else Used(one, unit)
        )
        return (name, None, itself) if ls.switches.hover_declarations else None
    called, use = call_at(unit, offset), use_at(unit, offset)
    if not ls.switches.hover_calls or not (called or use):
        return None
    ls.indexer.rescan_if_unwatched()
    buffers = ls.buffers()
    if called and (
        target := await asyncio.to_thread(call_target, snapshot, called[1], index, buffers)
    ):
        return *called, target
    if use and (used := await asyncio.to_thread(used_declaration, snapshot, use, index, buffers)):
        return use, use, used
    return None
