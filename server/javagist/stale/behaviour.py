"""What a method's code returns and throws, in a form that a comment can be held against."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from javagist.java.declarations import Method
from javagist.java.facts import terms
from javagist.java.facts.exits import exits
from javagist.java.facts.kinds import Exit, Guard, Returns, Throws, Validates
from javagist.java.facts.statements import OTHER_BODIES, Statements, precondition, thrown_by
from javagist.java.facts.terms import Call, Operation, Term, value_of
from javagist.java.resolution.units import TypeDeclaration, Unit, has_modifier
from javagist.java.syntax import descendants, parts
from javagist.java.tokens import code_tokens
from javagist.stale.predicates import Predicate, java, number, predicates

_WITH_FALLBACK = re.compile(r"orElse|getOrDefault|requireNonNullElse|firstNonNull|getProperty")
_MAX_CONDITION = 80
_CALLS = ("method_invocation", "object_creation_expression", "explicit_constructor_invocation")


class Failure(NamedTuple):
    exception: str
    """Empty if it is not known."""
    test: Term | None
    """The nearest condition that leads to it."""

    @property
    def predicates(self) -> list[Predicate]:
        return list(predicates(self.test)) if self.test else []

    @property
    def condition(self) -> str:
        """As source text; empty if there is none, or it cannot be shown whole."""
        found = self.predicates
        text = str(found[0]) if len(found) == 1 else java(self.test) if self.test else ""
        return "" if "…" in text or len(text) > _MAX_CONDITION else text


class Behaviour:
    """A method without a body has no results and no failures."""

    def __init__(self, method: Method, unit: Unit) -> None:
        self.method, self.unit = method, unit

    @cached_property
    def owner(self) -> TypeDeclaration | None:
        node = self.method.owner_node
        return node and self.unit.declaration(node)

    @cached_property
    def tokens(self) -> set[str]:
        return set(code_tokens(self.method.text.encode()))

    @cached_property
    def nodes(self) -> list[Node]:
        body = self.method.body
        return list(descendants(body)) if body else []

    @cached_property
    def calls(self) -> list[Node]:
        """All that may run other code, but for the building of an exception and known checks."""
        body, checks = self.method.body, self._checks
        found = descendants(body, ("throw_statement",)) if body else ()
        return [node for node in found if node.type in _CALLS and node not in checks]

    @cached_property
    def is_stub(self) -> bool:
        """Whether it is only there to be overridden."""
        inside = parts(self.method.body) if self.method.body else []
        is_lone_exit = len(inside) == 1 and inside[0].type in (
            "throw_statement",
            "return_statement",
        )
        return not inside or (is_lone_exit and all(map(terms.is_fixed, self.results)))

    @cached_property
    def failures(self) -> list[Failure]:
        return [failure for _, failure in self._located_failures]

    @cached_property
    def guards(self) -> list[Failure]:
        """The failures that depend on no outer condition, and that no return comes before."""
        returns = (node.start_byte for node in self.nodes if node.type == "return_statement")
        limit = min(returns, default=self.method.node.end_byte)
        return [
            failure
            for node, failure in self._located_failures
            if node.start_byte < limit and self._depth(node) == (node.type == "throw_statement")
        ]

    @cached_property
    def results(self) -> list[Term]:
        returned = (way.outcome.value for way, _ in self.exits if isinstance(way.outcome, Returns))
        return [value_of(value) for value in returned if value]

    @cached_property
    def fallbacks(self) -> list[Term]:
        """The fixed values that it gives in place of its usual result."""
        found = [one for one in self.results if terms.is_fixed(one) and len(self.exits) > 1]
        for result in self.results:
            match result:
                case Call(_, name, (*others, last)) if _WITH_FALLBACK.fullmatch(name):
                    is_given = others or name == "orElse"
                    found += [value_of(last)] if is_given and terms.is_fixed(value_of(last)) else []
        return found

    @cached_property
    def null_exit(self) -> Exit | None:
        """A `return null` that can be reached: not one that follows a call which may never end."""
        for way, node in self.exits:
            if isinstance(way.outcome, Returns) and way.outcome.value == terms.NULL:
                block = parts(node.parent) if node.parent else []
                before = block[block.index(node) - 1] if node in block[1:] else None
                is_after_call = (
                    before is not None
                    and before.type in ("expression_statement", "assert_statement")
                    and not self._statements.logs(before)
                )
                if not is_after_call and not self.is_stub and b"null" in self._text(node):
                    return way
        return None

    @cached_property
    def exits(self) -> list[tuple[Exit, Node]]:
        if (body := self.method.body) is None:
            return []
        listed = exits(self.method, body, self._statements, set())
        found = [(way, (*nodes, body)[0]) for way, nodes in listed if isinstance(way, Exit)]
        ends = ("return_statement", "throw_statement")
        own = [] if found else [one for one in descendants(body, OTHER_BODIES) if one.type in ends]
        for node in own:
            value = value_of(self._statements.value(node)) if len(own) == 1 else terms.Unknown()
            found.append((Exit(Returns(value) if node.type == ends[0] else thrown_by(value)), node))
        return found

    def value(self, text: str) -> str:
        """One spelling for a literal, and for a constant of the class that holds one."""
        field = self.owner.fields.get(text) if self.owner else None
        if field and field.parent and text.isupper() and has_modifier(field.parent, "final"):
            text = self.literal(field.child_by_field_name("value")) or text
        amount = number(text)
        return text if amount is None else f"{amount:.15g}"

    def literal(self, node: Node | None) -> str:
        """Its text, if the node is a literal."""
        inner = node and (node.child_by_field_name("operand") or node)
        if inner is None or not inner.type.endswith(("_literal", "true", "false")):
            return ""
        return self.method.source.text(node)

    def is_own(self, call: Node) -> bool:
        """Whether it calls a constructor, or a method of this class or a superclass."""
        return self.method.source.field(call, "object") in ("", "this", "super")

    def is_never_null(self, result: Term) -> bool:
        match result:
            case terms.New() | terms.This() | Operation("+"):
                return True
            case terms.Literal():
                return result != terms.NULL
        return terms.is_empty_value(result)

    @cached_property
    def _statements(self) -> Statements:
        return Statements(self.method, self.method.body or self.method.node)

    @cached_property
    def _located_failures(self) -> list[tuple[Node, Failure]]:
        found = [
            (node, Failure(way.outcome.exception, way.test))
            for way, node in self.exits
            if isinstance(way.outcome, Throws)
        ]
        return found + list(self._checks.items())

    def _depth(self, node: Node) -> int:
        """How many branches, loops and other compound statements it lies in."""
        within = (
            one for one in self.unit.ancestors(node) if one.start_byte > self.method.node.start_byte
        )
        simple = ("expression_statement", "return_statement")
        kinds = ("_statement", "ternary_expression", "switch_expression")
        return sum(one.type.endswith(kinds) and one.type not in simple for one in within)

    @cached_property
    def _checks(self) -> dict[Node, Failure]:
        return dict(self._find_checks())

    def _find_checks(self) -> Iterator[tuple[Node, Failure]]:
        body = self.method.body
        for node in descendants(body, OTHER_BODIES) if body else ():
            call = self._statements.scope.term(node) if node.type == _CALLS[0] else None
            match precondition(call, self.method) if isinstance(call, Call) else None:
                case Guard(test, Throws(exception)):
                    yield node, Failure(exception, test)
                case Validates(test):
                    yield node, Failure("", terms.negation(test))

    def _text(self, node: Node) -> bytes:
        return self.method.source.data[node.start_byte : node.end_byte]
