"""The whole path from declarations to summaries, for the editor and the command line alike.

The network and the facts propose sentences, and the judge chooses among them.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from javagist.model.device import choose_device
from javagist.model.frozen import freeze
from javagist.model.problem import Hypothesis, Problem
from javagist.model.search import search
from javagist.model.store import DEFAULT_MODEL, KNOWS_ALL_KINDS, load_model
from javagist.summary.brief import Brief
from javagist.summary.candidates import Candidate, Gist, candidates
from javagist.summary.details import details
from javagist.summary.gists import found_gists
from javagist.summary.judge import load_judge
from javagist.summary.judge_features import Proposals, features
from javagist.summary.shortlist import Shortlister
from javagist.summary.summary import Judged, Summary, Verdict

_BATCH = 64
_GPU_BATCH = 1024
Pause = Callable[[], None]


class Summariser:
    """`warn` is told once if the chosen device fails and the CPU takes over."""

    def __init__(
        self, folder: Path | None, device: str, warn: Callable[[str], None] = lambda _: None
    ) -> None:
        self._folder = folder or DEFAULT_MODEL
        self._warn = warn
        self.device = choose_device(device)
        model = load_model(self._folder)
        self.network, self.vocabulary = model.network, model.vocabulary
        self.judge, lexicon = load_judge(self._folder)
        self._is_own = self.judge.was_fitted_to(model.network)
        self.shortlist = Shortlister(model.vocabulary, lexicon)
        self._knows_all = self._folder == DEFAULT_MODEL or model.about.get(KNOWS_ALL_KINDS, False)

    def summarise(self, briefs: Sequence[Brief], pause: Pause = lambda: None) -> list[Summary]:
        """`pause` is called every few milliseconds, and may itself summarise other methods."""
        found: dict[int, Summary] = {}
        if others := [n for n, one in enumerate(briefs) if not (self._knows_all or one.is_method)]:
            theirs = self._shipped.summarise([briefs[n] for n in others], pause)
            found.update(zip(others, theirs, strict=True))
        order = sorted(range(len(briefs)) - found.keys(), key=lambda n: (briefs[n].size, n))
        size = _BATCH if self.device.type == "cpu" else _GPU_BATCH
        for start in range(0, len(order), size):
            batch = order[start : start + size]
            proposed = self.propose([briefs[index] for index in batch], pause)
            found.update(zip(batch, self._choose(proposed, pause), strict=True))
        return [found[index] for index in range(len(briefs))]

    def propose(self, briefs: Sequence[Brief], pause: Pause = lambda: None) -> list[Proposals]:
        """For one batch."""
        shortlists = []
        for brief in briefs:
            pause()
            shortlists.append(self.shortlist(brief.tree))
        searched = self._search([shortlist.problem for shortlist in shortlists], pause)
        proposed = []
        for brief, shortlist, hypotheses in zip(briefs, shortlists, searched, strict=True):
            pause()
            gists = found_gists(hypotheses, shortlist, self.shortlist)
            found = candidates(list(gists), details(brief))
            proposed.append(Proposals(brief, shortlist.evidence, list(gists), found, gists))
        return proposed

    @cached_property
    def _shipped(self) -> "Summariser":
        """For the fields and types that a model trained on methods alone would call methods."""
        return Summariser(None, str(self.device), self._warn)

    def _choose(self, proposed: list[Proposals], pause: Pause) -> list[Summary]:
        seen = features(proposed, self.shortlist.lexicon, pause)
        chances = iter(self.judge.chances(seen if self._is_own else seen._replace(outputs=None)))
        summaries = []
        for proposals in proposed:
            judged = [Judged(one, Verdict(*next(chances))) for one in proposals.candidates]
            judged.sort(key=lambda one: -one.verdict.value)
            summaries.append(Summary.best(proposals.brief, judged or [_bare_name(proposals.brief)]))
        return summaries

    def _search(self, problems: list[Problem], pause: Pause) -> list[list[Hypothesis]]:
        if self.device.type != "cpu":
            try:
                if self.network.words.device.type == "cpu":
                    freeze(self.network.to(self.device))
                return search(self.network, problems, pause)
            # Torch asserts when it was built without the device.
            except (RuntimeError, AssertionError) as error:
                cause = next(iter(str(error).splitlines()), type(error).__name__)
                self._warn(f"{self.device} failed ({cause}); using the CPU instead")
                self.device = choose_device("cpu")
                self.network = load_model(self._folder).network
        return search(self.network, problems, pause)


def _bare_name(brief: Brief) -> Judged:
    """For a model whose vocabulary is too small to make any sentence. No reviewer approves it."""
    bare = Candidate(Gist.by_rule(brief.name_words))
    return Judged(bare, Verdict(wrong=0, rewrite=1, plain=0, useful=0))
