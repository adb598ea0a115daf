"""The writer in a session: its messages, its progress, and what counts as being in view."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from javagist.ide.document import Document
from javagist.ide.writing import Writing
from javagist.java.declarations import Declaration
from javagist.java.resolution.units import FindType, Unit
from javagist.summary.summary import Summary
from javagist.writer.client import Client
from javagist.writer.endpoint import Endpoint
from javagist.writer.transport import WriterError

if TYPE_CHECKING:
    from javagist.lsp.session import Session

_LINES_ABOVE, _LINES_BELOW = 20, 60
"""The protocol tells of the view only in requests for inlay hints. Elsewhere this is the guess."""


class SessionWriter:
    def __init__(self, session: "Session", endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self._session = session
        self._writing = Writing(Client(endpoint), self)
        self.known, self.cached = self._writing.known, self._writing.cached

    def look_at(self, document: Document, first_line: int, last_line: int) -> None:
        start, end = (
            self._session.offset(document.lines, types.Position(max(line, 0), 0))
            for line in (first_line, last_line + 1)
        )
        self._writing.look_at(document.snapshot, start, end)

    def look_around(self, document: Document, line: int) -> None:
        self.look_at(document, line - _LINES_ABOVE, line + _LINES_BELOW)

    async def for_action(
        self, unit: Unit, wanted: Sequence[Declaration], summaries: list[Summary]
    ) -> list[Summary] | None:
        """Waits, with progress. None if the user cancels; the Tree-LSTM's if the writer fails."""
        progress, token = self._session.work_done_progress, await self._begin_progress()

        def report(done: int, total: int) -> None:
            if token:
                step = types.WorkDoneProgressReport(
                    message=f"{done} of {total}", percentage=100 * done // total
                )
                progress.report(token, step)

        work = asyncio.ensure_future(self._writing.awaited(unit, wanted, summaries, report))
        if token:
            progress.tokens[token].add_done_callback(lambda _: work.cancel())
        try:
            await asyncio.wait([work])
            return None if work.cancelled() else work.result()
        except WriterError as error:
            self.on_failure(str(error))
            return summaries
        finally:
            work.cancel()
            if token:
                progress.end(token, types.WorkDoneProgressEnd())
                progress.tokens.pop(token, None)

    def finder(self) -> FindType:
        return self._session.indexer.index.finder(self._session.buffers())

    async def indexed(self) -> None:
        await self._session.indexer.settled()

    async def summaries(self, wanted: Sequence[Declaration]) -> list[Summary] | None:
        return await self._session.summaries(wanted)

    def on_reply(self) -> None:
        ls = self._session
        if ls.switches.inlay_hints and ls.supports("workspace.inlay_hint.refresh_support"):
            ls.workspace_inlay_hint_refresh(None)
        if ls.switches.code_lens and ls.supports("workspace.code_lens.refresh_support"):
            ls.workspace_code_lens_refresh(None)

    def on_failure(self, message: str) -> None:
        self._session.tell(f"{message}. The Tree-LSTM's sentences are used meanwhile")

    async def _begin_progress(self) -> str | None:
        if self._session.supports("window.work_done_progress"):
            progress, token = self._session.work_done_progress, f"javagist/writer/{uuid4()}"
            with suppress(JsonRpcException):
                await progress.create_async(token)
                title = f"javagist: asking {self.endpoint.host}"
                begin = types.WorkDoneProgressBegin(title, cancellable=True, percentage=0)
                progress.begin(token, begin)
                return token
        return None
