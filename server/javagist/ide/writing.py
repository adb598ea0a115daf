"""Fetches the writer's replies in the background, so that no hover waits for its server."""

import asyncio
import logging
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Coroutine, Sequence
from itertools import islice
from typing import Any, Protocol

from javagist.ide.cache import CAPACITY
from javagist.ide.document import Snapshot
from javagist.ide.hover import has_no_description, is_undescribed
from javagist.java.declarations import TYPES, Declaration, Method, TypeDefinition, declarations
from javagist.java.resolution.units import FindType, Unit, unit_of
from javagist.summary.summary import Summary
from javagist.writer.batch import replies
from javagist.writer.client import Client
from javagist.writer.context import callees, header_line
from javagist.writer.prompt import Prompt
from javagist.writer.reply import Reply
from javagist.writer.rewording import is_final, reworded
from javagist.writer.transport import WriterError

_AT_ONCE = 2
_IN_VIEW = 20
_CALLEES_IN_VIEW = 40
_SETTLING_SECONDS = 1.0
"""Scrolling and typing must pause for this long before anything more is sent."""
_REST_SECONDS = 60
_Wanted = tuple[Unit, Declaration]
_Key = tuple[str, ...]
_Answer = tuple[Prompt, Reply | None]


class Host(Protocol):
    """What the fetching needs of the editor's session."""

    def finder(self) -> FindType: ...
    async def indexed(self) -> None: ...
    async def summaries(self, wanted: Sequence[Declaration]) -> list[Summary] | None: ...
    def on_reply(self) -> None: ...
    def on_failure(self, message: str) -> None: ...


