"""Recent outlines, kept for as long as nothing that they were made from has changed."""

import asyncio
import threading
from collections import OrderedDict
from collections.abc import Hashable

from tree_sitter import Node

from javagist.ide.document import Snapshot
from javagist.ide.index import Buffers, Index, Reads, version_of
from javagist.java.declarations import Method
from javagist.java.resolution.calls import Target
from javagist.java.resolution.units import Unit
from javagist.outline.outliner import Literals, Outliner, literal_arguments
from javagist.outline.text import Outline

_CAPACITY = 2000


class Outlines:
    """Safe across threads. It holds text alone, and so keeps no file's tree alive."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._known: OrderedDict[Hashable, tuple[Outline, Reads]] = OrderedDict()
        self._lock = threading.Lock()

    async def of(
        self, snapshot: Snapshot, call: Node | None, target: Target, buffers: Buffers
    ) -> Outline:
        """There is no `call` on the declaration itself. A known outline waits for no thread."""
        literals = literal_arguments(snapshot.unit, call) if call else ()
        subject = target.unit, target.method, buffers, literals if any(literals) else ()
        known = self._recall(*subject)
        return await asyncio.to_thread(self._make, *subject) if known is None else known

    def prepare(self, unit: Unit, method: Method, buffers: Buffers) -> None:
        """For a hover to come. It may read other files, so it belongs off the event loop."""
        if self._recall(unit, method, buffers, ()) is None:
            self._make(unit, method, buffers, ())

    def _recall(
        self, unit: Unit, method: Method, buffers: Buffers, literals: Literals
    ) -> Outline | None:
        key = _key(unit, method, literals, knows_all=not self._index.is_partial)
        with self._lock:
            known = self._known.get(key)
        return known[0] if known and self._index.would_repeat(known[1], buffers) else None

    def _make(self, unit: Unit, method: Method, buffers: Buffers, literals: Literals) -> Outline:
        index, reads, knows_all = self._index, Reads(), not self._index.is_partial
        key = _key(unit, method, literals, knows_all=knows_all)
        outliner = Outliner(index.finder(buffers, reads), index.heirs(buffers, reads), knows_all)
        outline = outliner.outline(unit, method, literals)
        with self._lock:
            self._known[key] = outline, reads
            self._known.move_to_end(key)
            if len(self._known) > _CAPACITY:
                self._known.popitem(last=False)
        return outline


def _key(unit: Unit, method: Method, literals: Literals, *, knows_all: bool) -> Hashable:
    place = unit.location, version_of(unit.source.data), method.node.byte_range
    return place, tuple(literals), knows_all
