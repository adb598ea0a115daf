"""Picks among methods of one name, by arity and by the argument types that are evident."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from tree_sitter import Node

from javagist.java.resolution.library import BOXES, MEMBERS, SUPERTYPES
from javagist.java.resolution.types import (
    INSIDE,
    OBJECT,
    Bindings,
    Type,
    Types,
    bindings_of,
    type_variables,
    with_dimensions,
)
from javagist.java.resolution.units import Unit
from javagist.java.syntax import parts

NULL, LAMBDA = Type("null"), Type("->")
_WIDENING = ["byte", "short", "int", "long", "float", "double"]


class Fit(IntEnum):
    NO = 0
    MAYBE = 1
    BOXED = 2
    YES = 3


class Candidate(NamedTuple):
    owner: Type
    node: Node
    parameters: tuple[Type | None, ...]
    """Erased. None for a type variable whose value is not known."""
    is_variadic: bool

    @property
    def unit(self) -> Unit:
        assert self.owner.declaration is not None
        return self.owner.declaration.unit


def declared(types: Types, owner: Type, name: str) -> list[Candidate]:
    """The type's own methods of that name, or with no name its constructors."""
    nodes = owner.declaration.methods.get(name, ()) if owner.declaration else ()
    return [candidate(types, owner, node) for node in nodes]


def candidate(types: Types, owner: Type, node: Node) -> Candidate:
    """Finding its parameters' types may take other files to be read."""
    assert owner.declaration is not None
    is_compact = node.type == "compact_constructor_declaration"
    listed = owner.declaration.components if is_compact else formals(node)
    unit, bindings = owner.declaration.unit, bindings_of(owner)
    written = (parameter_type(types, unit, one, bindings) for one in listed)
    parameters = tuple(one and one.erasure for one in written)
    return Candidate(
        owner, node, parameters, bool(listed) and listed[-1].type == "spread_parameter"
    )


def formals(method: Node) -> list[Node]:
    """Its parameters as written, without the receiver."""
    listed = method.child_by_field_name("parameters")
    return [one for one in parts(listed) if one.type != "receiver_parameter"] if listed else []


def parameter_type(
    types: Types, unit: Unit, formal: Node, bindings: Bindings = INSIDE
) -> Type | None:
    if formal.type == "spread_parameter":
        written = next(part for part in parts(formal) if part.type != "modifiers")
        element = types.written(unit, written, bindings)
        return element and replace(element, dimensions=element.dimensions + 1)
    return with_dimensions(
        types.written(unit, formal.child_by_field_name("type"), bindings), unit, formal
    )


def overrides(lower: Candidate, upper: Candidate) -> bool:
    """`lower` comes earlier in the hierarchy."""
    if lower.owner == upper.owner or len(lower.parameters) != len(upper.parameters):
        return False
    if type_variables(upper.node) and not type_variables(lower.node):
        return lower.parameters == upper.parameters
    pairs = zip(lower.parameters, upper.parameters, strict=True)
    return all(
        ours == theirs or (theirs is None and not _is_primitive(ours)) for ours, theirs in pairs
    )


def choose(
    types: Types,
    candidates: Sequence[Candidate],
    arguments: Sequence[Type | None],
    *,
    is_open: bool,
) -> Candidate | None:
    """With `is_open`, a library supertype may have more of them, so the fit must be evident."""
    fits = [(one, _fit_all(types, one, arguments, spread=False)) for one in candidates]
    spread = [
        (one, _fit_all(types, one, arguments, spread=True)) for one in candidates if one.is_variadic
    ]
    possible = {one.node.id: (one, fit) for one, fit in spread + fits if fit}
    if len(possible) == 1:
        ((only, fit),) = possible.values()
        return None if is_open and fit == Fit.MAYBE else only
    # Java's phases: without boxing, then with it, then with variable arity.
    for listed, needed in ((fits, Fit.YES), (fits, Fit.BOXED), (spread, Fit.BOXED)):
        sure = [one for one, fit in listed if fit >= needed]
        rivals = sure + [one for one, fit in listed if fit == Fit.MAYBE]
        for one in sure:
            if all(other is one or _is_as_specific(types, one, other) for other in rivals):
                return one
        exact = [
            one for one in sure if list(one.parameters) == [a and a.erasure for a in arguments]
        ]
        if rivals:
            return exact[0] if len(exact) == 1 else None
    return None


