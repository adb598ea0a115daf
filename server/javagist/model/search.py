"""Beam search over a shortlist of words for each tree, with words that the sentence must cover.

A tree's result does not depend on the other trees in its batch, beyond rounding.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from javagist.model.batching import lay_out
from javagist.model.decoder import Memory
from javagist.model.network import Network
from javagist.model.problem import MAX_REQUIRED, Choice, Hypothesis, Problem
from javagist.model.vocabulary import END, START

BEAM = 4
_MAX_WORDS = 18
_LENGTH_POWER = 0.6
_COVERING_BONUS = 1.5
"""Keeps hypotheses in the beam that have already paid for a required word."""
_BIT_COUNTS = np.array([bits.bit_count() for bits in range(1 << MAX_REQUIRED)], np.float32)


@torch.inference_mode()
def search(
    network: Network, problems: Sequence[Problem], pause: Callable[[], None] = lambda: None
) -> list[list[Hypothesis]]:
    """The finished sentences of each problem, best first; none if the constraints defeat it.

    `pause` is called before each word.
    """
    device = network.words.device
    memory = network.encode(lay_out([problem.tree for problem in problems]).to(device))
    beams = _Beams(problems)
    ways = _Ways.of(torch.from_numpy(beams.table("output")).to(device), memory, network)
    inputs = torch.full((len(problems), 1), START, device=device)
    state = memory.root.new_zeros(2 * network.config.blocks, *inputs.shape, network.config.width)
    for length in range(_MAX_WORDS + 1):
        pause()
        chances, state = network.step(memory, inputs, state)
        going, parents, embeddings = beams.advance(
            ways.totals(chances).log_().cpu().numpy(), length
        )
        if not len(going):
            break
        if len(going) < len(inputs):
            kept = torch.from_numpy(going).to(device)
            memory = Memory(*(field.index_select(0, kept) for field in memory))
            ways = _Ways(*(field.index_select(0, kept) for field in ways))
        rows = going[:, None] * inputs.shape[1] + parents
        state = state.flatten(1, 2).index_select(1, torch.from_numpy(rows.ravel()).to(device))
        state = state.unflatten(1, rows.shape)
        inputs = torch.from_numpy(embeddings).to(device)
    return [sorted(finished, reverse=True) for finished in beams.finished]


class _Ways(NamedTuple):
    """Which of the network's ways give each of a tree's choices."""

    written: Tensor
    """(trees, 1, choices) The word to write, or the start mark, whose chance counts for nothing."""
    is_writable: Tensor
    """As `written`."""
    pointed: Tensor
    """(trees, entries, choices) 1 where pointing at the entry gives the choice."""

    @classmethod
    def of(cls, outputs: Tensor, memory: Memory, network: Network) -> "_Ways":
        outputs = outputs.unsqueeze(1)
        is_writable = outputs < network.config.output_size
        pointed = memory.copies.unsqueeze(2) == outputs
        return cls(outputs * is_writable, is_writable.float(), pointed.float())

    def totals(self, chances: Tensor) -> Tensor:
        """(trees, hypotheses, choices)"""
        written = chances.gather(2, self.written.expand(-1, chances.shape[1], -1))
        pointing = chances[:, :, -self.pointed.shape[1] :]
        return torch.baddbmm(written * self.is_writable, pointing, self.pointed)


class _Beams:
    """The bookkeeping, on the host. Arrays are (trees, hypotheses, choices), or a part of that.

    Choice 0 is the end mark. A tree leaves the arrays once nothing can beat its best sentence.
    """

    def __init__(self, problems: Sequence[Problem]) -> None:
        count, width = len(problems), max(BEAM, 1 + max(len(p.choices) for p in problems))
        self._table = np.zeros((count, width, len(Choice._fields)), np.float32)
        self._table[:, 0] = Choice(END, END, False, True, False, 0, 0, 0)
        for row, problem in zip(self._table, problems, strict=True):
            row[1 : 1 + len(problem.choices)] = problem.choices
        costs = self._table[:, :, Choice._fields.index("cost")]
        self._opening = np.where(self.table("opens"), -costs, -np.inf)[:, None]
        self._following = np.where(self.table("follows"), -costs, -np.inf)[:, None]
        self._embeddings, self._closes = self.table("embedding"), self.table("closes")
        self._families, self._covers = self.table("family"), self.table("covers")
        self._required = np.array([problem.required for problem in problems])

        self.finished: list[list[Hypothesis]] = [[] for _ in problems]
        self._best = np.full(count, -np.inf)
        self._trees = np.arange(count)
        self._scores = np.zeros((count, 1), np.float32)
        self._covered = np.zeros((count, 1), np.int64)
        self._spent = np.zeros((count, 1, width), bool)
        self._words = np.zeros((count, 1, 0), np.int64)
        self._history = np.zeros((count, 1, 1), np.float32)

    def table(self, field: str) -> np.ndarray:
        return self._table[:, :, Choice._fields.index(field)].astype(np.int64)

    def advance(self, likelihoods: np.ndarray, length: int) -> tuple[np.ndarray, ...]:
        """Returns the rows that go on, and their new hypotheses' parents and last embeddings."""
        trees = self._trees
        totals = likelihoods + self._scores[:, :, None]
        totals += (self._following if length else self._opening)[trees]
        totals[self._spent] = -np.inf
        if length > 1:
            self._finish(totals[:, :, 0], length)
        totals[:, :, 0] = -np.inf

        covered = self._covered[:, :, None] | self._covers[trees, None]
        promise = (totals + _COVERING_BONUS * _BIT_COUNTS[covered]).reshape(len(trees), -1)
        parents, words = np.divmod(np.argpartition(promise, -BEAM)[:, -BEAM:], totals.shape[2])
        scores = totals[np.arange(len(trees))[:, None], parents, words]
        hope = scores.max(1) / (length + 3) ** _LENGTH_POWER
        going = np.flatnonzero(hope > self._best[trees])

        rows, parents, words = going[:, None], parents[going], words[going]
        self._trees = trees = trees[going]
        families = self._families[trees[:, None], words, None]
        spent = (self._families[trees, None] == families) & (families > 0)
        self._spent = self._spent[rows, parents] | spent
        self._scores, self._covered = scores[going], covered[rows, parents, words]
        self._words = np.concatenate([self._words[rows, parents], words[:, :, None]], 2)
        self._history = np.concatenate([self._history[rows, parents], self._scores[:, :, None]], 2)
        return going, parents, self._embeddings[trees[:, None], words]

    def _finish(self, totals: np.ndarray, length: int) -> None:
        trees = self._trees
        may_end = self._closes[trees[:, None], self._words[:, :, -1]] & (totals > -np.inf)
        may_end = may_end & (self._covered == self._required[trees, None])
        for row, beam in zip(*np.nonzero(may_end), strict=True):
            history = [*self._history[row, beam].tolist(), float(totals[row, beam])]
            tree, score = trees[row], history[-1] / (length + 1) ** _LENGTH_POWER
            choices = [word - 1 for word in self._words[row, beam].tolist()]
            steps = [after - before for before, after in pairwise(history)]
            self.finished[tree].append(Hypothesis(score, choices, steps))
            self._best[tree] = max(self._best[tree], score)
