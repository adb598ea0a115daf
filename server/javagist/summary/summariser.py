"""The whole path from methods to summaries, for the editor and the command line alike."""

from collections.abc import Callable, Sequence
from pathlib import Path

from javagist.model.device import choose_device
from javagist.model.frozen import freeze
from javagist.model.problem import Hypothesis, Problem
from javagist.model.search import search
from javagist.model.store import DEFAULT_MODEL, load_model
from javagist.summary.brief import Brief
from javagist.summary.clauses import stub_gist
from javagist.summary.gist import gists
from javagist.summary.shortlist import Shortlister
from javagist.summary.summary import Summary, compose

_BATCH = 64
_GPU_BATCH = 1024


class Summariser:
    """`warn` is told once if the chosen device fails and the CPU takes over."""

    def __init__(
        self, folder: Path | None, device: str, warn: Callable[[str], None] = lambda _: None
    ) -> None:
        self._folder = folder or DEFAULT_MODEL
        self._warn = warn
        self.device = choose_device(device)
        model = load_model(self._folder)
        self.network = model.network
        self.shortlist = Shortlister(model.vocabulary)

    def summarise(
        self, briefs: Sequence[Brief], pause: Callable[[], None] = lambda: None
    ) -> list[Summary]:
        """`pause` is called every few milliseconds, and may itself summarise other methods."""
        shortlists = []
        for brief in briefs:
            pause()
            shortlists.append(self.shortlist(brief))
        problems = {
            index: problem
            for index, (problem, _) in enumerate(shortlists)
            if any(choice.opens for choice in problem.choices) and not stub_gist(briefs[index])
        }
        order = sorted(problems, key=lambda index: len(problems[index].tree.ids))
        found: dict[int, list[Hypothesis]] = {}
        size = _BATCH if self.device.type == "cpu" else _GPU_BATCH
        for start in range(0, len(order), size):
            batch = order[start : start + size]
            found.update(zip(batch, self._search([problems[i] for i in batch], pause), strict=True))
        summaries = []
        for index, brief in enumerate(briefs):
            pause()
            summaries.append(compose(brief, gists(brief, shortlists[index], found.get(index, []))))
        return summaries

    def _search(self, problems: list[Problem], pause: Callable[[], None]) -> list[list[Hypothesis]]:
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
