"""The sentence for a comment just opened: as ghost text, or else as a completion item."""

from lsprotocol import types

from javagist.errors import UserError
from javagist.ide.completion import completion_text, opened_comment
from javagist.ide.hover import GENERATED_MARK
from javagist.lsp.session import Session
from javagist.workspace.settings import Settings, style_for


async def inline_completion(
    ls: Session, params: types.InlineCompletionParams
) -> list[types.InlineCompletionItem]:
    document = ls.document(params.text_document.uri)
    ls.ghost_text_at = (document.snapshot, params.position) if document else None
    offer = await _offer(ls, params.text_document.uri, params.position)
    here = types.Range(params.position, params.position)
    return [types.InlineCompletionItem(offer[1], range=here)] if offer else []


async def completion(ls: Session, params: types.CompletionParams) -> list[types.CompletionItem]:
    """A client may declare inline completion and have it off, so only its asking counts."""
    document = ls.document(params.text_document.uri)
    if document and ls.ghost_text_at == (document.snapshot, params.position):
        return []
    if (offer := await _offer(ls, params.text_document.uri, params.position)) is None:
        return []
    sentence, text = offer
    item = types.CompletionItem(
        sentence,
        kind=types.CompletionItemKind.Text,
        detail=GENERATED_MARK,
        insert_text_mode=types.InsertTextMode.AsIs,
        text_edit=types.TextEdit(types.Range(params.position, params.position), text),
    )
    return [item]


async def _offer(ls: Session, uri: str, position: types.Position) -> tuple[str, str] | None:
    """The plain sentence, and the text to insert."""
    if (document := ls.editable(uri)) is None or not ls.switches.completion:
        return None
    comment = opened_comment(document.data, document.lines, ls.offset(document.lines, position))
    if comment is None or not (summaries := await ls.summaries([comment.declaration])):
        return None
    if not (summary := ls.best_known(uri, comment.declaration, summaries[0])).is_likely:
        return None
    try:
        style = style_for(document.path, comment.declaration.source, Settings())
    except UserError as error:
        ls.tell_once(str(error))
        return None
    return summary.text, completion_text(comment, summary.description, style)
