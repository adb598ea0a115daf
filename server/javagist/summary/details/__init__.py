"""What a caller needs to know beyond the signature, worded from facts to follow any gist."""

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
    return sorted(found.values(), key=lambda detail: _RANKS[detail.kind])
