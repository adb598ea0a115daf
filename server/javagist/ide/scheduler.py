"""Runs the model on its own thread. Requests overtake prefetching, and small ones large ones."""

import logging
import threading
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from javagist.errors import UserError
from javagist.ide.cache import CAPACITY, SummaryCache
from javagist.java.declarations import Declaration, Method, methods
from javagist.java.syntax import Source
from javagist.summary.brief import Brief

if TYPE_CHECKING:
    from javagist.summary.summariser import Summariser
    from javagist.summary.summary import Summary

_REQUEST_SLICE = 32
_PREFETCH_SLICE = 6
"""Small, as a request that arrives while they are being encoded waits for that."""
_PREFETCH_LIMIT = CAPACITY // 4
_PREPARED_LIMIT = 200
"""Unlike a summary, what is prepared for a method is redone after each edit to its file."""
_BREATH_SECONDS = 0.0001
_log = logging.getLogger(__name__)
_Chore = Callable[["Summariser"], object]


@dataclass(eq=False)
class _Request:
    methods: Sequence[Declaration]
    future: "Future[list[Summary] | None]" = field(default_factory=Future)
    done: "list[Summary]" = field(default_factory=list)


class Scheduler:
    """`load` and `on_failure` are called on the worker, each at most once."""

    def __init__(self, load: "Callable[[], Summariser]", on_failure: Callable[[str], None]) -> None:
        self.cache = SummaryCache()
        self.has_failed = False
        """Whether the model could not be loaded."""
        self._load, self._on_failure = load, on_failure
        self._requests: list[_Request] = []
        self._prefetches: dict[Hashable, Iterator[_Chore]] = {}
        self._changed = threading.Condition()
        self._is_stopped = False
        self._worker = threading.Thread(target=self._work, name="summariser", daemon=True)

    def start(self) -> None:
        self._worker.start()

    def stop(self) -> None:
        with self._changed:
            self._is_stopped = True
            self._changed.notify()

    def request(self, wanted: Sequence[Declaration]) -> "Future[list[Summary] | None]":
        """The summaries in order, or None without a model. Cancelling it stops the work."""
        request = _Request(wanted)
        if len(wanted) == 1 and (known := self.cache.get(wanted[0])):
            request.future.set_result([known])
            return request.future
        with self._changed:
            self._requests.append(request)
            self._changed.notify()
        return request.future

    def prefetch(
        self, document: Hashable, source: Source, prepare: Callable[[Method], None] | None = None
    ) -> None:
        """Takes the place of the document's earlier prefetch, and goes before the others'.

        Once the methods have their summaries, `prepare` is called on the worker for each.
        """
        with self._changed:
            self._prefetches.pop(document, None)
            self._prefetches[document] = self._chores(source, prepare)
            self._changed.notify()

    def forget(self, document: Hashable) -> None:
        with self._changed:
            self._prefetches.pop(document, None)

    def _work(self) -> None:
        summariser = None
        try:
            summariser = self._load()
        except Exception as error:
            self.has_failed = True
            self._on_failure(str(error) if isinstance(error, UserError) else f"no model: {error!r}")
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._requests or self._prefetches or self._is_stopped
                )
                if self._is_stopped:
                    return
                newest = next(reversed(self._prefetches.items()), None)
            if self._requests:
                self._serve_requests(summariser)
            elif newest:
                self._look_ahead(*newest, summariser)

    def _give_way(self, summariser: "Summariser") -> None:
        """Between the steps of prefetching. The event loop may be waiting for this very core."""
        time.sleep(_BREATH_SECONDS)
        self._serve_requests(summariser)

    def _serve_requests(self, summariser: "Summariser | None") -> None:
        while self._requests and not self._is_stopped:
            with self._changed:
                request = min(self._requests, key=lambda one: len(one.methods))
            self._serve(request, summariser)

    def _serve(self, request: _Request, summariser: "Summariser | None") -> None:
        done, wanted = request.done, request.methods
        if summariser and not request.future.cancelled():
            summaries = self._summarise(wanted[len(done) : len(done) + _REQUEST_SLICE], summariser)
            done += summaries
            if summaries and len(done) < len(wanted):
                return
        with self._changed:
            self._requests.remove(request)
        with suppress(InvalidStateError):
            request.future.set_result(done if len(done) == len(wanted) else None)

    def _chores(self, source: Source, prepare: Callable[[Method], None] | None) -> Iterator[_Chore]:
        undocumented = (method for method in methods(source) if not method.doc_nodes)
        remaining, done = islice(undocumented, _PREFETCH_LIMIT), list[Method]()
        while taken := list(islice(remaining, _PREFETCH_SLICE)):
            done += taken
            yield partial(self._summarise_ahead, taken)
        if prepare:
            yield from (partial(self._prepare, prepare, one) for one in done[:_PREPARED_LIMIT])

    def _summarise_ahead(self, taken: Sequence[Method], summariser: "Summariser") -> None:
        self._summarise(taken, summariser, lambda: self._give_way(summariser))

    def _prepare(
        self, prepare: Callable[[Method], None], method: Method, summariser: "Summariser"
    ) -> None:
        self._give_way(summariser)
        try:
            prepare(method)
        except Exception:
            _log.exception("prefetching failed")

    def _look_ahead(
        self, document: Hashable, remaining: Iterator[_Chore], summariser: "Summariser | None"
    ) -> None:
        if summariser and (chore := next(remaining, None)):
            chore(summariser)
            return
        with self._changed:
            if self._prefetches.get(document) is remaining:
                del self._prefetches[document]

    def _summarise(
        self,
        wanted: Sequence[Declaration],
        summariser: "Summariser",
        pause: Callable[[], None] = lambda: None,
    ) -> "list[Summary]":
        """Empty on a fault, which must cost an answer and not the worker."""
        known = [self.cache.get(method) for method in wanted]
        missing = [method for method, summary in zip(wanted, known, strict=True) if not summary]
        try:
            fresh = summariser.summarise([Brief.of(method) for method in missing], pause)
        except Exception:
            _log.exception("summarising failed")
            return []
        for method, summary in zip(missing, fresh, strict=True):
            self.cache.put(method, summary)
        remaining = iter(fresh)
        return [summary or next(remaining) for summary in known]