def _is_as_specific(types: Types, one: Candidate, other: Candidate) -> bool:
    pairs = zip(one.parameters, other.parameters, strict=False)
    # Equal lists are two library types of one simple name, which cannot be told apart.
    differs = len(one.parameters) == len(other.parameters) and one.parameters != other.parameters
    return differs and all(_fit(types, ours, theirs) == Fit.YES for ours, theirs in pairs)


def _fit_all(
    types: Types, one: Candidate, arguments: Sequence[Type | None], *, spread: bool
) -> Fit:
    parameters = list(one.parameters)
    if spread:
        last = parameters.pop()
        element = last and replace(last, dimensions=last.dimensions - 1)
        parameters += [element] * (len(arguments) - len(parameters))
    if len(parameters) != len(arguments):
        return Fit.NO
    return min(
        (_fit(types, *pair) for pair in zip(arguments, parameters, strict=True)), default=Fit.YES
    )


def _is_primitive(one: Type | None) -> bool:
    return one is not None and not one.dimensions and one.name in BOXES


def _fit(types: Types, given: Type | None, wanted: Type | None) -> Fit:
    if given is None or wanted is None:
        return Fit.MAYBE
    given = given.erasure
    if given == wanted:
        return Fit.YES
    if given == NULL:
        return Fit.NO if _is_primitive(wanted) else Fit.YES
    if given == LAMBDA:
        is_class = wanted.declaration and wanted.declaration.node.type != "interface_declaration"
        is_plain = _is_primitive(wanted) or wanted.dimensions or wanted == OBJECT
        return Fit.NO if is_class or is_plain or wanted.name in SUPERTYPES else Fit.MAYBE
    if _is_primitive(given) and _is_primitive(wanted):
        return Fit.YES if _widens(given.name, wanted.name) else Fit.NO
    if _is_primitive(given):
        return min(Fit.BOXED, _fit(types, Type(BOXES[given.name]), wanted))
    if _is_primitive(wanted):
        unboxed = [name for name, box in BOXES.items() if Type(box) == given]
        return min(Fit.BOXED, _fit(types, Type(unboxed[0]), wanted)) if unboxed else Fit.NO
    return _fit_reference(types, given, wanted)


def _fit_reference(types: Types, given: Type, wanted: Type) -> Fit:
    if wanted == OBJECT:
        return Fit.YES
    if given.dimensions and wanted.dimensions:
        inner = [replace(one, dimensions=one.dimensions - 1) for one in (given, wanted)]
        return Fit.NO if any(map(_is_primitive, inner)) else _fit(types, *inner)
    if given.dimensions or wanted.dimensions:
        return Fit.YES if wanted in (Type("Serializable"), Type("Cloneable")) else Fit.NO
    ancestors = [one.erasure for one in types.hierarchy(given)]
    if wanted in ancestors:
        return Fit.YES
    if wanted.declaration or wanted.name in SUPERTYPES:
        return Fit.NO
    if not given.declaration and given.name in SUPERTYPES:
        return Fit.YES if wanted.name in SUPERTYPES[given.name] else Fit.NO
    is_closed = all(one.declaration or one.name in MEMBERS for one in ancestors)
    return Fit.NO if is_closed and wanted.name not in MEMBERS else Fit.MAYBE


def _widens(given: str, wanted: str) -> bool:
    if given == "char":
        return wanted in _WIDENING[2:]
    return given in _WIDENING and wanted in _WIDENING[_WIDENING.index(given) :]
