"""The method that the call under the cursor reaches.

cart.$0removeItem(item);    leads to    void removeItem(Item item) {…}    in Cart.java
"""

from collections.abc import Mapping
from pathlib import Path

from tree_sitter import Node

from javagist.ide.document import Snapshot
from javagist.ide.index import Index
from javagist.java.resolution.calls import Target, resolve


def call_target(
    snapshot: Snapshot, call: Node, index: Index, buffers: Mapping[Path | str, Snapshot]
) -> Target | None:
    """May read and parse other files, so it belongs off the event loop."""
    return resolve(snapshot.unit, call, index.finder(buffers), knows_all=not index.is_partial)
