"""Which declarations should have what, when many are written or counted at once."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain

from javagist.java.comments import is_generated
from javagist.java.damage import check_intact, is_parsed_around
from javagist.java.declarations import Method, TypeDefinition, declarations, methods
from javagist.java.resolution.overriding import Overriding
from javagist.java.resolution.units import FindType, Unit
from javagist.javadoc.doclint import Doclint
from javagist.javadoc.gaps import Place, Rule, Skip, no_comment
from javagist.javadoc.google import Google
from javagist.javadoc.headers import header_of

CONFIDENT = 0.9


class Visibility(StrEnum):
    PUBLIC = "public"
    PROTECTED = "protected"
    PACKAGE = "package"
    PRIVATE = "private"


class Standard(StrEnum):
    """A gate in the build, whose demands alone then decide what is wanted."""

    NONE = "none"
    DOCLINT = "doclint"
    GOOGLE = "google"


@dataclass(frozen=True)
class Policy:
    visibility: Visibility = Visibility.PRIVATE
    """The least visible that is included."""
    skip_accessors: bool = False
    min_confidence: float = CONFIDENT
    only_useful: bool = False
    standard: Standard = Standard.NONE

    @property
    def has_standard(self) -> bool:
        return self.standard != Standard.NONE

    def judge(
        self, unit: Unit, find: FindType, start: int = 0, end: int | None = None
    ) -> Iterator[Place]:
        """Those that touch the range: all methods, or what the standard looks at."""
        check_intact(unit.source)
        generated = is_generated(unit.source)
        if self.has_standard:
            places = self._demanded(unit, find, start, end)
            return (_guarded(place, generated) for place in places)
        overriding = Overriding(unit, find)
        return (
            Place(one, skip=Skip.GENERATED) if generated else self._place(one, overriding)
            for one in methods(unit.source, start, end)
        )

    def _demanded(self, unit: Unit, find: FindType, start: int, end: int | None) -> Iterator[Place]:
        gate = Google(unit, find) if self.standard == Standard.GOOGLE else Doclint(unit, find)
        header = header_of(unit)
        headers = [header] if header and start <= header.node.end_byte else []
        for place in gate.places(chain(headers, declarations(unit.source, start, end))):
            one = place.declaration
            if not isinstance(one, TypeDefinition) or start <= one.name_node.end_byte:
                yield place

    def _place(self, method: Method, is_overriding: Overriding) -> Place:
        if skip := self._reason(method):
            return Place(method, skip=skip)
        if is_parsed_around(method) and is_overriding(method):
            return Place(method, skip=Skip.UNMARKED_OVERRIDE)
        return _guarded(Place(method, [no_comment(method)]), is_generated=False)

    def _reason(self, method: Method) -> Skip | None:
        levels = list(Visibility)
        if method.is_local:
            return Skip.LOCAL
        if "Override" in method.annotations:
            return Skip.OVERRIDE
        if levels.index(Visibility(method.visibility)) > levels.index(self.visibility):
            return Skip.HIDDEN
        if self.skip_accessors and method.is_accessor:
            return Skip.ACCESSOR
        return Skip.DOCUMENTED if method.doc_nodes else None


def _guarded(place: Place, is_generated: bool) -> Place:
    """A gap where nothing may be written is still a gap."""
    if not place.gaps:
        return place
    if is_generated:
        skip, by_hand = Skip.GENERATED, "the file is generated, so exclude it from the gate"
    elif not is_parsed_around(place.declaration):
        skip, by_hand = Skip.UNPARSED, "the code around it does not parse"
    elif any(gap.rule == Rule.MISPLACED for gap in place.gaps) and not place.mendable:
        return replace(place, skip=Skip.MISPLACED)
    else:
        return place
    return replace(place, gaps=[gap._replace(by_hand=by_hand) for gap in place.gaps], skip=skip)
