"""Wires the handlers to a session and runs it over standard input and output."""

import os
import sys
from pathlib import Path
from typing import NoReturn

from lsprotocol import types

from javagist.lsp import actions, completion, hover, sync
from javagist.lsp.protocol import Protocol
from javagist.lsp.session import Session


def run(model: Path | None, device: str) -> NoReturn:
    # The protocol gets a private copy of standard output, so that no stray print can corrupt it.
    channel = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    session = create_session(model, device)
    session.start_io(stdout=channel)
    assert isinstance(session.protocol, Protocol)
    # An orderly exit would wait for the worker, or tear torch down under it.
    os._exit(session.protocol.exit_status)


def create_session(model: Path | None, device: str) -> Session:
    session = Session(model, device)
    feature = session.feature
    feature(types.INITIALIZE)(_initialize)
    feature(types.TEXT_DOCUMENT_DID_OPEN)(sync.did_open)
    feature(types.TEXT_DOCUMENT_DID_CHANGE)(sync.did_change)
    feature(types.TEXT_DOCUMENT_DID_CLOSE)(sync.did_close)
    feature(types.TEXT_DOCUMENT_HOVER)(hover.hover)
    action_options = types.CodeActionOptions([actions.KIND], resolve_provider=True)
    feature(types.TEXT_DOCUMENT_CODE_ACTION, action_options)(actions.code_actions)
    feature(types.CODE_ACTION_RESOLVE)(actions.resolve_action)
    inline_options = types.InlineCompletionOptions()
    feature(types.TEXT_DOCUMENT_INLINE_COMPLETION, inline_options)(completion.inline_completion)
    completion_options = types.CompletionOptions(trigger_characters=["*"])
    feature(types.TEXT_DOCUMENT_COMPLETION, completion_options)(completion.completion)
    return session


def _initialize(ls: Session, params: types.InitializeParams) -> None:
    options = params.initialization_options
    if isinstance(options, dict):
        ls.model = Path(str(options["model"])).expanduser() if options.get("model") else ls.model
        ls.device = str(options.get("device") or ls.device)
    ls.begin()
