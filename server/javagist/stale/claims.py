"""Holds what a comment claims against the body. Silence in the body contradicts nothing."""

import re
from collections.abc import Iterator

from javagist.java.facts import terms
from javagist.java.resolution.library import BOXES
from javagist.java.resolution.surroundings import Surroundings
from javagist.stale.behaviour import Behaviour, Failure
from javagist.stale.comment import Comment, Passage
from javagist.stale.finding import Rule, Stale, fact
from javagist.stale.predicates import Predicate, java, number, stated
from javagist.wording.phrases import Phrase

VALUE = r'(?P<value>(?:-?\d+(?:\.\d+)?|true|false)(?![\w%]|[.,:/-]\d|\s*[-+*/^]\s*\d)|"[^"]*")'
_DEFAULT = (
    rf"\b(?:defaults? to|default (?:value )?(?:is|of)|default:|by default,? (?:it|this) is) {VALUE}"
)
_OTHERWISE = r"(?:\bor|\botherwise,?|\belse|\breturns?|(?<=@return)|[,;]) "
_THEN = r"(?= (?:if|when|otherwise|for|on|in case)\b|\s*(?:[.;)]|\Z))"
_CONDITIONAL = re.compile(r"\b(?:if|when|whether|unless|while|that|which|for)\b(?!.*[,;(])")
_NEVER_NULL = (
    r"\b(?:never|(?:can|will|must)(?: )?not) (?:be |returns? )?null\b|(?<=[,;(])\s*not null\b"
)
_EMPTY = r"(?:an )?empty (?:list|set|map|collection|array|string)"
_NULL_ALLOWED = r"\b(?:may|can) be null\b|\bnull (?:is )?(?:allowed|permitted)\b"
_HEDGE = r"\b(?:if|when|unless|only|except|but|otherwise|in which case|elements?|entries|values)\b"
_ONLY_ON_PURPOSE = ("IllegalArgumentException", "IllegalStateException")
"""Unlike a null pointer or a bad index, these take a `throw`."""
_UNIT_RATIOS = (
    60,
    100,
    1000,
    1024,
    3600,
    60_000,
    1_000_000,
    1024**2,
    3_600_000,
    86_400,
    86_400_000,
)


def throwing(failure: Failure, adverb: str = "") -> Phrase:
    """The fact that the code throws."""
    spans = [one for one in (failure.exception, failure.condition) if one]
    said = f"the code {adverb} throws" + " {}" * bool(failure.exception)
    return fact(said + " if {}" * bool(failure.condition), *spans)


def wrong_exceptions(comment: Comment, code: Behaviour, around: Surroundings) -> Iterator[Stale]:
    tags = [one for one in comment.passages if one.exception]
    if not tags or code.is_stub:
        return
    documented = {tag.exception for tag in tags}
    for tag in tags:
        claims = [one for name, _ in code.method.parameters for one in stated(tag, name)]
        own = [one for one in code.failures if one.exception == tag.exception]
        if own:
            yield from _wrong_bounds(tag, claims, own, code)
            continue
        for claim, _ in claims if tag.exception not in code.tokens else ():
            is_all_seen = not code.calls and tag.exception in _ONLY_ON_PURPOSE
            other = next(
                (
                    one
                    for one in code.failures
                    for test in one.predicates
                    if test == claim or (is_all_seen and test.subject == claim.subject)
                ),
                None,
            )
            if other and other.exception and _is_unrelated(tag, other, code, around):
                renamed = other.exception if other.exception not in documented else ""
                yield Stale(Rule.THROWS, tag, tag.name, throwing(other), renamed)
                break
            if is_all_seen and not code.failures and "assert" not in code.tokens:
                said = fact("the code neither checks {} nor calls anything", claim.subject)
                yield Stale(Rule.THROWS, tag, tag.name, said)
                break


def _is_unrelated(tag: Passage, thrown: Failure, code: Behaviour, around: Surroundings) -> bool:
    lineage = around.lineage(code.method, thrown.exception)
    return "Throwable" in lineage and tag.exception not in lineage


