"""Turns a Java declaration into the tree that the network reads, in training and in use alike.

The tree is bounded whatever the code: children share their parent's budget of nodes, and a
subtree that is too deep or too poor to keep its shape is reduced to its most telling names.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import islice

from tree_sitter import Node

from javagist.java.declarations import FIELDS, Declaration, Field, Method, TypeDefinition, name_of
from javagist.java.names import split_name
from javagist.java.syntax import descendants, parts
from javagist.model.tree import Role, Tree

_BODY_BUDGET = 20
"""A gist comes nearly all from the signature: with 90 nodes its loss is under 1% lower."""
_TYPE_BUDGET = 10
_MAX_DEPTH = 3
_MAX_CHILDREN = 8
_MAX_NAMES = 3
"""Of a field's variables, and of a type's supertypes."""
_MAX_MEMBERS = 5
_MAX_WORDS = 8
_MAX_WORD_LENGTH = 60
_NAME_FACTOR = 2
"""The declared name may be this much longer than other identifiers, as a test's often is."""

_NAMES = frozenset({"identifier", "type_identifier"})
_KEYWORDS = frozenset(
    {"integral_type", "floating_point_type", "boolean_type", "void_type"}
    | {"true", "false", "null_literal", "this", "super"}
)
# With a single child, these say nothing that the child does not.
_WRAPPERS = frozenset(
    {"block", "constructor_body", "expression_statement", "parenthesized_expression"}
    | {"type_arguments", "argument_list", "catch_type", "catch_formal_parameter", "wildcard"}
    | {"variable_declarator", "resource_specification", "annotated_type", "inferred_parameters"}
)
# The children of these stand directly under their grandparent.
_SPLICED = frozenset({"argument_list", "type_arguments", "variable_declarator", "switch_block"})
_DROPPED = frozenset({"modifiers", "dimensions", "marker_annotation", "annotation"})
_OPERATORS = frozenset({"binary_expression", "unary_expression", "assignment_expression"})
_MODIFIERS = frozenset({"public", "protected", "private", "static", "abstract", "synchronized"})
_FIELD_MODIFIERS = _MODIFIERS | {"final"}
_TELLING_MEMBERS = ("enum_constant", "method_declaration", "annotation_type_element_declaration")


Place = Callable[[Tree, Node | None], Tree]


def declaration_tree(declaration: Declaration, place: Place = lambda tree, _: tree) -> Tree:
    """Root children, in order: owner, modifiers, result type, name, parameters, body.

    A field has its type and initialiser there, and a type its supertypes and its members' names.
    `place` is shown subtrees with the nodes that they stand for, and returns an equal subtree.
    """
    node, parameters = declaration.node, declaration.parameters
    builder = _Builder(declaration, frozenset(parameter.name for parameter in parameters), place)
    owner = declaration.owner_node and (
        declaration.owner_node.child_by_field_name("name")
        or declaration.owner_node.child_by_field_name("type")
    )
    first = node.children[0]
    children = [
        place(_name(declaration.owner, Role.OWNER), owner),
        place(_modifiers(declaration), first if first.type == "modifiers" else None),
    ]
    for result in _results(declaration):
        children.append(builder.build(result, Role.RESULT, _TYPE_BUDGET, _MAX_DEPTH - 2))
    for name in declaration.name_nodes[:_MAX_NAMES]:
        children.append(place(_name(declaration.source.text(name), Role.NAME), name))
    if parameters or isinstance(declaration, Method):
        pairs = (
            Tree("<parameter>", Role.PARAMETER, (_type(written), _name(name, Role.PARAMETER)))
            for name, written in parameters[:_MAX_CHILDREN]
        )
        listed = Tree("<parameters>", Role.PARAMETER, tuple(pairs))
        children.append(place(listed, declaration.parameter_list))
    body, inside = _body(declaration)
    if body is not None:
        shared = builder.share(inside, None, Role.BODY, _BODY_BUDGET, 1)
        children.append(place(Tree("<body>", Role.BODY, shared), body))
    return Tree(f"<{declaration.kind}>", Role.NAME, tuple(children))


def _results(declaration: Declaration) -> list[Node]:
    if isinstance(declaration, TypeDefinition):
        return declaration.supertypes[:_MAX_NAMES]
    return declaration.node.children_by_field_name("type")


def _body(declaration: Declaration) -> tuple[Node | None, list[Node]]:
    """The node that stands for the body, and the parts of it to read."""
    if isinstance(declaration, Field):
        value = declaration.initialiser
        return value, [] if value is None else parts(value) if value.type in _SPLICED else [value]
    body = declaration.body
    if isinstance(declaration, TypeDefinition):
        members = declaration.members
        telling = [one for one in members if one.type in _TELLING_MEMBERS]
        chosen = telling or [one for one in members if one.type in FIELDS]
        return body, [name for one in chosen[:_MAX_MEMBERS] if (name := name_of(one))]
    return body, parts(body) if body else []


@lru_cache(maxsize=1 << 15)
def _name(identifier: str, role: Role) -> Tree:
    factor = _NAME_FACTOR if role == Role.NAME else 1
    identifier = identifier[: factor * _MAX_WORD_LENGTH]
    words = split_name(identifier)[: factor * _MAX_WORDS]
    if len(words) < 2:
        return Tree(words[0] if words else "<unnamed>", role)
    return Tree(identifier, role, tuple(Tree(word, role) for word in words))


