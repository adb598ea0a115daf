"""The comments in a file from which an undocumented declaration may borrow its words."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from javagist.java.comments import doc_comment
from javagist.java.declarations import Declaration, Field, Method
from javagist.java.facts import terms
from javagist.java.facts.idioms import handover
from javagist.java.facts.kinds import Assigns
from javagist.java.facts.statements import Statements, precondition
from javagist.java.facts.terms import Argument, Call, Term
from javagist.java.prose import MAX_COMMENT, comments_before, plain_comment, read_prose
from javagist.java.resolution.units import unit_of
from javagist.java.syntax import COMMENTS, Source

_MAX_STATEMENTS = 60


class FieldComment(NamedTuple):
    field: str
    comment: str
    parameter: str = ""
    """The parameter that is stored in the field. Empty if the field is what is returned."""


class Overload(NamedTuple):
    doc: str
    values: tuple[tuple[str, Term], ...]
    """Each of its parameters, with what it is given."""


class Lenders(NamedTuple):
    """Comments as they are written, so that a change to one changes this."""

    above: str = ""
    """The plain comment directly above."""
    may_head_group: bool = False
    """Whether more fields follow without a blank line, which that comment may be about too."""
    fields: tuple[FieldComment, ...] = ()
    is_accessor: bool = False
    """Whether it does nothing but return or store one field, and check its argument."""
    overload: Overload | None = None


def lenders(declaration: Declaration) -> Lenders:
    source, node = declaration.source, declaration.node
    above = "" if declaration.doc_nodes else plain_comment(source, declaration.comments, node)
    found = Lenders(
        above, bool(above) and isinstance(declaration, Field) and _has_more(source, node)
    )
    body = declaration.body
    if not isinstance(declaration, Method) or body is None or body.has_error:
        return found
    if body.named_child_count > _MAX_STATEMENTS or not _may_borrow(declaration, body):
        return found
    statements = Statements(declaration, body)
    top = statements.inside(body)
    match handover(declaration, top, statements):
        case (given, Method() as overload) if overload.doc and len(overload.doc) <= MAX_COMMENT:
            names = (one.name for one in overload.parameters)
            return found._replace(
                overload=Overload(overload.doc, (*zip(names, given, strict=True),))
            )
    used = list(_fields_used(declaration, top, statements))
    described = (
        FieldComment(name, comment, parameter)
        for name, parameter in filter(None, used)
        if (comment := _field_comment(source, declaration.owner_node, name))
    )
    is_accessor = len(used) == 1 and not declaration.is_constructor
    return found._replace(fields=tuple(described), is_accessor=is_accessor)


def _may_borrow(method: Method, body: Node) -> bool:
    """Most bodies are ruled out here, before they are read."""
    if body.named_child_count <= 2:
        return True
    return method.is_constructor or method.name.startswith(("set", "with", "get", "init"))


def _has_more(source: Source, field: Node) -> bool:
    following, line_of = field.next_named_sibling, source.lines.line_of
    end = line_of(field.end_byte)
    if following and following.type in COMMENTS and line_of(following.start_byte) == end:
        following = following.next_named_sibling
    is_field = following is not None and following.type == field.type
    return bool(following and is_field and line_of(following.start_byte) <= end + 1)


def _fields_used(
    method: Method, top: list[Node], statements: Statements
) -> Iterator[tuple[str, str] | None]:
    """Each field that is returned or given a parameter, and None for any other work."""
    for statement in top:
        if statement.type == "return_statement":
            if (value := statements.value(statement)) != terms.This():
                field = _unwrapped(value)
                yield (field.name, "") if isinstance(field, terms.Field) else None
            continue
        match statements.actions(statement):
            case [Assigns(terms.Field(name), "=", value)]:
                given = _unwrapped(value)
                yield (name, given.name) if isinstance(given, Argument) else None
            case [Call() as call] if precondition(call, method):
                pass
            case _ if not (method.parameters and statements.only_throws(statement)):
                yield None


def _unwrapped(value: Term) -> Term:
    """What a check, a copy or a view is of."""
    match value:
        case Call(_, name, (inner, *_)) if name.startswith(
            ("unmodifiable", "copyOf", "requireNonNull", "checkNotNull")
        ) and name not in ("requireNonNullElse", "requireNonNullElseGet", "copyOfRange"):
            return inner
        case Call(inner, "clone", ()):
            return inner
        case terms.New(name, (inner,)) if terms.is_collection(name):
            is_size = isinstance(inner, Argument) and inner.type == "int"
            return value if is_size or "apacity" in repr(inner) else inner
    return value


@lru_cache(maxsize=4)
def _field_comment(source: Source, owner: Node | None, name: str) -> str:
    """The doc comment of the owner's field, or its plain comment, or a record's tag for it."""
    fields = unit_of(source).declaration(owner).fields if owner else {}
    if owner is None or (declared := fields.get(name)) is None:
        return ""
    if declared.type != "variable_declarator":
        said = read_prose(_doc(source, owner)).tags.get(f"@param {name}")
        return f"/** {said} */" if said else ""
    field = declared.parent
    if field is None or len(field.children_by_field_name("declarator")) > 1:
        return ""
    if doc := _doc(source, field):
        return doc
    return "" if _has_more(source, field) else plain_comment(source, comments_before(field), field)


def _doc(source: Source, node: Node) -> str:
    doc = doc_comment(source, comments_before(node))
    is_short = doc and doc[-1].end_byte - doc[0].start_byte <= MAX_COMMENT
    return "\n".join(map(source.text, doc)) if is_short else ""