def _wrong_bounds(
    tag: Passage,
    claims: list[tuple[Predicate, tuple[int, int]]],
    thrown: list[Failure],
    code: Behaviour,
) -> Iterator[Stale]:
    """A value for which the comment promises the exception, and the check lets through."""
    for claim, words in claims:
        tests = [
            (test._replace(value=code.value(test.value)), failure)
            for failure in thrown
            for test in failure.predicates
            if claim.subject in (test.subject, test.value)
        ]
        if not claim.is_bound or not tests or not all(test.is_bound for test, _ in tests):
            continue
        is_integer = dict(code.method.parameters)[claim.subject].lower() not in ("float", "double")
        alike = [one for one in tests if one[0].relation[0] == claim.relation[0]]
        limits = [test.limit(is_integer=is_integer) for test, _ in alike]
        if max(limits) < claim.limit(is_integer=is_integer) if alike else not code.calls:
            yield Stale(Rule.GUARD, tag, words, throwing((alike or tests)[0][1], "only"))


def wrong_nulls(comment: Comment, code: Behaviour) -> Iterator[Stale]:
    result = code.method.result_type or ""
    mentions = sum(len(list(one.find(r"\bnull"))) for one in comment.passages if not one.subject)
    for passage in comment.about_result if result else ():
        never = passage.first(_NEVER_NULL)
        if never and not _is_hedged(passage, never) and mentions == 1 and code.null_exit:
            yield Stale(Rule.NULL, passage, never.span(), returning_null(code))
        elif promised := outcome(passage, "null"):
            is_optional = re.match(r"(?:java\.util\.)?Optional(?:Int|Long|Double)?\b", result)
            may_be_null = terms.NULL in code.results or "Nullable" in code.tokens
            may_be_null |= bool(passage.first(r"optional (?:\w+ )?(?:containing|holding|of|with)"))
            if result in BOXES or (is_optional and not may_be_null):
                yield Stale(Rule.NULL, passage, promised, fact("the result type is {}", result))
            elif code.fallbacks and all(map(code.is_never_null, code.results)):
                said = fact("the code returns {} and never {}", java(code.fallbacks[0]), "null")
                yield Stale(Rule.NULL, passage, promised, said)
        elif (empty := outcome(passage, _EMPTY)) and not mentions and code.null_exit:
            tests = Failure("", code.null_exit.test).condition
            if code.fallbacks == [terms.NULL] and re.search(r"isEmpty\(\)$", tests.lstrip("(")):
                yield Stale(Rule.NULL, passage, empty, returning_null(code))
    for tag in comment.tags("param"):
        allowed = tag.first(_NULL_ALLOWED)
        if allowed and not tag.first(_HEDGE) and (failure := null_check(code, tag.subject)):
            is_about_it = re.search(
                r"(?:^|[,;(.-]|\bwhich|\bthis|\bit)$", tag.before(allowed.start())
            )
            if is_about_it:
                yield Stale(Rule.NULL, tag, allowed.span(), throwing(failure))


def null_check(code: Behaviour, name: str) -> Failure | None:
    """One that rejects null for the parameter, whatever the other arguments are."""
    wanted = [Predicate(name, "==", "null")]
    return next((one for one in code.guards if one.predicates == wanted), None)


def returning_null(code: Behaviour) -> Phrase:
    test = Failure("", code.null_exit.test if code.null_exit else None).condition
    return (
        fact("the code returns {} if {}", "null", test)
        if test
        else fact("the code can return {}", "null")
    )


def outcome(passage: Passage, value: str) -> tuple[int, int] | None:
    """Where the passage gives the value as a result, and not as part of a condition."""
    for found in passage.find(rf"{_OTHERWISE}(?P<said>{value}){_THEN}"):
        lead = passage.before(found.start("said"))
        is_alternative = re.search(r"\b(?:otherwise|else),?$", lead) or passage.first(
            rf"(?<![\w-]){value} (?:if|when|otherwise)\b"
        )
        is_negated = re.search(r"\b(?:never|not|than|of)(?: returns?)?$", lead)
        if not is_negated and (is_alternative or not _CONDITIONAL.search(lead.replace(",", ""))):
            return found.span("said")
    return None


