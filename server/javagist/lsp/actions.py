"""`textDocument/codeAction`, and carrying an action out on `codeAction/resolve` or a command."""

import asyncio
from typing import Any

from lsprotocol import types

from javagist.errors import UserError
from javagist.ide.actions import (
    Action,
    Kind,
    action_places,
    carry_out,
    offered_actions,
    refused_actions,
)
from javagist.ide.document import Document
from javagist.java.damage import DamagedFileError
from javagist.java.resolution.units import FindType
from javagist.javadoc.writer import to_summarise
from javagist.lsp import stale
from javagist.lsp.session import Session
from javagist.workspace.project_types import ProjectTypes
from javagist.workspace.settings import settings_for, style_for

KIND = types.CodeActionKind.RefactorRewrite
COMMAND = "javagist.carryOut"
"""For a client without `codeAction/resolve`, whose lightbulb must not wait for a whole file."""


async def code_actions(
    ls: Session, params: types.CodeActionParams
) -> list[types.CodeAction | types.Command]:
    return [*await stale.quick_fixes(ls, params), *await _generating_actions(ls, params)]


async def _generating_actions(
    ls: Session, params: types.CodeActionParams
) -> list[types.CodeAction | types.Command]:
    uri, only = params.text_document.uri, params.context.only
    document = ls.editable(uri) if ls.switches.code_actions else None
    is_wanted = not only or any(kind in (KIND, "refactor", "") for kind in only)
    if document is None or not is_wanted or ls.scheduler.has_failed:
        return []
    is_asked = params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
    is_invoked = params.context.trigger_kind == types.CodeActionTriggerKind.Invoked
    shows_reasons = is_invoked and ls.supports("text_document.code_action.disabled_support")
    place = {"uri": uri, "version": document.version}
    try:
        found = await _offered(ls, document, params.range, is_asked)
    except UserError as error:
        is_damaged = isinstance(error, DamagedFileError)
        reason = f"this file {error}" if is_damaged else str(error)
        if not shows_reasons and (is_asked or not is_damaged):
            ls.tell_once(reason)
        found = refused_actions(reason)

    offers: list[types.CodeAction | types.Command] = []
    for action in found:
        data = place | {"action": list(action)}
        is_preferred = action.kind in (Kind.SENTENCE, Kind.ADD_SUMMARY, Kind.COMPLETE)
        offer = types.CodeAction(action.title, KIND, is_preferred=is_preferred, data=data)
        if action.refusal:
            offer.disabled = types.CodeActionDisabled(action.refusal)
            offers += [offer] if shows_reasons else []
        elif ls.resolves_edits:
            offers.append(offer)
        elif (action.kind == Kind.RANGE or ls.writer) and ls.supports("workspace.apply_edit"):
            offers.append(types.Command(action.title, COMMAND, arguments=[data]))
        elif action.kind != Kind.RANGE or is_asked:
            offer.edit = await _eager_edit(ls, data)
            offers += [offer] if offer.edit else []
    return offers


async def resolve_action(ls: Session, action: types.CodeAction) -> types.CodeAction:
    if not (action.edit or action.disabled):
        action.edit = await _chosen_edit(ls, action.data or {})
    return action


async def run_command(ls: Session, *arguments: Any) -> None:
    if edit := await _chosen_edit(ls, arguments[0]):
        await ls.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit, "javagist"))


async def _offered(
    ls: Session, document: Document, span: types.Range, is_asked: bool
) -> list[Action]:
    start, end = (ls.offset(document.lines, at) for at in (span.start, span.end))
    policy = settings_for(document.path and document.path.parent).policy
    snapshot, cache, find = document.snapshot, ls.scheduler.cache, _indexed(ls)
    return await asyncio.to_thread(
        lambda: offered_actions(snapshot.unit, start, end, cache, policy, find, is_asked=is_asked)
    )


async def _chosen_edit(ls: Session, data: dict[str, Any]) -> types.WorkspaceEdit | None:
    """The user has picked the action, and so hears why it does less than they may expect."""
    try:
        edit, remark = await _edit(ls, data, waits=True)
    except UserError as error:
        ls.tell(str(error))
        return None
    if remark:
        ls.tell(remark, types.MessageType.Info)
    return edit


async def _eager_edit(ls: Session, data: dict[str, Any]) -> types.WorkspaceEdit | None:
    try:
        return (await _edit(ls, data, waits=False))[0]
    except UserError as error:
        ls.tell_once(str(error))
        return None


async def _edit(
    ls: Session, data: dict[str, Any], *, waits: bool
) -> tuple[types.WorkspaceEdit | None, str | None]:
    """Also a remark on what was left out. Only an action that was chosen `waits` for a writer.

    `data` gains the number of comments, which the client cannot tell from the edits.
    """
    if "fix" in data:
        return await stale.fix_edit(ls, data), None
    document = ls.unchanged(data)
    action, unit, path = Action(*data["action"]), document.snapshot.unit, document.path
    source, settings, indexed = unit.source, settings_for(path and path.parent), _indexed(ls)
    # The index has unsaved buffers, but may be partial or cover less than `write` would see.
    on_disk = ProjectTypes().finder(path, unit) if path else indexed
    places = await asyncio.to_thread(
        action_places, action, unit, settings.policy, lambda *key: indexed(*key) or on_disk(*key)
    )
    wanted = to_summarise(places)
    summaries = await ls.summaries(wanted)
    if summaries is None:
        return None, None
    if ls.writer and wanted and action.kind != Kind.REWORDED:
        pairs = zip(wanted, summaries, strict=True)
        known = [ls.best_known(unit.location, one, summary) for one, summary in pairs]
        summaries = await ls.writer.for_action(unit, wanted, summaries) if waits else known
        if summaries is None:
            return None, None
    summary_of = dict(zip(wanted, summaries, strict=True))
    style = style_for(path, source, settings)
    insertions, data["comments"], remark = carry_out(action, places, summary_of, settings, style)
    edits = [types.TextEdit(ls.range(source.lines, at, at), text) for at, text in insertions]
    return ls.workspace_edit(data, edits), remark


def _indexed(ls: Session) -> FindType:
    return ls.indexer.index.finder(ls.buffers())
