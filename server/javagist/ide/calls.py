"""The method that the call under the cursor reaches.

cart.$0removeItem(item);    leads to    void removeItem(Item item) {…}    in Cart.java
"""

from tree_sitter import Node

from javagist.ide.document import Snapshot
from javagist.ide.index import Buffers, Index
from javagist.java.resolution.calls import Target, resolve
from javagist.java.resolution.uses import Used, resolve_use


def call_target(snapshot: Snapshot, call: Node, index: Index, buffers: Buffers) -> Target | None:
    """May read and parse other files, so it belongs off the event loop."""
    return resolve(snapshot.unit, call, index.finder(buffers), knows_all=not index.is_partial)


def used_declaration(snapshot: Snapshot, name: Node, index: Index, buffers: Buffers) -> Used | None:
    """Likewise for the name of a type or a field."""
    return resolve_use(snapshot.unit, name, index.finder(buffers), knows_all=not index.is_partial)
