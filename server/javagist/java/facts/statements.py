"""Questions about single statements: how they end, what they do, what they demand."""

import re

from tree_sitter import Node

from javagist.java.declarations import Method
from javagist.java.facts import terms
from javagist.java.facts.kinds import Assigns, Guard, Outcome, Returns, Throws, Validates
from javagist.java.facts.scope import Scope
from javagist.java.facts.terms import Call, Operation, Term, TypeName, negation, value_of
from javagist.java.syntax import descendants, parts

OTHER_BODIES = frozenset({"lambda_expression", "class_body"})
"""Code in these runs at another time, and its returns are not the method's."""
_EXITS = ("return_statement", "throw_statement")
_LOGGING = re.compile(
    rb"(?:\w+\.)?(?:_|m_?|s_?)?(?:(?:get)?log(?:ger)?(?:\(\))?|FLog|Timber|System\.err)\s*\.\s*"
    rb"(?:trace|debug|info|warn(?:ing)?|error|fatal|severe|fine\w*|log\w*|at\w+|print\w*|[vdiwe])\s*\("
    rb"|\w+\.printStackTrace\(",
    re.IGNORECASE,
)
_LOG_TEST = re.compile(rb"if\s*\(\s*[\w.]+\.is(?:(?:Trace|Debug|Info|Warn)Enabled|Loggable)\(")
_QUERY = re.compile(
    r"(?:get|is|has|can|contains|find|lookup|to|as|indexOf|current|peek)(?![a-z])(?!.*(?:And|Create))"
    r"|(?:size|length|equals|hashCode|valueOf|of|trim|values|keySet|entrySet|iterator|stream"
    r"|startsWith|endsWith|substring|charAt|min|max|abs|exists|name|ordinal|format)$"
)
_PRECONDITIONS = {
    "requireNonNull": "NullPointerException",
    "checkNotNull": "NullPointerException",
    "checkArgument": "IllegalArgumentException",
    "checkState": "IllegalStateException",
}
_PRECONDITION_OWNERS = (terms.This(), terms.TypeName("Objects"), terms.TypeName("Preconditions"))


def is_query(call: Call) -> bool:
    """Whether its name says that it only reads."""
    return bool(_QUERY.match(call.name))


def is_search(optional: Term) -> bool:
    """Whether an `Optional` is empty for want of a thing, and not for a failed attempt."""
    match value_of(optional):
        case Call(TypeName(owner), name, _):
            return owner == "Optional" or name.startswith(("find", "get", "lookup"))
    return True


class Statements:
    def __init__(self, method: Method, body: Node) -> None:
        self.source = method.source
        self.scope = Scope(method, body)
        self._logs_on_purpose = method.name.startswith(("log", "print", "dump", "report", "warn"))

    def inside(self, node: Node | None) -> list[Node]:
        """The statements of a block, or the one statement, without logging and assertions."""
        if node is None:
            return []
        listed = parts(node) if node.type in ("block", "constructor_body") else [node]
        return [s for s in listed if s.type != "assert_statement" and not self.logs(s)]

    def logs(self, statement: Node) -> bool:
        """Whether it is logging on the side, which is no part of what the method does."""
        if self._logs_on_purpose:
            return False
        if statement.type == "if_statement":
            is_test = _LOG_TEST.match(self.source.data, statement.start_byte)
            return bool(is_test) and not statement.child_by_field_name("alternative")
        return bool(_LOGGING.match(self.source.data, statement.start_byte))

    def value(self, statement: Node) -> Term:
        """The expression of a return, a throw or an expression statement."""
        return self.scope.term(next(iter(parts(statement)), None))

    def outcome(self, statements: list[Node]) -> Outcome | None:
        """How the statements end, if they can only end in their last."""
        if not statements or any(_holds(statement, _EXITS) for statement in statements[:-1]):
            return None
        last = statements[-1]
        if last.type == "return_statement":
            is_idle = all(map(self.is_idle, statements[:-1]))
            return Returns(self.value(last) if parts(last) else None, is_idle)
        return thrown_by(self.value(last)) if last.type == "throw_statement" else None

    def only_throws(self, statement: Node) -> bool:
        """Whether it is an `if`, without `else`, that does nothing but throw."""
        then = self.inside(statement.child_by_field_name("consequence"))
        is_guard = [one.type for one in then] == ["throw_statement"]
        return is_guard and not statement.child_by_field_name("alternative")

    def is_idle(self, statement: Node) -> bool:
        """Whether it declares locals and calls nothing but queries."""
        return statement.type == "local_variable_declaration" and all(
            _QUERY.match(self.source.field(node, "name"))
            if node.type == "method_invocation"
            else node.type not in ("assignment_expression", "update_expression")
            for node in descendants(statement, OTHER_BODIES)
        )

    def actions(self, statement: Node) -> list[Call | Assigns]:
        """The outermost call or assignment of a simple statement."""
        if statement.type == "local_variable_declaration":
            declarators = statement.children_by_field_name("declarator")
            values = (self.scope.term(one.child_by_field_name("value")) for one in declarators)
            return [value for value in values if isinstance(value, Call)]
        if statement.type != "expression_statement" or not parts(statement):
            return []
        expression = parts(statement)[0]
        if expression.type == "assignment_expression":
            target = self.scope.target(expression.child_by_field_name("left"))
            value = self.scope.term(expression.child_by_field_name("right"))
            return [Assigns(target, self.source.field(expression, "operator"), value)]
        if expression.type == "update_expression":
            operator = next(child.type for child in expression.children if not child.is_named)
            return [Assigns(self.scope.target(parts(expression)[0]), operator, terms.Unknown())]
        call = self.scope.term(expression)
        return [call] if isinstance(call, Call) else []


