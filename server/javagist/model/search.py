"""Beam search over a shortlist of words for each tree, with a bonus for the words that are wanted.

A tree's result does not depend on the other trees in its batch, beyond rounding.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from javagist.model.batching import lay_out
from javagist.model.decoder import Memory
from javagist.model.frozen import inference
from javagist.model.network import Network
from javagist.model.problem import Choice, Hypothesis, Problem
from javagist.model.vocabulary import END, START

BEAM = 4
MAX_WORDS = 22
_KEPT = 6
_HOPELESS = 7.0
"""A sentence this far behind the best is not kept."""
_COVERING_BONUS = 2.0
_MARGIN = 1.0
"""The search goes on while a hypothesis is within this of the best sentence, to find its rivals."""


@inference()
def search(
    network: Network, problems: Sequence[Problem], pause: Callable[[], None] = lambda: None
) -> list[list[Hypothesis]]:
    """The best sentences of each problem, best first. `pause` is called before each word.

    The shortest that has every wanted word is among them, as it is often the safest.
    """
    device = network.words.device
    memory = network.encode(lay_out([problem.tree for problem in problems]).to(device))
    beams = _Beams(problems)
    sources = _Sources.of(torch.from_numpy(beams.outputs).to(device), memory, network)
    inputs = torch.full((len(problems), 1), START, device=device)
    state = network.first_state(memory)
    outputs = []
    for length in range(MAX_WORDS + 1):
        pause()
        chances, output, state = network.step(memory, inputs, state)
        outputs.append(output.flatten(0, 1))
        likelihoods = sources.totals(chances).log_().cpu().numpy()
        going, parents, embeddings = beams.advance(likelihoods, length)
        if not len(going):
            break
        if len(going) < len(inputs):
            kept = torch.from_numpy(going).to(device)
            memory = Memory(*(field.index_select(0, kept) for field in memory))
            sources = _Sources(*(field.index_select(0, kept) for field in sources))
        rows = going[:, None] * inputs.shape[1] + parents
        state = state.flatten(0, 1)[torch.from_numpy(rows).to(device)]
        inputs = torch.from_numpy(embeddings).to(device)
    return beams.results(torch.cat(outputs).cpu().numpy())


class _Sources(NamedTuple):
    """Where the chance of each of a tree's choices comes from: writing it, and pointing."""

    written: Tensor
    """(trees, 1, choices) The word to write, or the start mark, whose chance counts for nothing."""
    is_writable: Tensor
    """As `written`."""
    pointed: Tensor
    """(trees, 1, entries) The choice that pointing at the entry gives, or else a spare one."""

    @classmethod
    def of(cls, outputs: Tensor, memory: Memory, network: Network) -> "_Sources":
        outputs = outputs.unsqueeze(1)
        is_writable = outputs < network.config.output_size
        gives, choice = (memory.copies.unsqueeze(2) == outputs).max(2)
        pointed = choice.where(gives, outputs.shape[2] - 1).unsqueeze(1)
        return cls(outputs * is_writable, is_writable.float(), pointed)

    def totals(self, chances: Tensor) -> Tensor:
        """(trees, hypotheses, choices)"""
        beam = chances.shape[1]
        written = chances.gather(2, self.written.expand(-1, beam, -1)).mul_(self.is_writable)
        pointing = chances[:, :, -self.pointed.shape[2] :]
        return written.scatter_add_(2, self.pointed.expand(-1, beam, -1), pointing)


class _Ends(NamedTuple):
    """The sentences that the hypotheses of one length would make by ending."""

    length: int
    trees: np.ndarray
    scores: np.ndarray
    wanted: np.ndarray
    paths: np.ndarray


