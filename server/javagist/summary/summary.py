"""A summary: the best gist, a clause, and how likely the whole is to be true."""

from collections.abc import Sequence
from dataclasses import dataclass

from javagist.summary.brief import Brief
from javagist.summary.clauses import best_clause, stub_gist
from javagist.summary.confidence import confidence, signs
from javagist.summary.gist import Gist, lemmas
from javagist.summary.phrases import Phrase, render, sentence
from javagist.summary.word_lists import GLUE, NEUTRAL

_MAX_ALTERNATIVES = 2


@dataclass(frozen=True)
class Summary:
    brief: Brief
    gist: Phrase
    clause: Phrase
    signs: dict[str, float]
    """What the confidence is worked out from."""
    alternatives: tuple[Phrase, ...] = ()
    """Other gists that differ in more than small words."""

    @property
    def confidence(self) -> float:
        return confidence(self.signs)

    @property
    def sentence(self) -> Phrase:
        return sentence(self.gist + self.clause)

    @property
    def text(self) -> str:
        return render(self.sentence)

    @property
    def gist_text(self) -> str:
        return render(sentence(self.gist))

    def reworded(self, number: int) -> "Summary":
        """The summary around one of the `alternatives`."""
        return compose(self.brief, [Gist(self.alternatives[number], None)])


def compose(brief: Brief, gists: Sequence[Gist]) -> Summary:
    if stub := stub_gist(brief):
        return Summary(brief, stub, (), {"stub": 1.0})
    best = gists[0]
    clause = best_clause(brief, best.words)
    distinct: dict[frozenset[str], Phrase] = {}
    for gist in gists:
        distinct.setdefault(frozenset(lemmas(gist.words[1:])) - GLUE - NEUTRAL, gist.words)
    alternatives = tuple(distinct.values())[1 : 1 + _MAX_ALTERNATIVES]
    words = (clause and clause.words) or ()
    return Summary(brief, best.words, words, signs(brief, best, clause), alternatives)