def thrown_by(thrown: Term) -> Throws:
    made = value_of(thrown)
    if not isinstance(made, terms.New):
        return Throws("")
    return Throws(made.type, made.qualifier, _message(made.arguments[0]) if made.arguments else "")


def _message(term: Term) -> str:
    match value_of(term):
        case terms.Literal(text) if text[:1] == '"' and text[:3] != '"""':
            return re.sub(r"%[sd]|\{\d*\}|\\.", "{}", text[1:-1])
        case Operation("+", (left, right)):
            return _message(left) + _message(right)
        case Call(terms.TypeName(), "format", (pattern, *_)) | Call(pattern, "formatted", _):
            return _message(pattern)
    return "{}"


def may_return(statement: Node) -> bool:
    return _holds(statement, ("return_statement",))


def may_skip(loop: Node) -> bool:
    """Whether the loop may leave out an element without throwing."""
    return _holds(loop, ("return_statement", "break_statement", "continue_statement"))


def _holds(statement: Node, kinds: tuple[str, ...]) -> bool:
    return any(node.type in kinds for node in descendants(statement, OTHER_BODIES))


def own_checks(method: Method) -> frozenset[str]:
    """The names of well-known checks that the method's class declares for itself."""
    return frozenset(filter(method.siblings.overloads, _PRECONDITIONS))


def precondition(
    action: Call | Assigns, method: Method, tested: Term | None = None
) -> Guard | Validates | None:
    """What `Objects.requireNonNull`, Guava's checks and their kin demand of their first argument.

    `tested` stands in for that argument.
    """
    match action.value if isinstance(action, Assigns) else action:
        case Call(owner, name, (first, *rest)) if not isinstance(first, terms.Literal):
            subject = tested or first
            is_null_check = name.lower().endswith(("notnull", "nonnull"))
            broken = Operation("==", (subject, terms.NULL)) if is_null_check else negation(subject)
            if (
                name in _PRECONDITIONS
                and owner in _PRECONDITION_OWNERS
                and name not in own_checks(method)
            ):
                return Guard(
                    broken, Throws(_PRECONDITIONS[name], "", _message(rest[0]) if rest else "")
                )
            is_helper = owner in (terms.TypeName("Assert"), terms.TypeName("Validate"))
            if is_helper and name in ("notNull", "isTrue", "state"):
                return Validates(negation(broken))
            if is_helper and name in ("notEmpty", "hasLength", "hasText", "notBlank"):
                lack = "isEmpty" if name in ("notEmpty", "hasLength") else "isBlank"
                return Validates(negation(Call(subject, lack)))
    return None
