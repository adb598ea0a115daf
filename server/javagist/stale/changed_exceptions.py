"""`@throws` tags that a change to the checks or to the throws clause has left behind."""

import re
from collections.abc import Iterator

from javagist.java.names import simple_type
from javagist.stale.behaviour import Behaviour, Failure
from javagist.stale.change import Change, callees
from javagist.stale.claims import throwing
from javagist.stale.comment import Passage
from javagist.stale.finding import Rule, Stale, fact
from javagist.stale.predicates import Predicate, stated


class ExceptionChange(Change):
    def candidates(self) -> Iterator[Stale]:
        yield from self._exceptions()
        yield from self._throws_clause()
        yield from self._missing_guards()

    def _exceptions(self) -> Iterator[Stale]:
        old, new = self.old, self.new
        now = {test for failure in new.failures for test in _tests(failure, new)}
        is_moved = bool(callees(new) - callees(old))
        for failure in old.failures:
            tests = [self.now(one) for one in _tests(failure, old)]
            alike = [one for one in new.failures if one.exception in (failure.exception, "")]
            for tag in self.throws_tags(failure):
                if not alike and failure.exception not in new.tokens:
                    # What was wrapped in a catch, or is still declared, may come from a callee.
                    is_passed_on = new.calls and any(way.caught for way, _ in old.exits)
                    is_passed_on = is_passed_on or (new.calls and tag.exception in self._declared)
                    yield from self._lost_exception(tag, tests, is_moved or bool(is_passed_on))
                    continue
                for test in (one for one in tests if one not in now):
                    yield from self._changed_guard(tag, test, alike, is_moved)

    def _lost_exception(
        self, tag: Passage, tests: list[Predicate], is_moved: bool
    ) -> Iterator[Stale]:
        old, new = self.old, self.new
        added = [one for one in new.failures if one.exception and one.exception not in old.tokens]
        same = [one for one in added if _tests(one, new) == tests]
        if same:
            lineage = self.around.lineage(new.method, same[0].exception)
            if "Throwable" in lineage and tag.exception not in lineage:
                said = throwing(same[0], "now")
                yield Stale(Rule.THROWS, tag, tag.name, said, same[0].exception)
        elif not is_moved and not added and not self._may_be_implicit(tag, tests):
            said = fact("the code no longer throws {}", tag.exception)
            yield Stale(Rule.THROWS, tag, tag.name, said)

    def _changed_guard(
        self, tag: Passage, test: Predicate, alike: list[Failure], is_moved: bool
    ) -> Iterator[Stale]:
        """`test` led to the exception and does so no more."""
        new = self.new
        words = next((at for claim, at in stated(tag, test.subject) if _agree(claim, test)), None)
        if test.is_bound:
            for failure in alike:
                for other in _tests(failure, new):
                    if other.subject == test.subject and other.is_bound and not _agree(other, test):
                        is_new = other not in self._old_tests
                        if is_new and words:
                            yield Stale(Rule.GUARD, tag, words, throwing(failure, "now"))
                            return
        is_checked = any(
            one.subject == test.subject and one not in self._old_tests
            for each in new.failures
            for one in _tests(each, new)
        )
        if words and not is_moved and not is_checked and not self._may_be_implicit(tag, [test]):
            yield Stale(Rule.GUARD, tag, words, fact("the code no longer checks {}", str(test)))

    def _may_be_implicit(self, tag: Passage, tests: list[Predicate]) -> bool:
        """Whether the runtime or a callee that gets the same value may still throw it."""
        if tag.exception == "NullPointerException" or tag.exception.endswith("BoundsException"):
            return True
        text = self.new.method.source.text
        handed = " ".join(
            text(call.child_by_field_name("arguments"))
            for call in self.new.calls
            if self.new.is_own(call)
        )
        return any(re.search(rf"\b{re.escape(test.subject)}\b", handed) for test in tests)

    def _throws_clause(self) -> Iterator[Stale]:
        """A declared exception whose place another has taken, which does not cover it."""
        old, new = self.old.method, self.new.method
        documented = {one.subject for one in self.comment.passages}
        added = [name for name in new.exceptions if name not in {*old.exceptions, *documented}]
        was = set(map(simple_type, old.exceptions)) - self.new.tokens
        for tag in self.comment.passages if added else ():
            is_gone = tag.exception in was and tag.exception not in self._declared
            if is_gone and "Throwable" in self.around.lineage(new, tag.subject):
                said = fact("the method no longer declares {}", tag.exception)
                yield Stale(Rule.THROWS, tag, tag.name, said, added[0] if len(added) == 1 else "")

    def _missing_guards(self) -> Iterator[Stale]:
        """A new check, in a method whose comment gives more exceptions than the declared ones."""
        old, new = self.old, self.new
        documented = {one.exception for one in self.comment.passages if one.exception}
        is_complete = documented >= {one.exception for one in old.failures}
        is_complete &= bool(documented - set(map(simple_type, old.method.exceptions)))
        # A check that a callee used to make, or the runtime, is not new.
        if not is_complete or callees(old) - callees(new):
            return
        for failure in new.guards:
            name, tests = failure.exception, _tests(failure, new)
            is_implicit = name == "NullPointerException" or name.endswith("BoundsException")
            is_new = name and name not in old.tokens and not self._old_tests & set(tests)
            is_on_argument = any(one.subject in dict(new.method.parameters) for one in tests)
            if is_new and not is_implicit and (is_on_argument or name == "IllegalStateException"):
                lineage = self.around.lineage(new.method, name)
                if "Throwable" in lineage and not documented & {*lineage}:
                    yield from self.lacking(f"@throws {name}", throwing(failure, "now also"))

    @property
    def _declared(self) -> set[str]:
        """The exceptions that the throws clause covers, among those that the comment names."""
        method = self.new.method
        names = set(map(simple_type, method.exceptions))
        tags = [one for one in self.comment.passages if one.exception] if names else []
        return {
            one.exception for one in tags if names & {*self.around.lineage(method, one.subject)}
        }

    @property
    def _old_tests(self) -> set[Predicate]:
        old = self.old
        return {self.now(one) for failure in old.failures for one in _tests(failure, old)}


def _tests(failure: Failure, code: Behaviour) -> list[Predicate]:
    return [one._replace(value=code.value(one.value)) for one in failure.predicates]


def _agree(one: Predicate, other: Predicate) -> bool:
    if one.is_bound and other.is_bound and one.relation[0] == other.relation[0]:
        is_integer = "." not in one.value + other.value
        return one.limit(is_integer=is_integer) == other.limit(is_integer=is_integer)
    return one == other
