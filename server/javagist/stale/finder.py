"""Runs the rules on a method's doc comment."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from javagist.java.damage import conflict_marker, is_parsed_around
from javagist.java.declarations import Method
from javagist.java.resolution.surroundings import Surroundings
from javagist.java.resolution.units import FindType, Unit
from javagist.java.syntax import Source
from javagist.stale import claims, signature
from javagist.stale.behaviour import Behaviour
from javagist.stale.changed_exceptions import ExceptionChange
from javagist.stale.changed_results import ResultChange
from javagist.stale.changed_signature import SignatureChange
from javagist.stale.comment import Comment
from javagist.stale.finding import Stale
from javagist.stale.versions import Pair, paired


class StaleFinder:
    """For the methods of one file. With its `old` version, the rules on changes apply too."""

    def __init__(self, unit: Unit, find: FindType, old: Source | None = None) -> None:
        self._unit, self._around = unit, Surroundings(unit, find)
        self._old = old and Unit(old, unit.location)

    def __call__(self, method: Method) -> list[Stale]:
        """In the comment's order, one for each stretch of words. Half-typed code has none."""
        if not method.doc_nodes or method.node.has_error or not is_parsed_around(method):
            return []
        found: dict[tuple[int, str], Stale] = {}
        with suppress(RecursionError):  # Hundreds of types, each extending the last.
            for one in self._findings(method):
                is_missing = one.replacement.startswith("@")
                found.setdefault((one.words[0], one.replacement * is_missing), one)
        return sorted(found.values(), key=lambda one: one.words)

    @cached_property
    def pairs(self) -> dict[int, Pair]:
        """Each method with what it was, by where it starts."""
        found = paired(self._old.source if self._old else None, self._unit.source)
        return {pair.new.node.start_byte: pair for pair in found}

    def _before(self, method: Method) -> Behaviour | None:
        """What the method did, if it was documented and its code has changed."""
        pair = self.pairs.get(method.node.start_byte) if self._old else None
        if self._old and pair and pair.old and pair.old.doc and not pair.old.node.has_error:
            return Behaviour(pair.old, self._old) if pair.has_new_code else None
        return None

    def _findings(self, method: Method) -> Iterator[Stale]:
        comment, code, around = Comment(method), Behaviour(method, self._unit), self._around
        yield from signature.gone_parameters(comment, code)
        yield from signature.void_results(comment, code)
        yield from signature.undeclared_exceptions(comment, code, around)
        yield from signature.broken_links(comment, code, around)
        yield from claims.wrong_exceptions(comment, code, around)
        yield from claims.wrong_nulls(comment, code)
        yield from claims.wrong_defaults(comment, code)
        if before := self._before(method):
            for change in (SignatureChange, ResultChange, ExceptionChange):
                yield from change(comment, before, code, around).findings()
        yield from signature.unknown_arguments(comment, code)


def file_findings(
    unit: Unit, find: FindType, old: Source | None = None
) -> Iterator[tuple[Method, Stale]]:
    """With an `old` version, only those of changed methods, and those that the change caused."""
    if conflict_marker(unit.source.data) is not None:
        return
    finder = StaleFinder(unit, find, old)
    former = old and StaleFinder(Unit(old, unit.location), find)
    for pair in finder.pairs.values():
        found = finder(pair.new)
        if found and former and pair.old and not pair.is_changed:
            known = {one.message for one in former(pair.old)}
            found = [one for one in found if one.message not in known]
        yield from ((pair.new, one) for one in found)
