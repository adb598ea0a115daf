"""Gathers the evidence for one method's summary, as plain data."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import NamedTuple

import torch
from tree_sitter import Node

from javagist.explanation.spans import Span, node_spans
from javagist.java.declarations import Method
from javagist.java.facts.kinds import Fact
from javagist.java.facts.reader import located_facts
from javagist.model.batching import lay_out
from javagist.model.vocabulary import START
from javagist.summary.brief import Brief
from javagist.summary.clauses import best_clause, stub_gist
from javagist.summary.english import lemma
from javagist.summary.phrases import Phrase
from javagist.summary.summariser import Summariser
from javagist.summary.summary import Summary

_LONG_STATEMENT = 8
"""Of a statement with more lines than this, only the first and the last few are marked."""


class Word(NamedTuple):
    attention: list[tuple[Span, float]]
    """The subtrees by falling share, as a mean over heads and blocks; none if a rule wrote it."""
    copied_from: Span | None = None
    """Set if pointing at the tree was likelier than writing the word."""


@dataclass(frozen=True)
class Explanation:
    method: Method
    summary: Summary
    words: list[Word]
    """One for each word of the gist."""
    fact_lines: frozenset[int]
    """Those behind the clause, or behind what is said of a stub. They count from 0."""

    @property
    def is_models(self) -> bool:
        return any(word.attention for word in self.words)

    @property
    def lines(self) -> list[int]:
        """The method's, after those of its owner's name or components, if the model read them."""
        line_of, node = self.method.source.lines.line_of, self.method.node
        spans = [node.byte_range, *(span for word in self.words for span, _ in word.attention)]
        return sorted({n for a, b in set(spans) for n in range(line_of(a), line_of(b) + 1)})


def explained(method: Method, summariser: Summariser) -> Explanation:
    (summary,) = summariser.summarise([Brief.of(method)])
    return Explanation(
        method, summary, _words(method, summary, summariser), _fact_lines(method, summary)
    )


@torch.inference_mode()
def _words(method: Method, summary: Summary, summariser: Summariser) -> list[Word]:
    """Feeds the network its own choices again, and matches them to the repaired sentence."""
    words = [Word([])] * len(summary.gist)
    chosen = next((one.choices for one in summary.candidates if one.words == summary.gist), ())
    if not chosen:
        return words
    problem, spellings = summariser.shortlist(summary.brief)
    choices, device = [problem.choices[n] for n in chosen], summariser.network.words.device
    inputs = torch.tensor([[START, *(choice.embedding for choice in choices[:-1])]], device=device)
    targets = torch.tensor([[choice.output for choice in choices]], device=device)
    seen: list[torch.Tensor] = []
    ways = summariser.network.ways_to(lay_out([problem.tree]).to(device), inputs, targets, seen)
    attention, shares = torch.cat(seen).mean((0, 1)).tolist(), ways[0].softmax(1)

    spans = node_spans(method)
    said = _forms(tuple(spellings[number] for number in chosen))
    matcher = SequenceMatcher(None, said, _forms(summary.gist), autojunk=False)
    for first, start, size in matcher.get_matching_blocks():
        for step in range(first, first + size):
            copied = spans[int(shares[step, 1:].argmax())] if shares[step, 0] < 0.5 else None
            words[start + step - first] = Word(_by_span(spans, attention[step]), copied)
    return words


def _forms(phrase: Phrase) -> list[str]:
    return [lemma(word.lower()) for word in phrase]


def _by_span(spans: list[Span | None], shares: list[float]) -> list[tuple[Span, float]]:
    totals: defaultdict[Span, float] = defaultdict(float)
    for span, share in zip(spans, shares, strict=True):
        if span:
            totals[span] += share
    return sorted(totals.items(), key=lambda item: -item[1])


def _fact_lines(method: Method, summary: Summary) -> frozenset[int]:
    """Drops each fact that the clause can do without. What is left is behind it."""
    needed = located_facts(method)

    def gives_the_clause(located: list[tuple[Fact, Sequence[Node]]]) -> bool:
        brief = replace(summary.brief, facts=tuple(fact for fact, _ in located))
        clause = best_clause(brief, summary.gist)
        return not summary.clause or bool(clause and clause.words == summary.clause)

    size = 0 if stub_gist(summary.brief) else len(needed)
    while size:  # In runs that halve in length, so that thousands of facts take a few tries.
        for start in reversed(range(0, len(needed), size)):
            fewer = needed[:start] + needed[start + size :]
            needed = fewer if gives_the_clause(fewer) else needed
        size //= 2
    marked: set[int] = set()
    for node in (node for _, nodes in needed for node in nodes):
        first, last = map(method.source.lines.line_of, node.byte_range)
        lines = range(first, last + 1)
        marked.update(lines if len(lines) <= _LONG_STATEMENT else [*lines[:2], *lines[-3:]])
    return frozenset(marked)
