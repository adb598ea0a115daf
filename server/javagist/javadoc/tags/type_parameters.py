"""The description of a type parameter, from what is declared with it, its bound or its name."""

import re
from collections.abc import Iterator

from javagist.java.declarations import (
    FIELDS,
    Declaration,
    Method,
    Parameter,
    TypeDefinition,
    name_of,
)
from javagist.java.names import split_name
from javagist.java.syntax import parts
from javagist.javadoc.layout import Tag
from javagist.javadoc.tags.things import name_noun
from javagist.wording.naming import noun_of, type_noun
from javagist.wording.phrases import Phrase, code

_CONVENTIONS = {"K": "keys", "V": "values", "E": "elements", "R": "result"}
_OF_ELEMENTS = (
    r"(?:\w*(?:List|Set|Collection|Queue|Stream)|Itera(?:ble|tor))<(?:\? \w+ )?{0}>|{0}\["
)
_MAX_MEMBERS = 50


def type_parameter_tags(declaration: Declaration) -> list[Tag]:
    listed = declaration.node.child_by_field_name("type_parameters")
    if listed is None:
        return []
    source, variables = declaration.source, list(_variables(declaration))
    bounds = {
        source.text(parts(node)[-2]): source.text(parts(parts(node)[-1])[0])
        for node in parts(listed)
        if len(parts(node)) > 1 and parts(node)[-1].type == "type_bound" and parts(parts(node)[-1])
    }
    return [
        Tag(f"@param <{name}>", _described(name, bounds.get(name, ""), variables, declaration))
        for name in declaration.type_parameters
    ]


def _variables(declaration: Declaration) -> Iterator[Parameter]:
    """The parameters or components, and a type's fields."""
    yield from declaration.parameters
    source = declaration.source
    members = declaration.members[:_MAX_MEMBERS] if isinstance(declaration, TypeDefinition) else []
    for member in (one for one in members if one.type in FIELDS):
        yield Parameter(source.text(name_of(member)), source.field(member, "type"))


def _described(name: str, bound: str, variables: list[Parameter], owner: Declaration) -> Phrase:
    if isinstance(owner, Method) and name in owner.exceptions:
        return ("the", "type", "of", "the", "exception")
    is_comparable = bound.startswith(("Comparable", "Serializable", "Object"))
    if bound and not is_comparable and (kind := type_noun(bound)):
        return ("the", "type", "of", *kind.words[1:])
    if len(name) > 2 and (
        named := noun_of([w for w in split_name(name) if w not in ("T", "Type")])
    ):
        return ("the", "type", "of", *named.words)
    typed = [one for one in variables if one.type == name]
    if len(typed) == 1 and len(typed[0].name) > 2:
        return ("the", "type", "of", *name_noun(*typed[0]))
    written = [one.type for one in variables] + [owner.result_type or ""]
    if bound and not is_comparable and bound.isidentifier():
        return ("a", "subtype", "of", *code(bound))
    if owner.result_type == name:
        thing = "result"
    elif any(re.search(_OF_ELEMENTS.format(rf"\b{re.escape(name)}"), one) for one in written):
        thing = "elements"
    else:
        thing = _CONVENTIONS.get(name, "values")
    return ("the", "type", "of", "the", thing)
