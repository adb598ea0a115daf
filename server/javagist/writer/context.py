"""What surrounds a declaration: the types around it, what it uses, and what uses it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from tree_sitter import Node

from javagist.java.comments import doc_comment
from javagist.java.declarations import TYPES, Declaration, Field, Method, TypeDefinition
from javagist.java.first_sentence import first_sentence
from javagist.java.prose import comments_before
from javagist.java.resolution.calls import Target, resolve
from javagist.java.resolution.units import FindType, Unit, has_modifier
from javagist.java.syntax import Source, descendants

_CALLS = frozenset(
    {"method_invocation", "method_reference"}
    | {"object_creation_expression", "explicit_constructor_invocation"}
)
_MAX_CALLS = 40
_MAX_LINE = 200
_MAX_USES = 12
_NAME = re.compile(rb"[\w$\x80-\xff]+")


def header_lines(unit: Unit, declaration: Declaration) -> list[str]:
    """The package, and the header of each type around it, outermost first."""
    types = [node for node in reversed(unit.ancestors(declaration.node)) if node.type in TYPES]
    lines = [f"package {unit.package}"] if unit.package else []
    lines += [_described(_header(unit.source, node), _doc(unit.source, node)) for node in types]
    if declaration.owner_node is not None and declaration.owner_node.type not in TYPES:
        lines.append(f"an anonymous {declaration.owner}")
    return lines


def header_line(declaration: Declaration) -> str:
    return _one_line(_header(declaration.source, declaration.node))


def member_lines(definition: TypeDefinition) -> Iterator[str]:
    """Each whole if it is short, or else its header. Private methods come last."""
    source = definition.source
    for node in sorted(definition.members, key=_is_helper):
        is_short = node.end_byte - node.start_byte <= _MAX_LINE
        yield _described(
            source.text(node) if is_short else _header(source, node), _doc(source, node)
        )


def uses(field: Field) -> Iterator[str]:
    """The first other lines of the file that hold its name."""
    source, lines = field.source, field.source.lines
    own = range(lines.line_of(field.node.start_byte), lines.line_of(field.node.end_byte) + 1)
    for line in _lines_by_name(source).get(field.name.encode(), ()):
        text = source.data[lines.start(line) : lines.end(line)][: 4 * _MAX_LINE]
        if line not in own:
            yield _one_line(text.decode(errors="replace"))


def field_lines(unit: Unit, method: Method) -> list[str]:
    """The declarations of the fields of those types that it names, in the order of use."""
    source, parameters = unit.source, {one.name for one in method.parameters}
    owners = [node for node in unit.ancestors(method.node) if node.type in TYPES]
    tables = [unit.declaration(owner).fields for owner in owners]
    used: dict[Node, None] = {}
    for node in descendants(method.body) if method.body else ():
        name = source.text(node) if node.type == "identifier" else ""
        declarator = next((table[name] for table in tables if name in table), None)
        is_hidden = name in parameters and not source.data.endswith(b"this.", 0, node.start_byte)
        if declarator and declarator.type == "variable_declarator" and not is_hidden:
            used[declarator.parent or declarator] = None
    return [_described(source.text(field), _doc(source, field)) for field in used]


def callees(unit: Unit, method: Method, find: FindType) -> list[Target]:
    """The workspace's methods that it calls, each once and in the order of the code."""
    calls = (node for node in descendants(method.node) if node.type in _CALLS)
    targets = filter(None, (resolve(unit, call, find) for call in islice(calls, _MAX_CALLS)))
    distinct = {(one.location, one.method.node.start_byte): one for one in targets}
    distinct.pop((unit.location, method.node.start_byte), None)
    return list(distinct.values())


def callee_line(callee: Method) -> str:
    signature = _header(callee.source, callee.node).rstrip(";")
    return _described(f"{callee.owner}: {signature}", callee.doc)


def _header(source: Source, declaration: Node) -> str:
    body = declaration.child_by_field_name("body")
    end = body.start_byte if body else declaration.end_byte
    return source.data[declaration.start_byte : end].decode(errors="replace")


def _is_helper(member: Node) -> bool:
    return member.type == "method_declaration" and has_modifier(member, "private")


@lru_cache(maxsize=2)
def _lines_by_name(source: Source) -> dict[bytes, dict[int, None]]:
    """One pass serves all the fields of a file."""
    found = defaultdict[bytes, dict[int, None]](dict)
    for name in _NAME.finditer(source.data):
        if len(own := found[name[0]]) <= _MAX_USES:
            own[source.lines.line_of(name.start())] = None
    return found


def _doc(source: Source, declaration: Node) -> str:
    return "\n".join(map(source.text, doc_comment(source, comments_before(declaration))))


def _described(code: str, doc: str | None) -> str:
    sentence = doc and first_sentence(doc)
    return _one_line(code) + (f" // {_one_line(sentence)}" if sentence else "")


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _MAX_LINE else line[:_MAX_LINE] + " ..."
