"""What `javac -Xdoclint:all/protected` of JDK 25 reports as missing, worked out without Java."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from javagist.java.declarations import Declaration, Field, Kind, Method, Parameter, TypeDefinition
from javagist.java.doc_text import DocText
from javagist.java.resolution.overriding import Overriding
from javagist.java.resolution.surroundings import Surroundings
from javagist.java.resolution.units import FindType, Unit
from javagist.javadoc import gaps
from javagist.javadoc.gaps import Gap, Place, Rule, Skip
from javagist.javadoc.headers import Header, is_package_info
from javagist.javadoc.suppression import suppressed_warnings

_SUPPRESSING = re.compile(r"doclint(?::(?:.*,)?missing(?:,.*)?)?")
_NEEDS_TEXT = ("param", "return", "throws", "author", "since", "version", "serialData")
_UNCHECKED = frozenset({"RuntimeException", "Error"})


class Doclint:
    """For the declarations of one file."""

    def __init__(self, unit: Unit, find: FindType) -> None:
        self._unit, self._find = unit, find

    def places(self, found: Iterable[Declaration]) -> Iterator[Place]:
        """Those that the gate looks at. `found` has each type before its members."""
        checked: set[int] = set()
        for declaration in found:
            if isinstance(declaration, Header):
                if declaration.is_module or is_package_info(self._unit):
                    yield self._place(declaration)
                continue
            owner = declaration.owner_node
            if (
                not declaration.is_local
                and (owner.id in checked if owner else isinstance(declaration, TypeDefinition))
                and declaration.visibility in ("public", "protected")
                and not any(map(_SUPPRESSING.fullmatch, suppressed_warnings(declaration)))
            ):
                checked.add(declaration.node.id)
                yield self._place(declaration)

    def _place(self, declaration: Declaration) -> Place:
        doc = DocText.of(declaration) if declaration.doc_nodes else None
        heads = self._wanted_heads(declaration, doc)
        found = _description_gaps(declaration, doc)
        if doc and (not found or doc.block_tags):
            found += map(gaps.missing_tag, heads)
        exemption = self._exemption(declaration) if found else None
        if exemption:
            found, heads = [], []
        if doc:
            found += gaps.empty_tags(declaration, doc, _NEEDS_TEXT)
        elif not found:
            return Place(declaration, skip=exemption)
        if _has_implicit_constructor(declaration):
            found.append(Gap(Rule.CONSTRUCTOR, by_hand="declare one, with a doc comment"))
        if found and gaps.lacks_comment(declaration):
            heads = self._wanted_heads(declaration, None)
        skip = None if found else Skip.DOCUMENTED
        return Place(declaration, found, skip, heads, counts_each_name=True)

    def _wanted_heads(self, declaration: Declaration, doc: DocText | None) -> list[str]:
        """A new comment gets its canonical constructor's `@param` too, which JDK 17 demands."""
        if doc is None:
            heads = gaps.signature_heads(declaration)
        else:
            heads = gaps.absent_heads(declaration, doc)
        if not heads or not isinstance(declaration, Method):
            return heads
        if doc and self._is_canonical(declaration):
            heads = [head for head in heads if not head.startswith("@param")]
        if declaration.result_type in ("Void", "java.lang.Void"):
            heads = [head for head in heads if head != "@return"]
        return [head for head in heads if not self._is_excused(declaration, head, doc)]

    def _is_excused(self, method: Method, head: str, doc: DocText | None) -> bool:
        """An unchecked exception needs no tag, and a subclass's tag serves for its superclass."""
        kind, _, exception = head.partition(" ")
        if kind != "@throws" or "Override" in method.annotations:
            return False
        told = (tag.subject for tag in (doc.block_tags if doc else ()) if tag.kind == "throws")
        own, *others = (
            self._around.lineage(method, one) for one in (exception, *filter(None, told))
        )
        checked = ([*one, "Exception", "Throwable"] for one in others if _UNCHECKED.isdisjoint(one))
        simple = exception.rpartition(".")[2]
        return not _UNCHECKED.isdisjoint(own) or any(simple in one for one in checked)

    def _exemption(self, declaration: Declaration) -> Skip | None:
        if isinstance(declaration, Field):
            is_exempt = _in_record(declaration) and not declaration.doc_nodes
            return Skip.HIDDEN if is_exempt else None
        if isinstance(declaration, Method) and self._overriding.is_marked_or_found(declaration):
            is_marked = "Override" in declaration.annotations
            return Skip.OVERRIDE if is_marked else Skip.UNMARKED_OVERRIDE
        return None

    def _is_canonical(self, method: Method) -> bool:
        if not method.is_constructor or method.owner_node is None or not _in_record(method):
            return False
        field, listed = method.source.field, self._unit.declaration(method.owner_node).components
        written = [Parameter(field(one, "name"), field(one, "type")) for one in listed]
        return method.node.type.startswith("compact") or method.parameters == written

    @cached_property
    def _overriding(self) -> Overriding:
        return Overriding(self._unit, self._find)

    @cached_property
    def _around(self) -> Surroundings:
        return Surroundings(self._unit, self._find)


def _description_gaps(declaration: Declaration, doc: DocText | None) -> list[Gap]:
    if doc is None:
        return [gaps.no_comment(declaration)]
    is_ruler = gaps.lacks_comment(declaration)
    is_deprecated = any(tag.kind == "deprecated" for tag in doc.block_tags)
    is_excused = doc.is_described or is_ruler or is_deprecated
    return [] if is_excused else [Gap(Rule.SUMMARY)]


def _in_record(member: Declaration) -> bool:
    return member.owner_node is not None and member.owner_node.type == "record_declaration"


def _has_implicit_constructor(declaration: Declaration) -> bool:
    return (
        isinstance(declaration, TypeDefinition)
        and declaration.kind == Kind.CLASS
        and all(member.type != "constructor_declaration" for member in declaration.members)
    )
