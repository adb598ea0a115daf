"""A summary: the chosen gist, a clause, and how likely the whole is to be true."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from javagist.summary.brief import Brief
from javagist.summary.clauses import best_clause, stub_gist
from javagist.summary.confidence import QUOTES_THE_NAME, Signs, Witness, clause_signs, confidence
from javagist.summary.english import lemmas_of
from javagist.summary.gist import Gist, lemmas
from javagist.summary.phrases import Phrase, render, sentence
from javagist.summary.word_lists import CLAIMLESS

_MAX_ALTERNATIVES = 2
_QUOTING_CONFIDENCE = 0.5
_SAFER_BY = 0.04
"""How much likelier to be true a gist must be to displace the model's favourite."""
_WORTH_SAYING = 0.75
"""A gist that is less likely to be true gives way to one that only quotes the name."""


@dataclass(frozen=True)
class Summary:
    brief: Brief
    gist: Phrase
    clause: Phrase
    signs: Signs
    """What the confidence is worked out from."""
    candidates: tuple[Gist, ...] = ()
    """All the gists that it was chosen from."""

    @property
    def confidence(self) -> float:
        """A sentence that only quotes the name is true, but must not pass for a good one."""
        return _QUOTING_CONFIDENCE if QUOTES_THE_NAME in self.signs else confidence(self.signs)

    @property
    def sentence(self) -> Phrase:
        return sentence(self.gist + self.clause)

    @property
    def text(self) -> str:
        return render(self.sentence)

    @property
    def gist_text(self) -> str:
        return render(sentence(self.gist))

    @cached_property
    def alternatives(self) -> list["Summary"]:
        """Other wordings, which differ from it and from each other in more than small words."""
        distinct = {_substance(self.gist): self}
        for gist in self.candidates:
            if _substance(gist.words) not in distinct:
                other = compose(self.brief, [gist])
                if other.confidence >= _WORTH_SAYING:
                    distinct[_substance(gist.words)] = other
        return list(distinct.values())[1 : 1 + _MAX_ALTERNATIVES]


def compose(brief: Brief, gists: Sequence[Gist]) -> Summary:
    """`gists` are in the model's order."""
    if stub := stub_gist(brief):
        return Summary(brief, stub, (), {"stub": 1.0})
    witness = Witness(brief)
    judged = [Summary(brief, gist.words, (), witness.signs(gist), tuple(gists)) for gist in gists]
    chances = [
        _WORTH_SAYING if QUOTES_THE_NAME in summary.signs else summary.confidence
        for summary in judged
    ]
    best = judged[
        next(at for at, chance in enumerate(chances) if chance >= max(chances) - _SAFER_BY)
    ]
    clause = best_clause(brief, best.gist)
    return replace(
        best, clause=(clause and clause.words) or (), signs=best.signs | clause_signs(clause)
    )


def _substance(gist: Phrase) -> frozenset[str]:
    return frozenset(lemmas(gist[1:])) - lemmas_of(CLAIMLESS)
