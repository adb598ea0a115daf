"""Reads a catch as the method's answer to an exception, if nothing else can throw that one."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from javagist.java.declarations import Method
from javagist.java.facts.kinds import Shows, Trait
from javagist.java.facts.scope import LOOPS
from javagist.java.facts.statements import OTHER_BODIES, Statements, is_query, may_return
from javagist.java.facts.terms import Call, Constant, Field, New, This
from javagist.java.syntax import descendants, parts

_CHECKED = re.compile(
    r"(?:IO|SQL|Interrupted|Parse|URISyntax|MalformedURL|FileNotFound|ClassNotFound|SAX|Execution"
    r"|NoSuch(?:Method|Field|File|Algorithm)|UnsupportedEncoding|UnknownHost|Json\w+|Remote"
    r"|CloneNotSupported|IllegalAccess|Instantiation|InvocationTarget|Naming|JAXB|EOF)Exception"
)
_THROWN_BY_THE_LANGUAGE = re.compile(
    r"Throwable|(?:|Runtime|NullPointer|ClassCast|Arithmetic|\w*IndexOutOfBounds|NoSuchElement)"
    r"Exception"
)
_ATTEMPTS = re.compile(r"retr[yi]|attempt|tries", re.IGNORECASE)
_BULK = 0.5
_LEAVING = ("throw_statement", "return_statement", "break_statement")
_OPERATIONS = ("array_access", "cast_expression", "enhanced_for_statement", "field_access")


def caught_types(method: Method, catch: Node) -> tuple[str, ...]:
    listed = next(node for node in parts(parts(catch)[0]) if node.type == "catch_type")
    return tuple(method.source.text(one).rpartition(".")[2] for one in parts(listed))


def covers(method: Method, attempt: Node, caught: tuple[str, ...], statements: Statements) -> bool:
    """Whether the code outside the try statement's body is unable to throw what is caught."""
    declared = {name.rpartition(".")[2] for name in method.exceptions}
    if not declared.isdisjoint({*caught, "Exception", "Throwable"}):
        return False
    is_checked = all(map(_CHECKED.fullmatch, caught))
    is_broad = any(map(_THROWN_BY_THE_LANGUAGE.fullmatch, caught))
    source, scope = method.source, statements.scope
    tried = source.field(attempt, "body")
    pending = [method.body] if method.body else []
    while pending:
        node = pending.pop()
        kind = node.type
        if node == attempt:
            pending += [one for one in parts(node) if one.type == "finally_clause"]
            continue
        if kind in OTHER_BODIES or (kind.endswith("_statement") and statements.logs(node)):
            continue
        pending += node.named_children
        if kind == "catch_clause" and not is_checked:
            return False
        if kind == "catch_clause" and not {*caught, "Exception"}.isdisjoint(
            caught_types(method, node)
        ):
            return False
        if is_checked:
            continue
        if is_broad and (kind == "throw_statement" or _may_fail(node, method)):
            return False
        if kind in ("method_invocation", "object_creation_expression"):
            match scope.term(node):
                case Call(
                    This() | Field() | Constant(), "lock" | "unlock" | "readLock" | "writeLock", ()
                ):
                    pass
                case Call(This(), _, ()) as call if is_query(call):
                    pass
                case Call(_, name, _) as call if not is_broad and is_query(call):
                    if (
                        f"{name}(" in tried
                        or name in ("valueOf", "of")
                        or name.startswith(("to", "as"))
                    ):
                        return False
                case New(name, arguments) if name not in caught and (
                    not arguments or name.endswith("Exception")
                ):
                    pass
                case _:
                    return False
    return True


def handling(method: Method, body: Node, statements: Statements) -> Iterator[tuple[Shows, Node]]:
    """How the try that is the bulk of the method treats errors, whatever the rest may throw."""
    if method.source.data.find(b"catch", *body.byte_range) < 0:
        return
    nodes = list(descendants(body, OTHER_BODIES))
    throws = bool(method.exceptions) or any(one.type == "throw_statement" for one in nodes)
    for catch in (one for one in nodes if one.type == "catch_clause"):
        attempt, block = catch.parent, parts(catch)[-1]
        if attempt and _goes_on(attempt, body):
            yield Shows(Trait.CONTINUES), catch
            return
        if not attempt or len(range(*attempt.byte_range)) < _BULK * len(range(*body.byte_range)):
            continue
        caught = caught_types(method, catch)
        if caught == ("InterruptedException",):
            continue
        is_general = caught[0] in ("Exception", "Throwable") or _CHECKED.fullmatch(caught[0])
        inside = statements.inside(block)
        loop = attempt.parent.parent if attempt.parent else None
        tried = statements.inside(attempt.child_by_field_name("body"))
        if (
            loop
            and loop.type in LOOPS - {"enhanced_for_statement"}
            and tried
            and may_return(tried[-1])
        ):
            is_repeated = tried[-1].type == "return_statement" and not statements.outcome(
                inside[-1:]
            )
            if is_repeated and _ATTEMPTS.search(method.source.text(body)):
                yield Shows(Trait.RETRIES), catch
        elif not throws and is_general and all(one.type == "return_statement" for one in inside):
            yield (
                Shows(
                    Trait.LOGS_ERRORS if len(parts(block)) > len(inside) else Trait.IGNORES_ERRORS
                ),
                catch,
            )
        return


def _goes_on(attempt: Node, body: Node) -> bool:
    """Whether the try is all of a loop that is the bulk of the method, and no catch leaves it."""
    block = attempt.parent
    loop = block.parent if block else None
    if not block or not loop or loop.type != "enhanced_for_statement" or len(parts(block)) > 1:
        return False
    catches = [one for one in parts(attempt) if one.type == "catch_clause"]
    leaves = any(node.type in _LEAVING for one in catches for node in descendants(one))
    return not leaves and len(range(*loop.byte_range)) >= _BULK * len(range(*body.byte_range))


def _may_fail(node: Node, method: Method) -> bool:
    if node.type == "field_access":
        owner = method.source.field(node, "object")
        return owner != "this" and not owner[:1].isupper()
    is_division = method.source.field(node, "operator")[:1] in ("/", "%")
    return is_division or node.type in _OPERATIONS


def may_throw(code: Node, method: Method) -> bool:
    """Whether a catch around it may be reached from it."""
    return any(
        node.type.endswith(("_invocation", "creation_expression", "throw_statement"))
        or _may_fail(node, method)
        for node in descendants(code, OTHER_BODIES)
    )