class Writing:
    """Lives on the event loop."""

    def __init__(self, client: Client, host: Host) -> None:
        self._client, self._host = client, host
        self._known: OrderedDict[_Key, _Answer] = OrderedDict()
        self._hovered: deque[_Wanted] = deque(maxlen=_IN_VIEW)
        self._in_view: deque[_Wanted] = deque()
        self._in_flight: set[Prompt] = set()
        self._workers: list[asyncio.Task[None]] = []
        self._viewing: asyncio.Task[None] | None = None
        self._failed_at: float | None = None

    def known(self, uri: str, declaration: Declaration, summary: Summary) -> Summary:
        """With the last reply for its text, at once, though what surrounds it may be newer."""
        last = self._known.get(_key(uri, declaration))
        return reworded(summary, *last) if last else summary

    async def cached(self, unit: Unit, declaration: Declaration, summary: Summary) -> Summary:
        """Also looks on disk. A reply that is not there is the next to be fetched."""
        (prompt,) = await self._prompts(unit, [declaration], [summary])
        if reply := await self._client.cached(prompt):
            self._remember(unit, declaration, prompt, reply)
        else:
            self._hovered.appendleft((unit, declaration))
            self._wake()
        return self.known(unit.location, declaration, summary)

    async def awaited(
        self,
        unit: Unit,
        wanted: Sequence[Declaration],
        summaries: Sequence[Summary],
        on_progress: Callable[[int, int], object],
    ) -> list[Summary]:
        """Waits for the server, and raises a `WriterError` if it fails."""
        prompts = await self._prompts(unit, wanted, summaries)
        found = await replies(self._client, prompts, on_progress)
        for declaration, prompt, reply in zip(wanted, prompts, found, strict=True):
            self._remember(unit, declaration, prompt, reply)
        return list(map(reworded, summaries, prompts, found))

    def look_at(self, snapshot: Snapshot, start: int, end: int) -> None:
        """The declarations in that range, and their callees, replace those of the last view."""
        if self._viewing:
            self._viewing.cancel()
        self._in_view.clear()
        self._viewing = _started(self._view(snapshot, start, end))

    async def _view(self, snapshot: Snapshot, start: int, end: int) -> None:
        await asyncio.sleep(_SETTLING_SECONDS)
        await self._host.indexed()
        self._in_view += await asyncio.to_thread(_wanted, snapshot, start, end, self._host.finder())
        self._wake()

    def _wake(self) -> None:
        self._workers = [worker for worker in self._workers if not worker.done()]
        self._workers += [_started(self._work()) for _ in range(_AT_ONCE - len(self._workers))]

    async def _work(self) -> None:
        # Before the index is whole, a prompt would lack callees, and be asked for again later.
        await self._host.indexed()
        while waiting := self._hovered or self._in_view:
            try:
                await self._fetch(*waiting.popleft())
            except WriterError as error:
                if self._failed_at is None:
                    self._host.on_failure(str(error))
                self._failed_at = time.monotonic()

    async def _fetch(self, unit: Unit, declaration: Declaration) -> None:
        summaries = (
            None if declaration.node.has_error else await self._host.summaries([declaration])
        )
        if not summaries or is_final(summaries[0]):
            return
        (prompt,) = await self._prompts(unit, [declaration], summaries)
        is_resting = self._failed_at and time.monotonic() < self._failed_at + _REST_SECONDS
        was_unreadable = self._last(unit, declaration) == (prompt, None)
        if reply := await self._client.cached(prompt):
            self._remember(unit, declaration, prompt, reply)
        elif not (is_resting or was_unreadable or prompt in self._in_flight):
            self._in_flight.add(prompt)
            try:
                self._remember(unit, declaration, prompt, await self._client.reply(prompt))
            finally:
                self._in_flight.remove(prompt)
            self._failed_at = None

    async def _prompts(
        self, unit: Unit, wanted: Sequence[Declaration], summaries: Sequence[Summary]
    ) -> list[Prompt]:
        find, pairs = self._host.finder(), zip(wanted, summaries, strict=True)
        made = (Prompt.of(unit, declaration, find, summary.brief) for declaration, summary in pairs)
        return await asyncio.to_thread(lambda: list(made))

    def _last(self, unit: Unit, declaration: Declaration) -> _Answer | None:
        return self._known.get(_key(unit.location, declaration))

    def _remember(
        self, unit: Unit, declaration: Declaration, prompt: Prompt, reply: Reply | None
    ) -> None:
        key = _key(unit.location, declaration)
        before = self._known.pop(key, None)
        self._known[key] = prompt, reply
        if len(self._known) > CAPACITY:
            self._known.popitem(last=False)
        if reply and (before is None or before[1] != reply):
            self._host.on_reply()


def _key(uri: str, declaration: Declaration) -> _Key:
    """Its file, the types around it and its text; of a type, only the header."""
    unit = unit_of(declaration.source)
    types = (node for node in unit.ancestors(declaration.node) if node.type in TYPES)
    names = (unit.source.field(node, "name") for node in types)
    is_type = isinstance(declaration, TypeDefinition)
    text = header_line(declaration) if is_type else declaration.text
    return uri, *names, declaration.owner, text


def _wanted(snapshot: Snapshot, start: int, end: int, find: FindType) -> list[_Wanted]:
    """Methods and their callees come first, and then the types and fields."""
    unit = snapshot.unit
    found = list(islice(declarations(unit.source, start, end), 4 * _IN_VIEW))
    shown = [one for one in found if isinstance(one, Method)][:_IN_VIEW]
    others = [one for one in found if not isinstance(one, Method) and not one.is_local]
    called = filter(is_undescribed, (one for each in shown for one in callees(unit, each, find)))
    return [
        *((unit, one) for one in filter(has_no_description, shown)),
        *((one.unit, one.method) for one in islice(called, _CALLEES_IN_VIEW)),
        *((unit, one) for one in islice(filter(has_no_description, others), _IN_VIEW)),
    ]


def _started(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    def log_fault(task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            logging.getLogger(__name__).error("asking the writer failed", exc_info=error)

    task = asyncio.ensure_future(work)
    task.add_done_callback(log_fault)
    return task
