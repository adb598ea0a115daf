"""Values, defaults and senses that a change to the body has left behind."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from javagist.java.facts import terms
from javagist.java.facts.kinds import Returns
from javagist.java.names import split_name
from javagist.stale.behaviour import Behaviour
from javagist.stale.change import Change, callees
from javagist.stale.claims import outcome, returning_null, throwing
from javagist.stale.finding import Rule, Stale, fact
from javagist.stale.polarity import agrees
from javagist.stale.predicates import Predicate, java, number, predicates

_QUESTION = r"\b(?:whether|if|true|false)\b|\?"


class _Kind(Enum):
    NUMBER = auto()
    STRING = auto()
    KEYWORD = auto()
    """`null`, `true` or `false`."""
    CONSTANT = auto()


class ResultChange(Change):
    def candidates(self) -> Iterator[Stale]:
        yield from self._values()
        yield from self._fallbacks()
        yield from self._sense()
        yield from self._new_null()

    def _values(self) -> Iterator[Stale]:
        """A fixed value that the comment gives, and that another has replaced."""
        old, new = self.old, self.new
        before, after = set(_spelled(old)), set(_spelled(new))
        gone = before - after
        for was in sorted(gone) if len(gone) <= 2 else ():
            like = [one for one in after - before if _kind(one) == _kind(was)]
            if len(like) == 1 and _is_known(was, like[0]) and _is_swapped(was, like[0], old, new):
                yield from self._mentions(was, like[0])

    def _mentions(self, was: str, now: str) -> Iterator[Stale]:
        """A string of plain words or signs counts only in its quotation marks."""
        if _kind(was) == _Kind.KEYWORD:
            return
        is_quoted = re.fullmatch(r'"[a-z ]*"|"\W*"', was)
        text = re.escape(was if is_quoted else _as_written(was)).replace("\\ ", " ")
        pattern = text if is_quoted else rf"(?<![\w-])(?<!\d\.)(?-i:{text})(?![\w-]|\.\d)"
        for passage in self.comment.passages:
            if passage.tag in ("", "param", "return") and (found := passage.first(pattern)):
                said = fact("the code now has {} in place of {}", now, was)
                mended = now if is_quoted else _as_written(now)
                yield Stale(Rule.DEFAULT, passage, found.span(), said, mended)

    def _fallbacks(self) -> Iterator[Stale]:
        old, new = self.old, self.new
        before, after = ({_spoken(one, each) for one in each.fallbacks} for each in (old, new))
        thrown = [one for one in new.failures if one not in old.failures]
        for value in sorted(before - after - {""}):
            tests = _tests_for(value, old)
            instead = [
                one
                for one in new.fallbacks
                if (now := _spoken(one, new)) not in before and _kind(now) != _Kind.CONSTANT
            ]
            raised = next((one for one in thrown if tests & set(one.predicates)), None)
            if _kind(value) == _Kind.CONSTANT or not (instead or raised):
                continue
            said = (
                throwing(raised, "now")
                if raised
                else fact("the code now returns {}", java(instead[0]))
            )
            for passage in self.comment.about_result:
                words = r"(?:an )?empty(?: \w+)?" if value == "empty" else re.escape(value)
                if found := outcome(passage, words):
                    yield Stale(
                        Rule.NULL if value == "null" else Rule.DEFAULT, passage, found, said
                    )
        if new.null_exit and "null" not in before and not self.comment.plain.count("null"):
            tests = _tests_for("null", new)
            for failure in old.failures:
                for tag in self.throws_tags(failure) if tests & set(failure.predicates) else ():
                    yield Stale(Rule.THROWS, tag, tag.name, returning_null(new))

    def _new_null(self) -> Iterator[Stale]:
        """A null in place of a result, and not of the crash that a missing value used to cause."""
        old, new = self.old, self.new
        was_never = old.results and all(map(old.is_never_null, old.results)) and not old.is_stub
        if not was_never or not new.null_exit or "null" in self.comment.plain.lower():
            return
        tests = _tests_for("null", new)
        missing = [one.subject for one in tests if (one.relation, one.value) == ("==", "null")]
        if not missing or not all(f"{one}." in old.method.text for one in missing):
            for passage in self.comment.about_result[-1:]:
                yield Stale(Rule.NULL, passage, (passage.start, passage.end), returning_null(new))

    def _sense(self) -> Iterator[Stale]:
        """A reversal that makes the code agree with its comment is a bug's fix."""
        old, new = self.old, self.new
        if old.method.result_type != "boolean" or old.method.name != new.method.name:
            return
        before, after = {self.now(one) for one in _truth(old)}, _truth(new)
        if not before or before == after or after != {one.negated for one in before}:
            return
        asking = [one for one in self.comment.passages[:1] if not one.tag and one.first(_QUESTION)]
        passages = self.comment.about_result or asking
        wordings = [*(one.prose for one in passages), " ".join(split_name(new.method.name))]
        if passages and not agrees(wordings, after):
            last, test = passages[-1], min(after)
            said = fact("the code now tests {} in place of {}", str(test), str(test.negated))
            yield Stale(Rule.BOOLEAN, last, (last.start, last.end), said)


