"""People's words before ours: a declaration's description, taken from other comments in its file.

The judge is fitted to our own sentences, and cannot read people's. So a borrowed sentence takes the
place of the judge's choice, and its verdict is the share of each rating that its source has had.
"""

from itertools import chain

from javagist.summary.borrowed.comments import from_comment
from javagist.summary.borrowed.fields import from_fields
from javagist.summary.borrowed.loan import Lender, Loan, content_words
from javagist.summary.borrowed.overloads import from_overload
from javagist.summary.brief import Brief
from javagist.summary.candidates import Candidate
from javagist.wording.phrases import render

__all__ = ["Lender", "Loan", "borrowed", "says_more"]

_NEW_WORDS = 2


def borrowed(brief: Brief) -> Loan:
    """The nearer a comment is, the more it counts."""
    if not any(brief.lenders):
        return Loan()
    loans = from_comment(brief), from_overload(brief), from_fields(brief)
    tags = {head: said for loan in reversed(loans) for head, said in loan.tags.items()}
    first = next((loan for loan in loans if loan.candidate), loans[0])
    remarks = first.remarks + (loans[0].remarks if first is not loans[0] else ())
    return Loan(first.candidate, remarks, tags)


def says_more(candidate: Candidate, brief: Brief) -> bool:
    """Whether its first clause has several words that the declarations' names do not."""
    _, _, fields, _, overload = brief.lenders
    names = [brief.name, brief.owner, brief.result_type or "", *chain(*brief.parameters)]
    names += [one.field for one in fields]
    names += [name for name, _ in overload.values] if overload else []
    known = content_words(" ".join(names))
    clause = render(candidate.gist.phrase[1:]).partition(",")[0].split()
    new = [word for word in map(content_words, clause) if word and word.isdisjoint(known)]
    return candidate.kind == Lender.COMMENT or len(new) >= _NEW_WORDS
