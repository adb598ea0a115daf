"""A summary: the sentence that was chosen for a declaration, and the rivals that it beat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from javagist.summary.borrowed import Lender, Loan, borrowed, says_more
from javagist.summary.brief import Brief
from javagist.summary.candidates import Candidate
from javagist.wording.phrases import Phrase, render, sentence

LIKELY = 0.5
"""A sentence with less confidence than this is not shown unless it is asked for."""
_MAX_RIVALS = 7
_MAX_ALTERNATIVES = 2
_SMALL_WORDS = frozenset({"a", "an", "the", "this", "given", "of", "for"})


class Verdict(NamedTuple):
    """The judge's chance of each rating on the reviewer's scale."""

    wrong: float
    rewrite: float
    plain: float
    useful: float

    @property
    def approved(self) -> float:
        return self.plain + self.useful

    @property
    def value(self) -> float:
        """What the sentence is expected to be worth, where a plain one is worth nothing."""
        return 0.8 * self.useful - self.rewrite - 3 * self.wrong


_RATED = {
    Lender.COMMENT: Verdict(0.015, 0.171, 0.271, 0.543),
    Lender.OVERLOAD: Verdict(0.043, 0.286, 0.271, 0.400),
    Lender.FIELD: Verdict(0.035, 0.172, 0.155, 0.638),
}
"""How borrowed sentences were rated, by `tests/benchmarks/wording.py` on the valid split."""


class Judged(NamedTuple):
    candidate: Candidate
    verdict: Verdict


class Origin(StrEnum):
    TREE_LSTM = "tree-lstm"
    WRITER = "writer"
    AUTHOR = "author"
    """Borrowed from a comment in the same file."""


class Written(NamedTuple):
    """The words of the user's own language model, once they have passed the checks."""

    sentence: Phrase
    tags: Mapping[str, Phrase]
    """Descriptions, by each tag's head."""


@dataclass(frozen=True)
class Summary:
    brief: Brief
    chosen: Candidate
    verdict: Verdict
    rivals: Sequence[Judged] = ()
    """The other candidates, best first."""
    written: Written | None = None
    """It takes the chosen sentence's place. The verdict is still the judge's on that sentence."""

    @classmethod
    def best(cls, brief: Brief, judged: Sequence[Judged]) -> "Summary":
        """People's words if there are any, or else the first of the judged.

        Words that only repeat the code may be our own, from an earlier run. They get the judge's
        confidence in ours, so that a second run writes nothing that the first held back.
        """
        if candidate := borrowed(brief).candidate:
            is_new = says_more(candidate, brief)
            verdict = _RATED[Lender(candidate.kind)] if is_new else judged[0].verdict
            judged = [Judged(candidate, verdict), *judged]
        return cls(brief, *judged[0], tuple(judged[1 : 1 + _MAX_RIVALS]))

    @property
    def origin(self) -> Origin:
        if self.written:
            return Origin.WRITER
        return Origin.AUTHOR if self.chosen.kind in _RATED else Origin.TREE_LSTM

    @property
    def judged(self) -> list[Judged]:
        """The chosen candidate, and then its rivals."""
        return [Judged(self.chosen, self.verdict), *self.rivals]

    @cached_property
    def loan(self) -> Loan:
        return borrowed(self.brief)

    @property
    def gist(self) -> Phrase:
        return self.chosen.gist.phrase

    @property
    def confidence(self) -> float:
        """The chance that a reviewer approves the sentence."""
        return round(self.verdict.approved, 3)

    @property
    def usefulness(self) -> float:
        """The chance that it is approved and also tells something that the signature does not."""
        return round(self.verdict.useful, 3)

    @property
    def is_likely(self) -> bool:
        return self.reaches(LIKELY)

    def reaches(self, confidence: float) -> bool:
        """A writer's sentence has no confidence; the checks stand in for it.

        People's words are also used wherever ours would have been.
        """
        replaced = self.rivals[:1] if self.origin is Origin.AUTHOR else ()
        best = max([self.confidence, *(round(one.verdict.approved, 3) for one in replaced)])
        return self.written is not None or best >= confidence

    @property
    def sentence(self) -> Phrase:
        return self.written.sentence if self.written else sentence(self.gist + self.chosen.tail)

    @property
    def description(self) -> Phrase:
        """The sentence, and after it any remarks of the author's."""
        has_remarks = self.loan.candidate is None or self.origin is Origin.AUTHOR
        return self.sentence + (self.loan.remarks if has_remarks else ())

    @property
    def text(self) -> str:
        return render(self.sentence)

    @property
    def gist_text(self) -> str:
        return self.text if self.written else render(sentence(self.gist))

    @cached_property
    def alternatives(self) -> list["Summary"]:
        """Likely rivals whose gists differ from its and each other's in more than small words."""
        distinct = {frozenset(self.gist) - _SMALL_WORDS: self}
        for rival in self.rivals:
            if (other := Summary(self.brief, *rival)).is_likely:
                distinct.setdefault(frozenset(other.gist) - _SMALL_WORDS, other)
        return list(distinct.values())[1 : 1 + _MAX_ALTERNATIVES]
