"""`textDocument/codeAction` and `codeAction/resolve`."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from javagist.errors import UserError
from javagist.ide.actions import Action, Kind, action_methods, carry_out, offered_actions
from javagist.lsp.session import Session
from javagist.workspace.settings import settings_for, style_for

KIND = types.CodeActionKind.RefactorRewrite


async def code_actions(ls: Session, params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, only = params.text_document.uri, params.context.only
    document = ls.editable(uri) if ls.switches.code_actions else None
    is_wanted = not only or any(kind in (KIND, "refactor", "") for kind in only)
    if document is None or not is_wanted or ls.scheduler.has_failed:
        return []
    start, end = (ls.offset(document.lines, at) for at in (params.range.start, params.range.end))
    is_asked = params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
    try:
        policy = settings_for(document.path and document.path.parent).policy
        found = offered_actions(
            document.source, start, end, ls.scheduler.cache, policy, is_asked=is_asked
        )
        actions = [
            types.CodeAction(
                action.title,
                KIND,
                is_preferred=action.kind in (Kind.SENTENCE, Kind.ADD_SUMMARY),
                data={"uri": uri, "version": document.version, "action": list(action)},
            )
            for action in found
        ]
        lazy = ls.supports("text_document.code_action.resolve_support.properties") or ()
        if "edit" in lazy:
            return actions
        for action in actions:
            await _add_edit(ls, action)
        return [action for action in actions if action.edit]
    except UserError as error:
        ls.tell_once(str(error))
        return []


async def resolve_action(ls: Session, action: types.CodeAction) -> types.CodeAction:
    try:
        if action.edit is None and (remark := await _add_edit(ls, action)):
            ls.tell(remark, types.MessageType.Info)
    except UserError as error:
        ls.tell(str(error))
    return action


async def _add_edit(ls: Session, offered: types.CodeAction) -> str | None:
    """Returns a remark on what was left out."""
    data = offered.data or {}
    uri, version = data.get("uri", ""), data.get("version")
    document = ls.document(uri)
    if document is None or document.version != version:
        raise JsonRpcException(
            "the file has changed; ask for the action again", types.LSPErrorCodes.ContentModified
        )
    action, source = Action(*data["action"]), document.source
    settings = settings_for(document.path and document.path.parent)
    wanted = action_methods(action, source, settings.policy)
    if (summaries := await ls.summaries(wanted)) is None:
        return None
    style = style_for(document.path, source, settings)
    insertions, remark = carry_out(action, wanted, summaries, settings, style)
    edits = [types.TextEdit(ls.range(source.lines, at, at), text) for at, text in insertions]
    if edits and ls.supports("workspace.workspace_edit.document_changes"):
        identifier = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=version)
        change = types.TextDocumentEdit(identifier, edits)
        offered.edit = types.WorkspaceEdit(document_changes=[change])
    elif edits and document.version == version:
        offered.edit = types.WorkspaceEdit(changes={uri: edits})
    return remark
