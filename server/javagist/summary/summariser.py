"""The whole path from methods to summaries, for the editor and the command line alike."""

from collections.abc import Callable, Sequence
from pathlib import Path

from javagist.model.device import choose_device
from javagist.model.problem import Hypothesis, Problem
from javagist.model.search import search
from javagist.model.store import DEFAULT_MODEL, load_model
from javagist.summary.brief import Brief
from javagist.summary.gist import gists
from javagist.summary.shortlist import Shortlister
from javagist.summary.summary import Summary, compose

_BATCH = 64


class Summariser:
    """`warn` is told once if the chosen device fails and the CPU takes over."""

    def __init__(
        self, folder: Path | None, device: str, warn: Callable[[str], None] = lambda _: None
    ) -> None:
        self._folder = folder or DEFAULT_MODEL
        self._warn = warn
        self.device = choose_device(device)
        model = load_model(self._folder)
        self._network = model.network
        self._shortlist = Shortlister(model.vocabulary)

    def summarise(self, briefs: Sequence[Brief]) -> list[Summary]:
        shortlists = [self._shortlist(brief) for brief in briefs]
        order = sorted(
            range(len(briefs)), key=lambda index: len(shortlists[index].problem.tree.ids)
        )
        found: dict[int, list[Hypothesis]] = {}
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            found.update(
                zip(batch, self._search([shortlists[i].problem for i in batch]), strict=True)
            )
        return [
            compose(brief, gists(brief, shortlists[index], found[index]))
            for index, brief in enumerate(briefs)
        ]

    def _search(self, problems: list[Problem]) -> list[list[Hypothesis]]:
        if self.device.type != "cpu":
            try:
                if self._network.words.device.type == "cpu":
                    self._network.to(self.device)
                return search(self._network, problems)
            # Torch asserts when it was built without the device.
            except (RuntimeError, AssertionError) as error:
                cause = next(iter(str(error).splitlines()), type(error).__name__)
                self._warn(f"{self.device} failed ({cause}); using the CPU instead")
                self.device = choose_device("cpu")
                self._network = load_model(self._folder).network
        return search(self._network, problems)
