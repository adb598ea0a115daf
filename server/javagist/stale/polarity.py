"""Whether a comment on a boolean result affirms a condition or denies it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from javagist.java.names import split_name
from javagist.stale.predicates import Predicate

_CLAUSE = re.compile(
    r"(?:\b(?P<result>true|false)\W+(?:\w+ ){0,3}?(?:iff?|when)|\bwhether|^)"
    r"(?P<condition>(?:(?!\b(?:true|false|otherwise|else|whether)\b)[^;])*)"
)
_NEGATION = re.compile(r"\b(?:not|no|non|never|none|without|cannot)\b|n't\b")
_PRESENCE = re.compile(r"\b(?:has|have|contain|any\b|exist|present|set\b|defined|available|found)")
_SAMENESS = frozenset({"same", "equal", "equals"})
_CONSTANT = re.compile(r"null|(?:\w+\.)*[A-Z][A-Z\d_]+")
_FILLERS = frozenset({"is", "are", "was", "get", "this", "to", "of", "the"})
_LAST_NAME = re.compile(r"([\w$]+)(?:\(.*\))?$")


def agrees(wordings: Iterable[str], tests: Collection[Predicate]) -> bool:
    """Whether the first wording that tells says that most of the tests make the result true."""
    for wording in wordings:
        votes = Counter(_affirms(wording, test) for test in tests)
        if votes[True] or votes[False]:
            return votes[True] > votes[False]
    return False


def _affirms(prose: str, test: Predicate) -> bool | None:
    """Whether the words say that the result is true when the test holds; None if they do not tell.

    They tell only where they use the test's own words, or speak of something being there.
    """
    clauses = list(_CLAUSE.finditer(prose.lower().replace(" or not", "")))
    clause = next((one for one in clauses if one.start("condition")), clauses[0])
    if (spoken := _spoken_of(test, clause["condition"])) is None:
        return None
    reversals = len(_NEGATION.findall(clause["condition"])) + (clause["result"] == "false")
    return (spoken == test) == (reversals % 2 == 0)


def _spoken_of(test: Predicate, condition: str) -> Predicate | None:
    """The test or its negation, whichever the words name."""
    words, is_there = set(re.findall(r"[a-z]+", condition)), _PRESENCE.search(condition)
    if _NEGATION.search(" ".join(_words(test.subject) | _words(test.value))):
        return None
    if test.relation.startswith("is"):
        plain, name = test._replace(relation="is"), _words(test.subject)
        if _share(name, words) or (name & _SAMENESS and words & _SAMENESS):
            return plain
        return plain.negated if "empty" in name and is_there else None
    if test.relation in ("==", "!="):
        equal = test._replace(relation="==")
        constants = filter(_CONSTANT.fullmatch, (test.subject, test.value))
        if any(_share(_words(one), words) for one in constants) or words & _SAMENESS:
            return equal
        return equal.negated if test.value in ("null", "0", "-1") and is_there else None
    if test.value in ("0", "-1") and is_there:
        return test if test.relation[0] == ">" else test.negated
    return None


def _words(code: str) -> set[str]:
    """Those of its last name."""
    last = _LAST_NAME.search(re.sub(r"\([^()]*\)(?=\.)", "", code))
    return {word.lower() for word in split_name(last[1] if last else "")} - _FILLERS


def _share(names: set[str], words: set[str]) -> bool:
    return any(
        word in (name, f"{name}s", f"{name}d", f"{name}ed") for name in names for word in words
    )
