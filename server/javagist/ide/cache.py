"""Summaries by all that they depend on, so that an edit spoils only the methods it touched."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import TYPE_CHECKING

from tree_sitter import Node

from javagist.java.declarations import Declaration, Method
from javagist.java.facts.lenders import lenders
from javagist.java.facts.reader import outside_facts
from javagist.java.facts.statements import own_checks
from javagist.java.syntax import Source, once_a_source
from javagist.summary.brief import Brief

if TYPE_CHECKING:
    from javagist.summary.summary import Summary

CAPACITY = 8000


class SummaryCache:
    """Safe across threads. The least recently used summary goes first."""

    def __init__(self) -> None:
        self._entries: OrderedDict[Hashable, Summary] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, declaration: Declaration) -> "Summary | None":
        key = _key(declaration)
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
            return self._entries.get(key)

    def put(self, declaration: Declaration, summary: "Summary") -> None:
        key = _key(declaration)
        with self._lock:
            self._entries[key] = summary
            if len(self._entries) > CAPACITY:
                self._entries.popitem(last=False)


def _key(declaration: Declaration) -> Hashable:
    """Made once for each version of a file, as one hover asks for it three times."""
    keys, node = _keys(declaration.source), declaration.node
    if node not in keys:
        keys[node] = (
            _method_key(declaration) if isinstance(declaration, Method) else Brief.of(declaration)
        )
    return keys[node]


@once_a_source
def _keys(_: Source) -> dict[Node, Hashable]:
    return {}


def _method_key(method: Method) -> Hashable:
    """Facts and borrowed words also depend on a few things outside the method's own text."""
    overloads = method.siblings.overloads(method.name)
    outside = overloads, own_checks(method), outside_facts(method), lenders(method)
    return method.owner, method.text, tuple(method.parameters), outside
