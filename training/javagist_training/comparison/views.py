"""A method as each kind of encoder reads it. A sequence is a tree of one level.

Unlike the product's tree, the paper's is the whole syntax tree, and identifiers stay whole.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from tree_sitter import Node

from javagist.java.declarations import Declaration
from javagist.model.tree import Tree


class Kind(IntEnum):
    """A node's role. It decides which vocabulary a label competes in, and its stand-in."""

    SYNTAX = 0
    IDENTIFIER = 1
    STRING = 2
    NUMBER = 3


_PRIMITIVES = frozenset({"integral_type", "floating_point_type"})
_WITH_KEYWORDS = frozenset(
    {"modifiers"} | {f"{kind}_expression" for kind in ("binary", "unary", "update", "assignment")}
)
_OPEN, _CLOSE = Tree("(", Kind.SYNTAX), Tree(")", Kind.SYNTAX)


class Parsed(NamedTuple):
    tree: Tree
    tokens: tuple[Tree, ...]


def parsed(method: Declaration, max_nodes: int) -> Parsed | None:
    """None if the tree has more than `max_nodes` nodes."""
    if method.node.descendant_count > 6 * max_nodes:
        return None
    tokens: list[Tree] = []

    def build(node: Node) -> Tree:
        kind = _kind(node)
        if kind != Kind.SYNTAX or not node.child_count:
            tokens.append(Tree(method.source.text(node), kind))
            return tokens[-1]
        built = [(child, build(child)) for child in node.children if not child.is_extra]
        if node.type in _PRIMITIVES:
            return built[0][1]
        has_keywords = node.type in _WITH_KEYWORDS
        children = tuple(tree for child, tree in built if child.is_named or has_keywords)
        return Tree(f"<{node.type}>", Kind.SYNTAX, children)

    tree = build(method.node)
    return Parsed(tree, tuple(tokens)) if len(tree.post_order()) <= max_nodes else None


def _kind(node: Node) -> Kind:
    if node.type in ("identifier", "type_identifier"):
        return Kind.IDENTIFIER
    if node.type in ("string_literal", "character_literal"):
        return Kind.STRING
    is_number = node.type.endswith(("integer_literal", "floating_point_literal"))
    return Kind.NUMBER if is_number else Kind.SYNTAX


def binarised(tree: Tree) -> Tree:
    """Children after the first move under a chain of `<rest>` nodes."""
    children = tuple(map(binarised, tree.children))
    while len(children) > 2:
        children = (*children[:-2], Tree("<rest>", Kind.SYNTAX, children[-2:]))
    return tree._replace(children=children)


def bracketed(tree: Tree) -> tuple[Tree, ...]:
    """DeepCom's reversible traversal: `( label children… ) label`."""
    label = tree._replace(children=())
    inner = (item for child in tree.children for item in bracketed(child))
    return _OPEN, label, *inner, _CLOSE, label


def _sequence(items: tuple[Tree, ...]) -> Tree:
    return Tree("<sequence>", Kind.SYNTAX, items)


VIEWS: dict[str, Callable[[Parsed], Tree]] = {
    "tree": lambda method: method.tree,
    "binary": lambda method: binarised(method.tree),
    "bracketed": lambda method: _sequence(bracketed(method.tree)),
    "tokens": lambda method: _sequence(method.tokens),
}
ADDED_LABELS = ("<rest>", "<sequence>", _OPEN.label, _CLOSE.label)
