"""What the server knows about one client, and the conversions that depend on it."""

import asyncio
import logging
from collections.abc import Sequence
from functools import reduce
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from javagist.concerns.classifier import shipped_classifier
from javagist.ide.document import Document, Snapshot
from javagist.ide.outlines import Outlines
from javagist.ide.scheduler import Scheduler
from javagist.ide.stale import Flag
from javagist.ide.switches import Switches
from javagist.java.declarations import Declaration, methods
from javagist.java.lines import Encoding, Lines
from javagist.java.syntax import parse
from javagist.lsp.indexing import Indexer
from javagist.lsp.protocol import Protocol
from javagist.startup import loading
from javagist.summary.brief import Brief
from javagist.writer.endpoint import Endpoint

if TYPE_CHECKING:
    from javagist.lsp.writing import SessionWriter
    from javagist.summary.summariser import Summariser
    from javagist.summary.summary import Summary

_SAMPLE = b"class Cart { boolean addItem(Item item) { return items.add(item.copy()); } }"
"""Summarised at the start, so that the first hover does not pay for the first run."""


class Session(LanguageServer):
    def __init__(self, model: Path | None, device: str, endpoint: Endpoint | None = None) -> None:
        super().__init__("javagist", version("javagist"), protocol_cls=Protocol)
        self.model, self.device, self.endpoint = model, device, endpoint
        self.writer: SessionWriter | None = None
        self.documents: dict[str, Document] = {}
        self.switches = Switches()
        self.indexer = Indexer(self)
        self.outlines = Outlines(self.indexer.index)
        self.scheduler = Scheduler(self._load, self._fail)
        self.hinted: set[str] = set()
        """The documents that have diagnostics of ours."""
        self.flags: WeakKeyDictionary[Snapshot, list[Flag]] = WeakKeyDictionary()
        """The stale comments of each version that has been checked."""
        self.tasks: set[asyncio.Task[None]] = set()
        """Held here because the event loop holds a task only weakly."""
        self.ghost_text_at: tuple[Snapshot, types.Position] | None = None
        """Where the client last asked for an inline completion."""
        self._told: set[str] = set()

    def begin(self) -> None:
        """Starts loading the model. Call it on the event loop."""
        self._loop = asyncio.get_running_loop()
        if self.endpoint:
            from javagist.lsp.writing import SessionWriter

            self.writer = SessionWriter(self, self.endpoint)
            if not self._shows_status:
                self.tell(self.endpoint.notice, types.MessageType.Info)
        self.scheduler.start()

    def supports(self, capability: str) -> Any:
        """The value of a capability such as `text_document.hover`, or None."""
        declared: Any = self.client_capabilities
        return reduce(
            lambda found, name: getattr(found, name, None), capability.split("."), declared
        )

    def document(self, uri: str) -> Document | None:
        """None for one that is not open, is not Java or is too large to answer for."""
        document = self.documents.get(uri)
        return None if document is None or document.is_too_large else document

    def unchanged(self, place: dict[str, Any]) -> Document:
        """The document with the `uri` and `version` that an action was offered for."""
        document = self.document(place.get("uri", ""))
        if document is None or document.version != place.get("version"):
            raise JsonRpcException(
                "the file has changed; ask for the action again",
                types.LSPErrorCodes.ContentModified,
            )
        return document

    def workspace_edit(
        self, place: dict[str, Any], edits: list[types.TextEdit]
    ) -> types.WorkspaceEdit | None:
        """None if there are no edits, or the client could not tell that they come too late."""
        uri, version = place["uri"], place["version"]
        if edits and self.supports("workspace.workspace_edit.document_changes"):
            identifier = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=version)
            return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(identifier, edits)])
        is_current = edits and (document := self.document(uri)) and document.version == version
        return types.WorkspaceEdit(changes={uri: edits}) if is_current else None

    @property
    def resolves_edits(self) -> bool:
        """Whether the client asks for an action's edit only once it is chosen."""
        resolved = self.supports("text_document.code_action.resolve_support.properties")
        return "edit" in (resolved or ())

    def editable(self, uri: str) -> Document | None:
        """As `document`, but None too for a library's source."""
        return None if uri.startswith(("jdt:", "jar:", "zipfile:")) else self.document(uri)

    def buffers(self) -> dict[Path | str, Snapshot]:
        """The open documents, by path or else by URI."""
        documents = self.documents.items()
        return {one.path or uri: one.snapshot for uri, one in documents if not one.is_too_large}

    async def summaries(self, wanted: Sequence[Declaration]) -> "list[Summary] | None":
        future = self.scheduler.request(wanted)
        return future.result() if future.done() else await asyncio.wrap_future(future)

    def best_known(self, uri: str, declaration: Declaration, summary: "Summary") -> "Summary":
        """With the writer's words, if they have already come."""
        return self.writer.known(uri, declaration, summary) if self.writer else summary

    def offset(self, lines: Lines, position: types.Position) -> int:
        return lines.offset(position.line, position.character, self._encoding)

    def range(self, lines: Lines, start: int, end: int) -> types.Range:
        first, last = (types.Position(*lines.position(at, self._encoding)) for at in (start, end))
        return types.Range(first, last)

    def tell(self, text: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        self.window_show_message(types.ShowMessageParams(kind, f"javagist: {text}"))

    def tell_once(self, text: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        if text not in self._told:
            self._told.add(text)
            self.tell(text, kind)

    def report_server_error(self, error: Exception, source: object) -> None:
        """To the log: a pop-up for each stray message would be worse than the fault."""
        logging.getLogger(__name__).error("%r", error)

    @property
    def _encoding(self) -> Encoding:
        agreed = types.PositionEncodingKind(self.workspace.position_encoding)
        return agreed.value

    @property
    def _shows_status(self) -> bool:
        experimental = self.client_capabilities.experimental
        return isinstance(experimental, dict) and bool(experimental.get("javagistStatus"))

    def _load(self) -> "Summariser":
        with loading():
            from javagist.summary.summariser import Summariser

            shipped_classifier()
            summariser = Summariser(self.model, self.device, self._fall_back)
            summariser.summarise([Brief.of(next(methods(parse(_SAMPLE))))])
        self._announce("ready", str(summariser.device))
        return summariser

    def _fall_back(self, text: str) -> None:
        self._announce("ready", "cpu")
        self._loop.call_soon_threadsafe(self.tell_once, text)

    def _fail(self, text: str) -> None:
        self._announce("failed", None)
        self._loop.call_soon_threadsafe(self.tell_once, text, types.MessageType.Error)

    def _announce(self, state: str, device: str | None) -> None:
        """From the worker's thread, and only to a client that has asked for it."""
        if self._shows_status:
            status = {"state": state, "device": device}
            status |= {"writer": self.endpoint.host} if self.endpoint else {}
            self._loop.call_soon_threadsafe(self.protocol.notify, "javagist/status", status)
