"""What a caller needs to know beyond the signature, worded from facts to follow any gist."""

from collections.abc import Container

from javagist.java.facts.kinds import Guard, Returns
from javagist.java.facts.terms import NULL
from javagist.summary.brief import Brief
from javagist.summary.details.answers import answers
from javagist.summary.details.context import Context
from javagist.summary.details.defaults import defaults
from javagist.summary.details.detail import Detail, Form, Kind
from javagist.summary.details.endings import endings
from javagist.summary.details.failures import failures
from javagist.summary.details.manners import manners
from javagist.summary.details.refusals import refusals
from javagist.summary.details.results import results
from javagist.summary.details.shapes import shapes
from javagist.summary.details.skips import skips

__all__ = ["Detail", "Form", "Kind", "details"]

_SOURCES = (endings, failures, refusals, skips, answers, defaults, results, shapes, manners)
_CONDITIONAL = (Kind.VALUE_IF_ARGUMENT, Kind.VALUE_IF_STATE)
_RANKS = {kind: rank for rank, kind in enumerate(Kind)}


def details(brief: Brief) -> list[Detail]:
    """At most one of each kind, the most useful first."""
    if not brief.is_method or (not brief.facts and not brief.result_type):
        return []
    context = Context(brief)
    found: dict[Kind, Detail] = {}
    for source in _SOURCES:
        for detail in filter(None, source(context)):
            found.setdefault(detail.kind, detail)
    kept = (one for one in found.values() if not _is_one_way_to_null(one, found))
    return sorted(kept, key=lambda detail: _RANKS[detail.kind])


def _is_one_way_to_null(detail: Detail, found: Container[Kind]) -> bool:
    """A guard that returns null is not the whole story where the lookup after it may too."""
    match detail.facts:
        case [Guard(_, Returns(value)), *_] if value == NULL:
            return Kind.NULL_FROM_LOOKUP in found and detail.kind in _CONDITIONAL
    return False
