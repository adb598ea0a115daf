"""The stretch of source that each node of the network's tree stands for."""

import re

from tree_sitter import Node

from javagist.features import declaration_tree
from javagist.java.declarations import Method
from javagist.model.tree import Tree, is_syntax

Span = tuple[int, int]


class _Placed(Tree):
    span: Span


def node_spans(method: Method) -> list[Span | None]:
    """In post-order, without the root. None where the source has nothing, as for no modifiers."""
    data = method.source.data
    spans: list[Span | None] = []

    def visit(tree: Tree, within: Span) -> Span | None:
        """A node that the featuriser did not place is looked for in what is left of its parent."""
        span = tree.span if isinstance(tree, _Placed) else None
        if span is None and not (tree.children and is_syntax(tree.label)):
            spelled = re.escape(tree.label.strip("<>").encode())
            found = re.compile(spelled).search(data, *within)
            span = found.span() if found else None
        start, end = span or within
        inner = []
        for child in tree.children:
            if below := visit(child, (start, end)):
                inner.append(below)
                start = below[1] if tree.label != "<modifiers>" else start
        spans.append(span or ((inner[0][0], inner[-1][1]) if inner else None))
        return spans[-1]

    for child in declaration_tree(method, _place).children:
        visit(child, (0, 0))
    return spans


def _place(tree: Tree, node: Node | None) -> Tree:
    if node is None or isinstance(tree, _Placed):
        return tree
    placed = _Placed(*tree)
    placed.span = node.byte_range
    return placed