def _is_hedged(passage: Passage, claim: re.Match[str]) -> bool:
    after = passage.comment.plain[claim.end() : passage.end]
    lead = re.split(r"[,;(]", passage.before(claim.start()))[-1]
    return bool(re.search(_HEDGE, f"{lead} {after}".replace("but", ""), re.I))


def wrong_defaults(comment: Comment, code: Behaviour) -> Iterator[Stale]:
    """A default that is not the one that the code falls back on, or that its field starts with."""
    claims = [(one, found) for one in comment.passages for found in one.find(_DEFAULT)]
    if len({found["value"].lower() for _, found in claims}) == 1:
        actual = _initial_value(code)
        said = "the field starts as {}" if actual else "the code falls back on {}"
        if not actual and len(code.fallbacks) == 1 < len(code.results) + len(code.calls):
            is_about_result = all(one.tag != "param" for one, _ in claims)
            actual = code.value(java(code.fallbacks[0])) if is_about_result else ""
            actual = "" if actual in ("true", "false") and len(code.results) > 1 else actual
        for passage, found in claims:
            if _differs(code.value(found["value"]), actual, code):
                yield Stale(Rule.DEFAULT, passage, found.span("value"), fact(said, actual), actual)
    for passage in comment.about_result:
        if (words := outcome(passage, r"-?\d+")) and len(set(code.fallbacks)) == 1:
            actual = code.value(java(code.fallbacks[0]))
            others = [one for one in code.results if one not in code.fallbacks]
            is_all_seen = not code.calls or all(_is_counter(one, code) for one in others)
            is_told = passage.first(rf"(?<![\w-])(?:{re.escape(actual)}|zero)\b")
            claimed = comment.plain[slice(*words)]
            is_own = is_all_seen and not any(isinstance(one, terms.Field) for one in others)
            if is_own and not is_told and _differs(claimed, actual, code):
                said = "the code falls back on {}"
                yield Stale(Rule.DEFAULT, passage, words, fact(said, actual), actual)


def _is_counter(result: terms.Term, code: Behaviour) -> bool:
    loop = rf"for\s*\(\s*int\s+{re.escape(java(result))}\s*=\s*0\s*;"
    return bool(re.search(loop, code.method.text))


def _differs(claimed: str, actual: str, code: Behaviour) -> bool:
    """Whether they are values of one kind, and not the same amount in two units."""
    if claimed.lower() in ("true", "false"):
        return actual in ("true", "false") and actual != claimed.lower()
    if claimed.startswith('"'):
        return actual.startswith('"') and "\\" not in actual and actual.lower() != claimed.lower()
    ours, theirs = number(claimed), number(actual)
    if ours is None or theirs is None or ours == theirs:
        return False
    if claimed in {code.value(code.literal(node)) for node in code.nodes}:
        return False
    return not any(ours * ratio == theirs or theirs * ratio == ours for ratio in _UNIT_RATIOS)


def _initial_value(code: Behaviour) -> str:
    """The literal that a plain accessor's field starts with, if nothing but a setter sets it."""
    method, owner = code.method, code.owner
    plain = re.fullmatch(
        r"\{\s*(?:return\s+(?:this\.)?(\w+)|(?:this\.)?(\w+)\s*=\s*\w+)\s*;"
        r"\s*(?:return this;\s*)?\}",
        method.source.text(method.body),
    )
    name = plain and (plain[1] or plain[2])
    if not name or not owner or method.is_constructor or name not in owner.fields:
        return ""
    # The comment of `setEnabled` does not give the default of a field called `disabled`.
    if not method.name.lower().endswith(name.lower().lstrip("_")):
        return ""
    assigned = re.findall(rf"\b{name}\s*=(?!=)", method.source.text(owner.node))
    first = owner.fields[name].child_by_field_name("value")
    value = code.value(code.literal(first) or method.source.text(first))
    is_unset = number(value) in (0, -1)  # Such a number often stands for "use the default".
    return value if len(assigned) <= 2 and not is_unset else ""
