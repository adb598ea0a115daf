"""Tells a test of how the caller left things from a test of what the method has made of them."""

import re

from tree_sitter import Node

from javagist.java.facts import terms
from javagist.java.facts.logic import Refusals
from javagist.java.facts.statements import OTHER_BODIES, Statements, is_query
from javagist.java.facts.terms import Call, Operation, Term, value_of
from javagist.java.names import raw_type
from javagist.java.syntax import descendants, parts

_HARMLESS = re.compile(
    r"(?:check|validate|verify|assert|require|parse)(?![a-z])|(?:lock|lockInterruptibly|readLock"
    r"|writeLock|notNull|notEmpty|map|filter|collect|findFirst|orElse|\w+Match|compare\w*)$"
)
_IMMUTABLE = frozenset({"String", "Integer", "Long", "Double", "BigDecimal", "Class", "Optional"})
_PURE_OWNERS = _IMMUTABLE | {"Math", "Objects", "Character", "StringUtils", "Strings", "Paths"}
_ACCESSES = {"method_invocation": "object", "field_access": "object", "array_access": "array"}
_ACCESSES |= {"enhanced_for_statement": "value", "switch_expression": "condition"}
_NULL_CHECKS = ("requireNonNull", "checkNotNull")
_MAX_DEPTH = 8


class Entry:
    """Is told of the code that has run, in order, and reads it only when a test needs that."""

    def __init__(self, statements: Statements) -> None:
        self._statements, self._scope = statements, statements.scope
        self._unread: list[Node] = []
        self._acted_at: int | None = None
        """The offset at which the first thing that may change any state is done."""
        self._stale: dict[int, bool] = {}
        self.refusals = Refusals()

    def passed(self, node: Node) -> None:
        self._unread.append(node)

    def uses(self, code: Node) -> None:
        """Notes what the code would throw for if it were null."""
        for node in descendants(code, OTHER_BODIES):
            if node.type not in _ACCESSES:
                continue
            owner = node.child_by_field_name(_ACCESSES[node.type])
            if owner and owner.type != "method_invocation":
                self.refusals.add_dereference(self._scope.term(owner))
            if self._statements.source.field(node, "name") in _NULL_CHECKS:
                for checked in self._scope.arguments(node)[:1]:
                    self.refusals.add_dereference(checked)

    @property
    def has_acted(self) -> bool:
        self._catch_up()
        return self._acted_at is not None

    def test(self, node: Node | None) -> Term:
        """The expression, with `Unknown` for each operand that may differ from what it was."""
        if node is None:
            return terms.Unknown()
        self._catch_up()
        self._note_effects(node)
        return self._scope.term(node) if self._acted_at is None else self._operands(node, 0)

    def _operands(self, node: Node, depth: int) -> Term:
        term, inner = self._scope.term(node), parts(node)
        if depth < _MAX_DEPTH and node.type == "parenthesized_expression":
            return self._operands(inner[0], depth + 1)
        is_logical = isinstance(term, Operation) and term.operator in ("&&", "||", "!", "?:")
        if (
            isinstance(term, Operation)
            and is_logical
            and depth < _MAX_DEPTH
            and node.type != "cast_expression"
        ):
            return Operation(term.operator, tuple(self._operands(one, depth + 1) for one in inner))
        return terms.Unknown() if self._is_stale(node, 0) else term

    def _catch_up(self) -> None:
        for statement in self._unread:
            self._note_effects(statement)
            self.uses(statement)
        self._unread.clear()

    def _note_effects(self, code: Node) -> None:
        pending = [code] if self._acted_at is None else []
        ends = []
        while pending:
            node = pending.pop()
            if self._acts(node):
                ends.append(node.end_byte)
            if node.type != "class_body" and not (
                node.type.endswith("_statement") and self._statements.logs(node)
            ):
                pending += node.named_children
        if ends:
            self._acted_at = min(ends)

    def _acts(self, node: Node) -> bool:
        if node.type in ("assignment_expression", "update_expression"):
            target = self._scope.target(parts(node)[0])
            return not isinstance(target, terms.Local | terms.Argument)
        if node.type == "explicit_constructor_invocation":
            return True
        call = self._scope.term(node) if node.type == "method_invocation" else None
        return isinstance(call, Call) and not (
            is_query(call) or _HARMLESS.match(call.name) or _is_pure(call)
        )

    def _is_stale(self, code: Node, depth: int) -> bool:
        """Whether it, or the value of a local in it, reads state that may have changed."""
        if code.id not in self._stale:
            self._stale[code.id] = depth > _MAX_DEPTH or any(
                self._reads_late(node, depth) for node in descendants(code)
            )
        return self._stale[code.id]

    def _reads_late(self, node: Node, depth: int) -> bool:
        is_late = self._acted_at is not None and node.end_byte > self._acted_at
        if node.type == "identifier":
            if node.parent and node in map(node.parent.child_by_field_name, ("name", "field")):
                return False
            if value := self._scope.first_value(node):
                return self._is_stale(value, depth + 1)
        elif node.type not in ("method_invocation", "field_access", "array_access"):
            return False
        match self._scope.term(node) if is_late else None:
            case Call() as call:
                return not _is_pure(call)
            case terms.Member(_, name):
                return name != "length"
            case terms.Field() | Operation():
                return True
        return False


def _is_pure(call: Call) -> bool:
    """Whether it neither changes nor depends on any state."""
    if isinstance(call.receiver, terms.TypeName):
        return call.receiver.name in _PURE_OWNERS and all(map(_is_immutable, call.arguments))
    return _is_immutable(call.receiver)


def _is_immutable(term: Term) -> bool:
    match term:
        case terms.Argument(_, written) | terms.Local(_, written):
            return raw_type(written) in _IMMUTABLE or (
                written.isalpha() and written.islower() and written != "var"
            )
        case Call() as call:
            return _is_pure(call) and call.name not in ("get", "orElse")
        case Operation(_, operands):
            return all(map(_is_immutable, operands))
    return isinstance(value_of(term), terms.Literal)