@lru_cache(maxsize=1 << 12)
def _type(written: str) -> Tree:
    """A parameter's type: its simple names, outermost first."""
    role = Role.PARAMETER_TYPE
    pieces = written.translate(str.maketrans("<>,[]?", "      ")).split()
    names = [_name(piece.rpartition(".")[2], role) for piece in pieces[:3]]
    if len(names) == 1 and not written.endswith("]"):
        return names[0]
    return Tree("<array_type>" if written.endswith("]") else "<generic_type>", role, tuple(names))


def _modifiers(declaration: Declaration) -> Tree:
    shown = _FIELD_MODIFIERS if isinstance(declaration, Field) else _MODIFIERS
    keywords = [keyword for keyword in declaration.modifiers if keyword in shown]
    children = [_name(name, Role.MODIFIER) for name in declaration.annotations[:2]]
    children += [Tree(f"<{keyword}>", Role.MODIFIER) for keyword in keywords[:3]]
    return Tree("<modifiers>", Role.MODIFIER, tuple(children))


class _Builder:
    def __init__(self, declaration: Declaration, parameters: frozenset[str], place: Place) -> None:
        self._place = place
        self._text = declaration.source.text
        self._parameters = parameters
        self._spent = 0

    def build(self, node: Node, role: Role, budget: int, depth: int) -> Tree:
        return self._place(self._shape(node, role, budget, depth), node)

    def _shape(self, node: Node, role: Role, budget: int, depth: int) -> Tree:
        kind = node.type
        if kind in _NAMES:
            return self._identifier(node, role)
        if kind == "scoped_type_identifier":
            return self._identifier(node.named_children[-1], role)
        self._spent += 1
        if kind in _KEYWORDS:
            return Tree(self._text(node) or "<unnamed>", role)
        if kind == "string_literal":
            words = split_name(self._text(node)[:100].replace("\\n", " "))[: min(6, max(2, budget))]
            self._spent += len(words)
            return Tree("<string>", role, tuple(Tree(word, Role.STRING) for word in words))
        if kind.endswith("_literal") and not node.named_child_count:
            text = self._text(node)
            return Tree(f"<{text}>" if text in ("0", "1") else f"<{kind}>", role)

        children = _children(node)
        if kind in _WRAPPERS and len(children) == 1 and children[0].type != kind:
            self._spent -= 1
            return self.build(children[0], role, budget, depth)
        operator = node.child_by_field_name("operator") if kind in _OPERATORS else None
        label = f"<{operator.type if operator else kind}>"
        if depth >= _MAX_DEPTH or (budget < 8 and node.descendant_count > 2 * budget + 4):
            return Tree(label, role, self._salient(node, role, min(budget - 1, 8)))
        callee = node.child_by_field_name("name") if kind == "method_invocation" else None
        return Tree(label, role, self.share(children, callee, role, budget - 1, depth + 1))

    def share(
        self, nodes: list[Node], callee: Node | None, role: Role, budget: int, depth: int
    ) -> tuple[Tree, ...]:
        """Builds siblings, the smallest first, so that what one leaves goes to the larger ones."""
        keep = min(_MAX_CHILDREN, max(3, budget // 3))
        if len(nodes) > keep:
            tail = 1 + (keep > 5)
            nodes = nodes[: keep - tail] + nodes[-tail:]
        limit = self._spent + budget
        built = {}
        order = sorted(range(len(nodes)), key=lambda index: nodes[index].descendant_count)
        for done, index in enumerate(order):
            node = nodes[index]
            portion = (limit - self._spent) // (len(nodes) - done)
            built[index] = self.build(node, Role.CALLEE if node == callee else role, portion, depth)
        return tuple(built[index] for index in range(len(nodes)))

    def _identifier(self, node: Node, role: Role) -> Tree:
        text = self._text(node)
        if role == Role.BODY:
            if node.type == "type_identifier":
                role = Role.TYPE
            elif text in self._parameters:
                role = Role.ARGUMENT
        tree = _name(text, role)
        self._spent += 1 + len(tree.children)
        return tree

    def _salient(self, node: Node, role: Role, budget: int) -> tuple[Tree, ...]:
        """The first names under `node`, called methods before the rest."""
        callees, others = [], []
        for inner in islice(descendants(node), 30):
            if inner.type in _NAMES:
                others.append(inner)
            elif inner.type == "method_invocation" and (name := inner.child_by_field_name("name")):
                callees.append(name)
        limit = self._spent + budget
        chosen: dict[str, Tree] = {}
        for index, name in enumerate(callees + others):
            if (text := self._text(name)) not in chosen:
                tree = self._identifier(name, Role.CALLEE if index < len(callees) else role)
                chosen[text] = self._place(tree, name)
                if self._spent >= limit or len(chosen) == 4:
                    break
        return tuple(chosen.values())


def _children(node: Node) -> list[Node]:
    children = []
    for child in parts(node):
        if child.type in _SPLICED:
            children += [inner for inner in parts(child) if inner.type not in _DROPPED]
        elif child.type not in _DROPPED:
            children.append(child)
    return children