def _kind(value: str) -> _Kind:
    if number(value) is not None:
        return _Kind.NUMBER
    if value.startswith('"'):
        return _Kind.STRING
    return _Kind.KEYWORD if value.isalpha() and value.islower() else _Kind.CONSTANT


def _as_written(value: str) -> str:
    """As a comment would give it: without quotes, or the name of a constant's class."""
    return value.rpartition(".")[2] if _kind(value) == _Kind.CONSTANT else value.strip('"')


def _is_known(was: str, now: str) -> bool:
    """Two constants whose values are out of sight may be equal, unless they are of one family."""
    families = {one.rpartition(".")[0] for one in (was, now)}
    is_family = len(families) == 1 and families != {""} and "DEFAULT" not in was + now
    return _kind(was) != _Kind.CONSTANT or is_family


def _spelled(code: Behaviour) -> list[str]:
    """The body's literals and constants in order, each by its value where that is known."""
    text = code.method.source.text
    found, end = [], 0
    for node in code.nodes:
        is_name = node.type in ("identifier", "field_access") and node.start_byte >= end
        is_constant = is_name and re.fullmatch(r"(?:\w+\.)?[A-Z][A-Z\d_]{2,}", text(node))
        if node.start_byte >= end and (is_constant or code.literal(node)):
            found.append(code.value(text(node)))
            end = node.end_byte
    return found


def _is_swapped(was: str, now: str, old: Behaviour, new: Behaviour) -> bool:
    """Whether one stands where the other stood, and no comparison was merely restated."""
    before, after = _spelled(old), _spelled(new)
    is_in_place = [now if one == was else one for one in before] == after
    signs = [
        [
            node.type
            for each in code.nodes
            if each.type == "binary_expression"
            for node in each.children_by_field_name("operator")
        ]
        for code in (old, new)
    ]
    return is_in_place and signs[0] == signs[1] and callees(old) == callees(new)


def _spoken(value: terms.Term, code: Behaviour) -> str:
    """What a comment would call a fixed result; empty for true and false."""
    if terms.is_empty_value(value) or value == terms.Literal('""'):
        return "empty"
    return "" if value in (terms.TRUE, terms.FALSE) else code.value(java(value))


def _tests_for(value: str, code: Behaviour) -> set[Predicate]:
    return {
        test
        for way, _ in code.exits
        if isinstance(way.outcome, Returns) and way.outcome.value and way.test
        if terms.is_fixed(way.outcome.value) and _spoken(way.outcome.value, code) == value
        for test in predicates(way.test)
    }


def _truth(code: Behaviour) -> set[Predicate]:
    """The conditions that speak for a result of true."""
    found: set[Predicate] = set()
    for way, _ in code.exits:
        match way.outcome:
            case Returns(terms.Literal("true" | "false" as truth)):
                found.update(predicates(way.test, holds=truth == "true") if way.test else ())
            case Returns(value) if value:
                found.update(predicates(value))
    return set() if any("…" in str(one) for one in found) else found