class _Beams:
    """The bookkeeping, on the host. Arrays are (trees, hypotheses, choices), or a part of that.

    Choice 0 is the end mark, and the last is a spare that no sentence uses. A tree leaves the
    arrays once no hypothesis is near its best sentence.
    """

    def __init__(self, problems: Sequence[Problem]) -> None:
        count, width = len(problems), max(BEAM, 2 + max(len(p.choices) for p in problems))
        table = np.zeros((len(Choice._fields), count, width), np.int64)
        table[0, :, 0] = END
        for tree, problem in enumerate(problems):
            table[:, tree, 1 : 1 + len(problem.choices)] = problem.choices.T
        self.outputs, self._embeddings, opens, follows, self._families, covers = table
        self._barred = np.where([opens, follows], np.float32(0), np.float32(-np.inf))[:, :, None]
        self._covers = covers.astype(np.uint16)

        self._count, self._trees = count, np.arange(count)
        self._best = np.full(count, -np.inf, np.float32)
        self._scores = np.zeros((count, 1), np.float32)
        self._wanted = np.bitwise_or.reduce(self._covers, 1, keepdims=True)
        self._spent = self._barred[1]
        self._paths = np.zeros((count, 1, MAX_WORDS + 1, 3))
        """For each step: the choice, its log-probability, and the number of its output."""
        self._output_count = 0
        self._ends: list[_Ends] = []

    def advance(self, likelihoods: np.ndarray, length: int) -> tuple[np.ndarray, ...]:
        """Returns the rows that go on, and their new hypotheses' parents and last embeddings."""
        trees, bonus = self._trees, np.float32(_COVERING_BONUS)
        first, self._output_count = self._output_count, self._output_count + self._scores.size
        self._paths[:, :, length, 2] = np.arange(first, self._output_count).reshape(len(trees), -1)
        if length > 1:
            self._paths[:, :, length, 1] = likelihoods[:, :, 0]
            ended = self._scores + likelihoods[:, :, 0]
            self._best = np.maximum(self._best, ended.max(1))
            self._ends.append(_Ends(length, trees, ended, self._wanted, self._paths))
        totals = likelihoods + (self._spent if length else self._barred[0])
        totals += self._scores[:, :, None]
        totals += bonus * np.bitwise_count(self._wanted[:, :, None] & self._covers[trees, None])
        best = np.argpartition(totals.reshape(len(trees), -1), -BEAM)[:, -BEAM:]
        parents, words = np.divmod(best, totals.shape[2])
        rows = np.arange(len(trees))[:, None]
        scores = totals[rows, parents, words]
        wanted = self._wanted[rows, parents] & ~self._covers[trees[:, None], words]
        hope = (scores + bonus * np.bitwise_count(wanted)).max(1)
        going = np.flatnonzero(hope > self._best - _MARGIN)

        if len(going) < len(trees):
            rows, parents, words, trees = going[:, None], parents[going], words[going], trees[going]
            scores, wanted, self._best = scores[going], wanted[going], self._best[going]
        self._trees, self._scores, self._wanted = trees, scores, wanted
        families = self._families[trees[:, None], words, None]
        self._spent = self._spent[rows, parents]
        self._spent[(self._families[trees, None] == families) & (families > 0)] = -np.inf
        self._paths = self._paths[rows, parents]
        self._paths[:, :, length, 0] = words - 1
        self._paths[:, :, length, 1] = likelihoods[rows, parents, words]
        return going, parents, self._embeddings[trees[:, None], words]

    def results(self, outputs: np.ndarray) -> list[list[Hypothesis]]:
        shape = 2, self._count, max(len(self._ends), 1), BEAM
        scores, whole = np.full(shape, -np.inf, np.float32)
        for step, ends in enumerate(self._ends):
            scores[ends.trees, step] = ends.scores
            whole[ends.trees, step] = np.where(ends.wanted, -np.inf, ends.scores)
        flat = scores.reshape(self._count, -1)
        floors = flat.max(1, keepdims=True) - _HOPELESS
        first = (whole.max(2) > floors).argmax(1)
        shortest = first * BEAM + whole[np.arange(self._count), first].argmax(1)
        found: list[list[Hypothesis]] = [[] for _ in flat]
        for tree, order in enumerate(np.argsort(-flat, kind="stable")[:, :_KEPT].tolist()):
            for end in dict.fromkeys([*order, int(shortest[tree])]):
                if (score := float(flat[tree, end])) > floors[tree, 0]:
                    length, trees, _, _, paths = self._ends[end // BEAM]
                    path = paths[trees.searchsorted(tree), end % BEAM, : length + 1]
                    choices, _, numbers = path.astype(np.int64).T
                    said = choices[:-1].tolist(), path[:, 1].tolist(), outputs[numbers]
                    found[tree].append(Hypothesis(score, *said))
        return found
